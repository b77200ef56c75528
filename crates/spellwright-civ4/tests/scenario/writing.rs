//! Writing changes only the lines that it must, and says what will not come back.

use spellwright_core::*;

use crate::fixture::{Fixture, source};

const CAMP: Pos = Pos::new(1, 1);
const TOWN: Pos = Pos::new(5, 5);
const SCOUT: UnitId = UnitId(0);
const SAINT: UnitId = UnitId(1);

fn original() -> String {
    let camp = "FeatureType=FEATURE_FOREST, FeatureVariety=2;GRASSLAND;\
        BeginUnit;UnitType=UNIT_SCOUT, UnitOwner=0, (Elves);UnitName=Pip;Damage=0;\
        Level=1, Experience=0;PromotionType=PROMOTION_SICK;UnitAIType=UNITAI_EXPLORE;EndUnit;\
        BeginUnit;UnitType=UNIT_SAINT, UnitOwner=1;Immortal=1;EndUnit;TeamReveal=0,1,";
    let town = "BonusType=BONUS_IRON;GRASSLAND;BeginCity;CityOwner=0;CityPopulation=3;\
        BuildingType=BUILDING_WONDER;BuildingType=BUILDING_OF_ANOTHER_MOD;Player0Culture=5;EndCity";
    source(&[("1,1", camp), ("5,5", town)])
}

fn shift<T: Copy>(to: T) -> Shift<T> {
    Shift { from: to, to }
}

/// The fewest lines that turn one text into the other, each with `-` or `+`.
fn difference(old: &[&str], new: &[&str]) -> Vec<String> {
    let mut common = vec![vec![0; new.len() + 1]; old.len() + 1];
    for (i, j) in (0..old.len())
        .rev()
        .flat_map(|i| (0..new.len()).rev().map(move |j| (i, j)))
    {
        let both = common[i + 1][j + 1] + usize::from(old[i] == new[j]);
        common[i][j] = both.max(common[i + 1][j]).max(common[i][j + 1]);
    }
    let (mut i, mut j, mut lines) = (0, 0, Vec::new());
    while i < old.len() || j < new.len() {
        if old.get(i) == new.get(j) {
            (i, j) = (i + 1, j + 1);
        } else if j == new.len() || (i < old.len() && common[i + 1][j] >= common[i][j + 1]) {
            lines.push(format!("-{}", old[i].trim()));
            i += 1;
        } else {
            lines.push(format!("+{}", new[j].trim()));
            j += 1;
        }
    }
    lines
}

fn write(it: &Fixture, changes: &[Change]) -> (String, Vec<String>) {
    let mut after = it.world().clone();
    after.apply(changes);
    let written = it.scenario.write(&after, &it.catalog).unwrap();
    let text = String::from_utf8(written.bytes).unwrap();
    if written.warnings.is_empty() {
        assert_same_state(&after, Fixture::read(text.clone()).world());
    }
    (text, written.warnings)
}

/// Compares two worlds without the writer's own means of doing so.
pub fn assert_same_state(meant: &MemoryWorld, got: &MemoryWorld) {
    let state = |world: &dyn World, at| {
        let mut tile = world.tile(at);
        tile.river = false;
        let units = world.stack(at).into_iter().map(|id| {
            let mut unit = world.unit(id).unwrap().into_owned();
            unit.id = UnitId(0);
            unit
        });
        let city = world.city(at).map(|city| city.into_owned());
        (tile, city, units.collect::<Vec<_>>())
    };
    for at in meant.map().tiles() {
        assert_eq!(state(meant, at), state(got, at));
    }
    for id in (0..=50).map(PlayerId) {
        assert_eq!(meant.player(id), got.player(id));
    }
    assert!(meant.wars().eq(got.wars()));
}

#[track_caller]
fn check(it: &Fixture, changes: &[Change], expected: &str) {
    let (text, warnings) = write(it, changes);
    assert_eq!(warnings, [""; 0]);
    let [old, new] = [it.scenario.file().text(), &text].map(|it| it.lines().collect::<Vec<_>>());
    assert_eq!(difference(&old, &new).join(" "), expected);
}

#[track_caller]
fn check_loss(it: &Fixture, change: Change, expected: &str) {
    assert_eq!(write(it, &[change]).1, [expected]);
}

fn new_unit(it: &Fixture, kind: &str, at: Pos) -> Unit {
    let mut unit = it.catalog.new_unit(it.id(kind), &it.player(0), at);
    unit.id = it.world().next_unit_id();
    unit
}

#[test]
fn an_unchanged_world_gives_the_same_bytes() {
    let it = Fixture::read(original());
    assert_eq!(write(&it, &[]), (original(), vec![]));
}

