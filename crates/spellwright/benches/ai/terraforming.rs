//! Three casters of Vitalize and Fertility in each capital of each scenario, for 30 turns.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use spellwright_ai::{Mission, Weights, reach, workable_tiles};
use spellwright_civ4::Mod;
use spellwright_core::*;

const TARGET_RATIO: f64 = 1.25;
const TURNS: usize = 30;
const CASTERS: usize = 3;
/// Where the shipped AI wants Vitalize. It knows of no use for Fertility.
const WANTED: [&str; 5] = [
    "TERRAIN_DESERT",
    "TERRAIN_MARSH",
    "TERRAIN_PLAINS",
    "TERRAIN_TUNDRA",
    "TERRAIN_SNOW",
];

pub fn run(mut game_mod: Mod) -> bool {
    let (mut players, mut gains, mut wars) = (0, [0; 3], 0);
    let (mut workable, mut improvable) = (0, 0);
    for file in game_mod.scenario_files() {
        let (scenario, _) = game_mod
            .read_scenario(&file.source().expect("it can be read"))
            .expect("it is whole");
        let world: &dyn World = scenario.world();
        for player in world
            .player_ids()
            .into_iter()
            .filter(|&it| it != scenario.barbarians())
        {
            let Some(realm) = Realm::new(&game_mod, scenario.world(), player) else {
                continue;
            };
            let (ours, before) = (realm.with_our_mission(), realm.yields(&realm.world));
            players += 1;
            workable += workable_tiles(&realm.world, player).count();
            wars += ours.wars().count() - realm.world.wars().count();
            gains[0] += realm.yields(&ours) - before;
            gains[1] += realm.yields(&realm.with_the_shipped_ai()) - before;
            let (bound, tiles) = realm.upper_bound();
            gains[2] += bound;
            improvable += tiles;
        }
    }
    let [ours, shipped, bound] = gains.map(f64::from);
    println!(
        "terraforming, {players} players: yields +{ours} against +{shipped}, a ratio of {:.2}; wars started: {wars}",
        ours / shipped
    );
    println!(
        "of the upper bound, +{bound}: {:.0}% against {:.0}%",
        100.0 * ours / bound,
        100.0 * shipped / bound
    );
    println!("of {workable} workable tiles, the spells can improve {improvable}");
    ours / shipped >= TARGET_RATIO && wars == 0
}

struct Realm<'a> {
    engine: Engine<'a>,
    catalog: &'a Catalog,
    world: MemoryWorld,
    player: Player,
    casters: Vec<UnitId>,
}

impl<'a> Realm<'a> {
    fn new(game_mod: &'a Mod, world: &MemoryWorld, player: PlayerId) -> Option<Self> {
        let (catalog, mut world) = (game_mod.rules().catalog(), world.clone());
        let player = world.player(player)?.into_owned();
        // Most scenarios leave the palace to the game, which puts it in the first city.
        let first_city = world
            .cities()
            .find(|it| it.owner == player.id)
            .map(|it| it.at);
        let mut caster = Unit::new(
            catalog.names.get("UNIT_MAGE")?,
            player.id,
            world.capital(player.id).or(first_city)?,
        );
        caster.promotions = ["PROMOTION_NATURE2", "PROMOTION_NATURE3"]
            .iter()
            .filter_map(|it| catalog.names.get(it))
            .collect();
        let casters = (0..CASTERS)
            .map(|_| world.add_unit(caster.clone()))
            .collect();
        Some(Self {
            engine: game_mod.engine(),
            catalog,
            world,
            player,
            casters,
        })
    }

    fn id<I: Id>(&self, key: &str) -> I {
        self.catalog.names.get(key).expect("the mod has it")
    }

    fn tile_yields(&self, world: &MemoryWorld, at: Pos) -> i32 {
        Mechanics::new(self.catalog, world)
            .yields(at, &world.tile(at), &self.player)
            .iter()
            .sum()
    }

    /// Food, production and commerce count alike.
    fn yields(&self, world: &MemoryWorld) -> i32 {
        workable_tiles(world, self.player.id)
            .map(|at| self.tile_yields(world, at))
            .sum()
    }

    fn with_our_mission(&self) -> MemoryWorld {
        let (mut world, mut mission) = (self.world.clone(), Mission::new(self.player.id));
        for _ in 0..TURNS {
            let orders = mission.orders(self.engine, &Weights::default(), &world, &self.casters);
            Mission::play(self.engine, &mut world, &orders, &mut GameRandom::new(1))
                .expect("there is no script");
        }
        world
    }

