//! `freecol migrate`: the result must give the rows that the old reading gave.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Run, run_in};

const LEVELS: [&str; 5] = ["veryEasy", "easy", "medium", "hard", "veryHard"];

const SCRUB: &str = r#"<tile-types>
    <tile-type id="model.tile.scrubForest" basic-move-cost="3">
      <!-- the centre -->
      <primary-production goods-type="model.goods.food" value="3" difficulty="model.difficulty.veryEasy"/>
      <primary-production goods-type="model.goods.food" value="2"/>
      <secondary-production goods-type="model.goods.furs" value="2"/>
      <production goods-type="model.goods.ore" value="1"/> <!-- too little? -->
      <production goods-type="model.goods.lumber" value="1" difficulty="model.difficulty.hard"/>
      <production goods-type="model.goods.lumber" value="4"/>
    </tile-type>
  </tile-types>"#;

const LOWER_LUMBER: &str = r#"<tile-types><tile-type id="model.tile.scrubForest" preserve="true">
    <production goods-type="model.goods.lumber" value="0"/>
    <secondary-production goods-type="model.goods.ore" value="1" difficulty="model.difficulty.easy"/>
  </tile-type></tile-types>"#;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, sections: &str) -> Self {
        let folder = self.path(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("mod.xml"), format!("<mod id=\"{name}\"/>")).unwrap();
        let text = format!(
            "<freecol-specification id=\"{name}\">\n  {sections}\n</freecol-specification>\n"
        );
        fs::write(folder.join("specification.xml"), text).unwrap();
        self
    }

    /// A rule set of January 2010.
    fn with_rules(self, name: &str, sections: &str) -> Self {
        let levels = LEVELS.map(|it| format!("<difficultyLevel id=\"model.difficulty.{it}\"/>"));
        let levels = levels.concat();
        self.with(
            name,
            &format!("{sections}<difficultyLevels>{levels}</difficultyLevels>"),
        )
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name).join("specification.xml")).unwrap()
    }

    fn run(&self, line: &str) -> Run {
        let arguments = ["freecol"].into_iter().chain(line.split_whitespace());
        run_in(self.0.path(), &arguments.collect::<Vec<_>>())
    }

    fn rows(&self, rules: &str) -> [String; 5] {
        LEVELS.map(|it| {
            self.run(&format!("resolve {rules} --difficulty {it} --format tsv"))
                .exits(0)
                .out
        })
    }
}

fn nation(units: &[(&str, &str)]) -> String {
    let unit = |(unit, level): &(&str, &str)| {
        let mark = format!(" difficulty=\"model.difficulty.{level}\"");
        let mark = if level.is_empty() { "" } else { &mark };
        format!("<unit id=\"soldier\" type=\"model.unit.{unit}\" role=\"soldier\"{mark}/>\n")
    };
    let units: String = units.iter().map(unit).collect();
    format!(
        "<nation-types><european-nation-type id=\"model.nationType.trade\">\n{units}</european-nation-type></nation-types>"
    )
}

#[test]
fn a_rule_set_keeps_its_rows_and_comments_and_then_stays_as_it_is() {
    let units = nation(&[
        ("veteranSoldier", "veryEasy"),
        ("veteranSoldier", "easy"),
        ("freeColonist", ""),
    ]);
    let folder = Folder::new().with_rules("old", &format!("{SCRUB}{units}"));
    folder.run("migrate old --out new").exits(0);
    assert_eq!(folder.rows("new"), folder.rows("old"));
    let text = folder.read("new");
    assert!(
        text.contains(
            "<!-- the centre -->\n      <production unattended=\"true\">\n        <output"
        )
    );
    assert!(text.contains("</production> <!-- too little? -->"));
    assert!(!text.contains("difficulty=") && !text.contains("primary"));
    assert!(folder.path("new/mod.xml").is_file());

    folder
        .run("migrate new --in-place")
        .exits(0)
        .prints("already");
    assert_eq!(folder.read("new"), text);
}

