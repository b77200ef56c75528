//! The interpreter's interface. It evaluates nothing yet.

use crate::{Error, Host, Limits, Value};

/// One run of a script.
pub struct Interpreter<'host> {
    _host: &'host mut dyn Host,
}

impl<'host> Interpreter<'host> {
    /// An interpreter that has loaded no module.
    pub fn new(host: &'host mut dyn Host, _limits: Limits) -> Self {
        Interpreter { _host: host }
    }

    /// Evaluates an expression with a module's globals and the given locals.
    pub fn eval(
        &mut self,
        _module: &str,
        _expression: &str,
        _locals: &[(&str, Value)],
    ) -> Result<Value, Error> {
        Err(Error::unsupported("running Python is not supported"))
    }

    /// A value's truth, which may run its `__nonzero__` or `__len__`.
    pub fn is_true(&mut self, _value: &Value) -> Result<bool, Error> {
        Err(Error::unsupported("running Python is not supported"))
    }

    /// The steps taken so far.
    pub fn steps_used(&self) -> u64 {
        0
    }
}
