//! What is fixed when a cast begins: the payment, and then who is in reach.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::{Engine, Overlay};
use crate::conditions::properties::owner::GOLD;
use crate::conditions::{Caster, Scene};
use crate::language::EntityKind;
use crate::spell::{Area, Effect, Order, Rule};
use crate::{
    Change, Entity, MAX_HIT_POINTS, PlayerChange, Pos, Script, ScriptFailure, Shift, SpellId,
    UnitChange, World,
};

/// One caster's attempt at one spell.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub engine: Engine<'a>,
    pub spell: SpellId,
    pub rule: &'a Rule,
    /// The world before the cast, or, within a [`Plan`], after the payment.
    pub scene: Scene<'a>,
}

/// A paid-for cast whose targets are fixed. Units created later are not among them.
pub(crate) struct Plan<'a> {
    pub attempt: Attempt<'a>,
    pub tiles: Vec<Pos>,
    units: Vec<Entity>,
    cities: Vec<Entity>,
    players: Vec<Entity>,
    /// The caster's tile with its city and units, for effects with `bCasterTileOnly`.
    with_caster: Vec<Entity>,
    /// For each effect with an area or an order of its own, its targets once they are asked for.
    own_targets: Vec<OnceCell<Vec<Entity>>>,
}

/// The smallest piece of a cast. Effects are known by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Apply(usize, Entity),
    /// The effect's callback, on all that it affected.
    CallOnAll(usize),
    /// A callback that takes one entity. As a step of its own it couples no entities in a preview.
    CallOn(usize, Entity),
    /// The effect's `PyResult`.
    Result(usize),
}

impl<'a> Attempt<'a> {
    /// Marks the caster and uses up the world spell: all that a delayed spell does at first.
    pub fn commit(self) -> Overlay<'a> {
        let mut overlay = self.mark_caster();
        let caster = self.scene.caster.unit;
        let promotions = &self.scene.catalog.promotions;
        for spent in caster
            .promotions
            .iter()
            .filter(|&it| promotions[it].removed_by_casting)
        {
            overlay.apply(Change::Unit(caster.id, UnitChange::Loses(spent)));
        }
        overlay
    }

    /// The same, but the caster keeps the promotions that casting removes. A dry run starts here,
    /// or a hidden unit would have a reason to hide and none to show itself.
    pub fn mark_caster(self) -> Overlay<'a> {
        let caster = self.scene.caster;
        let mut overlay = Overlay::new(self.scene.world);
        if self.rule.marks_caster {
            overlay.apply(Change::Unit(caster.unit.id, UnitChange::HasCast(true)));
        }
        if self.rule.world_spell {
            overlay.apply(Change::Player(
                caster.player.id,
                PlayerChange::UsesWorldSpell,
            ));
        }
        overlay
    }

    /// Commits and pays, fixes the targets, and hands `run` the plan with the changes so far.
    pub fn with_plan<T>(self, run: impl FnOnce(&Plan, &[Change]) -> T) -> Result<T, ScriptFailure> {
        self.with_plan_after(self.commit(), run)
    }

    pub fn with_plan_after<T>(
        self,
        mut paid: Overlay,
        run: impl FnOnce(&Plan, &[Change]) -> T,
    ) -> Result<T, ScriptFailure> {
        let Caster { unit, player, .. } = self.scene.caster;
        let left = player
            .gold
            .saturating_sub((GOLD.scale)(&self.scene, self.rule.cost));
        if let Some(gold) = Shift::between(player.gold, left) {
            paid.apply(Change::Player(player.id, PlayerChange::Gold(gold)));
        }
        let (marked, poorer) = (paid.unit(unit.id), paid.player(player.id));
        let caster = Caster {
            unit: marked.as_deref().unwrap_or(unit),
            player: poorer.as_deref().unwrap_or(player),
            rule: self.rule,
            world: &paid,
        };
        let scene = Scene {
            world: &paid,
            caster,
            ..self.scene
        };
        let plan = Plan::new(Attempt { scene, ..self })?;
        Ok(run(&plan, &paid.edits.changes))
    }

    fn area(self, area: &Area) -> Result<Vec<Pos>, ScriptFailure> {
        let Scene { world, caster, .. } = self.scene;
        let (map, centre) = (world.map(), caster.unit.at);
        Ok(match *area {
            Area::Radius(range) => map.square(centre, range).collect(),
            Area::Ring(range) => map
                .square(centre, range)
                .filter(|&at| at != centre)
                .collect(),
            Area::World => map.tiles().collect(),
            Area::None => Vec::new(),
            Area::Script { ref script, range } => {
                let mut tiles = self.consult(script, |scripts, call, casting| {
                    scripts.target_tiles(call, casting, range)
                })?;
                tiles.retain(|&at| map.contains(at));
                tiles.sort_unstable();
                tiles.dedup();
                tiles
            }
        })
    }
}

impl<'a> Plan<'a> {
    /// A plan that reaches nothing, for a script that runs in place of the effects.
    pub fn empty(attempt: Attempt<'a>) -> Self {
        Self {
            attempt,
            tiles: Vec::new(),
            units: Vec::new(),
            cities: Vec::new(),
            players: Vec::new(),
            with_caster: Vec::new(),
            own_targets: Vec::new(),
        }
    }

