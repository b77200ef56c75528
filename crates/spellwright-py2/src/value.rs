//! Values as the host sees them.

use std::{borrow::Cow, fmt};

use num_traits::ToPrimitive;

use crate::Handle;
use crate::object::{Object, Ref};

/// A Python value. Cloning one copies a reference.
///
/// Dropping an [`Interpreter`](crate::Interpreter) empties every list that its scripts changed,
/// which is how cycles are freed. Results of `eval` are copies, and stay whole.
#[derive(Clone)]
pub struct Value(pub(crate) Object);

impl Value {
    /// `None`.
    pub const NONE: Value = Value(Object::None);

    /// A tuple.
    pub fn tuple(items: impl IntoIterator<Item = Value>) -> Value {
        Value(Object::tuple(
            items.into_iter().map(|item| item.0).collect(),
        ))
    }

    /// A list.
    pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
        Value(Object::list(items.into_iter().map(|item| item.0).collect()))
    }

    /// A `unicode` string; `From<&str>` makes a `str`.
    pub fn unicode(text: impl Into<String>) -> Value {
        Value(Object::string(text, true))
    }

    /// The value of a `bool`, an `int`, or a `long` that fits.
    pub fn as_int(&self) -> Option<i64> {
        match &self.0 {
            Object::Long(long) => long.to_i64(),
            other => other.as_small().map(i64::from),
        }
    }

    /// The value of any number.
    pub fn as_float(&self) -> Option<f64> {
        self.0.as_float()
    }

    /// The text of a `str` or `unicode`.
    pub fn as_str(&self) -> Option<Cow<'_, str>> {
        self.0.as_str().map(Cow::Borrowed)
    }

    /// The handle of a host object.
    pub fn as_handle(&self) -> Option<Handle> {
        match &self.0 {
            Object::Host(handle) => Some(**handle),
            _ => None,
        }
    }

    /// The items of a list or tuple.
    pub fn as_items(&self) -> Option<Vec<Value>> {
        Some(
            self.0
                .as_items()?
                .borrow()
                .iter()
                .cloned()
                .map(Value)
                .collect(),
        )
    }

    /// Whether this is `None`.
    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// The name of its type or class, for messages.
    pub fn type_name(&self) -> String {
        self.0.type_name().to_owned()
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Object::None => write!(formatter, "None"),
            Object::Bool(value) => write!(formatter, "{value}"),
            Object::Int(value) => write!(formatter, "{value}"),
            Object::Long(value) => write!(formatter, "{}L", **value),
            Object::Float(value) => write!(formatter, "{value:?}"),
            Object::Str(text) => write!(formatter, "{:?}", text.as_str()),
            Object::Host(handle) => write!(formatter, "{:?}", **handle),
            other => write!(formatter, "<{}>", other.type_name()),
        }
    }
}

macro_rules! from_plain {
    ($($plain:ty),*) => {$(
        impl From<$plain> for Value {
            fn from(value: $plain) -> Value { Value(value.into()) }
        }
    )*};
}

from_plain!(bool, i32, i64, f64, &str, String, ());

/// Makes a fresh wrapper, which is always true and equal only to itself.
impl From<Handle> for Value {
    fn from(handle: Handle) -> Value {
        Value(Object::Host(Ref::new(handle)))
    }
}
