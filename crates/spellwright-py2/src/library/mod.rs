//! What comes with Python, as tables of [`Native`] functions. In a table, `vm` is the interpreter
//! and `a` the arguments, whose number is already checked; a method's object is `a[0]`.

mod builtins;
mod classes;
mod codec;
mod constructors;
mod copy;
mod dict;
mod introspection;
mod itertools;
mod list;
mod math;
mod modules;
mod native;
mod operator;
mod pickle;
mod random;
mod sequences;
mod set;
mod string;
mod string_layout;
mod traceback;
mod unpickle;

pub(crate) use modules::standard_module;
pub(crate) use native::Native;
use native::{MANY, find, native, optional};

use crate::BUILTIN_NAMES;
use crate::interpreter::{Fault, Interpreter, Outcome, unsupported};
use crate::object::{Object, Type};
use crate::operation::slice_bounds;

impl Interpreter<'_> {
    /// Nothing if Python 2.4 has no such built-in name.
    pub(crate) fn builtin(&mut self, name: &str) -> Outcome<Option<Object>> {
        Ok(Some(match name {
            "None" => Object::None,
            "True" | "__debug__" => true.into(),
            "False" => false.into(),
            "NotImplemented" => Object::NotImplemented,
            "Ellipsis" => Object::Ellipsis,
            _ if let Some(function) = find(
                &[
                    sequences::FUNCTIONS,
                    builtins::FUNCTIONS,
                    introspection::FUNCTIONS,
                ],
                name,
            ) =>
            {
                function
            }
            _ if BUILTIN_NAMES.binary_search(&name).is_err() => return Ok(None),
            _ if let Some(builtin) = Type::named(name) => Object::Type(builtin),
            _ if name == "object" || name.starts_with(char::is_uppercase) => {
                Object::Class(self.builtin_class(name))
            }
            _ => return unsupported!("the built-in {name}"),
        }))
    }
}

fn method_tables(owner: Type) -> [&'static [Native]; 3] {
    match owner {
        Type::Str | Type::Unicode => [string::METHODS, string_layout::METHODS, CONTAINER],
        Type::List => [list::METHODS, CONTAINER, &[]],
        Type::Tuple => [CONTAINER, &[], &[]],
        Type::Dict => [dict::METHODS, CONTAINER, &[]],
        Type::Set => [set::CHANGING_METHODS, set::METHODS, CONTAINER],
        Type::FrozenSet => [set::METHODS, CONTAINER, &[]],
        Type::Iterator | Type::Generator => [ITERATOR, &[], &[]],
        Type::Slice => [SLICE, &[], &[]],
        Type::File => [CONSOLE, &[], &[]],
        _ => [&[]; 3],
    }
}

/// An unbound method of a built-in type.
pub(crate) fn method(owner: Type, name: &str) -> Outcome<Option<Object>> {
    let method = find(&method_tables(owner), name);
    // The real types have many more special attributes, so denying one could mislead a script.
    let may_exist = match (owner, name) {
        (Type::None, _) => false,
        (Type::Traceback | Type::File, _)
        | (Type::Function, "func_code" | "func_closure" | "im_class") => true,
        (
            Type::Bool | Type::Int | Type::Long | Type::Float,
            "__iter__" | "__len__" | "__getitem__" | "__call__",
        ) => false,
        _ => name.starts_with("__") && name.ends_with("__"),
    };
    if method.is_none() && may_exist {
        return unsupported!("{}.{name}", owner.name());
    }
    Ok(method)
}

static CONTAINER: &[Native] = &[
    native("__contains__", 2, 2, |vm, a| {
        Ok(vm.contains(&a[0], &a[1])?.into())
    }),
    native("__getitem__", 2, 2, |vm, a| vm.item(&a[0], &a[1])),
    native("__iter__", 1, 1, |vm, a| vm.iterate(&a[0])),
    native("__len__", 1, 1, sequences::len),
];

static ITERATOR: &[Native] = &[
    native("__iter__", 1, 1, |_, a| Ok(a[0].clone())),
    native("next", 1, 1, |vm, a| {
        vm.next(&a[0])?
            .ok_or_else(|| Fault::builtin("StopIteration", None))
    }),
];

static SLICE: &[Native] = &[native("indices", 2, 2, |_, a| {
    let Object::Slice(parts) = &a[0] else {
        return a[0].expected("a slice");
    };
    let bounds = slice_bounds(parts, a[1].integer()?.max(0) as usize)?;
    Ok(Object::tuple(bounds.map(Object::from).into()))
})];

static CONSOLE: &[Native] = &[
    native("flush", 1, 1, |_, _| Ok(Object::None)),
    native("write", 2, 2, |vm, a| {
        vm.write(&Object::Console, a[1].text()?).map(Object::from)
    }),
];
