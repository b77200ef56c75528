//! The counts that limits and prerequisites ask for.

use super::State;
use crate::{
    BonusId, BuildingId, Change, CityChange, Entity, ImprovementId, PlayerId, UnitChange,
    UnitTypeId, World,
};

/// Something that a [`World`] can count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tally {
    /// A player's units of one type.
    Units(PlayerId, UnitTypeId),
    /// The units of one type that anyone ever had.
    UnitsEver(UnitTypeId),
    /// A player's buildings of one type.
    Buildings(PlayerId, BuildingId),
    /// The buildings of one type that anyone ever had.
    BuildingsEver(BuildingId),
    /// The tiles with one improvement.
    Improvements(ImprovementId),
    /// The copies of a bonus that are connected to a player's capital.
    Bonuses(PlayerId, BonusId),
}

impl Tally {
    /// Visits what an entity adds to the counts of what exists now.
    pub(crate) fn of_state(state: &State, mut visit: impl FnMut(Self)) {
        match state {
            State::Unit(unit) => visit(Self::Units(unit.owner, unit.unit_type)),
            State::Tile(_, tile) => tile
                .improvement
                .map(Self::Improvements)
                .into_iter()
                .for_each(visit),
            State::City(city) => {
                city.buildings
                    .iter()
                    .for_each(|it| visit(Self::Buildings(city.owner, it)));
            }
            State::Player(_) | State::Absent => {}
        }
    }

    /// Visits each count that a change moves, and by how much.
    pub(crate) fn moved_by(
        change: &Change,
        before: &State,
        after: &State,
        mut visit: impl FnMut(Self, i32),
    ) {
        let keeps_its_type = matches!(change, Change::Unit(_, it) if !matches!(it, UnitChange::Dies | UnitChange::Converts { .. }));
        if keeps_its_type || before == after {
            return;
        }
        Self::of_state(before, |tally| visit(tally, -1));
        Self::of_state(after, |tally| visit(tally, 1));
        match *change {
            Change::UnitCreated(ref unit) => visit(Self::UnitsEver(unit.unit_type), 1),
            Change::Unit(
                _,
                UnitChange::Converts {
                    unit_type,
                    new_class: true,
                },
            ) => {
                visit(Self::UnitsEver(unit_type.to), 1);
            }
            Change::City(_, CityChange::GainsBuilding(building)) => {
                visit(Self::BuildingsEver(building), 1);
            }
            _ => {}
        }
    }

    /// The count of all that ever existed to which this count of present things contributes.
    pub(crate) fn ever(self) -> Option<Self> {
        match self {
            Self::Units(_, unit_type) => Some(Self::UnitsEver(unit_type)),
            Self::Buildings(_, building) => Some(Self::BuildingsEver(building)),
            _ => None,
        }
    }

    /// The count as a search of the whole map finds it: nothing that is gone, and no bonus.
    pub fn count_by_search(self, world: &(impl World + ?Sized)) -> i32 {
        let mut count = 0;
        let mut add = |entity| {
            Self::of_state(&State::of(world, entity), |found| {
                count += i32::from(found == self || found.ever() == Some(self));
            });
        };
        for at in world.map().tiles() {
            add(Entity::Tile(at));
            add(Entity::City(at));
            world.units_at(at, &mut |id| add(Entity::Unit(id)));
        }
        count
    }
}
