//! Statements.

use std::sync::Arc;

use super::{BinaryOp, Expr, Identifier, Scope, Span};

/// A statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    /// Which statement it is.
    pub kind: StmtKind,
    /// From its first token (or decorator) to the end of its last nested statement.
    pub span: Span,
}

/// The kinds of statement.
#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    /// An expression evaluated for its effects.
    Expr(Expr),
    /// `a = b = value`
    Assign {
        /// The targets, left to right.
        targets: Vec<Expr>,
        /// What is assigned.
        value: Expr,
    },
    /// `target += value`
    AugAssign {
        /// A name, attribute or subscript.
        target: Box<Expr>,
        /// The operator before the `=`.
        op: BinaryOp,
        /// The right operand.
        value: Expr,
    },
    /// `print >>destination, a, b`
    Print {
        /// The file after `>>`.
        destination: Option<Box<Expr>>,
        /// What is printed.
        values: Vec<Expr>,
        /// False after a trailing comma.
        newline: bool,
    },
    /// `del a, b`
    Delete(Vec<Expr>),
    /// `pass`
    Pass,
    /// `break`
    Break,
    /// `continue`
    Continue,
    /// `return value`
    Return(Option<Expr>),
    /// `yield value`, which is a statement in Python 2.4.
    Yield(Expr),
    /// `raise class, value, traceback`, with none to three operands.
    Raise(Vec<Expr>),
    /// `assert test, message`
    Assert {
        /// What must be true.
        test: Expr,
        /// The exception's argument.
        message: Option<Box<Expr>>,
    },
    /// `import a.b, c as d`
    Import(Vec<Alias>),
    /// `from module import a, b as c`
    ImportFrom {
        /// The module.
        module: Identifier,
        /// Its members.
        names: Vec<Alias>,
    },
    /// `from module import *`
    ImportAll(Identifier),
    /// `global a, b`
    Global(Vec<Identifier>),
    /// `exec code in globals, locals`, with one to three operands.
    Exec(Vec<Expr>),
    /// `if`, any number of `elif`, and `else`.
    If {
        /// The `if` and then each `elif`.
        branches: Vec<Branch>,
        /// The `else` block, or nothing.
        otherwise: Vec<Stmt>,
    },
    /// `while test:`
    While {
        /// The condition.
        test: Box<Expr>,
        /// The loop's body.
        body: Vec<Stmt>,
        /// The `else` block, or nothing.
        otherwise: Vec<Stmt>,
    },
    /// `for target in iterable:`
    For {
        /// What each item is assigned to.
        target: Box<Expr>,
        /// Where the items come from.
        iterable: Box<Expr>,
        /// The loop's body.
        body: Vec<Stmt>,
        /// The `else` block, or nothing.
        otherwise: Vec<Stmt>,
    },
    /// `try` with `except` clauses.
    TryExcept {
        /// The guarded block.
        body: Vec<Stmt>,
        /// The `except` clauses.
        handlers: Vec<Handler>,
        /// The `else` block, or nothing.
        otherwise: Vec<Stmt>,
    },
    /// `with manager as target:`, which needs Python 2.5.
    With {
        /// The context manager.
        manager: Box<Expr>,
        /// What the result of `__enter__` is assigned to.
        target: Option<Box<Expr>>,
        /// The guarded block.
        body: Vec<Stmt>,
    },
    /// `try` with `finally`. If it has `except` clauses too, its body is one [`StmtKind::TryExcept`].
    TryFinally {
        /// The guarded block.
        body: Vec<Stmt>,
        /// The block that always runs.
        finally: Vec<Stmt>,
    },
    /// `def`
    Def(Arc<Function>),
    /// `class`
    Class(Arc<Class>),
}

/// An `if` or `elif` with its block.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// The condition.
    pub test: Expr,
    /// The block.
    pub body: Vec<Stmt>,
}

/// `except class, target:`
#[derive(Clone, Debug, PartialEq)]
pub struct Handler {
    /// What it catches; everything if absent.
    pub class: Option<Expr>,
    /// What the exception is assigned to.
    pub target: Option<Expr>,
    /// The block.
    pub body: Vec<Stmt>,
    /// From `except` to the end of the block.
    pub span: Span,
}

/// `name as rename` in an import.
#[derive(Clone, Debug, PartialEq)]
pub struct Alias {
    /// What is imported.
    pub name: Identifier,
    /// The name after `as`.
    pub rename: Option<Identifier>,
}

impl Alias {
    /// The variable that the import assigns: `a` for `import a.b`.
    pub fn bound_name(&self) -> &str {
        let name = &self.rename.as_ref().unwrap_or(&self.name).name;
        name.split_once('.').map_or(name, |(package, _)| package)
    }
}

/// A `def` or a `lambda`. A lambda is named `<lambda>`, and its body is one `return`.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// The function's name.
    pub name: Identifier,
    /// The decorators, top to bottom.
    pub decorators: Vec<Expr>,
    /// What it takes.
    pub parameters: Parameters,
    /// What it does.
    pub body: Vec<Stmt>,
    /// Its variables.
    pub scope: Scope,
}

/// A function's parameters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters {
    /// The ordinary ones; those with defaults come last.
    pub positional: Vec<Parameter>,
    /// `*rest`
    pub rest: Option<Identifier>,
    /// `**keywords`
    pub keywords: Option<Identifier>,
}

impl Parameters {
    /// How many parameters have no default.
    pub fn required(&self) -> usize {
        self.positional
            .iter()
            .take_while(|parameter| parameter.default.is_none())
            .count()
    }
}

/// `target=default`
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// A name, or a tuple that unpacks the argument.
    pub target: Expr,
    /// The value when no argument is given.
    pub default: Option<Expr>,
}

/// A `class` statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    /// The class's name.
    pub name: Identifier,
    /// What it inherits from.
    pub bases: Vec<Expr>,
    /// The block that defines its members.
    pub body: Vec<Stmt>,
    /// The names that the block binds.
    pub scope: Scope,
}
