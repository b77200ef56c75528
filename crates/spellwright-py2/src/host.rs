//! A script's only way to the outside.

use std::sync::Arc;

use crate::{Error, Source, Value};

/// An object that the host keeps.
///
/// Each [`Value`] made from a handle is a new object, so two for one handle compare unequal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    /// The name of its class.
    pub class: &'static str,
    /// Whatever the host needs to find it.
    pub data: [i32; 2],
}

impl Handle {
    /// The `data` that stands for the class itself: its attributes are asked for with it, and
    /// calling the class is [`Host::call`] with it and the name `__call__`.
    pub const CLASS: [i32; 2] = [i32::MIN; 2];
}

/// What a module's name stands for.
#[derive(Clone, Debug)]
pub enum Import {
    /// A Python file.
    Source(Arc<Source>),
    /// A Python file that does not parse.
    Invalid {
        /// The file's path.
        path: String,
        /// The line of the mistake, counted from 1.
        line: usize,
        /// What is wrong.
        message: String,
    },
    /// A module whose members [`Host::member`] gives.
    Host,
    /// Nothing that the host has, though it may be a standard module.
    Missing,
}

/// A member of a host's module or object.
#[derive(Clone, Debug)]
pub enum Member {
    /// Data.
    Value(Value),
    /// A function or method, which [`Host::call`] runs.
    Function,
    /// The class of the handles with this name.
    Class(&'static str),
}

/// The program that runs a script.
pub trait Host {
    /// Finds a module by its dotted name.
    fn import(&mut self, module: &str) -> Import;

    /// A member of an [`Import::Host`] module, asked for when a script first uses the name.
    fn member(&mut self, module: &str, name: &str) -> Option<Member>;

    /// An attribute of an object or class.
    fn attribute(&mut self, object: Handle, name: &str) -> Result<Member, Error>;

    /// Runs a [`Member::Function`] of an object, or of a module if there is no object.
    fn call(
        &mut self,
        object: Option<Handle>,
        name: &str,
        arguments: &[Value],
    ) -> Result<Value, Error>;

    /// A number below `bound`, for the `random` module.
    fn random(&mut self, bound: u32) -> Result<u32, Error>;

    /// Takes what a script prints, line ends included.
    fn print(&mut self, text: &str);
}
