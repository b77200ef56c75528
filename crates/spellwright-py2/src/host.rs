//! A script's only way to the outside.

use std::sync::Arc;

use crate::{Error, Source, Value};

/// An object of the host. The interpreter passes it around and never looks into `data`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    /// The name of its class.
    pub class: &'static str,
    /// Whatever the host needs to find it again.
    pub data: [i32; 2],
}

impl Handle {
    /// The `data` of a handle that stands for the class itself.
    pub const CLASS: [i32; 2] = [i32::MIN; 2];
}

/// What the host knows of a module.
#[derive(Clone, Debug)]
pub enum Import {
    /// It is written in Python.
    Source(Arc<Source>),
    /// Its file does not parse. Using it raises `SyntaxError`.
    Invalid {
        /// The file.
        path: String,
        /// The line of the mistake.
        line: usize,
        /// What is wrong.
        message: String,
    },
    /// The host provides it, through [`Host::member`].
    Host,
    /// The host has none; it may still be a standard module.
    Missing,
}

/// A member of a host module or object.
#[derive(Clone, Debug)]
pub enum Member {
    /// A plain value.
    Value(Value),
    /// A function or method, which [`Host::call`] runs.
    Function,
    /// A host class, by the name that its [`Handle`]s carry.
    Class(&'static str),
}

/// The program that runs scripts. By default it offers no objects or random numbers, and discards
/// what is printed.
pub trait Host {
    /// Finds a module when it is first used. The host is asked before the standard modules.
    fn import(&mut self, module: &str) -> Import;

    /// A member of an [`Import::Host`] module. After `from module import *`, this is asked for each
    /// global name that the script does not define, built-in names included.
    fn member(&mut self, _module: &str, _name: &str) -> Option<Member> {
        None
    }

    /// An attribute of an object, or of a class if `data` is [`Handle::CLASS`].
    fn attribute(&mut self, object: Handle, name: &str) -> Result<Member, Error> {
        Err(Error::unsupported(format!(
            "{}.{name} is not supported",
            object.class
        )))
    }

    /// Calls a method or, without an object, a function or the constructor of a class.
    fn call(
        &mut self,
        _object: Option<Handle>,
        name: &str,
        _arguments: &[Value],
    ) -> Result<Value, Error> {
        Err(Error::unsupported(format!("{name}() is not supported")))
    }

    /// A number from 0 up to but not including 1, for the `random` module.
    fn random(&mut self) -> Result<f64, Error> {
        Err(Error::unsupported("the random module is not supported"))
    }

    /// Takes what is written to standard output or standard error, in pieces, line ends included.
    fn print(&mut self, _text: &str) {}

    /// Learns that the statement at a byte offset begins, after
    /// [`Interpreter::trace`](crate::Interpreter::trace).
    fn statement(&mut self, _source: &Arc<Source>, _offset: u32) {}
}
