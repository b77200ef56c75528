//! Turns a spell's Python into effects, by meaning.
//!
//! The code is run on a world of unknowns. Every statement runs once, under a guard that says when
//! it would; a loop over units, tiles, cities or players runs once, for any of them. What is left is
//! a list of guarded deeds, and `emit` writes those as effects and filters.
//!
//! This is optimistic: it takes a loop's rounds as independent, and a part as equal to the call that
//! it stands for. Whoever uses a draft must compare it with the script first.

mod areas;
mod budget;
mod calls;
mod compare;
mod emit;
mod expressions;
mod fingerprint;
mod fixed;
mod getters;
mod keeper;
mod logic;
mod loops;
mod machine;
mod names;
mod property;
mod sequences;
mod setters;
mod statements;
mod unused;
mod value;

use std::fmt;

use spellwright_core::language::Setting;
use spellwright_core::{Engine, SpellId, UnitId, World};
use spellwright_py2::Source;
use spellwright_py2::ast::StmtKind;

pub use fingerprint::Piece;
pub use unused::unused_functions;

use crate::api::Game;
use crate::{Library, ModData};
use logic::Guard;
use machine::Machine;

/// Lifts the scripts of one mod.
#[derive(Clone, Copy)]
pub struct Lifter<'a> {
    /// The mod's scripts.
    pub library: &'a Library,
    /// Its files.
    pub data: &'a dyn ModData,
    /// An engine for its rules.
    pub engine: Engine<'a>,
    /// Any world of the mod. Nothing of it enters a draft.
    pub world: &'a dyn World,
    /// Any unit in that world.
    pub unit: UnitId,
}

/// One tag to lift.
#[derive(Clone, Copy, Debug)]
pub struct Task<'a> {
    /// Its spell.
    pub spell: SpellId,
    /// Its expression.
    pub code: &'a str,
    /// Whether it is a `PyRequirement`, and not a `PyResult`.
    pub is_requirement: bool,
    /// The flags that spare a unit from the spell, for scripts that ask whether one resists.
    pub immunities: &'a [&'static str],
    /// The spell's own tags. A requirement is asked only about casters that meet them.
    pub prerequisites: &'a [Setting],
    /// Take all terrain as lasting. The draft is then wrong where it is not.
    pub ignores_temporary_terrain: bool,
}

/// What a tag comes to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Draft {
    /// The effects, in order. None at all means that it always holds, or does nothing.
    pub effects: Vec<DraftEffect>,
    /// Whether a requirement asks if its player is human, and was read as if it were.
    pub has_ai_advice: bool,
    /// The functions and tables that were read.
    pub pieces: Vec<Piece>,
    /// The statements that can run, by script and offset, as a [`Coverage`](crate::Coverage) has them.
    pub statements: Vec<(String, u32)>,
}

/// One `SpellEffect`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DraftEffect {
    /// Its `id`, if a later one names it.
    pub id: Option<String>,
    /// Its tags, each with its text.
    pub tags: Vec<(String, String)>,
}

/// What stopped a lift.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// The script's name, unless it is the tag itself.
    pub module: Option<String>,
    /// The bytes of the construct in that script.
    pub span: std::ops::Range<usize>,
    /// What the language cannot say.
    pub construct: String,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.construct.fmt(f)
    }
}

type Outcome<T = ()> = Result<T, Stop>;

impl Lifter<'_> {
    /// The effects that a tag comes to.
    ///
    /// # Errors
    /// At the first construct that the spell language cannot say.
    pub fn lift(self, task: Task) -> Result<Draft, Stop> {
        let in_tag = |construct: &str| Stop {
            module: None,
            span: 0..0,
            construct: construct.to_owned(),
        };
        let source =
            Source::parse_expression("", task.code.trim()).map_err(|_| in_tag("a syntax error"))?;
        let Some(StmtKind::Expr(expression) | StmtKind::Return(Some(expression))) =
            source.module().body.first().map(|it| &it.kind)
        else {
            return Err(in_tag("a tag that is no expression"));
        };
        let lifted = self
            .engine
            .inspect(self.world, self.unit, task.spell, |call, casting| {
                let mut game = Game::new(casting, self.library, self.data, None, call);
                let mut machine = Machine::new(self, task, &mut game);
                machine.bind_tag_locals();
                let answer = machine.evaluate(expression)?;
                let requirement = task
                    .is_requirement
                    .then(|| machine.truth(&answer))
                    .transpose()?;
                if requirement == Some(Guard::NEVER) {
                    return Err(in_tag("a requirement that no human player meets"));
                }
                Ok(Draft {
                    effects: emit::effects(&mut machine, requirement)?,
                    has_ai_advice: machine.has_ai_advice,
                    pieces: machine.pieces,
                    statements: machine
                        .statements
                        .into_iter()
                        .map(|it| (it.0.to_string(), it.1))
                        .collect(),
                })
            });
        lifted.unwrap_or_else(|| Err(in_tag("a spell without a valid rule")))
    }
}
