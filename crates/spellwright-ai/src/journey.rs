//! Where a unit can get to, and when.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use spellwright_core::{Catalog, Mechanics, Pos, Unit, World};

/// A tile on a journey. The earliest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stop {
    /// The turn of arrival; 0 is this one.
    pub turn: u32,
    points_left: Reverse<i32>,
    pub steps: u32,
    pub at: Pos,
    /// Where the way here has got to when this turn ends.
    pub tonight: Pos,
}

impl Stop {
    pub fn without_a_walk(at: Pos) -> Self {
        Self {
            turn: 0,
            points_left: Reverse(0),
            steps: 0,
            at,
            tonight: at,
        }
    }
}

/// Every tile that a unit can walk to without a fight, in order of arrival.
pub(crate) struct Journey<'a> {
    rules: Mechanics<'a>,
    world: &'a dyn World,
    unit: &'a Unit,
    last_turn: u32,
    open: BinaryHeap<Reverse<Stop>>,
    reached: FxHashSet<Pos>,
}

impl<'a> Journey<'a> {
    pub fn new(catalog: &'a Catalog, world: &'a dyn World, unit: &'a Unit, last_turn: u32) -> Self {
        let rules = Mechanics::new(catalog, world);
        let start = Stop {
            points_left: Reverse(rules.movement_left(unit)),
            ..Stop::without_a_walk(unit.at)
        };
        Self {
            rules,
            world,
            unit,
            last_turn,
            open: BinaryHeap::from([Reverse(start)]),
            reached: FxHashSet::default(),
        }
    }

    fn go_on_from(&mut self, from: Stop) {
        let (turn, points) = match from.points_left.0 {
            ..=0 => (from.turn + 1, self.rules.movement_points(self.unit)),
            left => (from.turn, left),
        };
        if turn > self.last_turn || points <= 0 {
            return;
        }
        for at in self
            .world
            .map()
            .neighbours(from.at)
            .filter(|it| !self.reached.contains(it))
        {
            if let Some(cost) = self.rules.step_cost(self.unit, from.at, at) {
                self.open.push(Reverse(Stop {
                    turn,
                    points_left: Reverse((points - cost).max(0)),
                    steps: from.steps + 1,
                    at,
                    tonight: if turn == 0 { at } else { from.tonight },
                }));
            }
        }
    }
}

impl Iterator for Journey<'_> {
    type Item = Stop;

    fn next(&mut self) -> Option<Stop> {
        loop {
            let Reverse(stop) = self.open.pop()?;
            if self.reached.insert(stop.at) {
                self.go_on_from(stop);
                return Some(stop);
            }
        }
    }
}

/// The tiles on which a unit can stand this turn without a fight, its own first.
pub fn reach(catalog: &Catalog, world: &dyn World, unit: &Unit) -> Vec<Pos> {
    Journey::new(catalog, world, unit, 0)
        .map(|stop| stop.at)
        .collect()
}
