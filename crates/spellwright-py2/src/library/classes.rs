//! `object` and the built-in exceptions, which are classic classes in Python 2.4.

use super::{MANY, Native, native};
use crate::interpreter::{Interpreter, Outcome};
use crate::object::{Class, Instance, Object, Ref, Table};

fn parent(class: &str) -> Option<&'static str> {
    Some(match class {
        "object" | "Exception" => return None,
        "StandardError" | "StopIteration" | "SystemExit" | "Warning" | "PickleError" => "Exception",
        "FloatingPointError" | "OverflowError" | "ZeroDivisionError" => "ArithmeticError",
        "IOError" | "OSError" => "EnvironmentError",
        "WindowsError" => "OSError",
        "IndexError" | "KeyError" => "LookupError",
        "UnboundLocalError" => "NameError",
        "NotImplementedError" => "RuntimeError",
        "IndentationError" => "SyntaxError",
        "TabError" => "IndentationError",
        "UnicodeError" => "ValueError",
        "UnicodeDecodeError" | "UnicodeEncodeError" | "UnicodeTranslateError" => "UnicodeError",
        "PicklingError" | "UnpicklingError" => "PickleError",
        _ if class.ends_with("Warning") => "Warning",
        _ => "StandardError",
    })
}

impl Interpreter<'_> {
    pub(crate) fn builtin_class(&mut self, name: &str) -> Ref<Class> {
        if let Some(class) = self.memory.builtin_classes.get(name) {
            return class.clone();
        }
        let bases: Vec<_> = parent(name)
            .map(|parent| self.builtin_class(parent))
            .into_iter()
            .collect();
        let methods = match name {
            "object" => OBJECT,
            "Exception" => EXCEPTION,
            "KeyError" => KEY_ERROR,
            _ => &[],
        };
        let class = Ref::new(Class {
            name: name.to_owned(),
            ancestors: bases
                .iter()
                .flat_map(|base| base.lineage())
                .cloned()
                .collect(),
            bases,
            members: methods
                .iter()
                .map(|method| (method.name, Object::Native(method)))
                .collect::<Table>()
                .into(),
            is_new_style: name == "object",
        });
        self.memory
            .builtin_classes
            .insert(name.into(), class.clone());
        class
    }
}

fn instance(object: &Object) -> Outcome<&Instance> {
    match object {
        Object::Instance(instance) => Ok(instance),
        _ => object.expected("an instance"),
    }
}

static OBJECT: &[Native] = &[
    native("__new__", 1, MANY, |_, a| match &a[0] {
        Object::Class(class) => Ok(Object::instance_of(class)),
        other => other.expected("a class"),
    })
    .ignoring_keywords(),
    native("__init__", 1, MANY, |_, _| Ok(Object::None)).ignoring_keywords(),
    native("__getattribute__", 2, 2, |vm, a| {
        let name = a[1].text()?;
        vm.stored_attribute(&a[0], instance(&a[0])?, name)?
            .map_or_else(|| a[0].lacks(name), Ok)
    }),
    native("__setattr__", 3, 3, store),
    native("__delattr__", 2, 2, store),
    native("__hash__", 1, 1, |vm, a| Ok(vm.id(&a[0]).into())),
    native("__repr__", 1, 1, |vm, a| Ok(vm.default_repr(&a[0]).into())),
    native("__str__", 1, 1, |vm, a| Ok(vm.repr(&a[0])?.into())),
];

fn store(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    vm.store_attribute(&a[0], instance(&a[0])?, a[1].text()?, a.get(2).cloned())
        .map(Object::from)
}

static EXCEPTION: &[Native] = &[
    native("__init__", 1, MANY, |vm, a| {
        vm.set_attribute(&a[0], "args", Some(Object::tuple(a[1..].to_vec())))
            .map(Object::from)
    }),
    native("__str__", 1, 1, |vm, a| {
        message(vm, &a[0], |vm, only| vm.display(only).map(Object::Str))
    }),
    native("__getitem__", 2, 2, |vm, a| {
        let arguments = vm.attribute(&a[0], "args")?;
        vm.item(&arguments, &a[1])
    }),
];

static KEY_ERROR: &[Native] = &[native("__str__", 1, 1, |vm, a| {
    message(vm, &a[0], |vm, key| vm.repr(key).map(Object::from))
})];

fn message(
    vm: &mut Interpreter,
    exception: &Object,
    show_one: fn(&mut Interpreter, &Object) -> Outcome,
) -> Outcome {
    let Some(arguments) = vm.optional_attribute(exception, "args")? else {
        return Ok("".into());
    };
    match arguments.as_items().map(|items| (items.len(), items.at(0))) {
        Some((0, _)) => Ok("".into()),
        Some((1, Some(only))) => show_one(vm, &only),
        _ => vm.display(&arguments).map(Object::Str),
    }
}
