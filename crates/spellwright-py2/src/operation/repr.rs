//! `repr()` and `str()`.

use super::float::{float_repr, float_str};
use crate::interpreter::{Interpreter, Outcome};
use crate::object::{Class, Object, Ref, Text};

impl Interpreter<'_> {
    /// What `print` shows. It is `unicode` if the object is, or if its `__str__` says so.
    pub(crate) fn display(&mut self, object: &Object) -> Outcome<Ref<Text>> {
        let text = match object {
            Object::Str(text) => return Ok(text.clone()),
            Object::Float(value) => float_str(*value),
            Object::Long(_) => self.repr(object)?.trim_end_matches('L').to_owned(),
            Object::Class(class) if !class.is_new_style => qualified_name(class),
            _ => match self.call_special(object, "__str__", &[])? {
                Some(text) => return text.text().cloned(),
                None => self.repr(object)?,
            },
        };
        Ok(Ref::new(Text::new(text, false)))
    }

    pub(crate) fn repr(&mut self, object: &Object) -> Outcome<String> {
        let mut out = String::new();
        self.write_repr(&mut out, object)?;
        Ok(out)
    }

    /// Adds to a string that is being built.
    pub(crate) fn append(&mut self, out: &mut String, text: &str) -> Outcome<()> {
        self.room_for(out.len() + text.len())?;
        out.push_str(text);
        self.scan(text.len())
    }

    fn write_repr(&mut self, out: &mut String, object: &Object) -> Outcome<()> {
        self.step()?;
        let (open, close) = match object {
            Object::List(_) => ("[", "]"),
            Object::Tuple(items) => ("(", if items.len() == 1 { ",)" } else { ")" }),
            Object::Dict(_) => ("{", "}"),
            Object::Set(_) => ("set([", "])"),
            Object::FrozenSet(_) => ("frozenset([", "])"),
            Object::Slice(_) => ("slice(", ")"),
            _ => {
                let text = self.holding(out.len(), |vm| vm.plain_repr(object))?;
                return self.append(out, &text);
            }
        };
        self.append(out, open)?;
        self.scan_items(self.being_shown.len())?;
        if let Some(identity) = object
            .identity()
            .filter(|identity| !self.being_shown.contains(identity))
        {
            self.being_shown.push(identity);
            let outcome = self.write_contents(out, object);
            self.being_shown.pop();
            outcome?;
        } else {
            out.push_str("...");
        }
        self.append(out, close)
    }

    fn write_contents(&mut self, out: &mut String, container: &Object) -> Outcome<()> {
        for index in 0.. {
            let part = match container {
                Object::List(items) | Object::Tuple(items) => {
                    items.at(index).map(|item| (item, None))
                }
                Object::Slice(parts) => parts.get(index).map(|part| (part.clone(), None)),
                Object::Dict(table) => table
                    .entry_at(index)
                    .map(|entry| (entry.key, Some(entry.value))),
                _ => container
                    .as_set()
                    .and_then(|table| table.entry_at(index))
                    .map(|entry| (entry.key, None)),
            };
            let Some((item, value)) = part else { break };
            if index > 0 {
                out.push_str(", ");
            }
            self.write_repr(out, &item)?;
            if let Some(value) = value {
                out.push_str(": ");
                self.write_repr(out, &value)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn plain_repr(&mut self, object: &Object) -> Outcome<String> {
        Ok(match object {
            Object::None => "None".to_owned(),
            Object::NotImplemented => "NotImplemented".to_owned(),
            Object::Ellipsis => "Ellipsis".to_owned(),
            Object::Bool(value) => if *value { "True" } else { "False" }.to_owned(),
            Object::Int(value) => value.to_string(),
            Object::Long(value) => self
                .reserve_bits(value.bits())
                .map(|()| format!("{}L", **value))?,
            Object::Float(value) => float_repr(*value),
            Object::Str(text) => self.reserve(text.len() * 8).map(|()| quoted(text))?,
            Object::XRange(range) => match (range.start, range.at(range.length), range.step) {
                (0, stop, 1) => format!("xrange({stop})"),
                (start, stop, 1) => format!("xrange({start}, {stop})"),
                (start, stop, step) => format!("xrange({start}, {stop}, {step})"),
            },
            Object::Type(builtin) => format!("<type '{}'>", builtin.name()),
            Object::Class(class) if class.is_new_style && class.bases.is_empty() => {
                "<type 'object'>".to_owned()
            }
            Object::Class(class) if class.is_new_style => {
                format!("<class '{}'>", qualified_name(class))
            }
            Object::Class(class) => format!(
                "<class {} at {:#010x}>",
                qualified_name(class),
                self.id(object)
            ),
            Object::HostClass(name) => format!("<class '{}'>", **name),
            Object::Module(module) => format!("<module '{}'>", module.name),
            Object::Native(native) => format!("<built-in function {}>", native.name),
            Object::HostFunction(function) => format!("<built-in function {}>", function.name),
            Object::Function(function) => format!(
                "<function {} at {:#010x}>",
                function.code.name.name,
                self.id(object)
            ),
            _ => match self.call_special(object, "__repr__", &[])? {
                Some(text) => text.text()?.to_string(),
                None => self.default_repr(object),
            },
        })
    }

    pub(crate) fn default_repr(&self, object: &Object) -> String {
        let what = match object {
            Object::Instance(instance) if instance.class.is_new_style => {
                qualified_name(&instance.class) + " object"
            }
            Object::Instance(instance) => qualified_name(&instance.class) + " instance",
            _ => format!("{} object", object.type_name()),
        };
        format!("<{what} at {:#010x}>", self.id(object))
    }
}

fn qualified_name(class: &Class) -> String {
    match class.members.borrow().named("__module__") {
        Some(Object::Str(module)) => format!("{}.{}", module.as_str(), class.name),
        _ => class.name.clone(),
    }
}

/// A string as a literal.
pub(crate) fn quoted(text: &Text) -> String {
    let quote = if text.contains('\'') && !text.contains('"') {
        '"'
    } else {
        '\''
    };
    let mut out = String::from(if text.is_unicode { "u" } else { "" });
    out.push(quote);
    for character in text.chars() {
        let code = u32::from(character);
        match character {
            '\n' => out += "\\n",
            '\r' => out += "\\r",
            '\t' => out += "\\t",
            _ if character == quote || character == '\\' => out.extend(['\\', character]),
            ' '..='~' => out.push(character),
            ..='\u{ff}' => out += &format!("\\x{code:02x}"),
            '\u{100}'..='\u{ffff}' => out += &format!("\\u{code:04x}"),
            _ => out += &format!("\\U{code:08x}"),
        }
    }
    out.push(quote);
    out
}
