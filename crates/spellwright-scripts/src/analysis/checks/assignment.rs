//! Reads that no assignment can have come before.
//!
//! The walk keeps the names that some path has assigned. In a loop, an assignment further down may
//! have run in an earlier round, but that excuses only a read which the first round can skip.

use rustc_hash::FxHashSet;
use spellwright_py2::ast::{Branch, Expr, ExprKind, Node, Span, Stmt, StmtKind};

use super::Report;
use crate::analysis::Mistake;
use crate::analysis::block::{BlockId, BlockKind, Shelter};
use crate::analysis::collect::{is_never, shelter};
use crate::analysis::program::Origin;

type Names<'a> = FxHashSet<&'a str>;

pub fn check(report: &mut Report, block: BlockId) {
    let body = match report.program.block(block).kind {
        BlockKind::Script(body) => body,
        BlockKind::Function(function) => &function.body,
        _ => return,
    };
    let mut walk = Walk {
        report,
        block,
        assigned: Names::default(),
        reported: Names::default(),
        shelter: Shelter::None,
        innermost_loop: None,
        earlier_rounds: Vec::new(),
    };
    // Parameters are bound at offset 0.
    walk.assume(Span::default());
    walk.statements(body);
}

struct Walk<'r, 'p, 'a> {
    report: &'r mut Report<'p, 'a>,
    block: BlockId,
    assigned: Names<'a>,
    reported: Names<'a>,
    shelter: Shelter,
    innermost_loop: Option<Span>,
    /// The parts of enclosing loops that may have run before the code being read first does.
    earlier_rounds: Vec<Span>,
}

impl<'a> Walk<'_, '_, 'a> {
    /// Tells whether the end can be reached.
    fn statements(&mut self, body: &'a [Stmt]) -> bool {
        let rounds = self.earlier_rounds.len();
        let goes_on = body.iter().all(|statement| {
            let goes_on = self.statement(statement);
            if self.innermost_loop.is_some() && may_continue(statement) {
                self.earlier_rounds.extend(self.innermost_loop);
            }
            goes_on
        });
        self.earlier_rounds.truncate(rounds);
        goes_on
    }

    fn statement(&mut self, statement: &'a Stmt) -> bool {
        use StmtKind::*;
        let span = statement.span;
        match &statement.kind {
            If {
                branches,
                otherwise,
            } => return self.branches(branches, otherwise),
            While {
                test,
                body,
                otherwise,
            } => {
                self.read(test);
                self.repeat(span, body, otherwise);
            }
            For {
                target,
                iterable,
                body,
                otherwise,
            } => {
                self.read(iterable);
                self.write(target);
                self.repeat(span, body, otherwise);
            }
            TryExcept {
                body,
                handlers,
                otherwise,
            } => {
                let outer = self.shelter;
                self.shelter = outer.max(shelter(handlers));
                self.statements(body);
                self.shelter = outer;
                self.assume(span);
                for body in handlers.iter().map(|it| &it.body).chain([otherwise]) {
                    self.perhaps(|this| this.statements(body));
                }
            }
            With {
                manager,
                target,
                body,
            } => {
                self.read(manager);
                target.iter().for_each(|it| self.write(it));
                self.statements(body);
            }
            TryFinally { body, finally } => {
                self.statements(body);
                self.assume(span);
                self.statements(finally);
            }
            Assign { targets, value } => {
                self.read(value);
                targets.iter().for_each(|it| self.write(it));
            }
            Def(function) => _ = self.assigned.insert(&function.name.name),
            Class(class) => _ = self.assigned.insert(&class.name.name),
            Import(aliases) | ImportFrom { names: aliases, .. } => {
                self.assigned
                    .extend(aliases.iter().map(|it| it.bound_name()));
            }
            Exec(_) | ImportAll(_) if self.block.index > 0 => self.assume(Span {
                start: 0,
                end: u32::MAX,
            }),
            _ => self.read_children(Node::Stmt(statement)),
        }
        !matches!(statement.kind, Return(_) | Raise(_) | Break | Continue)
    }

