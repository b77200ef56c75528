//! What scripts do through a cast, by the same rules as the effects.

use super::{Attempt, Casting, Engine};
use crate::conditions::{Caster, Scene};
use crate::language::EntityKind;
use crate::mechanics::damage::is_at_home;
use crate::mechanics::resistance::chance_to_resist;
use crate::mechanics::upgrade::heir;
use crate::spell::Rule;
use crate::world::State;
use crate::{
    Blow, Castability, Change, City, Datum, Detail, DetailKey, Entity, Holder, Player, PlayerId,
    Pos, ScriptError, Shift, SpellId, Tile, Unit, UnitChange, UnitId, World,
};

/// How deep scripts may nest questions and casts. Real mods go one or two deep.
const DEEPEST: u8 = 6;

/// What a converted unit hands on, beside its fields.
const INHERITED: [Detail; 6] = [
    Detail::Name,
    Detail::UnitCounter,
    Detail::MovesSpent,
    Detail::MadeAttack,
    Detail::IgnoresHiding,
    Detail::Avatar,
];

impl Casting<'_> {
    /// Changes a living unit. If it becomes mutated, it rolls its mutations.
    pub fn edit_unit(&mut self, id: UnitId, edit: impl FnOnce(&mut Unit)) {
        self.edit(Entity::Unit(id), |state| {
            if let State::Unit(unit) = state {
                edit(unit);
            }
        });
    }

    /// Changes a tile.
    pub fn edit_tile(&mut self, at: Pos, edit: impl FnOnce(&mut Tile)) {
        self.edit(Entity::Tile(at), |state| {
            if let State::Tile(_, tile) = state {
                edit(tile);
            }
        });
    }

    /// Changes a city, if there is one.
    pub fn edit_city(&mut self, at: Pos, edit: impl FnOnce(&mut City)) {
        self.edit(Entity::City(at), |state| {
            if let State::City(city) = state {
                edit(city);
            }
        });
    }

    /// Changes a living player.
    pub fn edit_player(&mut self, id: PlayerId, edit: impl FnOnce(&mut Player)) {
        self.edit(Entity::Player(id), |state| {
            if let State::Player(player) = state {
                edit(player);
            }
        });
    }

    fn edit(&mut self, entity: Entity, edit: impl FnOnce(&mut State)) {
        let old = State::of(self.world(), entity);
        let mut new = old.clone();
        edit(&mut new);
        self.replace(&old, new);
    }

    /// Sets a detail.
    pub fn set_detail(&mut self, key: DetailKey, to: impl Into<Datum>) {
        let from = self.world().value(&key);
        let to = to.into();
        self.change(Change::Detail(key, Shift { from, to }));
    }

    /// Deals spell damage. With `causes_war`, hurting a unit in its own land starts a war at once.
    pub fn strike(&mut self, id: UnitId, blow: Blow, attacker: Option<&Unit>, causes_war: bool) {
        let unit = self.world().unit(id).map(|it| it.into_owned());
        let Some(unit) = unit.filter(|it| blow.can_hurt(self.mechanics(), it)) else {
            return;
        };
        let damage = blow.roll(self, &unit, attacker);
        let is_provoking = causes_war && damage > unit.damage && is_at_home(self.world(), &unit);
        let war = attacker.filter(|_| is_provoking).and_then(|attacker| {
            self.as_caster(attacker, self.plan.attempt.rule, |scene| {
                let victim = scene.provoked_team(&State::Unit(unit.clone()))?;
                Some(Change::War(scene.caster.player.team, victim))
            })?
        });
        self.set_damage(&unit, damage);
        war.into_iter().for_each(|war| self.change(war));
    }

    /// The percent chance that a unit resists a spell: 100 if the spell cannot affect it.
    pub fn chance_to_resist(&self, unit: &Unit, caster: &Unit, spell: SpellId) -> i32 {
        let chance = |rule: &Rule| {
            self.as_caster(caster, rule, |scene| {
                chance_to_resist(scene, unit, rule.resist_modifier)
            })
        };
        if self.is_immune(unit, caster, spell) {
            return 100;
        }
        self.rule_for(caster, spell).and_then(chance).unwrap_or(0)
    }

    /// Whether a unit is out of a spell's reach: by its nature, or by the filters of the spell's
    /// scripted effect, or else of its first effect on units.
    pub fn is_immune(&self, unit: &Unit, caster: &Unit, spell: SpellId) -> bool {
        let Some(rule) = self.rule_for(caster, spell) else {
            return false;
        };
        let view = self.catalog().view(unit);
        let on_units = || {
            (rule.effects.iter())
                .filter(|it| it.kind == EntityKind::Unit && !it.caster_only && !it.ignores_immunity)
        };
        let effect = on_units()
            .find(|it| it.is_scripted())
            .or_else(|| on_units().next());
        let is_filtered_out = |scene: Scene| {
            let mut filters = effect.iter().flat_map(|it| &it.filters);
            filters.any(|it| !it.condition.holds(&scene.of_unit(unit)))
        };
        view.info().object
            || (!rule.ability && view.any(|it| it.magic_immune))
            || self.as_caster(caster, rule, is_filtered_out) == Some(true)
    }

    /// The game's `convert`: a new unit takes over what suits it from an old one, which is gone.
    pub fn convert(&mut self, new: UnitId, old: &Unit) {
        let Some(fresh) = self.world().unit(new).map(|it| it.into_owned()) else {
            return;
        };
        for detail in INHERITED {
            let value = self.world().value(&Holder::unit(old.id).key(detail));
            self.set_detail(Holder::unit(new).key(detail), value);
        }
        let mut unit = heir(self.mechanics(), old, fresh.clone());
        (unit.id, unit.owner, unit.at) = (fresh.id, fresh.owner, fresh.at);
        unit.summoner = old.summoner.filter(|_| old.owner == fresh.owner);
        // Not through `replace`: an inherited mutation rolls nothing anew.
        let catalog = self.catalog();
        self.overlay
            .replace(&State::Unit(fresh), &State::Unit(unit), catalog);
        self.change(Change::Unit(old.id, UnitChange::Dies));
    }

    /// Whether a unit could cast a spell as things stand now.
    ///
    /// # Errors
    /// If the answer hangs on a script that gives none, or scripts are nested too deep.
    pub fn castability(&self, caster: UnitId, spell: SpellId) -> Result<Castability, ScriptError> {
        let engine = nested(self.plan.attempt.engine, &self.work)?;
        let judge = |attempt: Attempt| attempt.judge(super::Depth::State);
        let verdict = engine.attempt(self.world(), caster, spell, judge);
        match verdict.unwrap_or_else(|refusal| refusal.verdict(super::Depth::Reasons)) {
            verdict if verdict.state != Castability::Unknown => Ok(verdict.state),
            mut verdict => Err(verdict.failures.pop().map_or_else(
                || ScriptError::Unsupported(verdict.reasons.join("; ")),
                |failure| failure.error,
            )),
        }
    }

    /// Makes a unit cast a spell within this cast. Like the game, it does not ask whether it may.
    ///
    /// # Errors
    /// If a script of that spell fails, or scripts are nested too deep.
    pub fn cast(&mut self, caster: UnitId, spell: SpellId) -> Result<(), ScriptError> {
        let engine = nested(self.plan.attempt.engine, &self.work)?;
        let Some(dice) = self.dice.as_deref_mut() else {
            return Ok(());
        };
        let cast = engine.attempt(&self.overlay, caster, spell, |it| it.perform(dice));
        let changes = cast.unwrap_or(Ok(Vec::new())).map_err(|it| it.error)?;
        changes.into_iter().for_each(|change| self.change(change));
        Ok(())
    }

    /// Counts steps that an interpreter took. A preview samples a script that both works and
    /// rolls, rather than follow every roll, and takes fewer samples the more it works.
    #[doc(hidden)]
    pub fn note_work(&self, steps: u64) {
        let work = self.plan.attempt.engine.outer_work.unwrap_or(&self.work);
        work.set(work.get().saturating_add(steps));
    }

    /// The steps noted so far, those of nested scripts included.
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        self.plan
            .attempt
            .engine
            .outer_work
            .unwrap_or(&self.work)
            .get()
    }

    fn rule_for(&self, caster: &Unit, spell: SpellId) -> Option<&Rule> {
        let level = self.world().player(caster.owner)?.handicap;
        Some(self.plan.attempt.engine.spell(spell)?.rule(level))
    }

    fn as_caster<T>(&self, unit: &Unit, rule: &Rule, ask: impl FnOnce(Scene) -> T) -> Option<T> {
        let world: &dyn World = &self.overlay;
        let player = &*world.player(unit.owner)?;
        let caster = Caster {
            unit,
            player,
            rule,
            world,
        };
        Some(ask(Scene {
            caster,
            ..self.scene()
        }))
    }
}

fn nested<'a>(
    engine: Engine<'a>,
    work: &'a std::cell::Cell<u64>,
) -> Result<Engine<'a>, ScriptError> {
    if engine.depth == DEEPEST {
        let message = format!("spells ask about or cast one another more than {DEEPEST} deep");
        return Err(ScriptError::Failed(message));
    }
    Ok(Engine {
        depth: engine.depth + 1,
        outer_work: engine.outer_work.or(Some(work)),
        ..engine
    })
}
