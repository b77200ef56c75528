//! What scripts and their host pass to each other.

use crate::Handle;

/// A Python object.
#[derive(Clone, Debug)]
pub struct Value(Data);

#[derive(Clone, Debug)]
enum Data {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(std::rc::Rc<str>),
    Unicode(String),
    Tuple(Vec<Value>),
    List(Vec<Value>),
    Handle(Handle),
}

impl Value {
    /// `None`
    pub const NONE: Value = Value(Data::None);

    /// A tuple.
    pub fn tuple(items: impl IntoIterator<Item = Value>) -> Value {
        Value(Data::Tuple(items.into_iter().collect()))
    }

    /// A list.
    pub fn list(items: impl IntoIterator<Item = Value>) -> Value {
        Value(Data::List(items.into_iter().collect()))
    }

    /// A `unicode` string.
    pub fn unicode(text: impl Into<String>) -> Value {
        Value(Data::Unicode(text.into()))
    }

    /// The number, if this is a `bool`, an `int` or a `long` that fits.
    pub fn as_int(&self) -> Option<i64> {
        match self.0 {
            Data::Bool(truth) => Some(truth.into()),
            Data::Int(number) => Some(number),
            _ => None,
        }
    }

    /// The number, if this is a `float` or an integer.
    pub fn as_float(&self) -> Option<f64> {
        match self.0 {
            Data::Float(number) => Some(number),
            _ => self.as_int().map(|number| number as f64),
        }
    }

    /// The text, if this is a `str` or `unicode`.
    pub fn as_str(&self) -> Option<&str> {
        match &self.0 {
            Data::Str(text) => Some(text),
            Data::Unicode(text) => Some(text),
            _ => None,
        }
    }

    /// The handle, if this is a host's object.
    pub fn as_handle(&self) -> Option<Handle> {
        match self.0 {
            Data::Handle(handle) => Some(handle),
            _ => None,
        }
    }

    /// The items, if this is a list or a tuple.
    pub fn as_items(&self) -> Option<Vec<Value>> {
        match &self.0 {
            Data::Tuple(items) | Data::List(items) => Some(items.clone()),
            _ => None,
        }
    }

    /// Whether this is `None`.
    pub fn is_none(&self) -> bool {
        matches!(self.0, Data::None)
    }

    /// The name of its type, as Python's messages give it.
    pub fn type_name(&self) -> &str {
        match &self.0 {
            Data::None => "NoneType",
            Data::Bool(_) => "bool",
            Data::Int(_) => "int",
            Data::Float(_) => "float",
            Data::Str(_) => "str",
            Data::Unicode(_) => "unicode",
            Data::Tuple(_) => "tuple",
            Data::List(_) => "list",
            Data::Handle(handle) => handle.class,
        }
    }
}

impl From<()> for Value {
    fn from((): ()) -> Value {
        Value::NONE
    }
}
impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value(Data::Bool(truth))
    }
}
impl From<i32> for Value {
    fn from(number: i32) -> Value {
        Value(Data::Int(number.into()))
    }
}
impl From<i64> for Value {
    fn from(number: i64) -> Value {
        Value(Data::Int(number))
    }
}
impl From<f64> for Value {
    fn from(number: f64) -> Value {
        Value(Data::Float(number))
    }
}
impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value(Data::Str(text.into()))
    }
}
impl From<String> for Value {
    fn from(text: String) -> Value {
        Value(Data::Str(text.into()))
    }
}
impl From<Handle> for Value {
    fn from(handle: Handle) -> Value {
        Value(Data::Handle(handle))
    }
}
