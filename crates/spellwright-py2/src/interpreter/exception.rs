//! Raising, catching and reporting exceptions.

use super::fault::Cause;
use super::{Fault, Interpreter, Outcome, raise};
use crate::ast::Expr;
use crate::object::{Footprint, Object, Ref};
use crate::{Error, ErrorKind};

impl Footprint for Fault {
    fn footprint(&self) -> usize {
        self.0.frames.footprint()
    }
}

impl Interpreter<'_> {
    /// The fault that a `raise` statement starts.
    pub(super) fn raised(&mut self, operands: &[Expr]) -> Outcome<Fault> {
        let operands = self.evaluate_all(operands)?;
        let value = operands.get(1).unwrap_or(&Object::None);
        let exception = match (operands.first(), value) {
            (None, _) => match &self.frame.handling {
                Some(fault) => {
                    // The outermost frame is the handler's, which is added again on the way out.
                    let mut fault = (**fault).clone();
                    fault.0.frames.pop();
                    return Ok(fault);
                }
                None => return raise!(TypeError, "there is no exception to raise again"),
            },
            (Some(Object::Class(class)), Object::Instance(instance))
                if instance.class.inherits(class) =>
            {
                value.clone()
            }
            (Some(class @ Object::Class(_)), Object::None) => self.call(class, &[])?,
            (Some(class @ Object::Class(_)), Object::Tuple(arguments)) => {
                self.call(class, &arguments.to_vec())?
            }
            (Some(class @ Object::Class(_)), _) => self.call(class, &operands[1..2])?,
            (Some(exception @ Object::Instance(_)), Object::None)
            | (Some(exception @ Object::Str(_)), _) => exception.clone(),
            (Some(Object::Instance(_)), _) => {
                return raise!(
                    TypeError,
                    "instance exception may not have a separate value"
                );
            }
            (Some(other), _) => {
                return raise!(
                    TypeError,
                    "exceptions must be classes, instances, or strings, not {}",
                    other.type_name()
                );
            }
        };
        Ok(Fault::new(Cause::Raised(exception)))
    }

    /// The exception as an object. From now on the fault carries that very object.
    fn exception(&mut self, fault: &mut Fault) -> Outcome {
        let exception = match &fault.0.cause {
            Cause::Fatal(..) => return Err(fault.clone()),
            Cause::Raised(exception) => exception.clone(),
            Cause::Builtin { class, argument } => {
                let class = Object::Class(self.builtin_class(class));
                self.call(&class, argument.as_slice())?
            }
        };
        fault.0.cause = Cause::Raised(exception.clone());
        Ok(exception)
    }

    /// Makes a fault the one being handled, and returns its exception.
    pub(super) fn begin_handling(&mut self, fault: &mut Fault) -> Outcome {
        let exception = self.exception(fault)?;
        let seen_here = fault
            .clone()
            .leaving(&self.frame.unit, self.frame.function_name());
        self.frame.handling = Some(Ref::new(seen_here));
        Ok(exception)
    }

    /// Whether `except pattern:` catches the exception.
    pub(super) fn catches(&mut self, pattern: &Object, exception: &Object) -> Outcome<bool> {
        self.step()?;
        match (pattern, exception) {
            (Object::Tuple(patterns), _) => {
                self.any_item(patterns, |vm, pattern| vm.catches(pattern, exception))
            }
            (Object::Class(class), Object::Instance(instance)) => {
                Ok(instance.class.inherits(class))
            }
            _ => Ok(pattern.is(exception)),
        }
    }

    /// Turns one built-in exception and its subclasses into `None`.
    pub(crate) fn catch<T>(&mut self, wanted: &str, outcome: Outcome<T>) -> Outcome<Option<T>> {
        let fault = match outcome {
            Ok(value) => return Ok(Some(value)),
            Err(fault) => fault,
        };
        let class = match &fault.0.cause {
            Cause::Builtin { class, .. } if class == wanted => return Ok(None),
            Cause::Builtin { class, .. } => self.builtin_class(class),
            Cause::Raised(Object::Instance(instance)) => instance.class.clone(),
            _ => return Err(fault),
        };
        if class.inherits(&self.builtin_class(wanted)) {
            Ok(None)
        } else {
            Err(fault)
        }
    }

    /// The class, exception and traceback being handled, as `sys.exc_info()` gives them.
    pub(crate) fn exception_info(&mut self) -> Outcome<[Object; 3]> {
        let Some(mut fault) = self.frame.handling.as_deref().cloned() else {
            return Ok(Default::default());
        };
        let exception = self.exception(&mut fault)?;
        let traceback = Object::Traceback(Ref::new(fault.0.frames.into_iter().rev().collect()));
        Ok(match &exception {
            Object::Instance(instance) => {
                [Object::Class(instance.class.clone()), exception, traceback]
            }
            _ => [exception, Object::None, traceback],
        })
    }

    /// The last line of a traceback.
    pub(crate) fn describe_exception(&mut self, exception: &Object) -> Outcome<String> {
        let text = self.display(exception)?;
        Ok(match exception {
            Object::Instance(instance) if text.is_empty() => instance.class.name.clone(),
            Object::Instance(instance) => format!("{}: {}", instance.class.name, text.as_str()),
            _ => text.to_string(),
        })
    }

    pub(super) fn report(&mut self, mut fault: Fault) -> Error {
        let described = self
            .exception(&mut fault)
            .and_then(|exception| self.describe_exception(&exception));
        let mut error = match (described, fault.0.cause) {
            (Ok(message), _) => Error::new(ErrorKind::Raised, message),
            (_, Cause::Fatal(kind, message)) => Error::new(kind, message),
            (_, Cause::Raised(exception)) => {
                Error::new(ErrorKind::Raised, exception.type_name().to_owned())
            }
            (_, Cause::Builtin { class, .. }) => Error::new(ErrorKind::Raised, class.into_owned()),
        };
        error.traceback.extend(fault.0.frames.into_iter().rev());
        error
    }
}
