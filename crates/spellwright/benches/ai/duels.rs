//! Mirrored armies that fight with spells alone.

use std::cmp::Ordering;
use std::env;

use spellwright_ai::{Advisor, Weights, reach, shipped};
use spellwright_civ4::Mod;
use spellwright_core::*;

const TARGET_SHARE: f64 = 0.7;
const ARMIES: u32 = 150;
const ROUNDS: u32 = 6;
/// The weights were only ever tried on seeds below this.
const FIRST_SEED: u32 = 1_000_000;
const WIDTH: i32 = 12;
const SIDES: [PlayerId; 2] = [PlayerId(0), PlayerId(1)];
const BYSTANDER: PlayerId = PlayerId(2);

pub fn run(game_mod: &Mod) -> bool {
    let first =
        env::var("SPELLWRIGHT_FIRST_SEED").map_or(FIRST_SEED, |it| it.parse().expect("a number"));
    let mut is_met = true;
    for moves in [false, true] {
        let (mut results, mut wars) = ([0; 3], [0; 2]);
        for (seed, ours) in (first..first + ARMIES).flat_map(|seed| [(seed, 0), (seed, 1)]) {
            let mut duel = Duel::new(game_mod, seed, ours, moves);
            duel.fight();
            let [own, other] = [ours, 1 - ours].map(|side| duel.strength(SIDES[side]));
            results[match own.cmp(&other) {
                Ordering::Greater => 0,
                Ordering::Equal => 1,
                Ordering::Less => 2,
            }] += 1;
            for (count, side) in wars.iter_mut().zip([ours, 1 - ours]) {
                *count += u32::from(
                    duel.world
                        .relation(TeamId(side as u8), TeamId(BYSTANDER.0))
                        .at_war,
                );
            }
        }
        let [won, tied, lost] = results;
        let share = f64::from(won) / f64::from(won + lost);
        let kind = if moves {
            "with movement"
        } else {
            "standing still"
        };
        println!(
            "duels {kind}: {won} won, {lost} lost, {tied} tied: {:.0}%; wars started: {} by us, {} by it",
            share * 100.0,
            wars[0],
            wars[1]
        );
        is_met &= wars[0] == 0 && (moves || share >= TARGET_SHARE);
    }
    is_met
}

struct Duel<'a> {
    engine: Engine<'a>,
    world: MemoryWorld,
    dice: GameRandom,
    ours: PlayerId,
    moves: bool,
}

fn pick<T: Clone>(dice: &mut GameRandom, options: &[T]) -> T {
    options[dice.below(options.len() as u16) as usize].clone()
}

/// For each spell that asks for promotions and nothing else, those promotions.
fn schools(rules: &Ruleset) -> Vec<Vec<PromotionId>> {
    let school = |spell: &Spell| {
        let needs = Analysis::new(rules, spell, None).needs().into_iter();
        let promotions = needs
            .filter(|it| !matches!(it, Need::Script(_) | Need::Circumstance(_)))
            .map(|need| match need {
                Need::Promotion(any) => any.first().copied(),
                _ => None,
            });
        promotions
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty())
    };
    let is_earned = |&it: &PromotionId| {
        !rules.catalog().promotions[it].equipment && !rules.catalog().promotions[it].race
    };
    rules
        .spells()
        .filter_map(|it| school(it.1))
        .filter(|it| it.iter().all(is_earned))
        .collect()
}

