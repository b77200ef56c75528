//! How values are stored. Nothing here runs Python.

mod changed;
mod convert;
pub(crate) mod heap;
mod records;
mod table;
mod text;
mod types;

use num_bigint::BigInt;

pub(crate) use changed::{Changeable, Changed};
pub(crate) use heap::{Footprint, Mut, Ref};
pub(crate) use records::*;
pub(crate) use table::{Entry, Identity, Key, Table};
pub(crate) use text::Text;
pub(crate) use types::Type;

use crate::interpreter::Module;
use crate::library::Native;
use crate::{Frame, Handle};

pub(crate) type Items = Mut<Vec<Object>>;
pub(crate) type Namespace = Mut<Table>;

#[derive(Clone, Default)]
pub(crate) enum Object {
    #[default]
    None,
    NotImplemented,
    Ellipsis,
    Bool(bool),
    Int(i32),
    Long(Ref<BigInt>),
    Float(f64),
    /// A `str` or a `unicode`.
    Str(Ref<Text>),
    Tuple(Items),
    List(Items),
    Dict(Mut<Table>),
    Set(Mut<Table>),
    FrozenSet(Mut<Table>),
    XRange(Ref<Progression>),
    /// Start, stop and step.
    Slice(Ref<[Object; 3]>),
    Iterator(Mut<Cursor>),
    Generator(Mut<Cursor>),
    Function(Ref<Function>),
    Native(&'static Native),
    Method(Ref<Method>),
    Type(Type),
    Class(Ref<Class>),
    Instance(Ref<Instance>),
    /// Getter, setter and deleter.
    Property(Ref<[Object; 3]>),
    StaticMethod(Ref<Object>),
    ClassMethod(Ref<Object>),
    Super(Ref<Super>),
    Module(Ref<Module>),
    Traceback(Ref<Vec<Frame>>),
    /// Standard output and standard error, which both lead to the host.
    Console,
    Host(Ref<Handle>),
    HostClass(Ref<&'static str>),
    HostFunction(Ref<HostFunction>),
}

impl Object {
    /// What `type()` gives.
    pub fn type_of(&self) -> Object {
        match self {
            Object::Instance(instance) if instance.class.is_new_style => {
                Object::Class(instance.class.clone())
            }
            Object::Host(handle) => Object::HostClass(Ref::new(handle.class)),
            _ => Object::Type(self.builtin_type()),
        }
    }

    pub fn builtin_type(&self) -> Type {
        match self {
            Object::None => Type::None,
            Object::NotImplemented => Type::NotImplemented,
            Object::Ellipsis => Type::Ellipsis,
            Object::Bool(_) => Type::Bool,
            Object::Int(_) => Type::Int,
            Object::Long(_) => Type::Long,
            Object::Float(_) => Type::Float,
            Object::Str(text) if text.is_unicode => Type::Unicode,
            Object::Str(_) => Type::Str,
            Object::Tuple(_) => Type::Tuple,
            Object::List(_) => Type::List,
            Object::Dict(_) => Type::Dict,
            Object::Set(_) => Type::Set,
            Object::FrozenSet(_) => Type::FrozenSet,
            Object::XRange(_) => Type::XRange,
            Object::Slice(_) => Type::Slice,
            Object::Iterator(_) => Type::Iterator,
            Object::Generator(_) => Type::Generator,
            Object::Function(_) => Type::Function,
            Object::Native(_) => Type::BuiltinFunction,
            Object::HostFunction(function) if function.object.is_none() => Type::BuiltinFunction,
            Object::Method(method) if matches!(method.function, Object::Native(_)) => {
                Type::BuiltinFunction
            }
            Object::Method(_) | Object::HostFunction(_) => Type::Method,
            Object::Class(class) if !class.is_new_style => Type::ClassicClass,
            Object::Type(_) | Object::Class(_) | Object::HostClass(_) => Type::Meta,
            Object::Instance(_) | Object::Host(_) => Type::ClassicInstance,
            Object::Property(_) => Type::Property,
            Object::StaticMethod(_) => Type::StaticMethod,
            Object::ClassMethod(_) => Type::ClassMethod,
            Object::Super(_) => Type::Super,
            Object::Module(_) => Type::Module,
            Object::Traceback(_) => Type::Traceback,
            Object::Console => Type::File,
        }
    }

    pub fn type_name(&self) -> &str {
        match self {
            Object::Instance(instance) => &instance.class.name,
            Object::Host(handle) => handle.class,
            _ => self.builtin_type().name(),
        }
    }

    /// Numbers that are stored in place have none.
    pub fn identity(&self) -> Option<Identity> {
        Some(Identity::Serial(match self {
            Object::Bool(_) | Object::Int(_) | Object::Float(_) => return None,
            Object::None => return Some(Identity::Named("None")),
            Object::NotImplemented => return Some(Identity::Named("NotImplemented")),
            Object::Ellipsis => return Some(Identity::Named("Ellipsis")),
            Object::Console => return Some(Identity::Named("stdout")),
            Object::Type(builtin) => return Some(Identity::Named(builtin.name())),
            Object::HostClass(name) => return Some(Identity::HostClass(name)),
            Object::Native(native) => {
                return Some(Identity::Address(std::ptr::from_ref(*native).addr()));
            }
            Object::Long(shared) => shared.serial(),
            Object::Str(shared) => shared.serial(),
            Object::Tuple(shared) | Object::List(shared) => shared.serial(),
            Object::Dict(shared) | Object::Set(shared) | Object::FrozenSet(shared) => {
                shared.serial()
            }
            Object::XRange(shared) => shared.serial(),
            Object::Slice(shared) | Object::Property(shared) => shared.serial(),
            Object::Iterator(shared) | Object::Generator(shared) => shared.serial(),
            Object::Function(shared) => shared.serial(),
            Object::Method(shared) => shared.serial(),
            Object::Class(shared) => shared.serial(),
            Object::Instance(shared) => shared.serial(),
            Object::StaticMethod(shared) | Object::ClassMethod(shared) => shared.serial(),
            Object::Super(shared) => shared.serial(),
            Object::Module(shared) => shared.serial(),
            Object::Traceback(shared) => shared.serial(),
            Object::Host(shared) => shared.serial(),
            Object::HostFunction(shared) => shared.serial(),
        }))
    }

    /// Python's `is`. Short equal strings are one object, as CPython's interning mostly makes them.
    pub fn is(&self, other: &Object) -> bool {
        match (self, other) {
            (Object::Bool(a), Object::Bool(b)) => a == b,
            (Object::Int(a), Object::Int(b)) => a == b,
            (Object::Float(a), Object::Float(b)) => a.to_bits() == b.to_bits(),
            (Object::Str(a), Object::Str(b)) if a.len() <= 256 => {
                a.is_unicode == b.is_unicode && a.as_str() == b.as_str()
            }
            _ => self
                .identity()
                .is_some_and(|identity| Some(identity) == other.identity()),
        }
    }
}
