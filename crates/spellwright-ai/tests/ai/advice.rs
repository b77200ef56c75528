//! What the advisor values, and where it sends casters.

use std::collections::BTreeMap;

use spellwright_core::*;

use crate::fixture::*;

const RING: &str = "SPELLTARGET_RING";
const BLAST: &[&str] = &["ENTITY_UNIT; iDamage=40"];

fn mage_with(tags: &str, effects: &[&str]) -> (Board, UnitId) {
    let mut board = Board::new();
    board.spell(tags, effects);
    let mage = board.unit("mage", OWN, at(5, 5));
    (board, mage)
}

#[test]
fn a_new_spell_is_taken_to_where_it_hurts_most_enemies_and_no_friend() {
    let (mut board, mage) = mage_with(RING, BLAST);
    for (owner, x, y) in [(ENEMY, 8, 4), (ENEMY, 8, 6), (ENEMY, 4, 5), (FRIEND, 6, 3)] {
        board.unit("warrior", owner, at(x, y));
    }
    let advice = board.best(mage).unwrap();
    assert_eq!(advice.at, at(7, 5));
    assert!(
        advice.because[0]
            .to_string()
            .contains("enemy Warrior at 8,"),
        "{advice:?}"
    );
    let sum: f64 = advice.because.iter().map(|it| it.points).sum();
    assert!((sum - advice.value).abs() < 1e-9);
}

#[test]
fn it_casts_nothing_where_nothing_is_gained() {
    let (mut board, mage) = mage_with(RING, BLAST);
    board.spell(
        "",
        &["ENTITY_TILE; CreateUnitType=UNIT_WOLF; iUnitDuration=1"],
    );
    board.spell("", &["ENTITY_UNIT; AddPromotion=PROMOTION_HASTED"]);
    board.spell("", &["ENTITY_UNIT; AddPromotion=PROMOTION_WEAK"]);
    board.unit("warrior", NEUTRAL, at(6, 5));
    assert_eq!(board.best(mage), None);

    board.unit("warrior", ENEMY, at(2, 5));
    assert_eq!(board.advisor().for_unit(&board.world, mage).len(), 3);
}

#[test]
fn the_slightest_chance_of_war_outweighs_a_good_cast() {
    let effects = [
        BLAST[0],
        "ENTITY_TILE; ConvertTerrain=TERRAIN_SNOW; iSuccessChance=1; bCausesWar; bNotRequired",
    ];
    let (mut board, mage) = mage_with(RING, &effects);
    board.unit("hero", ENEMY, at(6, 5));
    assert!(board.best_standing(mage).is_some());
    board.edit_tile(at(4, 5), |tile, _| tile.owner = Some(NEUTRAL));
    assert_eq!(board.best_standing(mage), None);
}

/// Kills the units in its area, and once in a hundred times starts a war.
struct Reckless;

impl Scripts for Reckless {
    fn effect(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        targets: &[Entity],
    ) -> Result<(), ScriptError> {
        casting.note_work(1);
        for &target in targets {
            if let Entity::Unit(id) = target {
                casting.kill(id);
            }
        }
        if casting.roll(
            Purpose::Script,
            Entity::Unit(call.caster.id),
            Odds::Below(100),
        ) == 0
        {
            let teams = [OWN, NEUTRAL].map(|it| casting.world().team_of(it).unwrap());
            casting.change(Change::War(teams[0], teams[1]));
        }
        Ok(())
    }
}

#[test]
fn beside_a_neutral_a_script_is_searched_for_a_rare_war() {
    let (mut board, mage) = mage_with(RING, &["ENTITY_UNIT; PyUnitEffect=blast(lpUnits)"]);
    board.unit("hero", ENEMY, at(6, 5));
    let casts = |board: &Board| {
        let engine = Engine::new(&board.rules).with_scripts(&Reckless);
        let advisor = spellwright_ai::Advisor::new(engine, &board.weights).standing_still();
        [
            advisor.for_unit(&board.world, mage),
            advisor.for_player(&board.world, OWN),
        ]
        .map(|it| it.len())
    };
    assert_eq!(casts(&board), [1, 1], "the first look is rough");
    board.edit_tile(at(3, 5), |tile, _| tile.owner = Some(NEUTRAL));
    assert_eq!(casts(&board), [0, 0]);
}

