//! The `pickle` and `cPickle` modules, and the writing of plain data in protocol 0.

use rustc_hash::FxHashMap;

use super::{Native, native, optional, unpickle};
use crate::interpreter::{Interpreter, Outcome, unsupported};
use crate::object::{Identity, Object};
use crate::operation::{float_repr, quoted};

pub(super) static FUNCTIONS: &[Native] = &[
    native("dumps", 1, 2, dumps).keywords(&["obj", "protocol"]),
    native("loads", 1, 1, |vm, a| unpickle::loads(vm, a[0].text()?)),
];

fn dumps(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    if optional(a, 1).map_or(Ok(0), Object::integer)? != 0 {
        return unsupported!("a pickle protocol other than 0");
    }
    let mut pickler = Pickler::default();
    pickler.save(vm, &a[0])?;
    Ok((pickler.out + ".").into())
}

#[derive(Default)]
struct Pickler {
    out: String,
    /// The number of each container that was written, so that shared ones stay shared.
    memo: FxHashMap<Option<Identity>, usize>,
}

impl Pickler {
    fn save(&mut self, vm: &mut Interpreter, object: &Object) -> Outcome<()> {
        vm.step()?;
        if let Some(number) = self.memo.get(&object.identity()) {
            return vm.append(&mut self.out, &format!("g{number}\n"));
        }
        match object {
            Object::Tuple(items) => {
                self.out.push('(');
                items
                    .borrow()
                    .iter()
                    .try_for_each(|item| self.save(vm, item))?;
                self.remember("t", object);
            }
            Object::List(items) => {
                self.remember("(l", object);
                for item in items.borrow().iter() {
                    self.save(vm, item)?;
                    self.out.push('a');
                }
            }
            Object::Dict(table) => {
                self.remember("(d", object);
                for entry in table.borrow().0.values() {
                    self.save(vm, &entry.key)?;
                    self.save(vm, &entry.value)?;
                    self.out.push('s');
                }
            }
            _ => {
                let text = scalar(vm, object)?;
                vm.append(&mut self.out, &text)?;
            }
        }
        Ok(())
    }

    fn remember(&mut self, opcodes: &str, object: &Object) {
        let next = self.memo.len();
        let number = self.memo.entry(object.identity()).or_insert(next);
        self.out += &format!("{opcodes}p{number}\n");
    }
}

fn scalar(vm: &mut Interpreter, object: &Object) -> Outcome<String> {
    vm.reserve(object.as_str().map_or(0, str::len) * 8)?;
    Ok(match object {
        Object::None => "N".to_owned(),
        Object::Bool(value) => format!("I0{}\n", u8::from(*value)),
        Object::Int(value) => format!("I{value}\n"),
        Object::Long(_) => format!("L{}\n", vm.repr(object)?),
        Object::Float(value) => format!("F{}\n", float_repr(*value)),
        Object::Str(text) if !text.is_unicode => format!("S{}\n", quoted(text)),
        Object::Str(text) => {
            let mut out = String::from("V");
            for character in text.chars() {
                match character {
                    '\\' | '\n' | '\u{100}'..='\u{ffff}' => {
                        out += &format!("\\u{:04x}", u32::from(character))
                    }
                    '\u{10000}'.. => out += &format!("\\U{:08x}", u32::from(character)),
                    _ => out.push(character),
                }
            }
            out + "\n"
        }
        _ => return unsupported!("pickling a {}", object.type_name()),
    })
}
