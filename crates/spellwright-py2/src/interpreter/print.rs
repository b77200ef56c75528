//! The `print` statement.

use super::{Interpreter, Outcome};
use crate::ast::Expr;
use crate::object::Object;

impl Interpreter<'_> {
    pub(super) fn print(
        &mut self,
        destination: Option<&Expr>,
        values: &[Expr],
        newline: bool,
    ) -> Outcome<()> {
        let file = match destination
            .map(|destination| self.evaluate(destination))
            .transpose()?
        {
            None | Some(Object::None) => self.stream("stdout"),
            Some(file) => file,
        };
        for value in values {
            let value = self.evaluate(value)?;
            if std::mem::take(&mut self.memory.soft_space) {
                self.write(&file, " ")?;
            }
            let text = self.display(&value)?;
            self.write(&file, &text)?;
            self.memory.soft_space = !text.ends_with(['\n', '\t', '\r']);
        }
        if newline {
            self.write(&file, "\n")?;
            self.memory.soft_space = false;
        }
        Ok(())
    }

    /// `sys.stdout` or `sys.stderr`, which a script may have replaced.
    pub(crate) fn stream(&self, name: &str) -> Object {
        self.memory
            .modules
            .get("sys")
            .and_then(|sys| sys.globals.borrow().named(name))
            .unwrap_or(Object::Console)
    }

    pub(crate) fn write(&mut self, file: &Object, text: &str) -> Outcome<()> {
        if !matches!(file, Object::Console) {
            return self.call_method(file, "write", &[text.into()]).map(drop);
        }
        self.spend(text.len())?;
        self.memory.soft_space = false;
        self.host.print(text);
        Ok(())
    }
}
