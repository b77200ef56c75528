//! Calling a built-in type.

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::{Native, codec, dict, find, native, sequences};
use crate::interpreter::{Interpreter, Keywords, Outcome, exception, raise, unsupported};
use crate::object::{Object, Ref, Super, Table, Type};

static CONSTRUCTORS: &[Native] = &[
    native("bool", 0, 1, |vm, a| {
        Ok(vm.truth(a.first().unwrap_or(&Object::None))?.into())
    }),
    native("int", 0, 2, |vm, a| integer(vm, a).map(Object::int_or_long)).keywords(&["x", "base"]),
    native("long", 0, 2, |vm, a| integer(vm, a).map(Object::long)).keywords(&["x", "base"]),
    native("float", 0, 1, |vm, a| {
        Ok(a.first()
            .map_or(Ok(0.0), |value| vm.convert_to_float(value))?
            .into())
    }),
    native("str", 0, 1, |vm, a| {
        match a.first().map(|value| vm.display(value)).transpose()? {
            Some(text) if text.is_unicode => codec::encode(vm, &[Object::Str(text)]),
            text => Ok(text.map_or_else(|| "".into(), Object::Str)),
        }
    }),
    native("unicode", 0, 3, unicode).keywords(&["string", "encoding", "errors"]),
    native("list", 0, 1, |vm, a| {
        vm.collect(&or_empty(a)).map(Object::List)
    }),
    native("tuple", 0, 1, |vm, a| {
        vm.collect(&or_empty(a)).map(Object::Tuple)
    }),
    native("set", 0, 1, |vm, a| {
        vm.set_of(&or_empty(a)).map(Object::Set)
    }),
    native("frozenset", 0, 1, |vm, a| {
        vm.set_of(&or_empty(a)).map(Object::FrozenSet)
    }),
    native("dict", 0, 1, |vm, a| {
        let table = Table::default().into();
        dict::update(vm, &table, a)?;
        Ok(Object::Dict(table))
    })
    .keywords_as_dict(),
    native("xrange", 1, 3, |_, a| {
        let range = sequences::progression(a)?;
        if i32::try_from(range.length).is_err() {
            return raise!(OverflowError, "xrange() result has too many items");
        }
        Ok(Object::XRange(Ref::new(range)))
    }),
    native("slice", 1, 3, |_, a| {
        Ok(Object::Slice(match a {
            [stop] => three(&[Object::None, stop.clone()]),
            _ => three(a),
        }))
    }),
    native("property", 0, 4, |_, a| Ok(Object::Property(three(a))))
        .keywords(&["fget", "fset", "fdel", "doc"]),
    native("staticmethod", 1, 1, |_, a| {
        Ok(Object::StaticMethod(Ref::new(a[0].clone())))
    }),
    native("classmethod", 1, 1, |_, a| {
        Ok(Object::ClassMethod(Ref::new(a[0].clone())))
    }),
    native("super", 2, 2, |vm, a| match &a[0] {
        Object::Class(class) if class.is_new_style => {
            let fits = vm.is_instance(&a[1], &a[0])?
                || matches!(&a[1], Object::Class(subclass) if subclass.inherits(class));
            if !fits {
                return raise!(
                    TypeError,
                    "super(type, obj): obj must be an instance or subtype of type"
                );
            }
            Ok(Object::Super(Ref::new(Super {
                after: class.clone(),
                receiver: a[1].clone(),
            })))
        }
        other => other.expected("a new-style class"),
    }),
    native("type", 1, 3, |vm, a| match a {
        [object] => Ok(object.type_of()),
        [
            Object::Str(name),
            Object::Tuple(bases),
            Object::Dict(members),
        ] => {
            let members = vm.copy_table(members)?;
            vm.change(&members, |members| {
                members.set_named("__metaclass__", Object::Type(Type::Meta))
            });
            vm.class(name, &bases.to_vec(), members)
        }
        _ => raise!(
            TypeError,
            "type() takes an object, or a name, a tuple and a dict"
        ),
    }),
];

impl Interpreter<'_> {
    pub(crate) fn construct(
        &mut self,
        builtin: Type,
        arguments: &[Object],
        keywords: &Keywords,
    ) -> Outcome {
        match find(&[CONSTRUCTORS], builtin.name()) {
            Some(constructor) => self.call_with(&constructor, arguments, keywords),
            None => unsupported!("{}()", builtin.name()),
        }
    }

    pub(crate) fn convert_to_integer(&mut self, value: &Object) -> Outcome<BigInt> {
        let converted = self.call_special(value, "__int__", &[])?;
        match converted.as_ref().unwrap_or(value) {
            Object::Float(value) => BigInt::from_f64(value.trunc()).map_or_else(
                || raise!(OverflowError, "cannot convert float {value} to integer"),
                Ok,
            ),
            other => other
                .as_big()
                .map_or_else(|| other.expected("a string or a number"), Ok),
        }
    }

    pub(crate) fn convert_to_float(&mut self, value: &Object) -> Outcome<f64> {
        match value.as_str() {
            Some(text) => text
                .trim()
                .parse()
                .map_err(|_| exception!(ValueError, "invalid literal for float(): {text}")),
            None => self
                .call_special(value, "__float__", &[])?
                .as_ref()
                .unwrap_or(value)
                .float(),
        }
    }

    /// A base of 0 means that the text's prefix decides.
    pub(super) fn parse_integer(&mut self, text: &str, base: i64) -> Outcome<BigInt> {
        let trimmed = text.trim();
        let unsigned = trimmed
            .strip_prefix(['+', '-'])
            .unwrap_or(trimmed)
            .trim_start();
        let (digits, radix) = match (base, unsigned.as_bytes()) {
            (0 | 16, [b'0', b'x' | b'X', ..]) => (&unsigned[2..], 16),
            (0, [b'0', ..]) => (unsigned, 8),
            (0, _) => (unsigned, 10),
            (2..=36, _) => (unsigned, base as u32),
            _ => return raise!(ValueError, "int() base must be >= 2 and <= 36"),
        };
        match self.parse_long(digits, radix)? {
            Some(value) => Ok(if trimmed.starts_with('-') {
                -value
            } else {
                value
            }),
            None => raise!(ValueError, "invalid literal for int(): {text}"),
        }
    }
}

fn or_empty(a: &[Object]) -> Object {
    a.first()
        .cloned()
        .unwrap_or_else(|| Object::tuple(Vec::new()))
}

fn three(a: &[Object]) -> Ref<[Object; 3]> {
    Ref::new(std::array::from_fn(|index| {
        a.get(index).cloned().unwrap_or_default()
    }))
}

pub(super) fn integer(vm: &mut Interpreter, a: &[Object]) -> Outcome<BigInt> {
    match a {
        [] => Ok(BigInt::default()),
        [Object::Str(text)] => vm.parse_integer(text, 10),
        [value] => vm.convert_to_integer(value),
        [text, base, ..] => vm.parse_integer(text.text()?, base.integer()?),
    }
}

fn unicode(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let [value] = a else {
        return if a.is_empty() {
            Ok(Object::string("", true))
        } else {
            codec::decode(vm, a)
        };
    };
    let converted = vm.call_special(value, "__unicode__", &[])?;
    let text = Object::Str(vm.display(converted.as_ref().unwrap_or(value))?);
    if text.is_unicode() {
        Ok(text)
    } else {
        codec::decode(vm, &[text])
    }
}
