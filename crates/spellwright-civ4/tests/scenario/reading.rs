//! What a scenario's lines mean.

use spellwright_civ4::catalog::Translator;
use spellwright_civ4::scenario::UnitAddress;
use spellwright_core::*;

use crate::fixture::{Fixture, source};

fn city(owner: u8, lines: &str) -> String {
    format!("GRASSLAND;BeginCity;CityOwner={owner};{lines};EndCity")
}

fn unit(kind: &str, owner: u8, lines: &str) -> String {
    format!("BeginUnit;UnitType=UNIT_{kind}, UnitOwner={owner}, (remark);{lines};EndUnit;")
}

/// The owners of the tiles in one row.
fn row(it: &Fixture, y: i32) -> String {
    let owner = |x| {
        it.tile(x, y)
            .owner
            .map_or(".".to_owned(), |id| id.to_string())
    };
    (0..12).map(owner).collect()
}

#[test]
fn players_have_what_their_block_and_the_mod_give_them() {
    let lines = "StartingGold=10\nCivicOption=ANY, Civic=CIVIC_MOOT\nFEAT_GLOBAL_SPELL=false\n\
        DisableResearch=+3\nTraitType=TRAIT_TAME";
    let it = Fixture::read(source(&[]).replace("StartingGold=10", lines));
    let elves = it.player(0);
    assert!(elves.human && elves.world_spell_used);
    assert_eq!((elves.gold, elves.disable_research), (10, 3));
    assert_eq!(elves.traits, it.ids(&["tame"]));
    assert_eq!(elves.councils, it.ids(&["moot"]));
    assert_eq!(elves.handicap, Some(it.id("noble")));
    assert_eq!(it.player(1).handicap, Some(it.id("easy")));
    assert!(it.player(1).councils.is_empty());
    assert_eq!(it.player(2).traits, it.ids(&["wild"]));
}

#[test]
fn the_barbarians_follow_the_last_slot() {
    for (slots, barbarians) in [(3, 50), (35, 35), (50, 50), (60, 60)] {
        let unused = "BeginPlayer\nCivType=NONE\nEndPlayer\n".repeat(slots - 3) + "BeginMap";
        let it = Fixture::read(source(&[]).replace("BeginMap", &unused));
        assert_eq!(it.scenario.barbarians(), PlayerId(barbarians));
        assert!(!it.player(barbarians).human);
    }
}

#[test]
fn barbarians_and_minor_nations_spare_only_the_barbarians_allies() {
    let wars = |text: String| -> Vec<_> {
        let it = Fixture::read(text);
        it.world().wars().map(|(a, b)| (a.0, b.0)).collect()
    };
    assert_eq!(wars(source(&[])), [(0, 50), (1, 50)]);
    let minor = source(&[]).replace("StartingGold=10", "MinorNationStatus=1");
    assert_eq!(wars(minor), [(0, 1), (0, 50), (1, 50)]);
}

#[test]
fn what_one_team_states_binds_both() {
    let lines = "Tech=TECH_FIRE\nAtWar=0\nAtWar=7\nPermanentWarPeace=0\nVassalOfTeam=2, Type=FREE";
    let it = Fixture::read(source(&[]).replace("TeamID=1", lines));
    let relation = |other| it.world().relation(TeamId(other), TeamId(1));
    assert!(relation(0).at_war && relation(0).permanent && relation(2).vassalage);
    assert!(!relation(7).at_war);
    assert!(it.world().knows(TeamId(1), it.id("fire")));
    assert!(!it.world().knows(TeamId(0), it.id("fire")));
}

#[test]
fn units_get_their_free_promotions_and_then_the_listed_ones() {
    let lines = "Damage=5;Damage=30;Level=3, Experience=7;PromotionType=PROMOTION_GHOST;\
        PromotionType=PROMOTION_ARMOUR;Immobile=2;Duration=4;CombatDefenseStr=9;HasCasted=1";
    let stack = unit("SCOUT", 0, "") + &unit("SCOUT", 0, lines);
    let it = Fixture::read(source(&[("1,1", &stack)]));
    assert_eq!(it.unit("1,1").promotions, it.ids(&["elf"]));
    let ghost = it.unit("1,1:2");
    assert_eq!(ghost.promotions, it.ids(&["ghost", "armour"]));
    assert_eq!((ghost.damage, ghost.level, ghost.experience), (30, 3, 7));
    assert_eq!(
        (ghost.immobile, ghost.duration, ghost.has_cast),
        (2, 4, true)
    );
    assert_eq!(ghost.base_defence, Some(7), "the armour makes up the 9");
    let address = UnitAddress::of(it.world(), ghost.id).unwrap();
    assert_eq!(address.to_string(), "1,1:2");
}

#[test]
fn a_unit_is_immortal_only_if_its_block_says_so() {
    let stack = unit("SAINT", 1, "") + &unit("SAINT", 1, "Immortal=1");
    let it = Fixture::read(source(&[("1,1", &stack)]));
    assert!(!it.unit("1,1:1").extra_life && it.unit("1,1:2").extra_life);
}

#[test]
fn the_terrain_decides_between_land_and_water() {
    let it = Fixture::read(source(&[
        ("0,0", "TerrainType=TERRAIN_OCEAN;PlotType=1"),
        ("0,1", "TerrainType=TERRAIN_SNOW"),
        ("0,2", "PlotType=1"),
    ]));
    let plots = [0, 1, 2, 3].map(|y| it.tile(0, y).plot);
    assert_eq!(
        plots,
        [PlotId::OCEAN, PlotId::LAND, PlotId::HILLS, PlotId::OCEAN]
    );
}

