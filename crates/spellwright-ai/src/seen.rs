//! The world as one player may know it.

use std::borrow::Cow;
use std::cell::RefCell;

use rustc_hash::FxHashMap;
use spellwright_core::*;

/// A world without the units that are invisible to a player.
///
/// The player counts as human in it: the mods' scripts hide advice for the shipped AI behind
/// `isHuman`, which is no rule.
pub(crate) struct Seen<'a> {
    world: &'a dyn World,
    catalog: &'a Catalog,
    viewer: Player,
    hides_units: bool,
    is_visible: RefCell<FxHashMap<UnitId, bool>>,
}

impl<'a> Seen<'a> {
    pub fn by(viewer: PlayerId, world: &'a dyn World, catalog: &'a Catalog) -> Option<Self> {
        let mut viewer = world.player(viewer)?.into_owned();
        viewer.human = true;
        Some(Self {
            world,
            catalog,
            viewer,
            hides_units: true,
            is_visible: RefCell::default(),
        })
    }

    /// For a real cast, which hits the unseen too.
    pub fn with_all_units(self) -> Self {
        Self {
            hides_units: false,
            ..self
        }
    }

    pub fn viewer(&self) -> &Player {
        &self.viewer
    }

    fn shows(&self, unit: &Unit) -> bool {
        let look =
            || !Mechanics::new(self.catalog, self.world).is_invisible(unit, self.viewer.team);
        !self.hides_units
            || unit.owner == self.viewer.id
            || *self
                .is_visible
                .borrow_mut()
                .entry(unit.id)
                .or_insert_with(look)
    }
}

/// Whether any city has a religion.
pub(crate) fn is_founded(world: &dyn World, religion: ReligionId) -> bool {
    let mut is_founded = false;
    world.city_tiles(&mut |at| {
        is_founded |= world
            .city(at)
            .is_some_and(|it| it.religions.contains(religion));
    });
    is_founded
}

impl World for Seen<'_> {
    fn unit(&self, id: UnitId) -> Option<Cow<'_, Unit>> {
        self.world.unit(id).filter(|unit| self.shows(unit))
    }

    fn units_at(&self, at: Pos, visit: &mut dyn FnMut(UnitId)) {
        self.world.units_at(at, &mut |id| {
            if self.unit(id).is_some() {
                visit(id);
            }
        });
    }

    fn units_of(&self, owner: PlayerId, visit: &mut dyn FnMut(&Unit)) {
        self.world.units_of(owner, &mut |unit| {
            if self.shows(unit) {
                visit(unit);
            }
        });
    }

    fn player(&self, id: PlayerId) -> Option<Cow<'_, Player>> {
        if id == self.viewer.id {
            return Some(Cow::Borrowed(&self.viewer));
        }
        self.world.player(id)
    }

    fn map(&self) -> MapShape {
        self.world.map()
    }

    fn game(&self) -> Cow<'_, Game> {
        self.world.game()
    }

    fn tile(&self, at: Pos) -> Tile {
        self.world.tile(at)
    }

    fn city(&self, at: Pos) -> Option<Cow<'_, City>> {
        self.world.city(at)
    }

    fn city_tiles(&self, visit: &mut dyn FnMut(Pos)) {
        self.world.city_tiles(visit);
    }

    fn next_unit_id(&self) -> UnitId {
        self.world.next_unit_id()
    }

    fn players(&self, visit: &mut dyn FnMut(PlayerId)) {
        self.world.players(visit);
    }

    fn relation(&self, a: TeamId, b: TeamId) -> Relation {
        self.world.relation(a, b)
    }

    fn knows(&self, team: TeamId, tech: TechId) -> bool {
        self.world.knows(team, tech)
    }

    fn count(&self, tally: Tally) -> i32 {
        self.world.count(tally)
    }

    fn capital(&self, owner: PlayerId) -> Option<Pos> {
        self.world.capital(owner)
    }

    fn detail(&self, key: &DetailKey) -> Option<Datum> {
        self.world.detail(key)
    }
}
