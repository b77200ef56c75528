//! Between objects and Rust's types.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{Cursor, Entry, Items, Method, Object, Ref, Table, Text};
use crate::interpreter::{Interpreter, Outcome, raise};

impl Object {
    pub fn string(text: impl Into<String>, is_unicode: bool) -> Object {
        Object::Str(Ref::new(Text::new(text.into(), is_unicode)))
    }

    pub fn tuple(items: Vec<Object>) -> Object {
        Object::Tuple(items.into())
    }

    pub fn list(items: Vec<Object>) -> Object {
        Object::List(items.into())
    }

    pub fn dict(table: Table) -> Object {
        Object::Dict(table.into())
    }

    pub fn long(value: BigInt) -> Object {
        Object::Long(Ref::new(value))
    }

    /// An `int` if the value fits in one.
    pub fn int_or_long(value: BigInt) -> Object {
        value
            .to_i32()
            .map_or_else(|| Object::long(value), Object::Int)
    }

    pub fn method(receiver: Object, function: Object) -> Object {
        Object::Method(Ref::new(Method { receiver, function }))
    }

    pub fn iterator(
        advance: impl FnMut(&mut Interpreter) -> Outcome<Option<Object>> + 'static,
    ) -> Object {
        Object::Iterator(Cursor::Ready(Box::new(advance)).into())
    }

    pub fn generator(
        advance: impl FnMut(&mut Interpreter) -> Outcome<Option<Object>> + 'static,
    ) -> Object {
        Object::Generator(Cursor::Ready(Box::new(advance)).into())
    }

    pub fn is_none(&self) -> bool {
        matches!(self, Object::None)
    }

    pub fn is_instance(&self) -> bool {
        matches!(self, Object::Instance(_))
    }

    pub fn is_unicode(&self) -> bool {
        matches!(self, Object::Str(text) if text.is_unicode)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Object::Bool(_) | Object::Int(_) | Object::Long(_))
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || matches!(self, Object::Float(_))
    }

    pub fn as_small(&self) -> Option<i32> {
        match *self {
            Object::Bool(value) => Some(value.into()),
            Object::Int(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_big(&self) -> Option<BigInt> {
        match self {
            Object::Long(value) => Some((**value).clone()),
            _ => self.as_small().map(BigInt::from),
        }
    }

    pub fn as_float(&self) -> Option<f64> {
        match self {
            Object::Float(value) => Some(*value),
            Object::Long(value) => value.to_f64(),
            _ => self.as_small().map(f64::from),
        }
    }

    /// An integer, clamped to far beyond any length, so that sums of two cannot overflow.
    pub fn as_index(&self) -> Option<i64> {
        const FAR: i64 = 1 << 61;
        match self {
            Object::Long(value) => Some(
                value
                    .to_i64()
                    .unwrap_or(if value.is_negative() { -FAR } else { FAR })
                    .clamp(-FAR, FAR),
            ),
            _ => self.as_small().map(i64::from),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Object::Str(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_items(&self) -> Option<&Items> {
        match self {
            Object::Tuple(items) | Object::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_set(&self) -> Option<&super::Mut<Table>> {
        match self {
            Object::Set(table) | Object::FrozenSet(table) => Some(table),
            _ => None,
        }
    }

    /// An integer argument. Python 2.4 truncates a float here, with only a warning.
    pub fn integer(&self) -> Outcome<i64> {
        match self {
            Object::Float(value) => Ok((*value as i32).into()),
            _ => self
                .as_index()
                .map_or_else(|| self.expected("an integer"), Ok),
        }
    }

    pub fn float(&self) -> Outcome<f64> {
        match (self, self.as_float()) {
            (Object::Long(_), Some(value)) if value.is_infinite() => {
                raise!(OverflowError, "long int too large to convert to float")
            }
            (_, Some(value)) => Ok(value),
            (_, None) => self.expected("a float"),
        }
    }

    pub fn text(&self) -> Outcome<&Ref<Text>> {
        match self {
            Object::Str(text) => Ok(text),
            _ => self.expected("a string"),
        }
    }

    pub fn expected<T>(&self, wanted: &str) -> Outcome<T> {
        raise!(
            TypeError,
            "{wanted} is required, not '{}'",
            self.type_name()
        )
    }
}

impl From<()> for Object {
    fn from((): ()) -> Object {
        Object::None
    }
}

impl From<bool> for Object {
    fn from(value: bool) -> Object {
        Object::Bool(value)
    }
}

impl From<i32> for Object {
    fn from(value: i32) -> Object {
        Object::Int(value)
    }
}

impl From<i64> for Object {
    fn from(value: i64) -> Object {
        i32::try_from(value).map_or_else(|_| Object::long(value.into()), Object::Int)
    }
}

impl From<usize> for Object {
    fn from(value: usize) -> Object {
        i32::try_from(value).map_or_else(|_| Object::long(value.into()), Object::Int)
    }
}

impl From<f64> for Object {
    fn from(value: f64) -> Object {
        Object::Float(value)
    }
}

impl From<&str> for Object {
    fn from(text: &str) -> Object {
        Object::string(text, false)
    }
}

impl From<String> for Object {
    fn from(text: String) -> Object {
        Object::string(text, false)
    }
}

impl From<Entry> for Object {
    fn from(entry: Entry) -> Object {
        Object::tuple(vec![entry.key, entry.value])
    }
}
