//! Functions, lambdas and classes.

use std::{mem, sync::Arc};

use super::parser::{Block, Parser};
use super::token::Kind;
use super::{Parsed, too_new};
use crate::ast::{
    Class, Expr, ExprKind, Function, Identifier, Parameter, Parameters, Scope, Stmt, StmtKind,
};

impl Parser<'_> {
    pub fn def(&mut self) -> Parsed<StmtKind> {
        let mut decorators = Vec::new();
        while self.eat(Kind::At) {
            decorators.push(self.decorator()?);
        }
        if self.peek() == Kind::Class {
            return too_new(self.span(), "a class decorator", "2.6");
        }
        self.expect(Kind::Def, "`def`")?;
        let name = self.identifier()?;
        self.bind_name(&name.name, name.span);
        self.expect(Kind::OpenParen, "`(`")?;
        let (parameters, scope) = self.parameters(Kind::CloseParen)?;
        self.expect(Kind::CloseParen, "`,` or `)`")?;

        let outer = self.enter_function(scope);
        let body = self.suite()?;
        let Block {
            mut scope,
            returns_value,
            last_yield,
            ..
        } = mem::replace(&mut self.block, outer);
        scope.is_generator = last_yield.is_some();
        if let Some(span) = returns_value.filter(|_| scope.is_generator) {
            self.reject(span, "`return` with a value inside a generator");
        }
        Ok(StmtKind::Def(Arc::new(Function {
            name,
            decorators,
            parameters,
            body,
            scope,
        })))
    }

    fn enter_function(&mut self, scope: Scope) -> Block {
        mem::replace(
            &mut self.block,
            Block {
                scope,
                is_function: true,
                ..Block::default()
            },
        )
    }

    /// A dotted name, perhaps called.
    fn decorator(&mut self) -> Parsed<Expr> {
        let Identifier { name, span } = self.identifier()?;
        let mut decorator = self.node(span.start, ExprKind::Name(name))?;
        while self.eat(Kind::Dot) {
            let (object, name) = (Box::new(decorator), self.identifier()?);
            decorator = self.node(span.start, ExprKind::Attribute { object, name })?;
        }
        if self.eat(Kind::OpenParen) {
            let call = self.call(decorator)?;
            decorator = self.node(span.start, call)?;
        }
        self.expect(Kind::Newline, "the end of the line")?;
        Ok(decorator)
    }

    pub fn lambda(&mut self) -> Parsed<Expr> {
        let span = self.advance();
        let (parameters, scope) = self.parameters(Kind::Colon)?;
        self.expect(Kind::Colon, "`:`")?;
        let outer = self.enter_function(scope);
        let value = self.test()?;
        let function = Function {
            name: Identifier {
                name: "<lambda>".into(),
                span,
            },
            decorators: Vec::new(),
            parameters,
            body: vec![Stmt {
                span: value.span,
                kind: StmtKind::Return(Some(value)),
            }],
            scope: mem::replace(&mut self.block, outer).scope,
        };
        self.node(span.start, ExprKind::Lambda(Arc::new(function)))
    }

    fn parameters(&mut self, closer: Kind) -> Parsed<(Parameters, Scope)> {
        let (mut parameters, mut scope) = (Parameters::default(), Scope::default());
        while self.peek() != closer {
            if self.eat(Kind::STAR) {
                parameters.rest = Some(self.parameter_name(&mut scope)?);
                if !self.eat(Kind::Comma) {
                    break;
                }
                if self.peek() != Kind::DOUBLE_STAR {
                    return self.unexpected("`**`");
                }
            }
            if self.eat(Kind::DOUBLE_STAR) {
                parameters.keywords = Some(self.parameter_name(&mut scope)?);
                break;
            }
            let target = self.parameter_target(&mut scope)?;
            let default = self.after(Kind::Assign, Self::test)?;
            let previous = parameters.positional.last();
            if default.is_none() && previous.is_some_and(|previous| previous.default.is_some()) {
                self.reject(target.span, "non-default argument follows default argument");
            }
            parameters.positional.push(Parameter { target, default });
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        Ok((parameters, scope))
    }

    fn parameter_target(&mut self, scope: &mut Scope) -> Parsed<Expr> {
        let start = self.span().start;
        if !self.eat(Kind::OpenParen) {
            let name = self.parameter_name(scope)?.name;
            return self.node(start, ExprKind::Name(name));
        }
        let first = self.nested(|parser| parser.parameter_target(scope))?;
        if self.eat(Kind::CloseParen) {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.eat(Kind::Comma) && self.peek() != Kind::CloseParen {
            items.push(self.nested(|parser| parser.parameter_target(scope))?);
        }
        self.expect(Kind::CloseParen, "`,` or `)`")?;
        self.node(start, ExprKind::Tuple(items))
    }

    fn parameter_name(&mut self, scope: &mut Scope) -> Parsed<Identifier> {
        let identifier = self.identifier()?;
        let Identifier { name, span } = &identifier;
        if scope.is_local(name) {
            self.reject(
                *span,
                format!("duplicate argument `{name}` in function definition"),
            );
        } else if &**name == "None" {
            self.reject(*span, "cannot assign to None");
        }
        scope.bind(name);
        Ok(identifier)
    }

    pub fn class(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let name = self.identifier()?;
        self.bind_name(&name.name, name.span);
        let mut bases = Vec::new();
        if self.eat(Kind::OpenParen) {
            if self.peek() == Kind::CloseParen {
                self.note_newer(self.span(), "an empty list of base classes", "2.5");
            } else {
                let first = self.test()?;
                bases = self.more_items(first, Self::test)?;
            }
            self.expect(Kind::CloseParen, "`,` or `)`")?;
        }
        let outer_class = self.class.replace(name.name.clone());
        let outer = mem::take(&mut self.block);
        let body = self.suite()?;
        let scope = mem::replace(&mut self.block, outer).scope;
        self.class = outer_class;
        Ok(StmtKind::Class(Arc::new(Class {
            name,
            bases,
            body,
            scope,
        })))
    }
}
