//! All that a spell can change in a world, in a form that both sides can be brought to.

use std::fmt::Debug;

use spellwright_core::*;

use crate::reference::Board;

#[derive(PartialEq)]
pub struct Snapshot {
    /// By id. Units made since the scene began have no id, for the order of deaths is free, and
    /// with it that of dropped equipment.
    units: Vec<Unit>,
    tiles: Vec<(Pos, Tile)>,
    cities: Vec<City>,
    players: Vec<Player>,
    wars: Vec<(TeamId, TeamId)>,
}

const CREATED: UnitId = UnitId(u32::MAX);

impl Snapshot {
    pub fn of_board(board: &Board, first_new_id: u32) -> Self {
        let wars = board.relations.iter().filter(|(_, it)| it.at_war);
        let mut cities = board.cities.clone();
        cities.sort_by_key(|city| city.at);
        Self {
            units: comparable(&board.units, first_new_id),
            tiles: board.map.tiles().map(|at| (at, board.tile(at))).collect(),
            cities,
            players: board.players.clone(),
            wars: wars.map(|(&teams, _)| teams).collect(),
        }
    }

    pub fn of_world(world: &MemoryWorld, first_new_id: u32) -> Self {
        let mut players = Vec::new();
        world.players(&mut |id| players.extend(world.player(id).as_deref().cloned()));
        Self {
            units: comparable(&world.units().cloned().collect::<Vec<_>>(), first_new_id),
            tiles: world.map().tiles().map(|at| (at, world.tile(at))).collect(),
            cities: world.cities().cloned().collect(),
            players,
            wars: world.wars().collect(),
        }
    }

    /// Whether more has changed than the marks that any cast leaves.
    pub fn shows_effect_since(&self, before: &Self) -> bool {
        let unmarked = |unit: &Unit| {
            let mut unit = unit.clone();
            unit.has_cast = false;
            unit
        };
        let gold = |player: &Player| player.gold;
        !self
            .units
            .iter()
            .map(unmarked)
            .eq(before.units.iter().map(unmarked))
            || self
                .units
                .iter()
                .zip(&before.units)
                .any(|(now, then)| then.has_cast && !now.has_cast)
            || !self
                .players
                .iter()
                .map(gold)
                .eq(before.players.iter().map(gold))
            || self.tiles != before.tiles
            || self.cities != before.cities
    }

    /// A line for each thing that `other` does not have just so.
    pub fn lines_not_in(&self, other: &Self, names: &Names) -> Vec<String> {
        let mut lines = self.lines(names);
        for line in other.lines(names) {
            if let Some(index) = lines.iter().position(|it| *it == line) {
                lines.remove(index);
            }
        }
        lines
    }

    fn lines(&self, names: &Names) -> Vec<String> {
        fn debug<T: Debug>(items: &[T]) -> Vec<String> {
            items.iter().map(|it| format!("{it:?}")).collect()
        }
        let units = self
            .units
            .iter()
            .map(|unit| describe(unit, names))
            .collect();
        [
            units,
            debug(&self.tiles),
            debug(&self.cities),
            debug(&self.players),
            debug(&self.wars),
        ]
        .concat()
    }
}

fn comparable(living: &[Unit], first_new_id: u32) -> Vec<Unit> {
    let mut units = living.to_vec();
    for unit in &mut units {
        // The game forgets a dead summoner. The engine need not, as it never reuses an id.
        unit.summoner = unit
            .summoner
            .filter(|&id| living.iter().any(|it| it.id == id));
        if unit.id.0 >= first_new_id {
            unit.id = CREATED;
        }
    }
    units.sort_by_key(|it| {
        (
            it.id,
            it.at,
            it.unit_type,
            it.owner,
            it.promotions.clone(),
            it.damage,
            it.immobile,
        )
    });
    units
}

/// A unit with names for numbers, and without the fields that are blank.
pub fn describe(unit: &Unit, names: &Names) -> String {
    let promotions: Vec<&str> = unit.promotions.iter().map(|it| names.key(it)).collect();
    let mut rest = unit.clone();
    rest.promotions = IdSet::new();
    let rest = format!("{rest:?}");
    let is_blank = |field: &&str| {
        [": 0", ": false", ": None", ": None }", ": {}"]
            .iter()
            .any(|it| field.ends_with(it))
    };
    let fields: Vec<&str> = rest
        .split(", ")
        .filter(|it| it.starts_with("at: ") || !is_blank(it))
        .collect();
    format!(
        "{} {promotions:?} {}",
        names.key(unit.unit_type),
        fields.join(", ")
    )
}

/// The same world, for the engine.
pub fn world_of(board: &Board) -> MemoryWorld {
    let mut world = MemoryWorld::new(board.map, board.tiles[0]);
    *world.game_mut() = board.game.clone();
    board
        .map
        .tiles()
        .for_each(|at| world.set_tile(at, board.tile(at)));
    board
        .players
        .iter()
        .for_each(|it| world.set_player(it.clone()));
    board
        .cities
        .iter()
        .for_each(|it| world.set_city(it.clone()));
    board.units.iter().for_each(|it| world.set_unit(it.clone()));
    board
        .techs
        .iter()
        .for_each(|&(team, tech)| world.teach(team, tech));
    for (&(a, b), &relation) in &board.relations {
        *world.relation_mut(a, b) = relation;
    }
    for &(owner, bonus) in &board.bonuses {
        world.add_to_count(Tally::Bonuses(owner, bonus), 1);
    }
    world
}