    fn new(attempt: Attempt<'a>) -> Result<Self, ScriptFailure> {
        let world = attempt.scene.world;
        let tiles = attempt.area(&attempt.rule.area)?;
        let wants = |kind| {
            attempt
                .rule
                .effects
                .iter()
                .any(|it| it.kind == kind && it.uses_area() && !it.is_only_a_result())
        };
        let (mut units, mut cities, mut players) = (Vec::new(), Vec::new(), Vec::new());
        if wants(EntityKind::Unit) {
            for &at in &tiles {
                world.units_at(at, &mut |id| units.push(Entity::Unit(id)));
            }
        }
        if wants(EntityKind::City) {
            let with_city = tiles.iter().filter(|&&at| world.city(at).is_some());
            cities.extend(with_city.map(|&at| Entity::City(at)));
        }
        if wants(EntityKind::Player) {
            world.players(&mut |id| players.push(Entity::Player(id)));
        }
        let mut with_caster = Vec::new();
        if attempt.rule.effects.iter().any(|it| it.caster_tile_only) {
            let at = attempt.scene.caster.unit.at;
            with_caster.push(Entity::Tile(at));
            with_caster.extend(world.city(at).map(|_| Entity::City(at)));
            world.units_at(at, &mut |id| with_caster.push(Entity::Unit(id)));
        }
        let effects = &attempt.rule.effects;
        let last_own = effects
            .iter()
            .rposition(|it| it.own_area.is_some() || it.order.is_some());
        Ok(Self {
            own_targets: vec![OnceCell::new(); last_own.map_or(0, |it| it + 1)],
            attempt,
            with_caster,
            tiles,
            units,
            cities,
            players,
        })
    }

    pub fn effects(&self) -> &'a [Effect] {
        &self.attempt.rule.effects
    }

    /// The entities that an effect addresses, in order.
    pub fn targets(&self, effect: &Effect) -> impl Iterator<Item = Entity> + use<'_> {
        let kind = effect.kind;
        let caster = (effect.caster_only && !effect.is_only_a_result())
            .then_some(Entity::Unit(self.attempt.scene.caster.unit.id));
        let (tiles, others): (&[Pos], &[Entity]) = match effect.kind {
            _ if effect.caster_only || effect.created_only || effect.is_only_a_result() => {
                (&[], &[])
            }
            _ if effect.own_area.is_some() || effect.order.is_some() => (
                &[],
                self.own_targets[effect.index].get_or_init(|| self.find_targets(effect)),
            ),
            _ if effect.caster_tile_only => (&[], &self.with_caster),
            EntityKind::Tile => (&self.tiles, &[]),
            EntityKind::Unit => (&[], &self.units),
            EntityKind::City => (&[], &self.cities),
            EntityKind::Player => (&[], &self.players),
        };
        caster
            .into_iter()
            .chain(tiles.iter().copied().map(Entity::Tile))
            .chain(others.iter().copied().filter(move |it| it.kind() == kind))
    }

    fn find_targets(&self, effect: &Effect) -> Vec<Entity> {
        let (scene, world) = (self.attempt.scene, self.attempt.scene.world);
        let tiles = match &effect.own_area {
            _ if effect.caster_tile_only => vec![scene.caster.unit.at],
            // An effect's own area is never a script's.
            Some(area) => self.attempt.area(area).unwrap_or_default(),
            None => self.tiles.clone(),
        }
        .into_iter();
        let mut targets: Vec<Entity> = match effect.kind {
            EntityKind::Unit => tiles
                .flat_map(|at| world.stack(at))
                .map(Entity::Unit)
                .collect(),
            EntityKind::Tile => tiles.map(Entity::Tile).collect(),
            EntityKind::City => tiles
                .filter(|&at| world.city(at).is_some())
                .map(Entity::City)
                .collect(),
            EntityKind::Player => self.players.clone(),
        };
        let might = |entity: &Entity| match *entity {
            Entity::Unit(id) => world.unit(id).map(|it| {
                scene
                    .mechanics()
                    .strength(&it)
                    .saturating_mul(MAX_HIT_POINTS.saturating_sub(it.damage))
            }),
            Entity::City(at) => world.city(at).map(|it| it.population),
            _ => None,
        };
        match effect.order {
            Some(Order::Last) => targets.reverse(),
            Some(Order::Strongest) => targets.sort_by_cached_key(|it| Reverse(might(it))),
            Some(Order::Weakest) => targets.sort_by_cached_key(might),
            None => {}
        }
        targets
    }

    /// The whole cast, in order.
    pub fn steps(&self) -> impl Iterator<Item = Step> + use<'_> {
        let effects = self.attempt.rule.effects.iter().enumerate();
        effects.flat_map(move |(index, effect)| {
            let for_each = move |step: fn(usize, Entity) -> Step| {
                self.targets(effect).map(move |entity| step(index, entity))
            };
            let per_entity = effect.callback.as_ref().map(Script::runs_per_entity);
            let single_calls = (per_entity == Some(true)).then(|| for_each(Step::CallOn));
            for_each(Step::Apply)
                .chain(single_calls.into_iter().flatten())
                .chain((per_entity == Some(false)).then_some(Step::CallOnAll(index)))
                .chain(effect.result.as_ref().map(|_| Step::Result(index)))
        })
    }
}
