//! Worlds as a host would write them.

use std::borrow::Cow;
use std::cell::Cell;

use spellwright_core::*;

/// Implements only what [`World`] requires.
pub struct Minimal<'a>(pub &'a MemoryWorld);

/// Keeps its own counts and capitals, and counts the calls that it gets.
pub struct Counting<'a> {
    world: &'a MemoryWorld,
    calls: Cell<usize>,
}

impl Minimal<'_> {
    fn data(&self) -> &MemoryWorld {
        self.0
    }
}

impl<'a> Counting<'a> {
    pub fn new(world: &'a MemoryWorld) -> Self {
        let calls = Cell::new(0);
        Self { world, calls }
    }

    pub fn calls(&self) -> usize {
        self.calls.get()
    }

    fn data(&self) -> &MemoryWorld {
        self.calls.update(|calls| calls + 1);
        self.world
    }
}

/// The methods without a default, passed on to `self.data()`.
macro_rules! required_methods {
    () => {
        fn map(&self) -> MapShape {
            self.data().map()
        }

        fn game(&self) -> Cow<'_, Game> {
            self.data().game()
        }

        fn tile(&self, at: Pos) -> Tile {
            self.data().tile(at)
        }

        fn city(&self, at: Pos) -> Option<Cow<'_, City>> {
            self.data().city(at)
        }

        fn unit(&self, id: UnitId) -> Option<Cow<'_, Unit>> {
            self.data().unit(id)
        }

        fn units_at(&self, at: Pos, visit: &mut dyn FnMut(UnitId)) {
            self.data().units_at(at, visit);
        }

        fn next_unit_id(&self) -> UnitId {
            self.data().next_unit_id()
        }

        fn player(&self, id: PlayerId) -> Option<Cow<'_, Player>> {
            self.data().player(id)
        }

        fn players(&self, visit: &mut dyn FnMut(PlayerId)) {
            self.data().players(visit);
        }

        fn relation(&self, a: TeamId, b: TeamId) -> Relation {
            self.data().relation(a, b)
        }

        fn knows(&self, team: TeamId, tech: TechId) -> bool {
            self.data().knows(team, tech)
        }
    };
}

impl World for Minimal<'_> {
    required_methods!();
}

impl World for Counting<'_> {
    required_methods!();

    fn count(&self, tally: Tally) -> i32 {
        self.data().count(tally)
    }

    fn capital(&self, owner: PlayerId) -> Option<Pos> {
        self.data().capital(owner)
    }
}
