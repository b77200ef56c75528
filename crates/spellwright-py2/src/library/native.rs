//! Functions that are written in Rust.

use crate::interpreter::{Interpreter, Keywords, Outcome, raise};
use crate::object::{Object, Table};

/// As the most arguments: any number.
pub(super) const MANY: usize = usize::MAX;

type Run = fn(&mut Interpreter, &[Object]) -> Outcome;

#[derive(Clone, Copy)]
enum Named {
    /// The parameters' names. Those that a call skips are `None`.
    Parameters(&'static [&'static str]),
    /// Any names, passed as a dictionary after the other arguments.
    AsDict,
    Ignored,
}

pub(crate) struct Native {
    pub name: &'static str,
    least: usize,
    most: usize,
    named: Named,
    run: Run,
}

/// A function that takes from `least` to `most` arguments.
pub(super) const fn native(name: &'static str, least: usize, most: usize, run: Run) -> Native {
    Native {
        name,
        least,
        most,
        named: Named::Parameters(&[]),
        run,
    }
}

pub(super) fn find(tables: &[&'static [Native]], name: &str) -> Option<Object> {
    tables
        .iter()
        .copied()
        .flatten()
        .find(|native| native.name == name)
        .map(Object::Native)
}

/// An argument that is neither absent nor `None`.
pub(super) fn optional(arguments: &[Object], index: usize) -> Option<&Object> {
    arguments.get(index).filter(|argument| !argument.is_none())
}

impl Native {
    pub(super) const fn keywords(self, names: &'static [&'static str]) -> Native {
        Native {
            named: Named::Parameters(names),
            ..self
        }
    }

    pub(super) const fn keywords_as_dict(self) -> Native {
        Native {
            named: Named::AsDict,
            ..self
        }
    }

    pub(super) const fn ignoring_keywords(self) -> Native {
        Native {
            named: Named::Ignored,
            ..self
        }
    }

    /// Only these bind to an instance when a class holds them.
    pub fn is_special_method(&self) -> bool {
        self.name.starts_with("__") && self.name != "__new__"
    }

    pub fn call(&self, vm: &mut Interpreter, arguments: &[Object], keywords: &Keywords) -> Outcome {
        // No function does more than linear work on a string without paying for it.
        vm.scan(
            arguments
                .iter()
                .filter_map(Object::as_str)
                .map(str::len)
                .sum(),
        )?;
        let all;
        let arguments = match self.named {
            Named::Parameters(names) if !keywords.is_empty() => {
                all = self.place(names, arguments, keywords)?;
                &all
            }
            _ => arguments,
        };
        if !(self.least..=self.most).contains(&arguments.len()) {
            return raise!(
                TypeError,
                "{}() got the wrong number of arguments",
                self.name
            );
        }
        if matches!(self.named, Named::AsDict) && !keywords.is_empty() {
            let table: Table = keywords
                .iter()
                .map(|(name, value)| (name.as_str(), value.clone()))
                .collect();
            return (self.run)(vm, &[arguments, &[Object::dict(table)]].concat());
        }
        (self.run)(vm, arguments)
    }

    fn place(
        &self,
        names: &[&str],
        arguments: &[Object],
        keywords: &Keywords,
    ) -> Outcome<Vec<Object>> {
        let mut all = arguments.to_vec();
        for (keyword, value) in keywords {
            let keyword = keyword.as_str();
            let Some(index) = names
                .iter()
                .position(|name| *name == keyword)
                .filter(|&index| index >= arguments.len())
            else {
                return raise!(
                    TypeError,
                    "'{keyword}' is an invalid keyword argument for {}()",
                    self.name
                );
            };
            all.resize(all.len().max(index + 1), Object::None);
            all[index] = value.clone();
        }
        Ok(all)
    }
}
