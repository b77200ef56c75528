//! The built-in functions that look into objects, modules and the running code.

use super::{Native, method_tables, native, optional};
use crate::interpreter::{Fault, Interpreter, Outcome, raise, unsupported};
use crate::object::{Class, Namespace, Object, Ref};

pub(super) static FUNCTIONS: &[Native] = &[
    native("__import__", 1, 4, import),
    native("apply", 1, 3, |vm, a| {
        let arguments = optional(a, 1)
            .map(|arguments| vm.collect(arguments))
            .transpose()?;
        let keywords = optional(a, 2)
            .map(|keywords| vm.keywords_from(keywords))
            .transpose()?;
        let arguments = arguments.as_ref().map(|arguments| arguments.to_vec());
        vm.call_with(
            &a[0],
            &arguments.unwrap_or_default(),
            &keywords.unwrap_or_default(),
        )
    }),
    native("callable", 1, 1, |vm, a| {
        use Object::*;
        let always = matches!(
            a[0],
            Function(_)
                | Native(_)
                | Method(_)
                | Type(_)
                | Class(_)
                | HostClass(_)
                | HostFunction(_)
        );
        Ok((always || vm.special(&a[0], "__call__")?.is_some()).into())
    }),
    native("delattr", 2, 2, set_attribute),
    native("dir", 0, 1, dir),
    native("eval", 1, 3, eval),
    native("getattr", 2, 3, |vm, a| match a.get(2) {
        Some(default) => Ok(vm
            .optional_attribute(&a[0], a[1].text()?)?
            .unwrap_or_else(|| default.clone())),
        None => vm.attribute(&a[0], a[1].text()?),
    }),
    native("globals", 0, 0, |vm, _| {
        Ok(Object::Dict(vm.frame.unit.module.globals.clone()))
    }),
    native("hasattr", 2, 2, |vm, a| {
        match vm.optional_attribute(&a[0], a[1].text()?) {
            Err(fault) if fault.is_fatal() => Err(fault),
            // Python 2 swallows every exception here.
            found => Ok(matches!(found, Ok(Some(_))).into()),
        }
    }),
    native("hash", 1, 1, |vm, a| Ok(vm.hash(&a[0])?.into())),
    native("id", 1, 1, |vm, a| Ok(vm.id(&a[0]).into())),
    native("isinstance", 2, 2, |vm, a| {
        Ok(vm.is_instance(&a[0], &a[1])?.into())
    }),
    native("issubclass", 2, 2, |vm, a| {
        Ok(vm.is_subclass(&a[0], &a[1])?.into())
    }),
    native("locals", 0, 0, |vm, _| locals(vm).map(Object::Dict)),
    native("setattr", 3, 3, set_attribute),
    native("vars", 0, 1, |vm, a| match a.first() {
        Some(object) => vm.attribute(object, "__dict__"),
        None => locals(vm).map(Object::Dict),
    }),
];

fn set_attribute(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    vm.set_attribute(&a[0], a[1].text()?, a.get(2).cloned())
        .map(Object::from)
}

fn locals(vm: &mut Interpreter) -> Outcome<Namespace> {
    let locals = vm.frame.locals();
    let count = locals.borrow().len();
    vm.steps(count).map(|()| locals)
}

/// Unlike the statement, this loads at once, since scripts use it to probe for optional modules.
fn import(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let name = a[0].text()?;
    let module = vm.import(name)?;
    let wants_members = optional(a, 3).map_or(Ok(false), |members| vm.truth(members))?;
    Ok(Object::Module(match name.split_once('.') {
        Some((package, _)) if !wants_members => vm.module(package),
        _ => module,
    }))
}

fn eval(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let namespace = |index| match optional(a, index) {
        Some(Object::Dict(table)) => Ok(Some(table.clone())),
        Some(other) => raise!(
            TypeError,
            "eval() needs a dict, not '{}'",
            other.type_name()
        ),
        None => Ok(None),
    };
    let (globals, given_locals) = (namespace(1)?, namespace(2)?);
    let module = match &globals {
        Some(globals) => vm.module_with(globals)?,
        None => vm.frame.unit.module.clone(),
    };
    let locals = given_locals.or(globals).map_or_else(|| locals(vm), Ok)?;
    vm.evaluate_text(a[0].text()?, module, locals)
        .map_err(Fault::leaving_eval)
}

fn dir(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let members = |class: &Ref<Class>| {
        class
            .lineage()
            .map(|class| class.members.clone())
            .collect::<Vec<_>>()
    };
    let mut names = Vec::new();
    let namespaces = match a.first() {
        None => vec![locals(vm)?],
        Some(Object::Instance(instance)) => {
            [members(&instance.class), vec![instance.attributes.clone()]].concat()
        }
        Some(Object::Class(class)) => members(class),
        Some(Object::Module(module)) => vm
            .load_module(module)
            .map(|()| vec![module.globals.clone()])?,
        Some(host @ (Object::Host(_) | Object::HostClass(_))) => {
            return unsupported!("dir() of a {}", host.type_name());
        }
        Some(other) => {
            let owner = match other {
                Object::Type(builtin) => *builtin,
                _ => other.builtin_type(),
            };
            names.extend(
                method_tables(owner)
                    .into_iter()
                    .flatten()
                    .map(|method| Object::from(method.name)),
            );
            Vec::new()
        }
    };
    for namespace in namespaces {
        let keys = namespace.borrow().keys();
        vm.scan(
            keys.iter()
                .map(|key| 64 + key.as_str().map_or(0, str::len))
                .sum(),
        )?;
        names.extend(keys);
    }
    names.sort_unstable_by(|a, b| a.as_str().cmp(&b.as_str()));
    names.dedup_by(|a, b| a.as_str() == b.as_str());
    Ok(Object::list(names))
}
