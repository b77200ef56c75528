//! The string literals and parameters that an argument may come from.

use rustc_hash::FxHashSet;
use spellwright_py2::ast::{BinaryOp, Expr, ExprKind, Node, Span};

use crate::analysis::block::{BlockId, Bound};
use crate::analysis::program::Program;

/// How many variables and operators a string is followed through.
const DEEPEST: usize = 200;

pub struct Literal<'a> {
    pub text: &'a str,
    pub block: BlockId,
    pub span: Span,
}

#[derive(Default)]
pub struct Sources<'a> {
    pub literals: Vec<Literal<'a>>,
    /// Each function, with the index of its parameter.
    pub parameters: Vec<(BlockId, usize)>,
}

impl<'a> Sources<'a> {
    pub fn of(program: &Program<'a>, argument: &'a Expr, block: BlockId) -> Self {
        let mut search = Search {
            program,
            found: Self::default(),
            seen: FxHashSet::default(),
            depth: 0,
        };
        search.follow(argument, block, Shape::String);
        let mut found = search.found;
        if argument.as_str().is_none() {
            found
                .literals
                .retain(|it| !is_singled_out(program, block, it.text));
        }
        found
    }
}

/// Whether a block compares something with this string, and so may keep it from the lookup.
fn is_singled_out(program: &Program, block: BlockId, text: &str) -> bool {
    let mut found = false;
    for comparison in &program.block(block).comparisons {
        Node::Expr(comparison).walk(&mut |node| match node {
            Node::Expr(part) => {
                found |= part.as_str() == Some(text);
                !matches!(part.kind, ExprKind::Call(_))
            }
            Node::Stmt(_) => false,
        });
    }
    found
}

/// What an expression is expected to be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shape {
    String,
    List,
}

struct Search<'p, 'a> {
    program: &'p Program<'a>,
    found: Sources<'a>,
    seen: FxHashSet<(BlockId, Span, Shape)>,
    depth: usize,
}

impl<'a> Search<'_, 'a> {
    fn follow(&mut self, expr: &'a Expr, block: BlockId, shape: Shape) {
        if self.depth == DEEPEST || !self.seen.insert((block, expr.span, shape)) {
            return;
        }
        self.depth += 1;
        match (&expr.kind, shape) {
            (ExprKind::Str(text) | ExprKind::Unicode(text), Shape::String) => {
                self.found.literals.push(Literal {
                    text,
                    block,
                    span: expr.span,
                });
            }
            (ExprKind::Subscript { object, .. }, Shape::String) => {
                self.follow(object, block, Shape::List)
            }
            // A row such as `('UNIT_A', 'TXT_KEY_A', 3)` is no list of ids.
            (ExprKind::List(items) | ExprKind::Tuple(items), Shape::List)
                if items.len() == 1 || items.iter().all(|it| it.as_str().is_some()) =>
            {
                items
                    .iter()
                    .for_each(|it| self.follow(it, block, Shape::String));
            }
            (
                ExprKind::Binary {
                    left,
                    op: BinaryOp::Add | BinaryOp::Multiply,
                    right,
                },
                Shape::List,
            ) => {
                self.follow(left, block, shape);
                self.follow(right, block, shape);
            }
            (ExprKind::Name(_) | ExprKind::Attribute { .. }, _) => {
                self.variable(expr, block, shape)
            }
            _ => {}
        }
        self.depth -= 1;
    }

    fn variable(&mut self, variable: &'a Expr, block: BlockId, shape: Shape) {
        let definitions = self.program.definitions(variable, block);
        // A string that is put together may start as a piece of an id.
        let builds = |(bound, _): &(Bound, _)| match bound {
            Bound::Value(value) => {
                matches!(value.kind, ExprKind::Binary { .. } | ExprKind::Call(_))
            }
            other => matches!(other, Bound::Grown(_)),
        };
        if shape == Shape::String && definitions.iter().any(builds) {
            return;
        }
        for (bound, site) in definitions {
            match (bound, shape) {
                (Bound::Value(value) | Bound::Grown(value), _) => self.follow(value, site, shape),
                (Bound::ItemOf(list), Shape::String) => self.follow(list, site, Shape::List),
                (Bound::Parameter(index), Shape::String) => {
                    self.found.parameters.push((site, index))
                }
                _ => {}
            }
        }
        if let (Shape::List, Some(list)) = (shape, variable.as_name()) {
            self.appended(list, block);
        }
    }

    fn appended(&mut self, list: &str, block: BlockId) {
        for (_, call) in self.program.block(block).calls() {
            if let ExprKind::Attribute { object, name } = &call.function.kind
                && let [argument] = &call.arguments[..]
                && object.as_name() == Some(list)
            {
                match &*name.name {
                    "append" => self.follow(argument, block, Shape::String),
                    "extend" => self.follow(argument, block, Shape::List),
                    _ => {}
                }
            }
        }
    }
}
