//! A cast under way, as parts and scripts see it.

use std::cell::Cell;

use super::overlay::{Counter, Mark, Marks};
use super::{Overlay, Plan};
use crate::conditions::Scene;
use crate::mechanics::death;
use crate::world::State;
use crate::{
    Catalog, Change, Detail, Dice, Entity, Holder, Mechanics, Odds, Pos, PromotionId, Purpose,
    Roll, Unit, UnitId, World,
};

/// A cast under way. What is done through it goes to a scratch world, and comes back to the host
/// as a list of changes only if the whole cast succeeds.
pub struct Casting<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(crate) overlay: Overlay<'a>,
    /// A dry run has none: every chance succeeds, nobody resists and no damage is dealt.
    pub(super) dice: Option<&'a mut dyn Dice>,
    pub(super) work: Cell<u64>,
}

impl<'a> Casting<'a> {
    pub(crate) fn new(plan: &'a Plan<'a>, overlay: Overlay<'a>, dice: &'a mut dyn Dice) -> Self {
        Self {
            plan,
            overlay,
            dice: Some(dice),
            work: Cell::new(0),
        }
    }

    pub(super) fn dry_run(plan: &'a Plan<'a>) -> Self {
        Self {
            plan,
            overlay: Overlay::without_a_list(plan.attempt.scene.world),
            dice: None,
            work: Cell::new(0),
        }
    }

    /// The world, with everything that the cast has done so far.
    pub fn world(&self) -> &dyn World {
        &self.overlay
    }

    /// The mod's units, promotions and the rest.
    pub fn catalog(&self) -> &'a Catalog {
        self.plan.attempt.scene.catalog
    }

    /// The game's rules, applied to [that world](Self::world).
    pub fn mechanics(&self) -> Mechanics<'_> {
        Mechanics::new(self.catalog(), &self.overlay)
    }

    /// Makes a change. One that would change nothing is dropped.
    pub fn change(&mut self, change: Change) {
        self.overlay.apply(change);
    }

    /// Adds a unit and gives it the next id. If it is mutated, it rolls its mutations.
    pub fn create(&mut self, unit: Unit) -> UnitId {
        let unit = self.equip(unit, []);
        self.overlay.create(unit)
    }

    /// The next unit to be created, with some more promotions. It mutates the moment that it
    /// becomes mutated, so what it gains then can bar or replace the rest.
    pub(crate) fn equip(
        &mut self,
        mut unit: Unit,
        promotions: impl IntoIterator<Item = PromotionId>,
    ) -> Unit {
        unit.id = self.overlay.next_unit_id();
        self.mutate(None, &mut unit);
        for promotion in promotions {
            let before = unit.clone();
            self.catalog().grant_all(&mut unit, [promotion]);
            self.mutate(Some(&before), &mut unit);
        }
        unit
    }

    /// Kills a unit by the game's rules: it drops its equipment, or is reborn if it is immortal.
    /// Either way the spell's effects are done with it.
    pub fn kill(&mut self, id: UnitId) {
        let Some(unit) = self.overlay.unit(id).map(|unit| unit.into_owned()) else {
            return;
        };
        let catalog = self.catalog();
        death::kill(&mut self.overlay, catalog, &unit);
        if self.overlay.unit(id).is_some() {
            self.set(Mark::Finished(Entity::Unit(id)));
        }
    }

    /// Rolls the cast's dice. A preview follows every outcome.
    pub fn roll(&mut self, purpose: Purpose, entity: Entity, odds: Odds) -> u32 {
        let outcome = self.dice.as_mut().map(|dice| {
            dice.roll(Roll {
                purpose,
                entity,
                odds,
            })
        });
        outcome.unwrap_or(0).clamp(odds.min(), odds.max())
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene {
            world: &self.overlay,
            ..self.plan.attempt.scene
        }
    }

    pub(crate) fn caster(&self) -> &'a Unit {
        self.plan.attempt.scene.caster.unit
    }

    pub(crate) fn is_dry_run(&self) -> bool {
        self.dice.is_none()
    }

    pub(crate) fn is_ability(&self) -> bool {
        self.plan.attempt.rule.ability
    }

    pub(crate) fn replace(&mut self, old: &State, mut new: State) {
        if let State::Unit(unit) = &mut new {
            self.mutate(old.as_unit(), unit);
        }
        self.overlay.replace(old, &new, self.catalog());
        if let Some((old, new)) = old.as_unit().zip(new.as_unit())
            && old.unit_type != new.unit_type
        {
            // A strength that was set goes with the old type, as the defence does.
            let key = Holder::unit(new.id).key(Detail::BaseStrength);
            if self.world().detail(&key).is_some() {
                self.set_detail(key, self.catalog().units[new.unit_type].strength);
            }
        }
        if let (&State::Tile(at, old), State::Tile(_, new)) = (old, new)
            && old.terrain != new.terrain
        {
            self.end_temporary_terrain(at);
        }
    }

    /// Makes a tile's present terrain last.
    pub fn end_temporary_terrain(&mut self, at: Pos) {
        for detail in [Detail::TemporaryTerrainTurns, Detail::RealTerrain] {
            self.set_detail(Holder::tile(at).key(detail), detail.default_value());
        }
    }

    /// A unit that has just become mutated rolls for each mutation.
    fn mutate(&mut self, before: Option<&Unit>, unit: &mut Unit) {
        let catalog = self.catalog();
        let mutated = catalog.defines.mutated_promotion;
        let is_mutated = |unit: &Unit| mutated.is_some_and(|it| unit.promotions.contains(it));
        if !is_mutated(unit) || before.is_some_and(is_mutated) {
            return;
        }
        let odds = Odds::Percent(catalog.defines.mutation_chance.clamp(0, 100).unsigned_abs());
        for (mutation, _) in catalog.promotions.iter().filter(|(_, it)| it.mutation) {
            if self.roll(Purpose::Chance, Entity::Unit(unit.id), odds) == 1 {
                catalog.grant_all(unit, [mutation]);
            }
        }
    }

    pub(super) fn set(&mut self, mark: Mark) {
        self.overlay.add(Counter::Mark(mark), 1);
    }

    pub(crate) fn is_set(&self, mark: Mark) -> bool {
        self.overlay.mark(mark) > 0
    }
}
