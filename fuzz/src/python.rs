//! Python source, parsed and run.

use std::sync::Arc;

use spellwright_py2::{Host, Import, Interpreter, Limits, Source, parse_expression, parse_module};

/// Parses the input as a module and as an expression.
pub fn python_syntax(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for error in [parse_module(&text).err(), parse_expression(&text).err()]
        .into_iter()
        .flatten()
    {
        assert!(error.span.start <= error.span.end && error.span.end as usize <= text.len());
    }
}

struct OneModule(Arc<Source>);

impl Host for OneModule {
    fn import(&mut self, module: &str) -> Import {
        match module {
            "input" => Import::Source(self.0.clone()),
            _ => Import::Missing,
        }
    }
}

/// Imports the input as a module, under limits that keep each run short.
pub fn python_run(bytes: &[u8]) {
    let Ok(source) = Source::parse("input.py", &*String::from_utf8_lossy(bytes)) else {
        return;
    };
    let limits = Limits {
        steps: 50_000,
        memory: 4 << 20,
        ..Limits::default()
    };
    let mut host = OneModule(source);
    if let Err(error) = Interpreter::new(&mut host, limits).eval("input", "None", Vec::new()) {
        assert!(!error.to_string().is_empty());
    }
}
