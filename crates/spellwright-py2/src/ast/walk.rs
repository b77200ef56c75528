//! Walking the tree.

use super::{Comprehension, Expr, ExprKind, Function, Module, Span, Stmt, StmtKind};

/// A statement or an expression.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    /// A statement.
    Stmt(&'a Stmt),
    /// An expression or a target.
    Expr(&'a Expr),
}

impl Module {
    /// Calls [`Node::walk`] on each top-level statement.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(Node<'a>) -> bool) {
        for statement in &self.body {
            Node::Stmt(statement).walk(visit);
        }
    }
}

impl<'a> Node<'a> {
    /// The node's text.
    pub fn span(self) -> Span {
        match self {
            Node::Stmt(statement) => statement.span,
            Node::Expr(expression) => expression.span,
        }
    }

    /// Visits this node and, wherever `visit` returns true, the nodes below, in source order.
    pub fn walk(self, visit: &mut impl FnMut(Node<'a>) -> bool) {
        if visit(self) {
            self.for_each_child(&mut |child| child.walk(visit));
        }
    }

    /// Visits the nodes directly below this one, in source order.
    pub fn for_each_child(self, visit: &mut impl FnMut(Node<'a>)) {
        match self {
            Node::Stmt(statement) => Children(visit).of_statement(statement),
            Node::Expr(expression) => Children(visit).of_expression(expression),
        }
    }
}

struct Children<F>(F);

impl<'a, F: FnMut(Node<'a>)> Children<F> {
    fn one(&mut self, expression: &'a Expr) -> &mut Self {
        (self.0)(Node::Expr(expression));
        self
    }

    fn all(&mut self, expressions: impl IntoIterator<Item = &'a Expr>) -> &mut Self {
        for expression in expressions {
            self.one(expression);
        }
        self
    }

    fn block(&mut self, statements: &'a [Stmt]) -> &mut Self {
        for statement in statements {
            (self.0)(Node::Stmt(statement));
        }
        self
    }

    fn function(&mut self, function: &'a Function) -> &mut Self {
        self.all(&function.decorators);
        for parameter in &function.parameters.positional {
            self.one(&parameter.target).all(&parameter.default);
        }
        self.block(&function.body)
    }

    fn comprehension(&mut self, comprehension: &'a Comprehension) -> &mut Self {
        self.one(&comprehension.element);
        for clause in &comprehension.clauses {
            self.one(&clause.target)
                .one(&clause.iterable)
                .all(&clause.conditions);
        }
        self
    }

    fn of_statement(&mut self, statement: &'a Stmt) {
        use StmtKind::*;
        match &statement.kind {
            Expr(value) | Yield(value) => self.one(value),
            Assign { targets, value } => self.all(targets).one(value),
            AugAssign { target, value, .. } => self.one(target).one(value),
            Print {
                destination,
                values,
                ..
            } => self.all(destination.as_deref()).all(values),
            Delete(operands) | Raise(operands) | Exec(operands) => self.all(operands),
            Return(value) => self.all(value),
            Assert { test, message } => self.one(test).all(message.as_deref()),
            If {
                branches,
                otherwise,
            } => {
                for branch in branches {
                    self.one(&branch.test).block(&branch.body);
                }
                self.block(otherwise)
            }
            While {
                test,
                body,
                otherwise,
            } => self.one(test).block(body).block(otherwise),
            For {
                target,
                iterable,
                body,
                otherwise,
            } => self.one(target).one(iterable).block(body).block(otherwise),
            TryExcept {
                body,
                handlers,
                otherwise,
            } => {
                self.block(body);
                for handler in handlers {
                    self.all(&handler.class)
                        .all(&handler.target)
                        .block(&handler.body);
                }
                self.block(otherwise)
            }
            With {
                manager,
                target,
                body,
            } => self.one(manager).all(target.as_deref()).block(body),
            TryFinally { body, finally } => self.block(body).block(finally),
            Def(function) => self.function(function),
            Class(class) => self.all(&class.bases).block(&class.body),
            Pass | Break | Continue | Import(_) | ImportFrom { .. } | ImportAll(_) | Global(_) => {
                self
            }
        };
    }

    fn of_expression(&mut self, expression: &'a Expr) {
        use ExprKind::*;
        match &expression.kind {
            Tuple(items) | List(items) | And(items) | Or(items) => self.all(items),
            Dict(entries) => self.all(entries.iter().flat_map(|(key, value)| [key, value])),
            ListComprehension(comprehension) => self.comprehension(comprehension),
            Generator(generator) => self.comprehension(&generator.comprehension),
            Lambda(function) => self.function(function),
            Repr(operand) | Unary { operand, .. } => self.one(operand),
            Attribute { object, .. } => self.one(object),
            Subscript { object, index } => self.one(object).one(index),
            Slice { lower, upper, step } => self
                .all(lower.as_deref())
                .all(upper.as_deref())
                .all(step.as_deref()),
            Call(call) => self
                .one(&call.function)
                .all(&call.arguments)
                .all(call.keywords.iter().map(|(_, value)| value))
                .all(call.rest.as_deref())
                .all(call.more_keywords.as_deref()),
            Conditional {
                then,
                test,
                otherwise,
            } => self.one(then).one(test).one(otherwise),
            Binary { left, right, .. } => self.one(left).one(right),
            Compare { left, rest } => self.one(left).all(rest.iter().map(|(_, right)| right)),
            Name(_)
            | Int(_)
            | Long { .. }
            | Float(_)
            | Imaginary(_)
            | Str(_)
            | Unicode(_)
            | Ellipsis => self,
        };
    }
}
