//! The tables that a rule set and its mods are read into.

pub mod limits;

use std::collections::{BTreeMap, BTreeSet};

use spellwright_core::difficulty::Leveled;
use spellwright_source::{Diagnostic, Location};

pub const TILE_PRODUCTION: &str = "model.option.tileProduction";
pub const EXPERT_UNITS: &str = "model.option.expertStartingUnits";
pub const LEVELS_GROUP: &str = "difficultyLevels";
pub const LEVEL_PREFIX: &str = "model.difficulty.";
pub const ROLE_PREFIX: &str = "model.role.";
pub const DEFAULT_ROLE: &str = "model.role.default";
/// The level of a unit that is marked `expert-starting-units`.
pub const EXPERT: &str = "expert";

/// A difficulty level, with the two options that are in force when it is chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// Its id, such as `model.difficulty.easy`.
    pub id: String,
    /// `model.option.tileProduction`, where the rules have it.
    pub tile_production: Option<String>,
    /// `model.option.expertStartingUnits`.
    pub expert_units: bool,
}

impl Level {
    /// Its id without the prefix, such as `easy`.
    pub fn short_id(&self) -> &str {
        self.id.strip_prefix(LEVEL_PREFIX).unwrap_or(&self.id)
    }

    /// Whether it is the level that players edit, which stands outside the order of hardness.
    pub fn is_custom(&self) -> bool {
        self.short_id() == "custom"
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tables {
    pub tiles: BTreeMap<String, Type<Vec<Production>>>,
    pub nations: BTreeMap<String, Type<Nation>>,
    /// The ids of the other sections, by the section's name.
    pub others: BTreeMap<String, BTreeSet<String>>,
}

/// There is one per id. A later element with that id edits it.
#[derive(Clone, Debug, Default)]
pub struct Type<T> {
    pub is_abstract: bool,
    /// It was once read to its end while not abstract, and so is part of the game.
    /// The king's own nation types are taken off the list again.
    pub is_listed: bool,
    pub content: T,
}

/// Where a production applies, and what it competes with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// One of the alternatives for a colony's centre.
    Centre,
    /// One of the alternatives for a worker.
    Worked,
    /// The centre's first goods, in the flat dialects.
    Primary,
    /// The centre's second goods, in the flat dialects.
    Secondary,
    /// What a worker makes of one goods type, in the flat dialects.
    WorkedGoods(String),
}

#[derive(Clone, Debug)]
pub struct Production {
    pub place: Place,
    pub level: Option<String>,
    pub outputs: Vec<Output>,
    /// Where its `<input>` elements are. They give no row.
    pub inputs: Vec<Location>,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub goods: String,
    pub amount: i32,
    pub location: Location,
}

#[derive(Clone, Debug, Default)]
pub struct Nation {
    pub is_ref: bool,
    pub has_settlement: bool,
    /// The units of all levels, in the order in which they were read.
    pub units: Vec<StartingUnit>,
}

#[derive(Clone, Debug)]
pub struct StartingUnit {
    pub slot: String,
    pub unit_type: String,
    pub role: String,
    /// A level's id, or [`EXPERT`].
    pub level: Option<String>,
    pub location: Location,
}

impl Leveled for StartingUnit {
    type Slot = String;
    type Level = str;

    fn slot(&self) -> Option<String> {
        Some(self.slot.clone())
    }

    fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }
}

impl Leveled for Production {
    type Slot = Place;
    type Level = str;

    fn slot(&self) -> Option<Place> {
        Some(self.place.clone())
    }

    fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }
}

/// The types that are part of the game, by id.
pub fn listed<T>(types: &BTreeMap<String, Type<T>>) -> impl Iterator<Item = (&str, &T)> {
    types
        .iter()
        .filter(|(_, it)| it.is_listed)
        .map(|(id, it)| (id.as_str(), &it.content))
}

/// A warning for each `<input>` that is lost when a mod writes a tile's list again from its rows.
pub fn dropped_inputs(tables: &Tables, tile: &str) -> Vec<Diagnostic> {
    let productions = tables
        .tiles
        .get(tile)
        .into_iter()
        .flat_map(|it| &it.content);
    let warning = |place: &Location| {
        let message =
            format!("the mod writes the production of `{tile}` again, without this `<input>`");
        Diagnostic::warning("dropped-input", place.clone(), message)
            .with_help("copy it into the mod's entry for the same goods")
    };
    productions.flat_map(|it| &it.inputs).map(warning).collect()
}
