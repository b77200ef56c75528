//! The units that a script has killed. The game keeps such a unit on its plot until the script
//! ends, and loops over a plot's units by index depend on that.

use spellwright_core::{MAX_HIT_POINTS, Pos, Unit, UnitId};

use super::Game;

pub(super) struct Grave {
    unit: Unit,
    /// Its place in its stack, unless it was removed at once.
    place: Option<usize>,
}

impl Game<'_, '_> {
    /// A unit as it is, or as it was when it died.
    pub(super) fn unit(&self, id: UnitId) -> Option<Unit> {
        let living = self.world().unit(id).map(|it| it.into_owned());
        let buried = || {
            self.charge(self.graves.len() / 64);
            self.graves
                .iter()
                .find(|it| it.unit.id == id)
                .map(|it| it.unit.clone())
        };
        let caster = || Some(self.call.caster).filter(|it| it.id == id).cloned();
        living.or_else(buried).or_else(caster)
    }

    pub(super) fn is_dead(&self, unit: &Unit) -> bool {
        self.world().unit(unit.id).is_none()
    }

    /// The units on a tile, with those whose death is delayed.
    pub(super) fn stack(&self, at: Pos) -> Vec<UnitId> {
        let mut stack = self.world().stack(at);
        self.charge(stack.len() + self.graves.len() / 8);
        let here = self.graves.iter().filter(|it| it.unit.at == at);
        let mut lingering: Vec<_> = here
            .filter_map(|it| Some((it.place?, it.unit.id)))
            .collect();
        lingering.sort_unstable();
        for (place, id) in lingering {
            stack.insert(place.min(stack.len()), id);
        }
        stack
    }

    pub(super) fn units_at(&self, at: Pos) -> impl Iterator<Item = Unit> {
        self.stack(at).into_iter().filter_map(|id| self.unit(id))
    }

    /// Does something that may kill a unit, unless it is dead already.
    pub(super) fn endanger(&mut self, unit: &Unit, death: Death, deed: impl FnOnce(&mut Self)) {
        if self.is_dead(unit) {
            return;
        }
        let place = self.stack(unit.at).iter().position(|&it| it == unit.id);
        deed(self);
        if self.is_dead(unit) {
            let mut unit = unit.clone();
            if death == Death::OfWounds {
                unit.damage = MAX_HIT_POINTS;
            }
            let place = place.filter(|_| death != Death::AtOnce);
            self.graves.push(Grave { unit, place });
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Death {
    AtOnce,
    Delayed,
    OfWounds,
}
