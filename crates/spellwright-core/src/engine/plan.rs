//! What is fixed when a cast begins: the payment, and then who is in reach.

use std::cell::OnceCell;
use std::cmp::Reverse;

use smallvec::SmallVec;

use super::recycled::Recycled;
use super::{Engine, Overlay};
use crate::conditions::properties::owner::GOLD;
use crate::conditions::{Caster, Scene};
use crate::language::EntityKind;
use crate::spell::{Area, Effect, Order, Rule};
use crate::{
    Change, Entity, MAX_HIT_POINTS, PlayerChange, Pos, Script, ScriptFailure, Shift, SpellId,
    UnitChange, World,
};

type Tiles = Recycled<Vec<Pos>>;
type Entities = Recycled<Vec<Entity>>;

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
    /// The area, unless it is the whole map. That is listed only on demand, like what follows.
    tiles: OnceCell<Tiles>,
    units: OnceCell<Entities>,
    cities: OnceCell<Entities>,
    players: OnceCell<Entities>,
    /// The caster's tile with its city and units, for effects with `bCasterTileOnly`.
    with_caster: Entities,
    /// For each effect with an area or an order of its own, its targets once they are asked for.
    own_targets: SmallVec<[OnceCell<Entities>; 8]>,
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

    fn area(self, area: &Area) -> Result<Tiles, ScriptFailure> {
        let Scene { world, caster, .. } = self.scene;
        let (map, centre) = (world.map(), caster.unit.at);
        Ok(match *area {
            Area::Radius(range) => map.square(centre, range).collect(),
            Area::Ring(range) => map
                .square(centre, range)
                .filter(|&at| at != centre)
                .collect(),
            Area::World => map.tiles().collect(),
            Area::None => Tiles::unused(),
            Area::Script { ref script, range } => {
                let mut tiles = self.consult(script, |scripts, call, casting| {
                    scripts.target_tiles(call, casting, range)
                })?;
                tiles.retain(|&at| map.contains(at));
                tiles.sort_unstable();
                tiles.dedup();
                tiles.into_iter().collect()
            }
        })
    }
}

impl<'a> Plan<'a> {
    /// A plan that reaches nothing, for a script that runs in place of the effects.
    pub fn empty(attempt: Attempt<'a>) -> Self {
        Self {
            attempt,
            tiles: Tiles::unused().into(),
            units: OnceCell::new(),
            cities: OnceCell::new(),
            players: Entities::unused().into(),
            with_caster: Recycled::unused(),
            own_targets: SmallVec::new(),
        }
    }

    fn new(attempt: Attempt<'a>) -> Result<Self, ScriptFailure> {
        let world = attempt.scene.world;
        let tiles = match &attempt.rule.area {
            Area::World => OnceCell::new(),
            area => attempt.area(area)?.into(),
        };
        let mut with_caster = Entities::unused();
        if attempt.rule.effects.iter().any(|it| it.caster_tile_only) {
            let at = attempt.scene.caster.unit.at;
            with_caster = Entities::new();
            with_caster.push(Entity::Tile(at));
            with_caster.extend(world.city(at).map(|_| Entity::City(at)));
            world.units_at(at, &mut |id| with_caster.push(Entity::Unit(id)));
        }
        let effects = &attempt.rule.effects;
        let last_own = effects
            .iter()
            .rposition(|it| it.own_area.is_some() || it.order.is_some());
        Ok(Self {
            own_targets: (0..last_own.map_or(0, |it| it + 1))
                .map(|_| OnceCell::new())
                .collect(),
            attempt,
            with_caster,
            tiles,
            units: OnceCell::new(),
            cities: OnceCell::new(),
            players: OnceCell::new(),
        })
    }

    pub fn tiles(&self) -> &[Pos] {
        self.tiles
            .get_or_init(|| self.attempt.scene.world.map().tiles().collect())
    }

    pub fn reaches_no_tile(&self) -> bool {
        self.tiles.get().is_some_and(|it| it.is_empty())
    }

    /// All of one kind in the spell's area.
    fn in_area(&self, kind: EntityKind) -> &[Entity] {
        let list = match kind {
            EntityKind::Unit => &self.units,
            EntityKind::City => &self.cities,
            EntityKind::Player => &self.players,
            EntityKind::Tile => return &[],
        };
        list.get_or_init(|| self.list(kind, self.tiles()))
    }

    fn list(&self, kind: EntityKind, tiles: &[Pos]) -> Entities {
        let (world, mut list) = (self.attempt.scene.world, Entities::new());
        match kind {
            EntityKind::Player => world.players(&mut |id| list.push(Entity::Player(id))),
            _ => tiles
                .iter()
                .for_each(|&at| visit_tile(world, kind, at, &mut |it| list.push(it))),
        }
        list
    }

    /// Visits an effect's targets until `is_done` says so, without listing a whole map's for that.
    pub fn visit_targets(&self, effect: &Effect, is_done: &mut dyn FnMut(Entity) -> bool) {
        let is_plain = effect.uses_area() && effect.order.is_none() && !effect.is_only_a_result();
        if self.tiles.get().is_some() || !is_plain || effect.kind == EntityKind::Player {
            _ = self.targets(effect).any(is_done);
            return;
        }
        let (world, mut done) = (self.attempt.scene.world, false);
        if effect.kind == EntityKind::City {
            return world.city_tiles(&mut |at| done = done || is_done(Entity::City(at)));
        }
        _ = world.map().tiles().any(|at| {
            visit_tile(world, effect.kind, at, &mut |it| done = done || is_done(it));
            done
        });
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
            EntityKind::Tile => (self.tiles(), &[]),
            _ => (&[], self.in_area(kind)),
        };
        caster
            .into_iter()
            .chain(tiles.iter().copied().map(Entity::Tile))
            .chain(others.iter().copied().filter(move |it| it.kind() == kind))
    }

    fn find_targets(&self, effect: &Effect) -> Entities {
        let (scene, world) = (self.attempt.scene, self.attempt.scene.world);
        let own = match &effect.own_area {
            _ if effect.caster_tile_only => Some(Tiles::from_iter([scene.caster.unit.at])),
            // An effect's own area is never a script's.
            Some(area) => self.attempt.area(area).ok(),
            None => None,
        };
        let mut targets = self.list(
            effect.kind,
            match &own {
                Some(tiles) => tiles,
                None => self.tiles(),
            },
        );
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
            Some(Order::Strongest) => targets.sort_by_key(|it| Reverse(might(it))),
            Some(Order::Weakest) => targets.sort_by_key(might),
            None => {}
        }
        targets
    }

    /// The whole cast, in order. One that is too large has no steps, even if a script forces it.
    pub fn steps(&self) -> impl Iterator<Item = Step> + use<'_> {
        let effects = if self.excess().is_none() {
            self.effects()
        } else {
            &[]
        };
        let effects = effects.iter().enumerate();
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

fn visit_tile(world: &dyn World, kind: EntityKind, at: Pos, visit: &mut dyn FnMut(Entity)) {
    match kind {
        EntityKind::Unit => world.units_at(at, &mut |id| visit(Entity::Unit(id))),
        EntityKind::City if world.city(at).is_some() => visit(Entity::City(at)),
        EntityKind::Tile => visit(Entity::Tile(at)),
        EntityKind::City | EntityKind::Player => {}
    }
}