#[test]
fn each_price_counts_against_a_spell() {
    let value = |tags: &str, more: &[&str]| {
        let (mut board, mage) = mage_with(&format!("{RING}; {tags}"), &[BLAST, more].concat());
        board.world.player_mut(OWN).unwrap().gold = 100;
        for _ in 0..12 {
            board.unit("warrior+strong", ENEMY, at(6, 5));
        }
        board
            .advisor()
            .standing_still()
            .places(&board.world, mage, board.id("SPELL_0"))[0]
            .value
    };
    let plain = value("", &[]);
    assert!((value("iCost=30", &[]) - (plain - 30.0)).abs() < 1e-9);
    assert!((value("bGlobal", &[]) - (plain - 1500.0)).abs() < 1e-9);
    assert!((value("iAIWeight=200", &[]) - (plain + 20.0)).abs() < 1e-9);
    assert!(value("iDelay=2", &[]) < plain);
    assert!(value("", &["ENTITY_UNIT; bCasterOnly; bKill"]) < plain - 50.0);
}

#[test]
fn what_the_ai_may_not_cast_or_cannot_see_plays_no_part() {
    let (mut forbidden, mage) = mage_with(&format!("{RING}; bAllowAI=0"), BLAST);
    forbidden.unit("warrior", ENEMY, at(6, 5));
    assert_eq!(forbidden.best(mage), None);

    let (mut board, mage) = mage_with(RING, BLAST);
    let lurker = board.unit("warrior+hidden", ENEMY, at(6, 5));
    assert_eq!(board.best(mage), None);
    board.edit_unit(lurker, |it| it.promotions = IdSet::new());
    assert!(board.best(mage).is_some());
}

#[test]
fn a_mod_can_weigh_a_tag_of_its_own() {
    let (mut board, mage) = mage_with("", &["ENTITY_UNIT; AddPromotion=PROMOTION_PAINTED"]);
    assert_eq!(board.best(mage), None);
    board.weights.set("promotion.iWarPaint", 10.0).unwrap();
    assert!(board.best(mage).is_some());
    let unknown = board.weights.set("wra", 1.0).unwrap_err();
    assert!(unknown.help.unwrap().contains("`war`"));
}

#[test]
fn casters_share_neither_a_kill_nor_a_charm() {
    let (mut board, _) = mage_with(RING, &["ENTITY_UNIT; bImmunePlayer; bKill"]);
    board.spell("", &["ENTITY_UNIT; AddPromotion=PROMOTION_STRONG"]);
    board.unit("mage", OWN, at(5, 5));
    board.unit("mage", OWN, at(5, 5));
    board.unit("warrior", ENEMY, at(6, 5));
    let advice = board
        .advisor()
        .standing_still()
        .for_player(&board.world, OWN);
    let mut spells: Vec<u32> = advice.iter().map(|it| it.spell.index()).collect();
    spells.sort_unstable();
    assert_eq!(spells, [0, 1]);
    assert_ne!(advice[0].unit, advice[1].unit);
}

#[test]
fn a_bonus_is_worth_most_as_a_first_copy_and_then_to_those_who_lack_it() {
    let value = |prepare: &dyn Fn(&mut Board)| {
        let (mut board, mage) = mage_with("", &["ENTITY_TILE; ConvertBonus=BONUS_WHEAT"]);
        board.city(OWN, at(5, 4));
        board.edit_tile(at(5, 5), |tile, board| {
            tile.improvement = Some(board.id("farm"))
        });
        prepare(&mut board);
        board.best_standing(mage).unwrap().value
    };
    let first = value(&|_| {});
    let spare = value(&|board| board.farm(at(4, 4), "wheat"));
    let sellable = value(&|board| {
        board.farm(at(4, 4), "wheat");
        board.world.set_city(City::new(NEUTRAL, at(10, 10)));
    });
    assert!(
        first > sellable && sellable > spare,
        "{first} {sellable} {spare}"
    );
}

