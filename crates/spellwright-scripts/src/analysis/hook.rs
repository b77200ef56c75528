//! Where the game enters a mod's Python.

use spellwright_source::Location;

/// A tag of an info file that holds Python.
#[derive(Clone, Debug)]
pub struct Hook {
    /// The element of its entry, such as `SpellInfo`.
    pub entry: String,
    /// The tag, such as `PyRequirement`.
    pub tag: String,
    /// The tag's text.
    pub code: String,
    /// Where that text stands.
    pub location: Location,
    /// What the game runs it for.
    pub role: Role,
    /// How the game runs it.
    pub calling: Calling,
}

/// What the game runs a hook for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// To decide or change something, on every player's computer.
    Rule,
    /// To show text, on one player's computer.
    Help,
}

/// How the game runs a hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calling {
    /// As an expression. A dispatcher of the mod's own, if it has one, overrides both fields.
    Evaluated {
        /// The script whose names it sees.
        module: &'static str,
        /// The variables that it sees besides.
        locals: &'static [&'static str],
    },
    /// As the name of a function, which is given one argument.
    ByName {
        /// The script that has the function.
        module: &'static str,
    },
    /// Only if one of the mod's functions evaluates the tag.
    OnlyByDispatcher,
}