#[test]
fn tiles() {
    let it = Fixture::read(original());
    let forest = "-FeatureType=FEATURE_FOREST, FeatureVariety=2";
    let jungle = format!("{forest} +FeatureType=FEATURE_JUNGLE, FeatureVariety=0");
    #[rustfmt::skip]
    let cases = [
        (TileChange::Feature(shift(None)), forest),
        (TileChange::Feature(shift(Some(it.id("jungle")))), &jungle),
        (TileChange::Plot(shift(PlotId::HILLS)), "-PlotType=2 +PlotType=1"),
        (TileChange::Terrain(shift(it.id("snow"))), "-TerrainType=TERRAIN_GRASS +TerrainType=TERRAIN_SNOW"),
        (TileChange::Bonus(shift(Some(it.id("iron")))), "+BonusType=BONUS_IRON"),
        (TileChange::Improvement(shift(Some(it.id("mine")))), "+ImprovementType=IMPROVEMENT_MINE"),
    ];
    for (change, expected) in cases {
        check(&it, &[Change::Tile(CAMP, change)], expected);
    }
}

#[test]
fn units() {
    use UnitChange::*;
    let it = Fixture::read(original());
    #[rustfmt::skip]
    let cases = [
        (SCOUT, Damage(shift(40)), "-Damage=0 +Damage=40"),
        (SCOUT, Gains(it.id("brave")), "+PromotionType=PROMOTION_BRAVE"),
        (SCOUT, Loses(it.id("sick")), "-PromotionType=PROMOTION_SICK"),
        (SCOUT, HasCast(true), "+HasCasted=1"),
        (SCOUT, Immobile(shift(2)), "+Immobile=2"),
        (SCOUT, Duration(shift(3)), "+Duration=3"),
        (SCOUT, Religion(shift(Some(it.id("sun")))), "+UnitReligion=RELIGION_SUN"),
        (SAINT, Religion(shift(None)), "+UnitReligion=NONE"),
        (SAINT, ExtraLife(false), "-Immortal=1"),
        (SCOUT, Dies, "-UnitType=UNIT_SCOUT, UnitOwner=0, (Elves) -UnitName=Pip -Damage=0 \
            -Level=1, Experience=0 -PromotionType=PROMOTION_SICK -UnitAIType=UNITAI_EXPLORE \
            -EndUnit -BeginUnit"),
    ];
    for (id, change, expected) in cases {
        check(&it, &[Change::Unit(id, change)], expected);
    }
}

#[test]
fn a_converted_unit_lists_what_its_old_type_implied() {
    let it = Fixture::read(original());
    let converts = UnitChange::Converts {
        unit_type: shift(it.id("saint")),
        new_class: true,
    };
    let changes = [converts, UnitChange::Gains(it.id("holy"))].map(|it| Change::Unit(SCOUT, it));
    let expected = "-UnitType=UNIT_SCOUT, UnitOwner=0, (Elves) \
        +UnitType=UNIT_SAINT, UnitOwner=0, (Elves) -UnitAIType=UNITAI_EXPLORE \
        +PromotionType=PROMOTION_ELF +UnitReligion=NONE";
    check(&it, &changes, expected);
}

#[test]
fn a_moved_unit_takes_its_block_along_and_stands_before_the_city() {
    let it = Fixture::read(original());
    let (text, _) = write(&it, &[Change::Unit(SCOUT, UnitChange::Moves(shift(TOWN)))]);
    let place = |line| text.find(line).unwrap();
    assert!((place("x=5")..place("BeginCity")).contains(&place("UnitName=Pip")));

    let there_and_back = [TOWN, CAMP].map(|to| Change::Unit(SCOUT, UnitChange::Moves(shift(to))));
    let (text, warnings) = write(&it, &there_and_back);
    assert!(text.find("UNIT_SAINT") < text.find("UNIT_SCOUT") && warnings.is_empty());
}

#[test]
fn new_lines_follow_the_games_order_and_the_files_layout() {
    let restyled = |text: &str| text.replace('\t', "  ").replace('\n', "\r\n");
    let it = Fixture::read(restyled(&original()));
    let mut unit = new_unit(&it, "scout", CAMP);
    unit.promotions.extend([it.id("ward"), it.id("holy")]);
    (unit.has_cast, unit.duration, unit.damage) = (true, 2, 10);
    let (text, warnings) = write(&it, &[Change::UnitCreated(Box::new(unit))]);
    let block = "\tBeginUnit\n\t\tUnitType=UNIT_SCOUT, UnitOwner=0\n\t\tDamage=10\n\
        \t\tLevel=1, Experience=0\n\t\tPromotionType=PROMOTION_ELF\n\
        \t\tPromotionType=PROMOTION_HOLY\n\t\tPromotionType=PROMOTION_WARD\n\
        \t\tDuration=2\n\t\tHasCasted=1\n\tEndUnit\n\tTeamReveal";
    assert_eq!(text, restyled(&original().replace("\tTeamReveal", block)));
    assert!(warnings.is_empty());
}

