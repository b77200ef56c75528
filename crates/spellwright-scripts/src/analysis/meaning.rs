//! What an expression may stand for: a module, function, class or instance.

use smallvec::{SmallVec, smallvec};
use spellwright_py2::ast::{Expr, ExprKind};

use super::block::{Binding, BlockId, Bound};
use super::program::{Origin, Program};

/// How many steps one question may take. This also ends circular definitions.
const MOST_STEPS: usize = 150;

/// Nearly always just one.
pub type Meanings<'a> = SmallVec<[Meaning<'a>; 1]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning<'a> {
    Module(usize),
    /// `is_bound` if it is fetched from an instance.
    Function {
        block: BlockId,
        is_bound: bool,
    },
    Class(BlockId),
    /// `is_self` if it may as well be of a subclass.
    Instance {
        class: BlockId,
        is_self: bool,
    },
    /// A function or attribute that is not the mod's, with the module or call that it is `of`.
    Outside {
        name: &'a str,
        of: Option<&'a str>,
    },
    /// The outside module of this name, or the result of such a function.
    Made(&'a str),
    Unknown,
}

impl<'a> Program<'a> {
    /// All that it may be, each once.
    pub fn meanings(&self, expr: &'a Expr, block: BlockId) -> Meanings<'a> {
        Resolver::new(self).expression(expr, block)
    }

    /// What it is, unless that depends on the path taken.
    pub fn meaning(&self, expr: &'a Expr, block: BlockId) -> Meaning<'a> {
        match self.meanings(expr, block)[..] {
            [only] => only,
            _ => Meaning::Unknown,
        }
    }

    /// The function that runs when this is called, and whether it is given an instance first.
    pub fn callee(&self, meaning: Meaning<'a>) -> Option<(BlockId, bool)> {
        match meaning {
            Meaning::Function { block, is_bound } => Some((block, is_bound)),
            Meaning::Class(class) => {
                let instance = Meaning::Instance {
                    class,
                    is_self: false,
                };
                match Resolver::new(self).attribute(instance, "__init__")[..] {
                    [Meaning::Function { block, is_bound }] => Some((block, is_bound)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The class or base that binds a name.
    pub fn inherited_origin(&self, name: &str, class: BlockId) -> Origin<'a> {
        Resolver::new(self).inherited(name, class)
    }

    /// The bindings of a variable or attribute, each with the block whose code makes it.
    pub fn definitions(&self, expr: &'a Expr, block: BlockId) -> Vec<(Bound<'a>, BlockId)> {
        let (origin, name, at) = match &expr.kind {
            ExprKind::Name(name) => (self.origin(name, block), name, Some(expr.span.start)),
            ExprKind::Attribute { object, name } => {
                let origin = match self.meaning(object, block) {
                    Meaning::Module(module) => self.member_origin(&name.name, module),
                    Meaning::Class(class) | Meaning::Instance { class, .. } => {
                        self.inherited_origin(&name.name, class)
                    }
                    _ => Origin::Nowhere,
                };
                (origin, &name.name, None)
            }
            _ => return Vec::new(),
        };
        let Origin::Block(owner) = origin else {
            return Vec::new();
        };
        let bindings = self.bindings(owner, name, at.filter(|_| owner == block));
        bindings
            .map(|it| (it.value, owner.sibling(it.block)))
            .collect()
    }
}

struct Resolver<'p, 'a> {
    program: &'p Program<'a>,
    steps: usize,
}

impl<'p, 'a> Resolver<'p, 'a> {
    fn new(program: &'p Program<'a>) -> Self {
        Self { program, steps: 0 }
    }

    fn gives_up(&mut self) -> bool {
        self.steps += 1;
        self.steps > MOST_STEPS
    }

    fn union<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut resolve: impl FnMut(&mut Self, T) -> Meanings<'a>,
    ) -> Meanings<'a> {
        let mut all = Meanings::new();
        for item in items {
            if self.gives_up() {
                all.push(Meaning::Unknown);
                break;
            }
            for meaning in resolve(self, item) {
                if !all.contains(&meaning) {
                    all.push(meaning);
                }
            }
        }
        all
    }

    fn expression(&mut self, expr: &'a Expr, block: BlockId) -> Meanings<'a> {
        match &expr.kind {
            // A variable that starts as `None` is used once it is something else.
            ExprKind::Name(name) if &**name == "None" => Meanings::new(),
            ExprKind::Name(name) => {
                let origin = self.program.origin(name, block);
                let at = (origin == Origin::Block(block)).then_some(expr.span.start);
                self.variable(origin, name, at)
            }
            ExprKind::Attribute { object, name } => {
                let objects = self.expression(object, block);
                self.union(objects, |this, it| this.attribute(it, &name.name))
            }
            ExprKind::Call(call) => {
                let functions = self.expression(&call.function, block);
                self.union(functions, Self::result)
            }
            _ => smallvec![Meaning::Unknown],
        }
    }

    fn variable(&mut self, origin: Origin<'a>, name: &'a str, at: Option<u32>) -> Meanings<'a> {
        match origin {
            Origin::Block(owner) => {
                let bindings = self.program.bindings(owner, name, at);
                self.union(bindings, |this, it| this.binding(it, owner))
            }
            Origin::Outside(of) => smallvec![Meaning::Outside { name, of }],
            _ => smallvec![Meaning::Unknown],
        }
    }

    fn binding(&mut self, binding: &Binding<'a>, owner: BlockId) -> Meanings<'a> {
        let program = self.program;
        let site = owner.sibling(binding.block);
        let module = |name| {
            program
                .module(name)
                .map_or(Meaning::Made(name), Meaning::Module)
        };
        smallvec![match binding.value {
            Bound::Value(value) => return self.expression(value, site),
            Bound::Member { module: from, name } => return self.attribute(module(from), name),
            Bound::Module(name) => module(name),
            Bound::Block(index) => match owner.sibling(index) {
                block if program.block(block).class().is_some() => Meaning::Class(block),
                block => Meaning::Function {
                    block,
                    is_bound: false,
                },
            },
            Bound::Parameter(0) => {
                let method = program.block(site);
                let first = method
                    .function()
                    .and_then(|it| it.parameters.positional.first());
                let is_self = first.is_some_and(|it| it.target.as_name() == Some("self"));
                let parent = method.parent.map(|it| site.sibling(it));
                let class = parent.filter(|&it| is_self && program.block(it).class().is_some());
                class.map_or(Meaning::Unknown, |class| Meaning::Instance {
                    class,
                    is_self: true,
                })
            }
            _ => Meaning::Unknown,
        }]
    }

    fn attribute(&mut self, object: Meaning<'a>, name: &'a str) -> Meanings<'a> {
        match object {
            Meaning::Module(module) => {
                self.variable(self.program.member_origin(name, module), name, None)
            }
            Meaning::Class(class) | Meaning::Instance { class, .. } => {
                let origin = self.inherited(name, class);
                let mut members = self.variable(origin, name, None);
                for member in &mut members {
                    // A function that is merely stored in the instance is not given `self`.
                    if let Meaning::Function { block, is_bound } = member {
                        let parent = self
                            .program
                            .block(*block)
                            .parent
                            .map(|it| block.sibling(it));
                        let is_method = parent.is_some_and(|it| origin == Origin::Block(it));
                        *is_bound |= is_method && object != Meaning::Class(class);
                    }
                }
                members
            }
            Meaning::Made(of) => smallvec![Meaning::Outside { name, of: Some(of) }],
            _ => smallvec![Meaning::Outside { name, of: None }],
        }
    }

    fn result(&mut self, function: Meaning<'a>) -> Meanings<'a> {
        match function {
            Meaning::Class(class) => smallvec![Meaning::Instance {
                class,
                is_self: false,
            }],
            Meaning::Outside { name, .. } => smallvec![Meaning::Made(name)],
            Meaning::Function { block, .. } => {
                let returns = &self.program.block(block).returns;
                self.union(returns, |this, it| this.expression(it, block))
            }
            _ => smallvec![Meaning::Unknown],
        }
    }

    fn inherited(&mut self, name: &str, class: BlockId) -> Origin<'a> {
        let block = self.program.block(class);
        if block.bindings.contains_key(name) {
            return Origin::Block(class);
        }
        if self.gives_up() || block.is_open || block.bindings.contains_key("__getattr__") {
            return Origin::Outside(None);
        }
        let around = class.sibling(block.parent.unwrap_or_default());
        for base in block.class().iter().flat_map(|it| &it.bases) {
            let origin = match self.expression(base, around)[..] {
                [Meaning::Class(base)] => self.inherited(name, base),
                [Meaning::Outside { name: "object", .. }] if !name.starts_with("__") => {
                    Origin::Nowhere
                }
                _ => Origin::Outside(None),
            };
            if origin != Origin::Nowhere {
                return origin;
            }
        }
        Origin::Nowhere
    }
}