    /// It casts where it stands if it wants to, and else walks on and casts if it then does.
    fn with_the_shipped_ai(&self) -> MemoryWorld {
        let (mut world, mut dice) = (self.world.clone(), GameRandom::new(1));
        for _ in 0..TURNS {
            for &id in &self.casters {
                let mut unit = world.unit(id).expect("nobody fights").into_owned();
                if !self.is_wanted(&world, unit.at) {
                    unit.at = self.next_place(&world, &unit, &mut dice);
                    world.set_unit(unit.clone());
                }
                if self.is_wanted(&world, unit.at) {
                    let changes =
                        self.engine
                            .cast(&world, id, self.id("SPELL_VITALIZE"), &mut dice);
                    world.apply(&changes.unwrap_or_default());
                }
            }
            world.apply(
                &self
                    .engine
                    .end_turn(&world, &mut dice)
                    .expect("there is no script"),
            );
        }
        world
    }

    fn is_wanted(&self, world: &MemoryWorld, at: Pos) -> bool {
        let (tile, names) = (world.tile(at), &self.catalog.names);
        let likes_snow = self.player.civilization == names.get("CIVILIZATION_ILLIANS");
        let wanted = &WANTED[..WANTED.len() - usize::from(likes_snow)];
        tile.owner == Some(self.player.id)
            && tile.plot != PlotId::PEAK
            && wanted.contains(&names.key(tile.terrain))
    }

    /// Towards a wanted tile one step away, or two, or else the city with the most of them.
    fn next_place(&self, world: &MemoryWorld, unit: &Unit, dice: &mut GameRandom) -> Pos {
        let (map, ways) = (world.map(), self.ways_from(world, unit));
        let wanted_around = |at, range| {
            map.square(at, range)
                .filter(|&it| self.is_wanted(world, it) && ways.contains_key(&it))
        };
        let near = [1, 2]
            .into_iter()
            .map(|range| wanted_around(unit.at, range).collect::<Vec<_>>())
            .find(|it| !it.is_empty());
        let cities = world
            .cities()
            .filter(|it| it.owner == self.player.id && ways.contains_key(&it.at));
        let busiest = || {
            cities
                .map(|it| (wanted_around(it.at, 2).count(), it.at))
                .max()
                .map(|it| it.1)
        };
        let goal = near
            .map(|it| it[dice.below(it.len() as u16) as usize])
            .or_else(busiest);
        let within_reach = reach(self.catalog, world, unit);
        let mut way_back = std::iter::successors(goal, |at| ways.get(at).copied().flatten());
        way_back
            .find(|at| within_reach.contains(at))
            .unwrap_or(unit.at)
    }

    /// For each tile within 15 steps, the one before it on a shortest way.
    fn ways_from(&self, world: &MemoryWorld, unit: &Unit) -> BTreeMap<Pos, Option<Pos>> {
        let rules = Mechanics::new(self.catalog, world);
        let (mut ways, mut open) = (
            BTreeMap::from([(unit.at, None)]),
            VecDeque::from([(unit.at, 0)]),
        );
        while let Some((from, steps)) = open.pop_front().filter(|it| it.1 < 15) {
            for to in world.map().neighbours(from) {
                if !ways.contains_key(&to) && rules.step_cost(unit, from, to).is_some() {
                    ways.insert(to, Some(from));
                    open.push_back((to, steps + 1));
                }
            }
        }
        ways
    }

    /// The most that the casts could gain if nobody had to walk: a knapsack over the tiles.
    /// With it, how many tiles can gain at all.
    fn upper_bound(&self) -> (i32, usize) {
        let mut improvable = BTreeSet::new();
        let (mut world, mut best) = (self.world.clone(), vec![0; CASTERS * TURNS + 1]);
        let mut caster = world
            .unit(self.casters[0])
            .expect("it was placed")
            .into_owned();
        for at in workable_tiles(&self.world, self.player.id).filter(|&it| !self.world.is_water(it))
        {
            caster.at = at;
            world.set_unit(caster.clone());
            let (before, earlier) = (self.tile_yields(&self.world, at), best.clone());
            for (vitalize, fertility) in
                (0..=3).flat_map(|it| (0..=2).map(move |other| (it, other)))
            {
                let spells = [
                    ["SPELL_VITALIZE"].repeat(vitalize),
                    ["SPELL_FERTILITY"].repeat(fertility),
                ]
                .concat();
                for spell in &spells {
                    let mut changes = self
                        .engine
                        .cast(&world, caster.id, self.id(spell), &mut GameRandom::new(1))
                        .unwrap_or_default();
                    changes.retain(|it| matches!(it, Change::Tile(..)));
                    world.apply(&changes);
                }
                let gain = self.tile_yields(&world, at) - before;
                improvable.extend((gain > 0).then_some(at));
                (spells.len()..best.len()).for_each(|casts| {
                    best[casts] = best[casts].max(earlier[casts - spells.len()] + gain)
                });
                world.set_tile(at, self.world.tile(at));
            }
        }
        (best[CASTERS * TURNS], improvable.len())
    }
}
