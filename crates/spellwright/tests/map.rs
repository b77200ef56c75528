//! `spellwright preview --map`, on the demo mod.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;
use tempfile::tempdir;

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/demo");

fn spellwright() -> Command {
    Command::new(env!("CARGO_BIN_EXE_spellwright"))
}

fn preview(game_mod: impl AsRef<Path>, spell: &str, map: &Path) -> Output {
    let mut command = spellwright();
    command.arg("preview").arg(game_mod.as_ref());
    command.args(["GannetBay", spell, "--unit", "11,7:1", "--map"]);
    command.arg(map).output().unwrap()
}

fn picture(game_mod: impl AsRef<Path>, spell: &str, file_name: &str) -> Vec<u8> {
    let folder = tempdir().unwrap();
    let map = folder.path().join(file_name);
    let output = preview(game_mod, spell, &map);
    assert!(output.status.success(), "{output:?}");
    assert!(!output.stdout.is_empty(), "the report is still printed");
    fs::read(map).unwrap()
}

/// The content of every element with this tag.
fn contents(svg: &[u8], tag: &str) -> Vec<String> {
    let document = Document::parse(str::from_utf8(svg).unwrap()).unwrap();
    let elements = document.descendants().filter(|it| it.has_tag_name(tag));
    elements
        .filter_map(|it| it.text().map(str::to_owned))
        .collect()
}

#[test]
fn the_svg_names_the_spell_the_cities_and_the_risks() {
    let svg = picture(DEMO, "king_tide", "tide.svg");
    let texts = contents(&svg, "text");
    for text in [
        "King Tide",
        "castable",
        "Slipware",
        "CHANCE OF WAR",
        "River",
    ] {
        assert!(texts.iter().any(|it| it == text), "{text} in {texts:?}");
    }
    let tooltips = contents(&svg, "title");
    assert!(
        tooltips
            .iter()
            .any(|it| it.starts_with("12,8: Plains") && it.contains("dies"))
    );
}

#[test]
fn the_png_shows_the_badges() {
    let pixels = Pixmap::decode_png(&picture(DEMO, "king_tide", "TIDE.PNG")).unwrap();
    let colours = pixels
        .pixels()
        .iter()
        .map(|it| [it.red(), it.green(), it.blue()]);
    let damage_red = colours.filter(|&colour| colour == [0xb3, 0x20, 0x2c]);
    assert!(damage_red.count() > 3000);
}

#[test]
fn the_same_preview_gives_the_same_bytes() {
    for name in ["tide.svg", "tide.png"] {
        assert!(picture(DEMO, "king_tide", name) == picture(DEMO, "king_tide", name));
    }
}

#[test]
fn a_spell_that_cannot_be_cast_is_drawn_with_the_reason() {
    let texts = contents(&picture(DEMO, "kiln_breath", "kiln.svg"), "text");
    assert!(
        texts
            .iter()
            .any(|it| it.starts_with("Why ") && it.contains("needs"))
    );
}

#[test]
fn markup_in_a_scenario_stays_text() {
    let folder = tempdir().unwrap();
    let game_mod = folder.path().join("mod");
    assert!(
        spellwright()
            .arg("new")
            .arg(&game_mod)
            .output()
            .unwrap()
            .status
            .success()
    );
    let scenario = game_mod.join("XML/Scenarios/GannetBay.CivBeyondSwordWBSave");
    let text = fs::read_to_string(&scenario).unwrap();
    fs::write(&scenario, text.replace("CityName=", "CityName=<g>&\"")).unwrap();

    let texts = contents(&picture(game_mod, "king_tide", "tide.svg"), "text");
    assert!(texts.iter().any(|it| it.starts_with("<g>&\"")), "{texts:?}");
}

#[test]
fn a_file_that_cannot_be_made_is_an_error() {
    let folder = tempdir().unwrap();
    for (name, message) in [
        ("tide.jpg", "must end in .svg or .png"),
        ("tide", "must end in .svg or .png"),
        ("absent/tide.svg", "cannot be written"),
    ] {
        let output = preview(DEMO, "king_tide", &folder.path().join(name));
        assert_eq!(output.status.code(), Some(2));
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(message),
            "{output:?}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
