//! Which FreeCol a rule set was written for.

use std::fmt;

use spellwright_source::xml::Element;

use crate::model::{EXPERT_UNITS, TILE_PRODUCTION};

/// The FreeCol that reads a rule set, and with it the rule set's mods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Game {
    /// January 2010: units and production name their level with `difficulty`.
    January2010,
    /// From 8 April 2010: production names a `tile-production` instead.
    EarlyApril2010,
    /// From 11 April 2010 to 0.10.x: units are marked `expert-starting-units` instead.
    LateApril2010,
    /// 2013 and 2014: a `production` holds `output`s.
    From2013,
    /// FreeCol 1.0.0, with its faults.
    Current,
}

impl Game {
    /// Judges by the format version, or by the syntax in files from before there was one.
    pub(crate) fn of(root: Element) -> Self {
        let version = root.attribute("version").map(|version| version.value());
        let parsed = version.as_deref().and_then(|it| it.trim().split_once('.'));
        match parsed
            .and_then(|(major, minor)| major.parse::<u32>().ok().zip(minor.parse::<u32>().ok()))
        {
            Some((0, ..31)) => Self::January2010,
            Some((0, 31..34)) => Self::EarlyApril2010,
            Some((0, 34..75)) => Self::LateApril2010,
            Some((0, 75..=83)) => Self::From2013,
            Some(_) => Self::Current,
            None => Self::by_syntax(root),
        }
    }

    fn by_syntax(root: Element) -> Self {
        let elements = || root.document().elements();
        let has_option =
            |id| elements().any(|it| it.attribute("id").is_some_and(|it| it.value() == id));
        if elements().any(|it| it.name() == "production" && it.child("output").is_some()) {
            Self::From2013
        } else if has_option(EXPERT_UNITS) {
            Self::LateApril2010
        } else if has_option(TILE_PRODUCTION) {
            Self::EarlyApril2010
        } else {
            Self::January2010
        }
    }

    /// Whether a tile lists one goods type per element, rather than alternatives with outputs.
    pub(crate) fn has_flat_production(self) -> bool {
        self < Self::From2013
    }

    /// Whether a unit names its level with `difficulty`.
    pub(crate) fn has_units_by_level(self) -> bool {
        self < Self::LateApril2010
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::January2010 => "FreeCol of January 2010",
            Self::EarlyApril2010 => "FreeCol of early April 2010",
            Self::LateApril2010 => "FreeCol from April 2010 to 0.10",
            Self::From2013 => "FreeCol of 2013 and 2014",
            Self::Current => "FreeCol 1.0.0",
        })
    }
}
