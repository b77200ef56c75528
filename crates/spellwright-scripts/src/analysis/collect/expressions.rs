//! The walk's part for expressions and for the targets of assignments.

use spellwright_py2::ast::{Call, CompareOp, Comprehension, Expr, ExprKind, Node};

use super::Collector;
use crate::analysis::block::{BlockKind, Bound, Use};

impl<'a> Collector<'_, 'a> {
    pub(super) fn read(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(_) => self.note_use(expr),
            ExprKind::Attribute { object, name } => {
                if &*name.name == "__dict__" {
                    self.note_patch(object);
                }
                self.note_use(expr);
                self.read(object);
            }
            ExprKind::Call(call) => self.apart(|this| {
                this.note_use(expr);
                this.note_call(call);
                this.read_children(Node::Expr(expr));
            }),
            ExprKind::Compare { left, rest } => {
                if !self.here.is_asserted {
                    self.block().comparisons.push(expr);
                }
                // `'name' in dir(thing)`
                if let [(CompareOp::In | CompareOp::NotIn, _)] = rest[..] {
                    self.unit.loose_attributes.extend(left.as_str());
                }
                self.read_children(Node::Expr(expr));
            }
            ExprKind::Lambda(function) => {
                let index = self.function(function);
                self.block().inline.push(index);
            }
            ExprKind::ListComprehension(comprehension) => self.apart(|this| {
                this.here.is_conditional = true;
                this.comprehension(comprehension, expr.span.start);
            }),
            ExprKind::Generator(generator) => {
                let comprehension = &generator.comprehension;
                comprehension
                    .clauses
                    .iter()
                    .take(1)
                    .for_each(|it| self.read(&it.iterable));
                let index = self.nested(BlockKind::Generator, |this| {
                    this.comprehension(comprehension, expr.span.start);
                });
                self.block().inline.push(index);
            }
            _ => self.read_children(Node::Expr(expr)),
        }
    }

    pub(super) fn read_children(&mut self, node: Node<'a>) {
        node.for_each_child(&mut |child| {
            if let Node::Expr(child) = child {
                self.read(child);
            }
        });
    }

    pub(super) fn assign(&mut self, target: &'a Expr, value: Bound<'a>, at: u32) {
        match &target.kind {
            ExprKind::Name(name) => self.bind(name, value, at),
            ExprKind::Tuple(targets) | ExprKind::List(targets) => {
                targets
                    .iter()
                    .for_each(|it| self.assign(it, Bound::Opaque, at));
            }
            ExprKind::Attribute { object, name } => {
                self.read(object);
                self.unit.loose_attributes.push(&name.name);
                if let Some(class) = self.class_of_self(object) {
                    self.bind_in(class, &name.name, value, at);
                }
            }
            _ => self.read_children(Node::Expr(target)),
        }
    }

    fn comprehension(&mut self, comprehension: &'a Comprehension, start: u32) {
        let is_generator = matches!(self.block().kind, BlockKind::Generator);
        for (index, clause) in comprehension.clauses.iter().enumerate() {
            // A generator's first iterable belongs to the block around it.
            if index > 0 || !is_generator {
                self.read(&clause.iterable);
            }
            self.assign(&clause.target, Bound::ItemOf(&clause.iterable), start);
            clause.conditions.iter().for_each(|it| self.read(it));
        }
        self.read(&comprehension.element);
    }

    fn note_use(&mut self, expr: &'a Expr) {
        if !self.here.is_dead {
            let shelter = self.here.shelter;
            self.block().uses.push(Use { expr, shelter });
        }
    }

    fn note_call(&mut self, call: &'a Call) {
        let name = match &call.function.kind {
            ExprKind::Name(name) => name,
            ExprKind::Attribute { name, .. } => &name.name,
            _ => return,
        };
        match &**name {
            "execfile" | "globals" => self.unit.is_dynamic = true,
            "hasattr" | "setattr" => {
                if let [object, attribute, ..] = &call.arguments[..] {
                    match attribute.as_str() {
                        Some(attribute) => self.unit.loose_attributes.push(attribute),
                        None if &**name == "setattr" => self.note_patch(object),
                        None => {}
                    }
                }
            }
            name => self.here.is_asserted |= name.ends_with("Assert"),
        }
    }

    /// Notes that `object` may be given attributes of any name.
    fn note_patch(&mut self, object: &'a Expr) {
        let holder = match &object.kind {
            ExprKind::Attribute { object, name } if &*name.name == "__class__" => object,
            _ => object,
        };
        match (self.class_of_self(holder), &object.kind) {
            (Some(class), _) => self.unit.blocks[class].is_open = true,
            (None, ExprKind::Name(name)) => self.unit.patched.push(name),
            // `sys.modules[__name__]`
            (None, ExprKind::Subscript { index, .. }) => {
                self.unit.is_dynamic |= index.as_name() == Some("__name__")
            }
            _ => {}
        }
    }

    /// The class, if `object` is the first parameter of one of its methods.
    fn class_of_self(&self, object: &Expr) -> Option<usize> {
        let block = &self.unit.blocks[self.here.block];
        let first = block.function()?.parameters.positional.first()?;
        let is_self = first.target.as_name()? == object.as_name()?;
        block
            .parent
            .filter(|&it| is_self && self.unit.blocks[it].class().is_some())
    }
}