impl<'a> Duel<'a> {
    /// Two to four casters of five schools each, three to six fighters, and in every other pair of
    /// armies a neutral unit at home on each flank.
    fn new(game_mod: &'a Mod, seed: u32, ours: usize, moves: bool) -> Self {
        let (rules, mut dice) = (
            game_mod.rules(),
            GameRandom::new(seed.wrapping_mul(2_654_435_761)),
        );
        let (catalog, schools) = (rules.catalog(), schools(rules));
        let grass = catalog
            .names
            .get("TERRAIN_GRASS")
            .expect("the mod has grass");
        let mut world = MemoryWorld::new(
            MapShape::flat(WIDTH as u16, 7),
            Tile::new(PlotId::LAND, grass),
        );
        for id in [SIDES[0], SIDES[1], BYSTANDER] {
            let mut player = Player::new(id, TeamId(id.0));
            player.human = id == SIDES[ours];
            world.set_player(player);
        }
        world.relation_mut(TeamId(0), TeamId(1)).at_war = true;

        let is_ordinary = |it: &UnitInfo| {
            it.recipe.cost.is_some()
                && it.strength > 0
                && !it.off_land
                && it
                    .class
                    .is_some_and(|it| catalog.unit_limits[it].world.is_none())
        };
        let fighters: Vec<UnitTypeId> = catalog
            .units
            .iter()
            .filter(|it| is_ordinary(it.1))
            .map(|it| it.0)
            .collect();
        let mage = catalog
            .names
            .get("UNIT_ARCHMAGE")
            .expect("the mod has archmages");
        let casters = 2 + dice.below(3);
        for number in 0..casters + 3 + dice.below(4) {
            let is_caster = number < casters;
            let unit_type = if is_caster {
                mage
            } else {
                pick(&mut dice, &fighters)
            };
            let arts: Vec<PromotionId> = (0..5)
                .filter(|_| is_caster)
                .flat_map(|_| pick(&mut dice, &schools))
                .collect();
            let (x, y, level) = (
                WIDTH / 2 - 1 - dice.below(2) as i32,
                2 + dice.below(3) as i32,
                1 + dice.below(5) as i32,
            );
            for (side, x) in SIDES.into_iter().zip([x, WIDTH - 1 - x]) {
                let mut unit = catalog.new_unit(
                    unit_type,
                    &Player::new(side, TeamId(side.0)),
                    Pos::new(x, y),
                );
                catalog.grant_all(&mut unit, arts.iter().copied());
                unit.level = level;
                world.add_unit(unit);
            }
        }
        for at in [Pos::new(WIDTH / 2 - 1, 6), Pos::new(WIDTH / 2, 6)]
            .into_iter()
            .filter(|_| seed % 2 == 1)
        {
            let mut home = world.tile(at);
            home.owner = Some(BYSTANDER);
            world.set_tile(at, home);
            world.add_unit(Unit::new(fighters[0], BYSTANDER, at));
        }
        Self {
            engine: game_mod.engine(),
            world,
            dice,
            ours: SIDES[ours],
            moves,
        }
    }

    fn fight(&mut self) {
        for _ in 0..ROUNDS {
            for side in SIDES {
                if side == self.ours {
                    self.our_turn()
                } else {
                    self.its_turn(side)
                }
            }
            let changes = self
                .engine
                .end_turn(&self.world, &mut self.dice)
                .unwrap_or_default();
            self.world.apply(&changes);
        }
    }

    fn our_turn(&mut self) {
        let weights = Weights::default();
        let advisor = Advisor::new(self.engine, &weights);
        let advisor = if self.moves {
            advisor
        } else {
            advisor.standing_still()
        };
        for advice in advisor.for_player(&self.world, self.ours) {
            self.put(advice.unit, advice.at);
            self.cast(advice.unit, advice.spell);
        }
    }

    /// How the game's AI moves is beyond this benchmark: it closes in on the nearest enemy.
    fn its_turn(&mut self, side: PlayerId) {
        let units: Vec<Unit> = self
            .world
            .units()
            .filter(|it| it.owner == side)
            .cloned()
            .collect();
        for unit in units {
            let enemies: Vec<Pos> = self
                .world
                .units()
                .filter(|it| it.owner == self.ours)
                .map(|it| it.at)
                .collect();
            let distance = |at: &Pos| {
                enemies
                    .iter()
                    .map(|it| (it.x - at.x).abs().max((it.y - at.y).abs()))
                    .min()
            };
            let is_caster = self
                .engine
                .rules()
                .spells()
                .any(|it| self.engine.can_cast(&self.world, unit.id, it.0));
            if self.moves && is_caster {
                let places = reach(self.engine.rules().catalog(), &self.world, &unit);
                self.put(
                    unit.id,
                    places.into_iter().min_by_key(distance).unwrap_or(unit.at),
                );
            }
            if let Some(advice) = shipped::advise(self.engine, &self.world, unit.id).first() {
                self.cast(unit.id, advice.spell);
            }
        }
    }

    fn put(&mut self, id: UnitId, to: Pos) {
        let step = self
            .world
            .unit(id)
            .and_then(|unit| Shift::between(unit.at, to));
        self.world.apply(
            step.map(|it| Change::Unit(id, UnitChange::Moves(it)))
                .as_slice(),
        );
    }

    /// A cast that is no longer possible is lost.
    fn cast(&mut self, unit: UnitId, spell: SpellId) {
        let changes = self.engine.cast(&self.world, unit, spell, &mut self.dice);
        let changes = changes.unwrap_or_default();
        if changes.iter().any(|it| matches!(it, Change::War(..))) {
            println!("  a war from {}", self.engine.rules().names().key(spell));
        }
        self.world.apply(&changes);
    }

    /// Attack plus defence, times hit points, over the units that will stay.
    fn strength(&self, side: PlayerId) -> i32 {
        let rules = Mechanics::new(self.engine.rules().catalog(), &self.world);
        let lasting = self
            .world
            .units()
            .filter(|it| it.owner == side && it.duration == 0);
        lasting
            .map(|it| (rules.strength(it) + rules.defence(it)) * (MAX_HIT_POINTS - it.damage))
            .sum()
    }
}
