//! Reads plain data in pickle protocol 0. It never looks up a class or calls anything.

use crate::interpreter::{Fault, Interpreter, Outcome, exception, unsupported};
use crate::object::{Items, Mut, Object, Table};
use crate::syntax::unescape;

pub(super) fn loads(vm: &mut Interpreter, text: &str) -> Outcome {
    let mut reader = Reader {
        rest: text,
        stack: Vec::new().into(),
        marks: Vec::new(),
        memo: Table::default().into(),
    };
    loop {
        vm.room_for(size_of_val(&*reader.marks))?;
        vm.step()?;
        let mut characters = reader.rest.chars();
        let opcode = characters.next().ok_or_else(ended)?;
        reader.rest = characters.as_str();
        if opcode == '.' {
            return reader.pop(vm);
        }
        if let Some(object) = reader.run(vm, opcode)? {
            vm.push(&reader.stack, object)?;
        }
    }
}

fn ended() -> Fault {
    Fault::builtin("EOFError", None)
}

fn corrupt() -> Fault {
    Fault::builtin("UnpicklingError", Some("the pickle is corrupt".into()))
}

struct Reader<'a> {
    rest: &'a str,
    stack: Items,
    /// Where each unfinished container starts on the stack.
    marks: Vec<usize>,
    memo: Mut<Table>,
}

impl<'a> Reader<'a> {
    fn line(&mut self) -> Outcome<&'a str> {
        let line;
        (line, self.rest) = self.rest.split_once('\n').ok_or_else(ended)?;
        Ok(line)
    }

    fn pop(&self, vm: &mut Interpreter) -> Outcome {
        vm.change(&self.stack, Vec::pop).ok_or_else(corrupt)
    }

    fn pop_to_mark(&mut self, vm: &mut Interpreter) -> Outcome<Vec<Object>> {
        let mark = self
            .marks
            .pop()
            .filter(|&mark| mark <= self.stack.len())
            .ok_or_else(corrupt)?;
        Ok(vm.change(&self.stack, |stack| stack.split_off(mark)))
    }

    /// Carries out one instruction, and gives what it leaves on the stack.
    fn run(&mut self, vm: &mut Interpreter, opcode: char) -> Outcome<Option<Object>> {
        Ok(Some(match opcode {
            '(' => {
                self.marks.push(self.stack.len());
                return Ok(None);
            }
            'N' => Object::None,
            'I' => match self.line()? {
                "00" => false.into(),
                "01" => true.into(),
                digits => Object::int_or_long(vm.parse_integer(digits, 10)?),
            },
            'L' => Object::long(vm.parse_integer(self.line()?.trim_end_matches('L'), 10)?),
            'F' => vm.convert_to_float(&self.line()?.into())?.into(),
            'S' => {
                let line = self.line()?;
                let body = ['\'', '"']
                    .into_iter()
                    .find_map(|quote| line.strip_prefix(quote)?.strip_suffix(quote));
                string(body.ok_or_else(corrupt)?, false)?
            }
            'V' => string(self.line()?, true)?,
            't' => Object::tuple(self.pop_to_mark(vm)?),
            'l' => Object::list(self.pop_to_mark(vm)?),
            'd' => {
                let table = Table::default().into();
                for pair in self.pop_to_mark(vm)?.chunks_exact(2) {
                    vm.insert(&table, &pair[0], pair[1].clone())?;
                }
                Object::Dict(table)
            }
            'a' => {
                let (item, Object::List(items)) = (self.pop(vm)?, self.pop(vm)?) else {
                    return Err(corrupt());
                };
                vm.push(&items, item)?;
                Object::List(items)
            }
            's' => {
                let (value, key, Object::Dict(table)) =
                    (self.pop(vm)?, self.pop(vm)?, self.pop(vm)?)
                else {
                    return Err(corrupt());
                };
                vm.insert(&table, &key, value)?;
                Object::Dict(table)
            }
            'p' => {
                let (number, top) = (self.line()?.into(), self.pop(vm)?);
                vm.insert(&self.memo, &number, top.clone())?;
                top
            }
            'g' => {
                let number = self.line()?.into();
                vm.lookup(&self.memo, &number)?.ok_or_else(corrupt)?
            }
            '0' => return self.pop(vm).map(|_| None),
            'c' | 'i' | 'o' | 'b' | 'R' => return unsupported!("unpickling an object of a class"),
            '\u{80}' | '}' | ']' | ')' => return unsupported!("a pickle protocol other than 0"),
            _ => return Err(corrupt()),
        }))
    }
}

fn string(escaped: &str, is_unicode: bool) -> Outcome {
    let mut text = String::new();
    // A `unicode` is written raw, with only its `\u` escapes.
    unescape(escaped, is_unicode, is_unicode, &mut text)
        .map_err(|message| exception!(ValueError, "{message}"))?;
    Ok(Object::string(text, is_unicode))
}
