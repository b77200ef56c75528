//! Hashes of definitions, which change with what they do and not with how they are laid out.

use std::fmt;
use std::ops::Range;

use spellwright_py2::BUILTIN_NAMES;
use spellwright_py2::ast::{ExprKind, Node, Stmt, StmtKind};

use spellwright_source::checksum;

use super::names::defined_by;
use crate::Library;

/// A function, method or table of a mod's Python. It is written as `Module.name:hash`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its script.
    pub module: String,
    /// Its name, after that of its class if it has one.
    pub name: String,
    /// A hash that comments, layout and the names of variables and functions play no part in.
    pub hash: u32,
    /// Its bytes in the script.
    pub span: Range<usize>,
}

impl Piece {
    /// A definition as it is now.
    pub fn find(library: &Library, module: &str, name: &str) -> Option<Self> {
        let body = &library.get(module)?.source.as_ref().ok()?.module().body;
        let statement = match name.split_once('.') {
            Some((class, member)) => match &last_named(body, class)?.kind {
                StmtKind::Class(class) => last_named(&class.body, member)?,
                _ => return None,
            },
            None => last_named(body, name)?,
        };
        let mut tokens = String::new();
        write(Node::Stmt(statement), &mut Vec::new(), &mut tokens);
        Some(Self {
            module: module.to_owned(),
            name: name.to_owned(),
            hash: checksum(&tokens),
            span: statement.span.range(),
        })
    }

    /// The definition that some text names, if it is still there and no longer has that hash.
    pub fn changed_since(library: &Library, written: &str) -> Option<Self> {
        let (path, _) = written.split_once(':')?;
        let (module, name) = path.split_once('.')?;
        Self::find(library, module, name).filter(|it| it.to_string() != written)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}:{:08x}", self.module, self.name, self.hash)
    }
}

fn last_named<'a>(body: &'a [Stmt], name: &str) -> Option<&'a Stmt> {
    body.iter().rfind(|it| defined_by(it).contains(&name))
}

/// Users store the hashes, so what is written here must never change.
fn write<'a>(node: Node<'a>, names: &mut Vec<&'a str>, tokens: &mut String) {
    *tokens += &match node {
        // A docstring.
        Node::Stmt(Stmt {
            kind: StmtKind::Expr(text),
            ..
        }) if text.as_str().is_some() => return,
        Node::Stmt(statement) => match &statement.kind {
            StmtKind::If {
                branches,
                otherwise,
            } => format!(
                "if{:?}{}",
                Vec::from_iter(branches.iter().map(|it| it.body.len())),
                otherwise.len()
            ),
            StmtKind::For { body, .. } => format!("for{}", body.len()),
            StmtKind::While { body, .. } => format!("while{}", body.len()),
            StmtKind::AugAssign { op, .. } => format!("{}=", op.symbol()),
            StmtKind::Assign { .. } => "=".to_owned(),
            StmtKind::Return(_) => "return".to_owned(),
            StmtKind::Yield(_) => "yield".to_owned(),
            StmtKind::Break => "break".to_owned(),
            StmtKind::Continue => "continue".to_owned(),
            _ => String::new(),
        },
        Node::Expr(expression) => match &expression.kind {
            ExprKind::Name(name) if is_fixed(name) => name.to_string(),
            ExprKind::Name(name) => {
                let known = names.iter().position(|it| *it == &**name);
                names.extend(known.is_none().then_some(&**name));
                format!("#{}", known.unwrap_or(names.len() - 1))
            }
            ExprKind::Int(number) => number.to_string(),
            ExprKind::Float(number) => format!("{number:?}"),
            ExprKind::Str(text) | ExprKind::Unicode(text) => format!("'{text}'"),
            ExprKind::Attribute { name, .. } => format!(".{}", name.name),
            ExprKind::Binary { op, .. } => op.symbol().to_owned(),
            ExprKind::Unary { op, .. } => format!("{op:?}"),
            ExprKind::Compare { rest, .. } => {
                format!("{:?}", Vec::from_iter(rest.iter().map(|it| it.0)))
            }
            ExprKind::And(_) => "and".to_owned(),
            ExprKind::Or(_) => "or".to_owned(),
            ExprKind::Call(_) => "call".to_owned(),
            _ => String::new(),
        },
    };
    tokens.push('(');
    node.for_each_child(&mut |child| write(child, names, tokens));
    tokens.push(')');
}

fn is_fixed(name: &str) -> bool {
    matches!(name, "True" | "False" | "None" | "true" | "false") || BUILTIN_NAMES.contains(&name)
}
