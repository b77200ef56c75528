//! Mistakes in arguments and scenarios.

use crate::support::{SCENARIO, Starter};

#[test]
fn an_unknown_id_gets_the_nearest() {
    let starter = Starter::new();
    starter
        .run("preview . GannetBay king_tied --unit 11,7")
        .exits(2)
        .complains("`SPELL_KING_TIDE`");
    starter
        .run("spells . GannetBay --caster tidecalr --at 1,1 --player 0")
        .exits(2)
        .complains("`UNIT_TIDECALLER`");
    starter
        .run("info . GanetBay")
        .exits(2)
        .complains("`GannetBay`");
}

#[test]
fn a_caster_that_is_not_there_is_explained() {
    let starter = Starter::new();
    let spells = |caster| {
        starter
            .run(&format!("spells . GannetBay {caster}"))
            .exits(2)
    };
    spells("--unit 24,0")
        .complains("off the map")
        .complains("23,15");
    spells("--unit -1,0").complains("off the map");
    spells("--unit 11,7:2").complains("that tile has 1 unit");
    spells("--caster tidecaller --at 1,1 --player 9").complains("no player 9");
    spells("--caster tidecaller --at 1,1").complains("--player");
}

#[test]
fn a_truncated_scenario_is_located() {
    let starter = Starter::new();
    let text = starter.read(SCENARIO);
    starter.write("cut", &text[..text.find("EndUnit").unwrap()]);
    starter
        .run("info . cut")
        .exits(2)
        .complains("cut:")
        .complains("EndUnit");
}

#[test]
fn a_folder_that_is_no_mod_is_refused() {
    Starter::new().run("list tests").exits(2).complains("mod");
}

#[test]
fn an_unwritable_output_is_an_error() {
    Starter::new()
        .run("cast . GannetBay king_tide --unit 11,7 --out no/such/folder")
        .exits(2)
        .complains("cannot be written");
}
