//! How a spell's Python tags reach whatever can run them.

use crate::language::{Settings, Tag};
use crate::{Casting, Entity, Pos, SpellId, Unit};

/// Runs the expressions in a spell's `Py…` tags. The engine does not read them.
///
/// Every method defaults to [`ScriptError::Unavailable`], so a host implements only what it has.
/// A script must be deterministic apart from [`Casting::roll`]: a preview runs it many times.
///
/// The hooks that only ask get a [`Casting`] too, but what they change in it is thrown away, and
/// its dice fall the same way every time.
pub trait Scripts {
    /// `PyRequirement` or `PyAlternateReq`: whether the caster may cast.
    fn requirement(&self, _call: ScriptCall, _casting: &mut Casting) -> Result<bool, ScriptError> {
        Err(ScriptError::Unavailable)
    }

    /// `PyTargetTiles`: the area, given the spell's `iRange`. Order and repeats do not matter.
    fn target_tiles(
        &self,
        _call: ScriptCall,
        _casting: &mut Casting,
        _range: i32,
    ) -> Result<Vec<Pos>, ScriptError> {
        Err(ScriptError::Unavailable)
    }

    /// `PyUnitEffect`, `PyTileEffect` or `PyCityEffect`, on the entities that the effect affected.
    /// `PyResult` and `PyMiscast` come here too, with no entities.
    /// An expression that names `pUnit`, `pPlot` or `pCity` is called once for each.
    fn effect(
        &self,
        _call: ScriptCall,
        _casting: &mut Casting,
        _targets: &[Entity],
    ) -> Result<(), ScriptError> {
        Err(ScriptError::Unavailable)
    }

    /// `PyHelp`: more help text.
    fn help(&self, _call: ScriptCall, _casting: &mut Casting) -> Result<String, ScriptError> {
        Err(ScriptError::Unavailable)
    }
}

/// A host that runs no scripts.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoScripts;

impl Scripts for NoScripts {}

/// One expression to evaluate.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ScriptCall<'a> {
    /// The tag that holds it, such as `PyResult`.
    pub tag: &'static str,
    /// The expression as written.
    pub expression: &'a str,
    /// The spell.
    pub spell: SpellId,
    /// The caster when the cast began. It may be dead by now.
    pub caster: &'a Unit,
}

/// Why a script gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptError {
    /// There is nothing to run it with.
    #[error("cannot be run")]
    Unavailable,
    /// It needs something that the interpreter lacks, and may work in the game.
    #[error("is not supported: {0}")]
    Unsupported(String),
    /// It ran and failed.
    #[error("failed: {0}")]
    Failed(String),
}

/// A [`ScriptError`] with the tag that it came from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{tag} `{expression}` {error}")]
#[non_exhaustive]
pub struct ScriptFailure {
    /// The tag's name.
    pub tag: &'static str,
    /// Its expression.
    pub expression: String,
    /// What went wrong.
    pub error: ScriptError,
}

/// A Python tag of a spell.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Script {
    pub tag: &'static str,
    pub expression: String,
}

impl Script {
    pub fn of(tag: &'static Tag, settings: &Settings) -> Option<Self> {
        Some(Self {
            tag: tag.name,
            expression: settings.text(tag)?.to_owned(),
        })
    }

    /// Calls the host, and says in any failure which script it was.
    pub fn run<T>(
        &self,
        spell: SpellId,
        caster: &Unit,
        host: impl FnOnce(ScriptCall) -> Result<T, ScriptError>,
    ) -> Result<T, ScriptFailure> {
        host(ScriptCall {
            tag: self.tag,
            expression: &self.expression,
            spell,
            caster,
        })
        .map_err(|error| ScriptFailure {
            tag: self.tag,
            expression: self.expression.clone(),
            error,
        })
    }

    pub fn runs_per_entity(&self) -> bool {
        without_strings(&self.expression)
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .any(|word| matches!(word, "pUnit" | "pPlot" | "pCity"))
    }
}

/// Python code with a space for each string literal, in which a name is only text.
fn without_strings(expression: &str) -> String {
    let mut code = String::new();
    let mut rest = expression.chars();
    while let Some(first) = rest.next() {
        if !matches!(first, '"' | '\'') {
            code.push(first);
            continue;
        }
        while let Some(quoted) = rest.next().filter(|&it| it != first) {
            if quoted == '\\' {
                rest.next();
            }
        }
        code.push(' ');
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_bare_names_ask_for_a_call_per_entity() {
        let per_entity = |text: &str| {
            Script {
                tag: "",
                expression: text.to_owned(),
            }
            .runs_per_entity()
        };
        assert!(per_entity("teleport(pUnit, 'Capital')"));
        assert!(!per_entity("burn(pCaster, lpUnits, 'pUnit')"));
    }
}
