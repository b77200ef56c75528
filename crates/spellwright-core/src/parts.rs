//! What effects do. Each file holds a part: its tags, its outcome and its wording.
//!
//! To add one, write the file and put its `KIND` in a list below.

pub(crate) mod adjust;
mod armageddon;
mod buildings;
mod convert_tile;
pub(crate) mod convert_unit;
mod create_unit;
pub(crate) mod damage;
mod disable;
mod dispel;
mod has_cast;
mod immobilise;
mod kill;
mod population;
mod promotions;
mod push;
mod religion;
mod replace_unit;
mod set_detail;
mod teleport;
mod tell;

use std::fmt::Debug;

use crate::conditions::{Scene, Subject};
use crate::language::{Settings, Tag};
use crate::world::State;
use crate::{Casting, City, Names, Player, Pos, Tile, Unit};

// Each list is in the order in which one effect applies its parts.
pub(crate) const EVERY: &[&[&PartKind]] = &[tell::KINDS, &[&armageddon::KIND]];
pub(crate) const UNIT: &[&[&PartKind]] = &[
    &[
        &damage::KIND,
        &dispel::KIND,
        &promotions::REMOVE,
        &promotions::ADD,
        &convert_unit::KIND,
        &has_cast::KIND,
        &immobilise::KIND,
        &religion::UNIT,
    ],
    adjust::UNIT,
    set_detail::UNIT,
    &[
        &push::KIND,
        &teleport::KIND,
        &replace_unit::KIND,
        &kill::KIND,
    ],
];
pub(crate) const TILE: &[&[&PartKind]] = &[&[
    &convert_tile::PLOT,
    &convert_tile::TERRAIN,
    &convert_tile::FEATURE,
    &convert_tile::IMPROVEMENT,
    &convert_tile::BONUS,
    &convert_tile::ROUTE,
    &set_detail::TILE,
    &create_unit::KIND,
]];
pub(crate) const CITY: &[&[&PartKind]] = &[
    &[
        &buildings::REMOVE,
        &buildings::CREATE,
        &religion::REMOVE,
        &religion::SPREAD,
        &population::KIND,
    ],
    adjust::CITY,
    set_detail::CITY,
];
pub(crate) const PLAYER: &[&[&PartKind]] = &[
    &[
        &disable::PRODUCTION,
        &disable::RESEARCH,
        &disable::SPELLCASTING,
    ],
    adjust::PLAYER,
    set_detail::PLAYER,
];

/// The declaration of a part.
#[derive(Debug)]
pub(crate) struct PartKind {
    pub tags: &'static [&'static Tag],
    /// The part that an effect's settings ask for, if they do.
    pub build: fn(&Settings) -> Option<Part>,
}

/// One thing that an effect does to each entity.
#[derive(Debug)]
pub(crate) enum Part {
    EditUnit(Box<dyn Edit<Unit>>),
    EditTile(Box<dyn Edit<Tile>>),
    EditCity(Box<dyn Edit<City>>),
    EditPlayer(Box<dyn Edit<Player>>),
    ActOnUnit(Box<dyn Act<Unit>>),
    ActOnTile(Box<dyn Act<Pos>>),
    ActOnAny(Box<dyn Act<State>>),
    /// It changes nothing, and so is no reason to cast unless it is all that its effect does.
    Tell(Box<dyn Act<State>>),
}

/// A part that rolls nothing and changes only its target. Whether it would change anything is
/// found by trying it on a copy.
pub(crate) trait Edit<T>: Debug + Send + Sync {
    fn edit(&self, subject: &Subject, target: &mut T);

    /// What it does, as an order: "add Haste".
    fn describe(&self, names: &Names) -> String;
}

/// A part that rolls dice or reaches beyond its target.
pub(crate) trait Act<T>: Debug + Send + Sync {
    fn would_change(&self, scene: Scene, target: &T) -> bool;

    /// Called only if it would change something.
    fn act(&self, casting: &mut Casting, target: &T);

    /// How many units it makes for each target.
    fn creations(&self) -> usize {
        0
    }

    /// What it does, as an order: "kill it".
    fn describe(&self, names: &Names) -> String;
}

impl Part {
    pub fn only_tells(&self) -> bool {
        matches!(self, Self::Tell(_))
    }

    pub fn creations(&self) -> usize {
        match self {
            Self::ActOnTile(part) => part.creations(),
            _ => 0,
        }
    }

    pub fn would_change(&self, scene: Scene, state: &State) -> bool {
        match (self, state) {
            (Self::ActOnUnit(part), State::Unit(unit)) => part.would_change(scene, unit),
            (Self::ActOnTile(part), State::Tile(at, _)) => part.would_change(scene, at),
            (Self::ActOnAny(part) | Self::Tell(part), _) => {
                *state != State::Absent && part.would_change(scene, state)
            }
            _ => self.edited(scene, state) != *state,
        }
    }

    pub fn apply(&self, casting: &mut Casting, state: &State) {
        match (self, state) {
            _ if !self.would_change(casting.scene(), state) => {}
            (Self::ActOnUnit(part), State::Unit(unit)) => part.act(casting, unit),
            (Self::ActOnTile(part), State::Tile(at, _)) => part.act(casting, at),
            (Self::ActOnAny(part) | Self::Tell(part), _) => part.act(casting, state),
            _ => casting.replace(state, self.edited(casting.scene(), state)),
        }
    }

    pub fn describe(&self, names: &Names) -> String {
        match self {
            Self::EditUnit(part) => part.describe(names),
            Self::EditTile(part) => part.describe(names),
            Self::EditCity(part) => part.describe(names),
            Self::EditPlayer(part) => part.describe(names),
            Self::ActOnUnit(part) => part.describe(names),
            Self::ActOnTile(part) => part.describe(names),
            Self::ActOnAny(part) | Self::Tell(part) => part.describe(names),
        }
    }

    fn edited(&self, scene: Scene, state: &State) -> State {
        let mut edited = state.clone();
        match (self, scene.of(state), &mut edited) {
            (Self::EditUnit(part), Some(subject), State::Unit(unit)) => part.edit(&subject, unit),
            (Self::EditTile(part), Some(subject), State::Tile(_, tile)) => {
                part.edit(&subject, tile)
            }
            (Self::EditCity(part), Some(subject), State::City(city)) => part.edit(&subject, city),
            (Self::EditPlayer(part), Some(subject), State::Player(it)) => part.edit(&subject, it),
            _ => {}
        }
        edited
    }
}
