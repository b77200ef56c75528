//! The part of the game's API whose answers follow from the mod's files alone.

use spellwright_py2::{Handle, Host, Member, Value};

use super::imports::Dependence;
use super::{EXTENSIONS, Game};

/// What the lifter may fold into constants.
pub(crate) trait Constants {
    /// A name of `CvPythonExtensions`.
    fn global(&mut self, name: &str) -> Option<Member>;

    /// A member of an enum.
    fn constant(&mut self, class: Handle, name: &str) -> Option<Value>;

    /// The answer to a call, unless it fails or hangs on a world.
    fn answer(&mut self, object: Option<Handle>, name: &str, arguments: &[Value]) -> Option<Value>;

    /// The name of an enum member that no info file numbers, such as a feat.
    fn symbol_of(&self, number: i32) -> Option<String>;
}

impl Constants for Game<'_, '_> {
    fn global(&mut self, name: &str) -> Option<Member> {
        self.member(EXTENSIONS, name)
    }

    fn constant(&mut self, class: Handle, name: &str) -> Option<Value> {
        match self.attribute(class, name) {
            Ok(Member::Value(value)) => Some(value),
            _ => None,
        }
    }

    fn answer(&mut self, object: Option<Handle>, name: &str, arguments: &[Value]) -> Option<Value> {
        let mut dependence = Dependence::default();
        dependence.note_call(object, name);
        let is_of_a_class = object.is_none() && name.starts_with("is") && name.ends_with("Class");
        (dependence.is_constant() || is_of_a_class)
            .then(|| self.call(object, name, arguments).ok())?
    }

    fn symbol_of(&self, number: i32) -> Option<String> {
        self.symbol_name(number).map(str::to_owned)
    }
}
