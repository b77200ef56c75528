//! A small host for the tests.

use std::collections::HashMap;

use spellwright_py2::*;

/// Some files, and a host module `game` with a class `Unit`, an enum `Color` and a function `echo`.
#[derive(Default)]
pub struct TestHost {
    files: HashMap<String, Import>,
    pub output: String,
    pub imported: Vec<String>,
    pub rolls: Vec<f64>,
}

impl TestHost {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let parse = |&(name, text): &(&str, &str)| {
            let path = format!("{name}.py");
            let invalid = |error: SyntaxError| Import::Invalid {
                path: path.clone(),
                line: line_of(text, error.span.start),
                message: error.message,
            };
            (
                name.to_owned(),
                Source::parse(&path, text).map_or_else(invalid, Import::Source),
            )
        };
        TestHost {
            files: files.iter().map(parse).collect(),
            ..TestHost::default()
        }
    }

    /// Evaluates an expression in the module `main`, in a fresh interpreter.
    pub fn eval(&mut self, expression: &str) -> Result<Value, Error> {
        Interpreter::new(self, Limits::default()).eval("main", expression, [])
    }

    /// What the module `main` prints.
    pub fn printed(&mut self) -> String {
        if let Err(error) = self.eval("None") {
            panic!("{error:#?} after:\n{}", self.output);
        }
        std::mem::take(&mut self.output)
    }
}

impl Host for TestHost {
    fn import(&mut self, module: &str) -> Import {
        self.imported.push(module.to_owned());
        match module {
            "game" => Import::Host,
            _ => self.files.get(module).cloned().unwrap_or(Import::Missing),
        }
    }

    fn member(&mut self, _module: &str, name: &str) -> Option<Member> {
        match name {
            "true" => Some(Member::Value(true.into())),
            "echo" => Some(Member::Function),
            "Unit" => Some(Member::Class("Unit")),
            "Color" => Some(Member::Class("Color")),
            _ => None,
        }
    }

    fn attribute(&mut self, object: Handle, name: &str) -> Result<Member, Error> {
        match (object.class, object.data, name) {
            ("Color", Handle::CLASS, "RED") => Ok(Member::Value(7.into())),
            ("Unit", _, "getID" | "kill") => Ok(Member::Function),
            ("Unit", _, "getPlot") => Err(Error::unsupported("Unit.getPlot is not supported")),
            _ => Err(Error::raise("AttributeError", name)),
        }
    }

    fn call(
        &mut self,
        object: Option<Handle>,
        name: &str,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        match (object, name, arguments.first().and_then(Value::as_int)) {
            (None, "echo", _) => Ok(Value::tuple(arguments.to_vec())),
            (None, "Unit", Some(id)) => Ok(Handle {
                class: "Unit",
                data: [id as i32, 0],
            }
            .into()),
            (Some(unit), "getID", _) => Ok(unit.data[0].into()),
            _ => Err(Error::raise("IndexError", "no such unit")),
        }
    }

    fn random(&mut self) -> Result<f64, Error> {
        self.rolls
            .pop()
            .ok_or_else(|| Error::unsupported("no more rolls"))
    }

    fn print(&mut self, text: &str) {
        self.output += text;
    }
}

/// Runs a test on a thread with the smallest stack that the crate promises to fit.
pub fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(test);
    thread.unwrap().join().unwrap();
}

/// A seeded generator of numbers below a bound.
pub fn dice(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    }
}