    fn branches(&mut self, branches: &'a [Branch], otherwise: &'a [Stmt]) -> bool {
        let rounds = self.earlier_rounds.len();
        let mut ends = Vec::new();
        for branch in branches {
            self.read(&branch.test);
            self.earlier_rounds.extend(self.innermost_loop);
            let before = self.assigned.clone();
            let goes_on = !is_never(&branch.test) && self.statements(&branch.body);
            let after = std::mem::replace(&mut self.assigned, before);
            ends.extend(goes_on.then_some(after));
        }
        let goes_on = self.statements(otherwise) || !ends.is_empty();
        self.earlier_rounds.truncate(rounds);
        self.assigned.extend(ends.into_iter().flatten());
        goes_on
    }

    fn repeat(&mut self, span: Span, body: &'a [Stmt], otherwise: &'a [Stmt]) {
        let rounds = self.earlier_rounds.len();
        let outer = self.innermost_loop.replace(span);
        // This loop may be empty in the first round of the one around it.
        self.earlier_rounds.extend(outer.map(|it| Span {
            start: span.end + 1,
            ..it
        }));
        self.earlier_rounds.extend(outer.map(|it| Span {
            end: span.start,
            ..it
        }));
        self.statements(body);
        self.innermost_loop = outer;
        self.earlier_rounds.truncate(rounds);
        self.assume(span);
        self.perhaps(|this| this.statements(otherwise));
    }

    /// Reads code that the first round of a loop may skip.
    fn perhaps<T>(&mut self, read: impl FnOnce(&mut Self) -> T) {
        let rounds = self.earlier_rounds.len();
        self.earlier_rounds.extend(self.innermost_loop);
        read(self);
        self.earlier_rounds.truncate(rounds);
    }

    /// Takes every assignment within `span` as made.
    fn assume(&mut self, span: Span) {
        let bindings = &self.report.program.block(self.block).bindings;
        let within = bindings
            .iter()
            .filter(|(_, all)| all.iter().any(|it| holds(span, it.at)));
        self.assigned.extend(within.map(|(&name, _)| name));
    }

    fn write(&mut self, target: &'a Expr) {
        match &target.kind {
            ExprKind::Name(name) => _ = self.assigned.insert(name),
            ExprKind::Tuple(targets) | ExprKind::List(targets) => {
                targets.iter().for_each(|it| self.write(it))
            }
            _ => self.read_children(Node::Expr(target)),
        }
    }

    fn read(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) if !self.assigned.contains(&**name) => {
                self.read_unassigned(name, expr.span)
            }
            ExprKind::Lambda(_) | ExprKind::Generator(_) => {}
            ExprKind::ListComprehension(_) | ExprKind::Conditional { .. } => {
                self.assume(expr.span);
                self.perhaps(|this| this.read_children(Node::Expr(expr)));
            }
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                operands.iter().take(1).for_each(|it| self.read(it));
                self.perhaps(|this| operands.iter().skip(1).for_each(|it| this.read(it)));
            }
            _ => self.read_children(Node::Expr(expr)),
        }
    }

    fn read_children(&mut self, node: Node<'a>) {
        node.for_each_child(&mut |child| {
            if let Node::Expr(child) = child {
                self.read(child);
            }
        });
    }

    fn read_unassigned(&mut self, name: &'a str, span: Span) {
        let (program, block) = (self.report.program, self.block);
        let Some(bindings) = program.block(block).bindings.get(name) else {
            return;
        };
        let may_have_run = bindings.iter().any(|binding| {
            binding.block != block.index
                || self.earlier_rounds.iter().any(|&it| holds(it, binding.at))
        });
        // At the top level, Python falls back on star imports and its own names.
        let has_fallback =
            block.index == 0 && program.unbound_origin(name, block.unit) != Origin::Nowhere;
        if may_have_run || has_fallback || !self.reported.insert(name) {
            return;
        }
        let is_global = program
            .block(BlockId::top(block.unit))
            .bindings
            .contains_key(name);
        let mistake = Mistake::Unassigned {
            name: name.into(),
            hides_global: block.index > 0 && is_global,
        };
        self.report.add(mistake, block, span, self.shelter);
    }
}

fn holds(span: Span, offset: u32) -> bool {
    (span.start..=span.end).contains(&offset)
}

fn may_continue(statement: &Stmt) -> bool {
    let mut found = false;
    Node::Stmt(statement).walk(&mut |node| match node {
        Node::Stmt(inner) => {
            found |= matches!(inner.kind, StmtKind::Continue);
            !found && !matches!(inner.kind, StmtKind::For { .. } | StmtKind::While { .. })
        }
        Node::Expr(_) => false,
    });
    found
}
