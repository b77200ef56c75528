//! The `traceback` module. It shows no source lines.

use super::{Native, native, optional};
use crate::interpreter::{Interpreter, Outcome};
use crate::object::{Items, Object};

pub(super) static FUNCTIONS: &[Native] = &[
    native("format_exc", 0, 1, |vm, a| {
        let info = vm.exception_info()?;
        text(vm, &info, optional(a, 0))
    }),
    native("format_exception", 3, 4, |vm, a| {
        lines(vm, a, optional(a, 3))
    }),
    native("format_exception_only", 2, 2, |vm, a| {
        lines(vm, &[a[0].clone(), a[1].clone(), Object::None], None)
    }),
    native("format_tb", 1, 2, |vm, a| {
        frames(vm, &a[0], optional(a, 1)).map(Object::List)
    }),
    native("print_exc", 0, 2, |vm, a| {
        let info = vm.exception_info()?;
        print(vm, &[&info, a].concat())
    })
    .keywords(&["limit", "file"]),
    native("print_exception", 3, 5, print).keywords(&["etype", "value", "tb", "limit", "file"]),
];

fn frames(vm: &mut Interpreter, traceback: &Object, limit: Option<&Object>) -> Outcome<Items> {
    let lines = Vec::new().into();
    if let Object::Traceback(frames) = traceback {
        for frame in frames
            .iter()
            .take(limit.map_or(Ok(i64::MAX), Object::integer)?.max(0) as usize)
        {
            vm.push(
                &lines,
                format!(
                    "  File \"{}\", line {}, in {}\n",
                    frame.path, frame.line, frame.function
                )
                .into(),
            )?;
        }
    }
    Ok(lines)
}

/// `info` starts with the class, the exception and the traceback.
fn lines(vm: &mut Interpreter, info: &[Object], limit: Option<&Object>) -> Outcome {
    let lines = frames(vm, &info[2], limit)?;
    if !info[2].is_none() {
        vm.change(&lines, |lines| {
            lines.insert(0, "Traceback (most recent call last):\n".into())
        });
    }
    let last = vm.describe_exception(optional(info, 1).unwrap_or(&info[0]))?;
    vm.push(&lines, (last + "\n").into())?;
    Ok(Object::List(lines))
}

fn text(vm: &mut Interpreter, info: &[Object], limit: Option<&Object>) -> Outcome {
    let lines = lines(vm, info, limit)?;
    vm.call_method(&"".into(), "join", &[lines])
}

fn print(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let text = text(vm, a, optional(a, 3))?;
    let file = optional(a, 4)
        .cloned()
        .unwrap_or_else(|| vm.stream("stderr"));
    vm.write(&file, text.text()?).map(Object::from)
}