#[test]
fn units_that_are_marked_for_the_harder_levels_change_places() {
    let harder = ["medium", "hard", "veryHard"].map(|level| ("pettyCriminal", level));
    let units = nation(&[&[("freeColonist", "")], &harder[..]].concat());
    let folder = Folder::new().with("mod", &units);
    folder.run("migrate mod --out new").exits(0);
    assert!(
        folder
            .read("new")
            .contains(r#"freeColonist" role="model.role.soldier" expert-starting-units="true""#)
    );
}

#[test]
fn a_mod_that_adds_to_a_tile_is_laid_over_its_rules() {
    let folder = Folder::new()
        .with_rules("old", SCRUB)
        .with("mod", LOWER_LUMBER);
    folder
        .run("migrate mod --out new")
        .exits(2)
        .complains("--rules");
    assert!(!folder.path("new").exists());
    folder.run("migrate old --out rules").exits(0);
    folder.run("migrate mod --rules rules --out new").exits(0);
    assert_eq!(folder.rows("rules --mod new"), folder.rows("old --mod mod"));
}

#[test]
fn what_today_cannot_say_is_reported_and_kept_as_a_comment() {
    let units = nation(&[("freeColonist", ""), ("pettyCriminal", "veryHard")]);
    let folder = Folder::new().with("mod", &units);
    let run = folder.run("migrate mod --in-place --format json").exits(1);
    let finding = &run.json()["diagnostics"][0];
    assert_eq!(
        (&finding["code"], &finding["line"]),
        (&"meaning-not-kept".into(), &4.into())
    );
    assert!(
        folder
            .read("mod")
            .contains("<!-- <unit id=\"soldier\" type=\"model.unit.pettyCriminal\"")
    );
}

#[test]
fn bad_input_is_located_and_nothing_is_written() {
    for (old, new, complaint) in [
        ("value=\"4\"", "value=\"four\"", "specification.xml:10"),
        (
            "difficulty.hard",
            "difficulty.hart",
            "model.difficulty.hard",
        ),
        ("</tile-type>", "", "malformed-xml"),
    ] {
        let folder = Folder::new().with("mod", &SCRUB.replace(old, new));
        let before = folder.read("mod");
        folder
            .run("migrate mod --in-place")
            .exits(2)
            .complains(complaint);
        assert_eq!(folder.read("mod"), before);
    }
}

#[test]
fn it_writes_only_where_it_is_asked_to() {
    let folder = Folder::new().with("mod", SCRUB).with("other", "");
    let before = folder.read("mod");
    folder
        .run("migrate mod")
        .exits(0)
        .prints("Nothing was written");
    folder
        .run("migrate mod --out other")
        .exits(2)
        .complains("--force");
    folder.run("migrate mod --out mod --force").exits(2);
    assert_eq!(folder.read("mod"), before);
}

fn corpus(relative: &str) -> PathBuf {
    Path::new(&std::env::var("SPELLWRIGHT_CORPUS").unwrap())
        .join("freecol")
        .join(relative)
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_rule_sets_of_2010_keep_the_rows_that_their_own_games_printed() {
    for name in [
        "01-16-classic",
        "01-16-freecol",
        "04-08-freecol",
        "04-11-freecol",
    ] {
        let folder = Folder::new();
        let old = corpus(&format!("old/2010-{name}"));
        run_in(
            folder.0.path(),
            &["freecol", "migrate", old.to_str().unwrap(), "--out", "new"],
        )
        .exits(0);
        let expected = |level| {
            fs::read_to_string(corpus(&format!("old/expected/2010-{name}.{level}.tsv"))).unwrap()
        };
        assert_eq!(folder.rows("new"), LEVELS.map(expected), "{name}");
    }
}

/// The real game's rows for the tiles and nation types of which `intended` speaks.
fn assert_real_game_gives(intended: [String; 5], migrated: &Path) {
    let subject = |row: &str| row.split('\t').nth(1).unwrap().to_owned();
    for (level, intended) in LEVELS.iter().zip(intended) {
        let mut game = Command::new(std::env::var("SPELLWRIGHT_FREECOL_ROWS").unwrap());
        let output = game
            .args(["freecol", level])
            .arg(migrated)
            .output()
            .unwrap();
        let mut intended: Vec<String> = intended
            .lines()
            .map(|it| it.replace("goods.food", "goods.grain"))
            .collect();
        intended.sort();
        let subjects: Vec<String> = intended.iter().map(|it| subject(it)).collect();
        let rows = String::from_utf8(output.stdout).unwrap();
        let rows: Vec<&str> = rows
            .lines()
            .filter(|it| subjects.contains(&subject(it)))
            .collect();
        assert!(
            rows.len() > 3,
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        assert_eq!(rows, intended, "{level}");
    }
}

fn cut<'a>(text: &'a str, from: &str, to: &str) -> &'a str {
    &text[text.find(from).unwrap()..text.rfind(to).unwrap() + to.len()]
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS"]
fn real_game_plays_a_migrated_mod_as_it_was_meant() {
    let units = nation(&[
        ("freeColonist", ""),
        ("hardyPioneer", "easy"),
        ("hardyPioneer", "veryEasy"),
    ]);
    let sections = format!("{SCRUB}{LOWER_LUMBER}{units}");
    let folder = Folder::new()
        .with("mod", &sections)
        .with_rules("old", &sections);
    folder.run("migrate mod --out new").exits(0);
    assert_real_game_gives(folder.rows("old"), &folder.path("new"));
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS and SPELLWRIGHT_CORPUS"]
fn real_game_plays_the_values_of_january_2010_as_a_mod() {
    let text = fs::read_to_string(corpus("old/2010-01-16-freecol/specification.xml")).unwrap();
    let tiles = cut(&text, "<tile-types>", "</tile-types>");
    let nations = cut(&text, "<nation-types>", "</european-nation-type>");
    let folder = Folder::new().with("mod", &format!("{tiles}{nations}</nation-types>"));
    folder.run("migrate mod --out new").exits(0);
    let expected = |level| {
        fs::read_to_string(corpus(&format!(
            "old/expected/2010-01-16-freecol.{level}.tsv"
        )))
        .unwrap()
    };
    assert_real_game_gives(LEVELS.map(expected), &folder.path("new"));
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS and SPELLWRIGHT_CORPUS"]
fn real_game_has_worked_production_in_the_migrated_markovoss() {
    let markovoss = corpus("data/mods/markovoss");
    let text = fs::read_to_string(markovoss.join("specification.xml")).unwrap();
    // What its author meant is what April 2010's game makes of the same tiles.
    let april = fs::read_to_string(corpus("old/2010-04-11-freecol/specification.xml")).unwrap();
    let levels = cut(&april, "<difficultyLevels>", "</difficultyLevels>");
    let tiles = cut(&text, "<tile-types>", "</tile-types>");
    let folder = Folder::new().with("old", &format!("{tiles}{levels}"));
    run_in(
        folder.0.path(),
        &[
            "freecol",
            "migrate",
            markovoss.to_str().unwrap(),
            "--out",
            "new",
        ],
    )
    .exits(0);
    let intended = folder.rows("old");
    assert!(intended[0].contains("worked\tmodel.tile.plains\tmodel.goods.grain\t5"));
    assert_real_game_gives(intended, &folder.path("new"));
}
