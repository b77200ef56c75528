//! How near a player's enemies are to a tile, and how strong.

use spellwright_core::{MAX_HIT_POINTS, Mechanics, PlayerId, Pos, Standing, Unit, World};

use super::Appraiser;

/// No enemy further away is noticed.
const HORIZON: i32 = 4;
/// An enemy this near can attack next turn.
const STRIKING_DISTANCE: i32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Threat {
    /// The steps to the nearest enemy, if it is within the horizon.
    pub nearest: Option<i32>,
    /// The strength that could attack, less the further it has to come.
    strength: f64,
}

pub(super) fn health(unit: &Unit) -> f64 {
    1.0 - f64::from(unit.damage.clamp(0, MAX_HIT_POINTS)) / f64::from(MAX_HIT_POINTS)
}

impl Appraiser<'_> {
    /// How a unit stands to a player. One that hides its nationality is everybody's enemy.
    pub(super) fn side(&self, unit: &Unit, to: PlayerId) -> Standing {
        match Standing::of(unit.owner, to, self.world) {
            Standing::Neutral if self.rules().hides_nationality(unit) => Standing::Enemy,
            standing => standing,
        }
    }

    pub(super) fn rules(&self) -> Mechanics<'_> {
        Mechanics::new(self.catalog, self.world)
    }

    pub(super) fn threat(&self, at: Pos, to: PlayerId) -> Threat {
        *self
            .threats
            .borrow_mut()
            .entry((at, to))
            .or_insert_with(|| self.look_around(at, to))
    }

    /// Whether an enemy stands on or beside a tile.
    pub fn is_dangerous(&self, at: Pos) -> bool {
        self.threat(at, self.world.viewer().id)
            .nearest
            .is_some_and(|it| it <= 1)
    }

    fn look_around(&self, at: Pos, to: PlayerId) -> Threat {
        let (map, mut threat) = (
            self.world.map(),
            Threat {
                nearest: None,
                strength: 0.0,
            },
        );
        for post in map.square(at, HORIZON) {
            self.world.units_at(post, &mut |id| {
                let is_foe = |it: &Unit| {
                    !self.catalog.units[it.unit_type].object && self.side(it, to) == Standing::Enemy
                };
                let Some(foe) = self.world.unit(id).filter(|it| is_foe(it)) else {
                    return;
                };
                let (dx, dy) = map.separation(at, post);
                let distance = dx.max(dy).max(1);
                threat.nearest = Some(threat.nearest.map_or(distance, |it| it.min(distance)));
                if distance <= STRIKING_DISTANCE {
                    threat.strength +=
                        f64::from(self.rules().strength(&foe)) * health(&foe) / f64::from(distance);
                }
            });
        }
        threat
    }

    /// The chance, roughly, that a unit is lost if it stays on a tile. Wounds raise it most.
    pub(super) fn risk(&self, unit: &Unit, at: Pos) -> f64 {
        let attackers = self.threat(at, unit.owner).strength;
        if attackers <= 0.0 {
            return 0.0;
        }
        let walls = if self.world.city(at).is_some() {
            2.0
        } else {
            1.0
        };
        let defence = f64::from(self.rules().defence(unit)) * health(unit) * walls;
        attackers / (attackers + defence) * (self.weights.exposure + 1.0 - health(unit)).min(1.0)
    }
}