/// The most points with which a unit can be on each tile, found by trying every walk.
fn walk(board: &Board, from: Pos, points: i32, found: &mut BTreeMap<Pos, i32>) {
    if found.get(&from).is_some_and(|&it| it >= points) {
        return;
    }
    found.insert(from, points);
    for to in board.world.map().neighbours(from).filter(|_| points > 0) {
        let [here, there] = [from, to].map(|it| board.world.tile(it));
        let mut others = (&board.world as &dyn World).stack(to).into_iter();
        let is_barred = there.plot == PlotId::PEAK
            || there.owner == Some(NEUTRAL)
            || others.any(|it| board.world.unit(it).unwrap().owner == ENEMY);
        let cost = match (
            here.route.and(there.route),
            there.feature.is_some() || there.plot == PlotId::HILLS,
        ) {
            (Some(_), _) => 20,
            (None, true) => 120,
            (None, false) => 60,
        };
        if !is_barred {
            walk(board, to, (points - cost).max(0), found);
        }
    }
}

#[test]
fn the_chosen_place_is_the_best_of_all_that_can_be_reached() {
    let mut advised = 0;
    for seed in 0..150 {
        let mut dice = GameRandom::new(seed * 7919);
        let tags = ["SPELLTARGET_RING; iRange=2", RING, "iRange=1"][dice.below(3) as usize];
        let effect = [
            "ENTITY_UNIT; iDamage=35; bResistable",
            "ENTITY_UNIT; AddPromotion=PROMOTION_STRONG",
            "ENTITY_UNIT; iDamage=20; bCausesWar",
        ];
        let (mut board, mage) = mage_with(tags, &[effect[dice.below(3) as usize]]);
        // Where it stands must be all that a place changes, for the brute force to need no walk.
        board.weights.set("step", 0.0).unwrap();
        board.weights.set("exposure", 0.0).unwrap();
        for place in board.world.map().tiles().filter(|&it| it != at(5, 5)) {
            let roll = dice.below(20);
            board.edit_tile(place, |tile, board| match roll {
                0 | 1 => tile.plot = PlotId::PEAK,
                2 | 3 => tile.plot = PlotId::HILLS,
                4 | 5 => tile.feature = Some(board.id("forest")),
                6 => tile.owner = Some(NEUTRAL),
                7..12 => tile.route = Some(board.id("road")),
                _ => {}
            });
            if dice.below(9) == 0 {
                board.unit(
                    "warrior",
                    [OWN, FRIEND, ENEMY, ENEMY, NEUTRAL][dice.below(5) as usize],
                    place,
                );
            }
        }

        let (mut places, unit) = (
            BTreeMap::new(),
            board.world.unit(mage).unwrap().into_owned(),
        );
        walk(&board, unit.at, 120, &mut places);
        let mut reach = spellwright_ai::reach(board.rules.catalog(), &board.world, &unit);
        reach.sort_unstable();
        assert!(reach.iter().eq(places.keys()), "seed {seed}");

        let chosen = board.best(mage);
        let mut values = BTreeMap::new();
        for &place in places.keys() {
            board.edit_unit(mage, |it| it.at = place);
            values.insert(place, board.best_standing(mage).map_or(0.0, |it| it.value));
        }
        let best = values.values().copied().fold(0.0, f64::max);
        assert!(
            (chosen.as_ref().map_or(0.0, |it| values[&it.at]) - best).abs() < 1e-6,
            "seed {seed}"
        );
        advised += usize::from(chosen.is_some());
    }
    assert!(advised > 75, "{advised}");
}
