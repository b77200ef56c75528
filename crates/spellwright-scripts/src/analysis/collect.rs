//! The one walk over a syntax tree, which fills a unit's blocks.

mod expressions;

use spellwright_py2::ast::{Expr, ExprKind, Function, Handler, Node, Span, Stmt, StmtKind};

use super::block::{Binding, Block, BlockKind, Bound, Condition, Shelter, Unit};

pub struct Collector<'u, 'a> {
    unit: &'u mut Unit<'a>,
    here: Here,
}

/// The circumstances of the code being read.
#[derive(Clone, Copy)]
struct Here {
    block: usize,
    shelter: Shelter,
    is_tried: bool,
    is_conditional: bool,
    is_asserted: bool,
    is_dead: bool,
}

impl<'u, 'a> Collector<'u, 'a> {
    pub fn fill(unit: &'u mut Unit<'a>, body: &'a [Stmt]) {
        let here = Here {
            block: 0,
            shelter: Shelter::None,
            is_tried: false,
            is_conditional: false,
            is_asserted: false,
            is_dead: false,
        };
        Self { unit, here }.statements(body);
    }

    fn block(&mut self) -> &mut Block<'a> {
        &mut self.unit.blocks[self.here.block]
    }

    /// Runs `read`, and then forgets what it changed in the circumstances.
    fn apart(&mut self, read: impl FnOnce(&mut Self)) {
        let before = self.here;
        read(self);
        self.here = before;
    }

    fn nested(&mut self, kind: BlockKind<'a>, read: impl FnOnce(&mut Self)) -> usize {
        let index = self.unit.blocks.len();
        self.unit
            .blocks
            .push(Block::new(kind, Some(self.here.block)));
        self.apart(|this| {
            this.here.block = index;
            this.here.is_conditional = false;
            read(this);
        });
        index
    }

    fn statements(&mut self, body: &'a [Stmt]) {
        use StmtKind::{Break, Continue, Raise, Return};
        self.apart(|this| {
            for statement in body {
                this.statement(statement);
                this.here.is_dead |=
                    matches!(statement.kind, Return(_) | Raise(_) | Break | Continue);
            }
        });
    }

    fn statement(&mut self, statement: &'a Stmt) {
        let end = statement.span.end;
        match &statement.kind {
            StmtKind::Assign { targets, value } => {
                self.read(value);
                for target in targets {
                    self.assign(target, Bound::Value(value), end);
                }
            }
            StmtKind::AugAssign { target, value, .. } => self.apart(|this| {
                this.read(target);
                this.read(value);
                this.here.is_conditional = true;
                if let Some(name) = target.as_name() {
                    this.bind(name, Bound::Grown(value), end);
                }
            }),
            StmtKind::Import(aliases) => {
                for alias in aliases {
                    let module = alias
                        .rename
                        .as_ref()
                        .map_or(alias.bound_name(), |_| &alias.name.name);
                    self.import(&alias.name.name);
                    self.bind(alias.bound_name(), Bound::Module(module), end);
                }
            }
            StmtKind::ImportFrom { module, names } => {
                self.import(&module.name);
                for alias in names {
                    let (module, name) = (&*module.name, &*alias.name.name);
                    self.bind(alias.bound_name(), Bound::Member { module, name }, end);
                }
            }
            StmtKind::ImportAll(module) => {
                self.import(&module.name);
                self.unit.stars.push(&module.name);
            }
            StmtKind::Def(function) => {
                let index = self.function(function);
                self.bind(&function.name.name, Bound::Block(index), end);
            }
            StmtKind::Class(class) => {
                class.bases.iter().for_each(|it| self.read(it));
                let index = self.nested(BlockKind::Class(class), |it| it.statements(&class.body));
                self.block().inline.push(index);
                self.bind(&class.name.name, Bound::Block(index), end);
            }
            _ => self.apart(|this| this.control(statement)),
        }
    }

    fn control(&mut self, statement: &'a Stmt) {
        let end = statement.span.end;
        self.here.is_conditional = true;
        match &statement.kind {
            StmtKind::If {
                branches,
                otherwise,
            } => {
                for branch in branches {
                    self.apart(|this| {
                        // A test that leads straight to an exception is an assertion.
                        let last = branch.body.last().map(|it| &it.kind);
                        this.here.is_asserted |= matches!(last, Some(StmtKind::Raise(_)));
                        this.read(&branch.test);
                    });
                    let test = &branch.test;
                    let branch_end = branch.body.last().map_or(end, |it| it.span.end);
                    self.block().conditions.push(Condition {
                        test,
                        branch: Span {
                            end: branch_end,
                            ..test.span
                        },
                        rest: Span { end, ..test.span },
                    });
                    self.apart(|this| {
                        this.here.is_dead |= is_never(&branch.test);
                        this.statements(&branch.body);
                    });
                }
                self.statements(otherwise);
            }
            StmtKind::While {
                test,
                body,
                otherwise,
            } => {
                self.read(test);
                self.statements(body);
                self.statements(otherwise);
            }
            StmtKind::For {
                target,
                iterable,
                body,
                otherwise,
            } => {
                self.read(iterable);
                self.assign(target, Bound::ItemOf(iterable), iterable.span.end);
                self.statements(body);
                self.statements(otherwise);
            }
            StmtKind::TryExcept {
                body,
                handlers,
                otherwise,
            } => {
                self.apart(|this| {
                    this.here.shelter = this.here.shelter.max(shelter(handlers));
                    this.here.is_tried = true;
                    this.statements(body);
                });
                for handler in handlers {
                    handler.class.iter().for_each(|it| self.read(it));
                    if let Some(target) = &handler.target {
                        self.assign(target, Bound::Opaque, target.span.end);
                    }
                    self.statements(&handler.body);
                }
                self.statements(otherwise);
            }
            StmtKind::With {
                manager,
                target,
                body,
            } => {
                self.read(manager);
                target
                    .iter()
                    .for_each(|it| self.assign(it, Bound::Opaque, manager.span.end));
                self.statements(body);
            }
            StmtKind::TryFinally { body, finally } => {
                self.statements(body);
                self.statements(finally);
            }
            kind => {
                match kind {
                    StmtKind::Return(value) => self.block().returns.extend(value),
                    StmtKind::Assert { .. } => self.here.is_asserted = true,
                    StmtKind::Exec(_) => self.unit.is_dynamic = true,
                    _ => {}
                }
                self.read_children(Node::Stmt(statement));
            }
        }
    }

    fn function(&mut self, function: &'a Function) -> usize {
        let parameters = &function.parameters;
        let defaults = parameters.positional.iter().flat_map(|it| &it.default);
        function
            .decorators
            .iter()
            .chain(defaults)
            .for_each(|it| self.read(it));
        self.nested(BlockKind::Function(function), |this| {
            for (index, parameter) in parameters.positional.iter().enumerate() {
                this.assign(&parameter.target, Bound::Parameter(index), 0);
            }
            for collector in parameters.rest.iter().chain(&parameters.keywords) {
                this.bind(&collector.name, Bound::Opaque, 0);
            }
            this.statements(&function.body);
        })
    }

    fn import(&mut self, module: &'a str) {
        if !self.here.is_tried && !self.here.is_dead {
            self.block().imports.push(module);
        }
    }

    fn bind(&mut self, name: &'a str, value: Bound<'a>, at: u32) {
        let is_global = match self.block().kind {
            BlockKind::Function(function) => function.scope.is_global(name),
            BlockKind::Class(class) => class.scope.is_global(name),
            _ => false,
        };
        self.bind_in(if is_global { 0 } else { self.here.block }, name, value, at);
    }

    fn bind_in(&mut self, owner: usize, name: &'a str, value: Bound<'a>, at: u32) {
        let block = self.here.block;
        let is_certain = owner == block && !self.here.is_conditional;
        let bindings = self.unit.blocks[owner].bindings.entry(name).or_default();
        bindings.push(Binding {
            value,
            block,
            at,
            is_certain,
        });
    }
}

/// Whether a test is the constant that switches code off.
pub fn is_never(test: &Expr) -> bool {
    matches!(test.kind, ExprKind::Int(0)) || matches!(test.as_name(), Some("False" | "false"))
}

pub fn shelter(handlers: &[Handler]) -> Shelter {
    let by_class = |class: &Expr| match class.as_name() {
        Some("NameError" | "UnboundLocalError" | "AttributeError") => Shelter::Expected,
        Some("Exception" | "StandardError" | "TypeError") => Shelter::Blanket,
        _ => Shelter::None,
    };
    let by_handler = |handler: &Handler| match &handler.class {
        None => Shelter::Blanket,
        Some(class) => match &class.kind {
            ExprKind::Tuple(classes) => classes.iter().map(by_class).max().unwrap_or(Shelter::None),
            _ => by_class(class),
        },
    };
    handlers
        .iter()
        .map(by_handler)
        .max()
        .unwrap_or(Shelter::None)
}
