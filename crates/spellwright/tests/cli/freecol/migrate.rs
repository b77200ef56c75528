//! `freecol migrate`: the result must give the rows that the old reading gave.

use super::fixture::{Data, LEVELS, heath, settlers, worked};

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

impl Data {
    pub(super) fn with(self, name: &str, sections: &str) -> Self {
        self.write(&format!("{name}/mod.xml"), format!("<mod id=\"{name}\"/>"));
        self.specify(name, &format!("id=\"{name}\""), &format!("  {sections}"));
        self
    }

    /// A rule set of January 2010.
    fn with_rules(self, name: &str, sections: &str) -> Self {
        let levels = LEVELS
            .map(|(id, ..)| format!("<difficultyLevel id=\"model.difficulty.{id}\"/>"))
            .concat();
        let goods = ["food", "furs", "lumber", "ore"]
            .map(|id| format!("<goods-type id=\"model.goods.{id}\"/>"))
            .concat();
        self.with(name, &format!("{sections}<goods-types>{goods}</goods-types><difficultyLevels>{levels}</difficultyLevels>"))
    }

    fn specification(&self, name: &str) -> String {
        self.read(&format!("{name}/specification.xml"))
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
    let data = Data::empty().with_rules("old", &format!("{SCRUB}{units}"));
    data.run("migrate old --out new").exits(0);
    assert_eq!(data.tables("new"), data.tables("old"));
    let text = data.specification("new");
    assert!(
        text.contains(
            "<!-- the centre -->\n      <production unattended=\"true\">\n        <output"
        )
    );
    assert!(text.contains("</production> <!-- too little? -->"));
    assert!(!text.contains("difficulty=") && !text.contains("primary"));
    assert!(data.path("new/mod.xml").is_file());

    data.run("migrate new --in-place")
        .exits(0)
        .prints("already");
    assert_eq!(data.specification("new"), text);
}

#[test]
fn units_that_are_marked_for_the_harder_levels_change_places() {
    let harder = ["medium", "hard", "veryHard"].map(|level| ("pettyCriminal", level));
    let units = nation(&[&[("freeColonist", "")], &harder[..]].concat());
    let data = Data::empty().with("mod", &units);
    data.run("migrate mod --out new").exits(0);
    assert!(
        data.specification("new")
            .contains(r#"freeColonist" role="model.role.soldier" expert-starting-units="true""#)
    );
}

#[test]
fn a_mod_that_adds_to_a_tile_is_laid_over_its_rules() {
    let data = Data::empty()
        .with_rules("old", SCRUB)
        .with("mod", LOWER_LUMBER);
    data.run("migrate mod --out new")
        .exits(2)
        .complains("--rules");
    assert!(!data.path("new").exists());
    data.run("migrate old --out rules").exits(0);
    data.run("migrate mod --rules rules --out new").exits(0);
    assert_eq!(data.tables("rules --mod new"), data.tables("old --mod mod"));
}

#[test]
fn what_today_cannot_say_is_reported_and_kept_as_a_comment() {
    let units = nation(&[("freeColonist", ""), ("pettyCriminal", "veryHard")]);
    let data = Data::empty().with("mod", &units);
    let run = data.run("migrate mod --in-place --format json").exits(1);
    let finding = &run.json()["diagnostics"][0];
    assert_eq!(
        (&finding["code"], &finding["line"]),
        (&"meaning-not-kept".into(), &4.into())
    );
    assert!(
        data.specification("mod")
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
        let data = Data::empty().with("mod", &SCRUB.replace(old, new));
        let before = data.specification("mod");
        data.run("migrate mod --in-place")
            .exits(2)
            .complains(complaint);
        assert_eq!(data.specification("mod"), before);
    }
}

#[test]
fn it_writes_only_where_it_is_asked_to() {
    let data = Data::empty().with("mod", SCRUB).with("other", "");
    let before = data.specification("mod");
    data.run("migrate mod")
        .exits(0)
        .prints("Nothing was written");
    data.run("migrate mod --out other")
        .exits(2)
        .complains("--force");
    data.run("migrate mod --out mod --force").exits(2);
    assert_eq!(data.specification("mod"), before);
}

#[test]
fn rules_of_2010_are_refused_as_the_base_of_a_mod() {
    let data = Data::empty().with_rules("old", SCRUB).with("mod", SCRUB);
    data.run("migrate mod --rules old --out new")
        .exits(2)
        .complains("January 2010");
    assert!(!data.path("new").exists());
}

#[test]
fn a_mod_that_edits_a_level_is_still_a_mod() {
    let levels =
        r#"<difficultyLevels><difficultyLevel id="model.difficulty.easy"/></difficultyLevels>"#;
    let data = Data::empty().with("mod", &format!("{SCRUB}{levels}"));
    data.run("migrate mod --in-place").exits(0);
    assert!(!data.specification("mod").contains("goods.food"));
}

#[test]
fn a_file_that_the_game_cannot_decode_becomes_utf_8() {
    let data = Data::empty();
    let text = |name| {
        format!(
            "<?xml version='1.0' encoding='{name}'?>\r\n<freecol-specification><!-- forêt --></freecol-specification>"
        )
    };
    let latin_1: Vec<u8> = text("ISO-8859-1").chars().map(|it| it as u8).collect();
    data.write("mod/specification.xml", latin_1);
    data.run("migrate mod --in-place").exits(0).prints("UTF-8");
    assert_eq!(data.specification("mod"), text("UTF-8"));
}

#[test]
fn a_unit_for_the_easy_levels_beats_an_inherited_expert_even_if_all_levels_have_it() {
    let units = [
        "",
        r#"difficulty="model.difficulty.veryEasy""#,
        r#"difficulty="model.difficulty.easy""#,
    ]
    .map(|mark| format!(r#"<unit id="guard" type="farmer" {mark}/>"#));
    let data = Data::with_mods(&[&settlers(&units.concat())]);
    for rules in ["", "--rules rules/base"] {
        data.run(&format!("migrate a {rules} --out new --force"))
            .exits(0);
        let guards = data.by_level("rules/base --mod new", "unit settlers guard");
        assert_eq!(guards, ["farmer model.role.default"; 5]);
    }
}

#[test]
fn what_the_game_will_still_trip_over_is_reported() {
    let no_settlement = r#"<nation-types><european-nation-type id="settlers"/></nation-types>"#;
    let after_delete = r#"<tile-types><delete id="heath"/><tile-type id="moor"/></tile-types>"#;
    let misspelt = heath(r#"<production goods-type="grian" value="1"/>"#);
    for (content, code) in [
        (no_settlement, "no-settlement"),
        (after_delete, "skipped-after-delete"),
        (&misspelt, "undefined-id"),
    ] {
        let data = Data::with_mods(&[content]);
        data.run("migrate a --rules rules/base --out new")
            .exits(1)
            .complains(&format!("warning[{code}]"));
        assert!(data.path("new/specification.xml").is_file());
    }
}

#[test]
fn old_lines_say_what_of_todays_dialect_they_wipe_out() {
    let old = heath(r#"<production goods-type="ore" value="1"/>"#);
    Data::with_mods(&[&(heath(&worked("furs", "5")) + &old)])
        .run("migrate a --rules rules/base")
        .exits(1)
        .complains("mixes both dialects");

    let data = Data::with_mods(&[&old]);
    let input = heath(r#"<production><input goods-type="ore" value="1"/></production>"#);
    data.specify("rules/costly", r#"extends="base""#, &input);
    data.run("migrate a --rules rules/costly")
        .exits(1)
        .complains("dropped-input");
}

#[test]
fn a_mod_without_rules_leaves_nothing_to_do() {
    let data = Data::empty();
    data.write("art/mod.xml", "<mod id=\"art\"/>");
    data.run("migrate art --out copy")
        .exits(0)
        .prints("nothing to do");
    assert_eq!(data.read("copy/mod.xml"), data.read("art/mod.xml"));
}
