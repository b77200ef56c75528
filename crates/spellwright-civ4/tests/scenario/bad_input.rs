//! Faulty scenarios get a message with its line, never a panic.

use spellwright_source::Diagnostic;

use crate::fixture::{Fixture, source};

fn sound() -> String {
    let town = "GRASSLAND;BeginUnit;UnitType=UNIT_SCOUT, UnitOwner=0;Damage=0;\
        Level=1, Experience=0;CombatDefenseStr=3;EndUnit;\
        BeginCity;CityOwner=0;CityPopulation=2;Player0Culture=5;EndCity";
    source(&[("1,1", town), ("1,2", "isNOfRiver;GRASSLAND")])
}

/// The message, after the line that it points at.
fn located(diagnostic: &Diagnostic) -> String {
    let place = diagnostic.place.location().unwrap();
    let line = place.file.slice(place.file.line_span(place.span.start));
    format!("{}: {}", line.trim(), diagnostic.message)
}

#[test]
fn each_fault_is_named_where_it_is() {
    #[rustfmt::skip]
    let cases = [
        ("Version=11", "Version=9", "Version=9: this scenario has version 9, but the game reads only version 11"),
        ("Version=11", "<xml/>", "<xml/>: this is not a scenario: it does not start with `Version=11`"),
        ("x=1,y=2", "x=12,y=2", "x=12,y=2: tile 12,2 is off the map, which is 12 by 12"),
        ("x=1,y=2", "x=1,y=1", "x=1,y=1: tile 1,1 is listed twice"),
        ("x=1,y=2", "", "BeginPlot: this plot has no `x`"),
        ("Damage=0", "Damage=some", "Damage=some: `Damage` must be a whole number, but is `some`"),
        ("Damage=0", "Damage=9999999999", "Damage=9999999999: `Damage` is 9999999999, which is too large a number"),
        ("PlotType=2", "PlotType=4", "PlotType=4: `PlotType` must be from 0 to 3, but is 4"),
        ("Team=1", "Team=-1", "Team=-1: `Team` must be from 0 to 49, but is -1"),
        ("grid width=12", "", "BeginMap: this map has no `grid width`"),
        ("width=12", "width=60000", "grid width=60000: `grid width` must be from 1 to 1024, but is 60000"),
        ("written=2", "written=3", "EndPlot: the file ends after 2 of its 3 plots"),
        ("EndUnit", "", "BeginCity: expected `EndUnit` before `BeginCity`"),
        ("EndCity", "", "EndPlot: expected `EndCity` before `EndPlot`"),
        ("BeginCity", "", "EndCity: `EndCity` has no `BeginCity`"),
        ("BeginMap", "BeginUnit", "BeginUnit: `BeginUnit` must be inside a plot"),
    ];
    for (good, bad, expected) in cases {
        let error = Fixture::try_read(sound().replace(good, bad)).err();
        assert_eq!(error.as_ref().map(located).as_deref(), Some(expected));
    }
}

#[test]
fn what_the_mod_or_the_game_lacks_is_reported_once_and_left_out() {
    let unit = |kind, owner| format!("BeginUnit;UnitType={kind}, UnitOwner={owner};EndUnit;");
    let stack = unit("UNIT_SCUOT", 0).repeat(2) + &unit("UNIT_SCOUT", 35).repeat(3);
    let dead = "BeginUnit;UnitType=UNIT_SCOUT, UnitOwner=0;Damage=100;EndUnit";
    let text = source(&[
        ("1,1", &stack),
        ("1,2", dead),
        ("1,3", &unit("UNIT_SCOUT", 0)),
    ]);
    let it = Fixture::read(text.replace("written=3", "written=2"));
    assert_eq!(
        it.warnings.iter().map(located).collect::<Vec<_>>(),
        [
            "num plots written=2: the game reads only the first 2 of the 3 plots",
            "UnitType=UNIT_SCUOT, UnitOwner=0: there is no unit `UNIT_SCUOT`; its 2 uses are ignored",
            "UnitType=UNIT_SCOUT, UnitOwner=35: player 35 is not in the game; \
             its 3 units or cities are left out",
            "Damage=100: this unit dies of its wounds at once, and is left out",
        ]
    );
    assert_eq!(
        it.warnings[1].help.as_deref(),
        Some("did you mean `UNIT_SCOUT`?")
    );
    assert_eq!(it.world().units().count(), 0);
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let text = sound();
    for length in 0..text.trim_end().len() {
        assert!(Fixture::try_read(&text[..length]).is_err(), "{length}");
    }
}

#[test]
fn no_line_can_be_spoilt_so_that_reading_or_writing_panics() {
    let text = sound();
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    for (index, line) in lines.iter().enumerate() {
        let key = line.trim_end().rsplit_once('=').map_or("", |(key, _)| key);
        let values = ["", "-2147483648", "2147483647", "0", "\u{e9}=,"];
        let spoilt = values.map(|value| format!("{key}={value}\n"));
        for line in spoilt
            .into_iter()
            .chain([line.repeat(2), line.replace('\n', ",")])
        {
            let text = lines[..index].concat() + &line + &lines[index + 1..].concat();
            if let Ok(it) = Fixture::try_read(text.clone()) {
                let written = it.scenario.write(it.world(), &it.catalog).unwrap();
                assert_eq!(written.bytes, text.as_bytes());
            }
        }
    }
}
