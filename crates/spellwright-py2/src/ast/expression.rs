//! Expressions.

use std::sync::Arc;

use super::{Function, Identifier, Name, Scope, Span};

/// An expression, or the target of an assignment.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    /// Which expression it is.
    pub kind: ExprKind,
    /// Its text. Parentheses around it count only for a tuple or a generator.
    pub span: Span,
}

impl Expr {
    /// The identifier, if this is a bare name.
    pub fn as_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The text, if this is a `str` or `unicode` literal.
    pub fn as_str(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Str(text) | ExprKind::Unicode(text) => Some(text),
            _ => None,
        }
    }
}

/// The kinds of expression.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// A variable. `None`, `True` and `False` are names too.
    Name(Name),
    /// An integer that fits in 32 bits. A minus sign before it is a [`ExprKind::Unary`].
    Int(i32),
    /// An integer that ends in `L` or does not fit in 32 bits.
    Long {
        /// The digits, without prefix or suffix.
        digits: Box<str>,
        /// 8, 10 or 16.
        radix: u32,
    },
    /// `1.5`
    Float(f64),
    /// `2j`
    Imaginary(f64),
    /// Adjacent string literals, joined and unescaped. Each character stands for a byte.
    Str(Box<str>),
    /// Adjacent string literals of which one has a `u` prefix.
    Unicode(Box<str>),
    /// `a, b`
    Tuple(Vec<Expr>),
    /// `[a, b]`
    List(Vec<Expr>),
    /// `{key: value}`
    Dict(Vec<(Expr, Expr)>),
    /// `[x for x in y]`, whose variables belong to the enclosing scope.
    ListComprehension(Box<Comprehension>),
    /// `(x for x in y)`
    Generator(Arc<Generator>),
    /// `lambda x: y`
    Lambda(Arc<Function>),
    /// An expression in backquotes.
    Repr(Box<Expr>),
    /// `object.name`
    Attribute {
        /// What is before the dot.
        object: Box<Expr>,
        /// What is after it.
        name: Identifier,
    },
    /// `object[index]`
    Subscript {
        /// What is indexed.
        object: Box<Expr>,
        /// The index, which may be a slice or a tuple.
        index: Box<Expr>,
    },
    /// `lower:upper:step`, only within a subscript.
    Slice {
        /// Where it starts.
        lower: Option<Box<Expr>>,
        /// Where it stops.
        upper: Option<Box<Expr>>,
        /// Its stride.
        step: Option<Box<Expr>>,
    },
    /// `...`, only within a subscript.
    Ellipsis,
    /// `function(arguments)`
    Call(Box<Call>),
    /// `-operand`, `not operand`
    Unary {
        /// The operator.
        op: UnaryOp,
        /// What it applies to.
        operand: Box<Expr>,
    },
    /// `left + right`
    Binary {
        /// The left operand.
        left: Box<Expr>,
        /// The operator.
        op: BinaryOp,
        /// The right operand.
        right: Box<Expr>,
    },
    /// `then if test else otherwise`, which needs Python 2.5.
    Conditional {
        /// The value if the test holds.
        then: Box<Expr>,
        /// The condition.
        test: Box<Expr>,
        /// The value if it does not.
        otherwise: Box<Expr>,
    },
    /// `a and b and c`
    And(Vec<Expr>),
    /// `a or b or c`
    Or(Vec<Expr>),
    /// `a < b <= c`
    Compare {
        /// The first operand.
        left: Box<Expr>,
        /// Each operator with the operand to its right.
        rest: Vec<(CompareOp, Expr)>,
    },
}

/// `function(arguments, keyword=value, *rest, **more_keywords)`
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// What is called.
    pub function: Expr,
    /// The positional arguments.
    pub arguments: Vec<Expr>,
    /// The named arguments.
    pub keywords: Vec<(Identifier, Expr)>,
    /// The sequence after `*`.
    pub rest: Option<Box<Expr>>,
    /// The dictionary after `**`.
    pub more_keywords: Option<Box<Expr>>,
}

/// `element for target in iterable if condition`
#[derive(Clone, Debug, PartialEq)]
pub struct Comprehension {
    /// What each round yields.
    pub element: Expr,
    /// The loops, outermost first; at least one.
    pub clauses: Vec<ForClause>,
}

/// One loop of a comprehension.
#[derive(Clone, Debug, PartialEq)]
pub struct ForClause {
    /// What each item is assigned to.
    pub target: Expr,
    /// Where the items come from.
    pub iterable: Expr,
    /// The `if` clauses that follow.
    pub conditions: Vec<Expr>,
}

/// A generator expression. All but its first iterable is evaluated in a scope of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    /// What it yields.
    pub comprehension: Comprehension,
    /// Its variables.
    pub scope: Scope,
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `not`
    Not,
    /// `-`
    Negate,
    /// `+`
    Plus,
    /// `~`
    Invert,
}

/// An arithmetic or bitwise operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `//`
    FloorDivide,
    /// `%`
    Modulo,
    /// `**`
    Power,
    /// `<<`
    ShiftLeft,
    /// `>>`
    ShiftRight,
    /// `&`
    BitAnd,
    /// `|`
    BitOr,
    /// `^`
    BitXor,
}

impl BinaryOp {
    /// The operator as it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::FloorDivide => "//",
            Self::Modulo => "%",
            Self::Power => "**",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
        }
    }
}

/// A comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    /// `==`
    Equal,
    /// `!=` or `<>`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterEqual,
    /// `in`
    In,
    /// `not in`
    NotIn,
    /// `is`
    Is,
    /// `is not`
    IsNot,
}