#[test]
fn a_city_clears_its_tile_and_the_lairs_around() {
    let lair = "ImprovementType=IMPROVEMENT_LAIR;GRASSLAND";
    let site = "BonusType=BONUS_IRON;FeatureType=FEATURE_FOREST;".to_owned() + &city(0, "");
    let it = Fixture::read(source(&[("1,1", &site), ("3,3", lair), ("4,1", lair)]));
    assert_eq!((it.tile(1, 1).bonus, it.tile(1, 1).feature), (None, None));
    assert_eq!(it.tile(3, 3).improvement, None);
    assert_eq!(it.tile(4, 1).improvement, Some(it.id("lair")));
}

#[test]
fn the_last_palace_is_the_capital_and_gets_the_bonuses() {
    let palace = city(0, "BuildingType=BUILDING_PALACE");
    let mine = "BonusType=BONUS_IRON;ImprovementType=IMPROVEMENT_MINE;GRASSLAND";
    let it = Fixture::read(source(&[
        ("1,1", &palace),
        ("1,2", mine),
        ("1,5", mine),
        ("5,5", &palace),
        ("9,9", &city(1, "")),
        ("9,10", mine),
    ]));
    let capital = |player| it.world().capital(PlayerId(player));
    let iron = |player| {
        it.world()
            .count(Tally::Bonuses(PlayerId(player), it.id("iron")))
    };
    assert_eq!((capital(0), iron(0)), (Some(Pos::new(5, 5)), 5));
    assert_eq!((capital(1), iron(1)), (None, 0));
}

#[test]
fn a_city_is_defended_by_its_culture_and_by_forts_without_enemies() {
    let defence = |at_the_fort: &str| {
        let fort = format!("ImprovementType=IMPROVEMENT_FORT;GRASSLAND;{at_the_fort}");
        let town = city(0, "Player0Culture=100");
        let it = Fixture::read(source(&[("5,5", &town), ("5,6", &fort)]));
        it.city(5, 5).surrounding_defence
    };
    assert_eq!(defence(&unit("SCOUT", 1, "")), 20 + 15);
    assert_eq!(defence(&unit("SCOUT", 50, "")), 20);
}

#[test]
fn borders_follow_culture() {
    let borders = |west: &str, east: &str| {
        let text = source(&[("4,5", &city(0, west)), ("6,5", &city(1, east))]);
        row(&Fixture::read(text), 5)
    };
    assert_eq!(
        borders("", ""),
        "...00011....",
        "a tie stays with the first"
    );
    assert_eq!(borders("", "Player1Culture=10"), "...001111...");
    assert_eq!(borders("Occupation=2", ""), "....0111....");
    assert_eq!(
        borders("Player0Culture=5000", ""),
        ".0000010....",
        "3 tiles out to sea"
    );
}

#[test]
fn the_nearer_city_of_a_team_gets_a_tile() {
    let text = source(&[
        ("3,5", &city(0, "Player0Culture=100")),
        ("6,5", &city(1, "")),
    ]);
    assert_eq!(row(&Fixture::read(text.clone()), 5), "00000011....");
    let allied = Fixture::read(text.replace("Team=1", "Team=0"));
    assert_eq!(row(&allied, 5), "00000111....");
}

#[test]
fn a_river_counts_on_its_banks_and_across_its_bends() {
    let bend = "isNOfRiver;isWOfRiver;GRASSLAND";
    let land = ["1,0", "2,0", "2,1", "0,0"].map(|at| (at, "GRASSLAND"));
    let it = Fixture::read(source(&[&[("1,1", bend)], &land[..]].concat()));
    let tiles = it.world().map().tiles();
    let on_river: Vec<_> = tiles.filter(|&at| it.world().tile(at).river).collect();
    let expected = [(0, 0), (1, 0), (2, 0), (1, 1), (2, 1)].map(|(x, y)| Pos::new(x, y));
    assert_eq!(on_river, expected);
    assert_eq!(it.scenario.rivers().len(), 2);
}

#[test]
fn names_are_prose_or_text_keys() {
    let site =
        city(0, "CityName=Kettle, the second;") + ";" + &unit("SCOUT", 0, "UnitName=Zo\u{eb}");
    let text = source(&[("1,1", &site), ("5,5", &city(0, "CityName=TXT_KEY_LOST"))]);
    let latin_1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let (it, text) = (Fixture::read(latin_1), Translator::default());
    let city = |xy| it.scenario.city_name(Pos::new(xy, xy), &text);
    let player = |id| it.scenario.player_name(PlayerId(id), &text).unwrap();
    assert_eq!((city(1).as_deref(), city(5)), (Some("Kettle"), None));
    assert_eq!(it.scenario.unit_name(UnitId(0), &text).unwrap(), "Zo\u{eb}");
    assert_eq!([0, 2, 50].map(player), ["Elves", "Chief", "Barbarians"]);
}

#[test]
fn an_address_needs_two_coordinates_and_counts_from_one() {
    for bad in ["", "3", "3,x", "3,4:0", "3,4:", "3,4,5"] {
        assert!(bad.parse::<UnitAddress>().is_err(), "{bad}");
    }
}
