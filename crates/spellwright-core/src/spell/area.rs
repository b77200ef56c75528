//! Which tiles a spell reaches.

use crate::Script;
use crate::language::general_tags::{self as tags, PY_TARGET_TILES, RANGE, TARGET_TYPE};
use crate::language::{DefinitionError, Settings};
use crate::words::counted;

/// A spell's `TargetType`, with what goes with it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Area {
    Radius(i32),
    Ring(i32),
    World,
    Script { script: Script, range: i32 },
    None,
}

impl Area {
    pub fn compile(settings: &Settings) -> Result<Self, DefinitionError> {
        let given_range = settings.given_number(&RANGE);
        let Some(target_type) = settings.get(&TARGET_TYPE) else {
            return Ok(Self::Radius(given_range.unwrap_or(0)));
        };
        let range = given_range.unwrap_or(1);
        Ok(match settings.text(&TARGET_TYPE) {
            Some(tags::RING) => Self::Ring(range),
            Some(tags::WORLD) => Self::World,
            Some(tags::NO_TILES) => Self::None,
            Some(tags::PYTHON) => {
                let script =
                    Script::of(&PY_TARGET_TILES, settings).ok_or_else(|| DefinitionError {
                        code: "missing-tag",
                        message: format!("`{}` needs a `{}`", tags::PYTHON, PY_TARGET_TILES.name),
                        help: "give the Python call that returns the tiles".to_owned(),
                        origin: target_type.origin,
                    })?;
                Self::Script { script, range }
            }
            _ => Self::Radius(range),
        })
    }

    pub fn describe(&self) -> Option<String> {
        let around = |range| format!("everything within {} of the caster", counted(range, "tile"));
        Some(match self {
            Self::Radius(0) => "the caster's tile".to_owned(),
            Self::Radius(range) => format!("{}, its own tile included", around(*range)),
            Self::Ring(range) => format!("{}, except its own tile", around(*range)),
            Self::World => "the whole world".to_owned(),
            Self::Script { script, range: 1 } => {
                format!("the tiles that `{}` returns", script.expression)
            }
            Self::Script { script, range } => format!(
                "the tiles that `{}` returns for a range of {range}",
                script.expression
            ),
            Self::None => return None,
        })
    }
}
