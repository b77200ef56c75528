//! What the analysis finds.

use spellwright_source::Location;

/// A mistake with its place.
#[derive(Clone, Debug)]
pub struct Flaw {
    /// What is wrong.
    pub mistake: Mistake,
    /// The name or string at fault, or the line of a syntax error.
    pub location: Location,
    /// A hook that reaches the code, if any does.
    pub hook: Option<Location>,
    /// False if something out of sight, such as the mod's DLL or a handler, may make it harmless.
    pub is_sure: bool,
}

/// The kinds of mistake. `nearest` always holds the defined names that are spelt alike.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Mistake {
    /// Python cannot parse the text.
    Syntax { message: String },
    /// The module or class `owner` has no function `name`.
    MissingFunction {
        name: String,
        owner: String,
        nearest: Vec<String>,
    },
    /// A call does not fit the `parameters` of its `function`.
    Arguments {
        function: String,
        misfit: Misfit,
        parameters: Vec<String>,
    },
    /// A tag names a `function` and does not call it.
    Uncalled {
        function: String,
        parameters: Vec<String>,
    },
    /// Nothing binds `name`.
    UndefinedName { name: String, nearest: Vec<String> },
    /// A script of the mod is used without being imported.
    NotImported { module: String },
    /// A `tag` uses a variable that is not among those `supplied` to it.
    NotSupplied {
        name: String,
        tag: String,
        supplied: Vec<String>,
    },
    /// A variable is read before any assignment, perhaps because it `hides_global`.
    Unassigned { name: String, hides_global: bool },
    /// An id is looked up that the game does not have.
    UndefinedId { id: String },
    /// A rule draws from a `source` of random numbers that the players do not share.
    UnsynchronisedRoll { source: String },
    /// Help calls a `method` that changes the game.
    ChangeInHelp { method: String },
    /// Help calls a `method` that draws from the shared generator.
    RollInHelp { method: String },
}

/// How a call's arguments fail to fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// There are too many.
    TooMany {
        /// How many there are.
        given: usize,
        /// How many there may be.
        most: usize,
    },
    /// This parameter gets none.
    Missing(String),
    /// This keyword is no parameter.
    Unknown(String),
    /// This parameter gets two.
    Twice(String),
}