#[test]
fn a_plot_that_the_file_omits_gets_a_block() {
    let it = Fixture::read(original().trim_end());
    let mut after = it.world().clone();
    for at in [Pos::new(9, 9), Pos::new(0, 7), Pos::new(9, 8)] {
        after.add_unit(new_unit(&it, "scout", at));
    }
    let written = it.scenario.write(&after, &it.catalog).unwrap();
    let reloaded = Fixture::read(written.bytes);
    assert_same_state(&after, reloaded.world());
    let lines = reloaded.scenario.file().text().lines();
    let plots: Vec<_> = lines.filter_map(|it| it.strip_prefix("\tx=")).collect();
    assert_eq!(plots, ["0,y=7", "1,y=1", "5,y=5", "9,y=8", "9,y=9"]);
}

#[test]
fn cities() {
    let it = Fixture::read(original().replace("BUILDING_WONDER", "BUILDING_PALACE"));
    #[rustfmt::skip]
    let cases = [
        (CityChange::GainsBuilding(it.id("wonder")), "+BuildingType=BUILDING_WONDER"),
        (CityChange::GainsReligion(it.id("sun")), "+ReligionType=RELIGION_SUN"),
        (CityChange::Population(shift(4)), "-CityPopulation=3 +CityPopulation=4"),
    ];
    for (change, expected) in cases {
        check(&it, &[Change::City(TOWN, change)], expected);
    }
}

#[test]
fn players_and_wars() {
    use PlayerChange::*;
    let it = Fixture::read(original());
    let changes = [
        UsesWorldSpell,
        DisableSpellcasting(shift(3)),
        DisableProduction(shift(1)),
        DisableResearch(shift(2)),
        Gold(shift(0)),
    ];
    let expected = "-StartingGold=10 +StartingGold=0 +DisableProduction=1 +DisableResearch=2 \
        +DisableSpellcasting=3 +FEAT_GLOBAL_SPELL=true";
    check(
        &it,
        &changes.map(|it| Change::Player(PlayerId(0), it)),
        expected,
    );
    check(
        &it,
        &[Change::War(TeamId(1), TeamId(0))],
        "+AtWar=1 +AtWar=0",
    );
    check(&it, &[Change::War(TeamId(50), TeamId(2))], "+AtWar=50");
}

#[test]
fn what_a_scenario_cannot_hold_is_named() {
    let it = Fixture::read(original());
    check_loss(
        &it,
        Change::Unit(SCOUT, UnitChange::PendingSpell(Some(it.id("rite")))),
        "the Scout at 1,1:1 will never finish Rite: a scenario cannot hold a delayed spell",
    );
    check_loss(
        &it,
        Change::Unit(SCOUT, UnitChange::Loses(it.id("elf"))),
        "the Scout at 1,1:1 will load with Elf: \
         a scenario cannot withhold what a new unit gets for free",
    );
    check_loss(
        &it,
        Change::Tile(TOWN, TileChange::Bonus(shift(Some(it.id("iron"))))),
        "tile 5,5 will load without Iron: the game clears it away for a city",
    );
    check_loss(
        &it,
        Change::Player(PlayerId(50), PlayerChange::Gold(shift(5))),
        "changes to the barbarians' gold are not saved: a scenario has no block for them",
    );
    check_loss(
        &it,
        Change::Unit(SAINT, UnitChange::Dies),
        "the world limit on Saint will no longer count the 1 that existed before: \
         a scenario holds only what exists now",
    );
    check_loss(
        &it,
        Change::City(TOWN, CityChange::LosesBuilding(it.id("wonder"))),
        "the world limit on Wonder will no longer count the 1 that existed before: \
         a scenario holds only what exists now",
    );
    check_loss(
        &it,
        Change::UnitCreated(Box::new(new_unit(&it, "scout", Pos::new(-1, 0)))),
        "what stands at -1,0 is off the map and is not saved",
    );
}

#[test]
fn the_world_of_another_map_is_refused() {
    let it = Fixture::read(original());
    let other = MemoryWorld::new(MapShape::flat(2, 2), it.tile(0, 0));
    assert!(it.scenario.write(&other, &it.catalog).is_err());
}
