//! The evaluator. The dry run, the preview and the cast all run these steps.

use super::overlay::{Mark, Marks};
use super::{Casting, Step};
use crate::conditions::{Condition, Scene};
use crate::mechanics::resistance::chance_to_resist;
use crate::spell::Effect;
use crate::spell::links::Link;
use crate::world::State;
use crate::{Change, Entity, Odds, Purpose, Script, ScriptFailure, TeamId, UnitId};

/// How an effect fared with one entity.
pub(super) enum Fate<'a> {
    /// The entity is dead, or an earlier effect was final for it.
    OutOfPlay,
    FilteredOut(&'a Condition),
    Unlinked(&'a Link),
    Unchanged,
    /// The effect or the spell had already ended.
    TooLate,
    /// The chance failed, or the unit resisted.
    Spared,
    Affected,
}

impl<'a> Casting<'a> {
    pub(crate) fn run(&mut self, step: Step) -> Result<(), ScriptFailure> {
        match step {
            Step::Apply(effect, entity) => drop(self.apply(effect, entity)),
            Step::CallOnAll(effect) => {
                let plan = self.plan;
                self.call_back(effect, plan.targets(&plan.effects()[effect]))?;
            }
            Step::CallOn(effect, entity) => self.call_back(effect, [entity].into_iter())?,
            Step::Result(effect) => {
                if let Some(script) = &self.plan.effects()[effect].result {
                    self.run_script(script, &[])?;
                }
            }
        }
        Ok(())
    }

    /// Declares the wars that the steps have earned. They come last, so that no effect sees them.
    pub(crate) fn declare_wars(&mut self) {
        let own = self.plan.attempt.scene.caster.player.team;
        let world = self.world();
        let teams = world
            .player_ids()
            .into_iter()
            .filter_map(|player| world.team_of(player));
        let mut provoked: Vec<TeamId> =
            teams.filter(|&team| self.is_set(Mark::War(team))).collect();
        provoked.sort_unstable();
        for team in provoked {
            self.change(Change::War(own, team));
        }
    }

    /// How a dry run's step would end, for one whose consequences nothing will look at.
    pub(super) fn foresee(&self, index: usize, entity: Entity) -> Fate<'a> {
        let state = State::of(self.world(), entity);
        self.obstacle(index, entity, &state)
            .unwrap_or(Fate::Affected)
    }

    pub(super) fn apply(&mut self, index: usize, entity: Entity) -> Fate<'a> {
        let effect = &self.plan.effects()[index];
        let state = State::of(self.world(), entity);
        if let Some(fate) = self.obstacle(index, entity, &state) {
            return fate;
        }
        if effect.max_targets.is_some() {
            self.set(Mark::Tried(index));
        }
        if self.plan.attempt.rule.first_effect_only {
            self.set(Mark::Affected(index));
        }
        if !self.chance_succeeds(effect, entity) {
            return Fate::Spared;
        }
        if effect.causes_war {
            self.provoke(&state);
        }
        if effect.resistable && self.resists(entity) {
            return Fate::Spared;
        }
        let followers = self.plan.effects()[index + 1..]
            .iter()
            .take_while(|it| it.created_only && !effect.created_only);
        let first_new = followers
            .clone()
            .next()
            .map(|_| self.world().next_unit_id());
        for part in &effect.parts {
            if self.is_set(Mark::Finished(entity)) {
                break;
            }
            if !(self.is_dry_run() && part.only_tells()) {
                part.apply(self, &State::of(self.world(), entity));
            }
        }
        self.note_affected(index, entity);
        for id in first_new.map_or(0..0, |it| it.0..self.world().next_unit_id().0) {
            followers
                .clone()
                .for_each(|it| _ = self.apply(it.index, Entity::Unit(UnitId(id))));
        }
        Fate::Affected
    }

    /// What stops the effect before any roll.
    fn obstacle(&self, index: usize, entity: Entity, state: &State) -> Option<Fate<'a>> {
        let effect = &self.plan.effects()[index];
        let scene = self.scene();
        let Some(subject) = scene
            .of(state)
            .filter(|_| !self.is_set(Mark::Finished(entity)))
        else {
            return Some(Fate::OutOfPlay);
        };
        if let Some(filter) = effect
            .filters
            .iter()
            .find(|it| !it.condition.holds(&subject))
        {
            return Some(Fate::FilteredOut(&filter.condition));
        }
        if let Some(link) = effect
            .links
            .iter()
            .find(|it| !self.link_holds(it, &subject))
        {
            return Some(Fate::Unlinked(link));
        }
        let mut deeds = effect.parts.iter().filter(|it| !it.only_tells()).peekable();
        let always_affects = deeds.peek().is_none() || effect.callback.is_some();
        if !always_affects && !deeds.any(|part| part.would_change(scene, state)) {
            return Some(Fate::Unchanged);
        }
        let spell_ended = self.plan.attempt.rule.first_effect_only
            && (0..index).any(|earlier| self.is_set(Mark::Affected(earlier)));
        let effect_ended = || {
            effect
                .max_targets
                .is_some_and(|most| self.overlay.mark(Mark::Tried(index)) >= most)
        };
        (spell_ended || effect_ended()).then_some(Fate::TooLate)
    }

    fn chance_succeeds(&mut self, effect: &Effect, entity: Entity) -> bool {
        self.is_dry_run()
            || effect.chance >= 100
            || self.roll(Purpose::Chance, entity, Odds::Percent(effect.chance)) == 1
    }

    /// A unit rolls once per cast, at the chance that it had before the first effect, unless the
    /// spell has `bResistEachEffect`.
    fn resists(&mut self, entity: Entity) -> bool {
        let start = self.plan.attempt.scene;
        let Entity::Unit(id) = entity else {
            return false;
        };
        if self.is_dry_run() {
            return false;
        }
        let rule = self.plan.attempt.rule;
        let chance_in = |scene: Scene| {
            let unit = scene.world.unit(id);
            unit.map_or(0, |unit| {
                chance_to_resist(scene, &unit, rule.resist_modifier)
            })
        };
        if rule.resists_each_effect {
            return self.roll_resistance(id, chance_in(self.scene()));
        }
        if id == start.caster.unit.id || self.is_set(Mark::Yielded(id)) {
            return false;
        }
        let resisted =
            self.is_set(Mark::Resisted(id)) || self.roll_resistance(id, chance_in(start));
        if !resisted {
            self.set(Mark::Yielded(id));
        }
        resisted
    }

    fn roll_resistance(&mut self, id: UnitId, chance: i32) -> bool {
        let odds = Odds::Percent(chance.clamp(0, 100).unsigned_abs());
        let resisted = self.roll(Purpose::Resistance, Entity::Unit(id), odds) == 1;
        if resisted {
            self.set(Mark::Resisted(id));
        }
        resisted
    }

    /// Earns a war with the entity's owner, where one can be declared.
    pub(crate) fn provoke(&mut self, state: &State) {
        if let Some(team) = self.scene().provoked_team(state) {
            self.set(Mark::War(team));
        }
    }

    fn note_affected(&mut self, index: usize, entity: Entity) {
        let effect = &self.plan.effects()[index];
        if effect.is_counted {
            self.set(Mark::Hits(index));
        }
        if effect.is_traced {
            self.set(Mark::Touched(index, entity));
        }
        if effect.is_final {
            self.set(Mark::Finished(entity));
        }
        if effect.callback.is_some() {
            self.set(Mark::ForCallback(index, entity));
        }
    }

    /// Runs the callback on the candidates that the effect affected and that still exist, if any.
    fn call_back(
        &mut self,
        index: usize,
        candidates: impl Iterator<Item = Entity>,
    ) -> Result<(), ScriptFailure> {
        let attempt = self.plan.attempt;
        let targets: Vec<Entity> = candidates
            .filter(|&it| self.is_set(Mark::ForCallback(index, it)))
            .filter(|&it| State::of(self.world(), it) != State::Absent)
            .collect();
        match &attempt.rule.effects[index].callback {
            Some(script) if !targets.is_empty() => self.run_script(script, &targets),
            _ => Ok(()),
        }
    }

    pub(super) fn run_script(
        &mut self,
        script: &Script,
        targets: &[Entity],
    ) -> Result<(), ScriptFailure> {
        let attempt = self.plan.attempt;
        script.run(attempt.spell, attempt.scene.caster.unit, |call| {
            attempt.engine.scripts.effect(call, self, targets)
        })
    }
}

impl Scene<'_> {
    /// The team with which touching this entity starts a war.
    pub(super) fn provoked_team(self, state: &State) -> Option<TeamId> {
        let subject = self.of(state)?;
        if self.caster_view().hides_nationality() || subject.read_unit(|it| it.hides_nationality())
        {
            return None;
        }
        let own = self.caster.player.team;
        let team = self
            .world
            .team_of(subject.owner?)
            .filter(|&team| team != own)?;
        let relation = self.world.relation(own, team);
        (!relation.at_war && !relation.permanent && !relation.vassalage).then_some(team)
    }
}
