//! The contents of the objects that have several parts.

use std::sync::Arc;

use num_bigint::BigInt;

use super::{Footprint, Items, Namespace, Object, Ref};
use crate::interpreter::{Interpreter, Outcome, Unit, Variables};
use crate::{Handle, ast};

pub(crate) struct Function {
    pub code: Arc<ast::Function>,
    pub defaults: Vec<Object>,
    pub unit: Ref<Unit>,
    pub closure: Option<Ref<Variables>>,
    pub attributes: Namespace,
}

/// A callable with its first argument.
pub(crate) struct Method {
    pub receiver: Object,
    pub function: Object,
}

pub(crate) struct Class {
    pub name: String,
    pub bases: Vec<Ref<Class>>,
    /// In the order of lookup, without the class itself.
    pub ancestors: Vec<Ref<Class>>,
    pub members: Namespace,
    pub is_new_style: bool,
}

impl Ref<Class> {
    pub fn lineage(&self) -> impl Iterator<Item = &Ref<Class>> {
        std::iter::once(self).chain(&self.ancestors)
    }

    pub fn lookup(&self, name: &str) -> Option<Object> {
        self.lineage()
            .find_map(|class| class.members.borrow().named(name))
    }

    pub fn inherits(&self, other: &Ref<Class>) -> bool {
        self.lineage().any(|class| class.is(other))
    }
}

pub(crate) struct Instance {
    pub class: Ref<Class>,
    pub attributes: Namespace,
}

pub(crate) struct Super {
    pub after: Ref<Class>,
    pub receiver: Object,
}

/// A function of the host, or a method with its object.
pub(crate) struct HostFunction {
    pub object: Option<Handle>,
    pub name: Box<str>,
}

/// An arithmetic progression: an `xrange`, or the positions that a slice picks.
#[derive(Clone, Copy)]
pub(crate) struct Progression {
    pub start: i64,
    pub step: i64,
    pub length: usize,
}

impl Progression {
    /// `step` is not zero.
    pub fn new(start: i64, stop: i64, step: i64) -> Self {
        let distance = (i128::from(stop) - i128::from(start)) * i128::from(step.signum());
        let length = (distance.max(0) as u128).div_ceil(step.unsigned_abs().into());
        Progression {
            start,
            step,
            length: length.try_into().unwrap_or(usize::MAX),
        }
    }

    pub fn at(self, index: usize) -> i64 {
        self.start
            .wrapping_add(self.step.wrapping_mul(index as i64))
    }

    pub fn values(self) -> impl Iterator<Item = i64> {
        (0..self.length).map(move |index| self.at(index))
    }
}

pub(crate) type Advance = Box<dyn FnMut(&mut Interpreter) -> Outcome<Option<Object>>>;

/// The state of an iterator or generator.
#[derive(Default)]
pub(crate) enum Cursor {
    Ready(Advance),
    Running,
    #[default]
    Finished,
}

impl Footprint for Cursor {
    fn footprint(&self) -> usize {
        match self {
            Cursor::Ready(advance) => size_of_val(&**advance),
            _ => 0,
        }
    }
}

impl Footprint for Function {
    fn footprint(&self) -> usize {
        self.defaults.footprint()
    }
}

impl Footprint for Class {
    fn footprint(&self) -> usize {
        self.name.len() + self.bases.footprint() + self.ancestors.footprint()
    }
}

impl Footprint for HostFunction {
    fn footprint(&self) -> usize {
        self.name.len()
    }
}

impl Footprint for BigInt {
    fn footprint(&self) -> usize {
        self.bits() as usize / 8
    }
}

impl Footprint for Method {}
impl Footprint for Instance {}
impl Footprint for Super {}
impl Footprint for Progression {}
impl Footprint for Handle {}
impl Footprint for Object {}
impl Footprint for [Object; 3] {}
impl Footprint for &'static str {}

impl Items {
    pub fn at(&self, index: usize) -> Option<Object> {
        self.borrow().get(index).cloned()
    }

    pub fn len(&self) -> usize {
        self.borrow().len()
    }

    pub fn to_vec(&self) -> Vec<Object> {
        self.borrow().clone()
    }
}
