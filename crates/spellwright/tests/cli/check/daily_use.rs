//! Fixing, silencing, baselines, levels, formats and watching.

use std::fs;

use serde_json::json;

use super::{findings, findings_of};
use crate::support::{Starter, effect, watching};

const WARNED: &str = "<iCost>-1</iCost><Help>TXT_KEY_SPELL_TO_DO</Help>";

#[test]
fn fix_makes_every_sure_repair_in_one_run_and_keeps_all_other_bytes() {
    let text = |tags: [&str; 6]| {
        let text = format!(
            "<!-- été -->\r\n<SpellInfo>\r\n\t<Type>SPELL_X</Type>{}\r\n</SpellInfo>",
            tags.map(|it| if it.is_empty() {
                String::new()
            } else {
                format!("\r\n\t{it}")
            })
            .concat()
        );
        Vec::from_iter(text.chars().map(|it| it as u8))
    };
    let starter = Starter::new();
    starter.add_spell("");
    let path = starter.path("Spells/x.xml");
    let unsure = "<UnitPrereq>UNIT_COGG</UnitPrereq>";
    let old = [
        "<iCost>-1<iCost>",
        "<iCost>-1</iCost>",
        "<babilitY>true</babilitY>",
        "<TechPrereq> dykes </TechPrereq>",
        unsure,
        "",
    ];
    fs::write(&path, text(old)).unwrap();
    starter.run("check .").exits(1).prints("--fix repairs");
    assert_eq!(fs::read(&path).unwrap(), text(old));

    starter
        .run("check . --fix")
        .exits(1)
        .complains("in Spells/x.xml")
        .prints("UNIT_COGG");
    let new = [
        "<iCost>-1</iCost>",
        "",
        "<bAbility>1</bAbility>",
        "<TechPrereq> TECH_DYKES </TechPrereq>",
        unsure,
        "",
    ];
    assert_eq!(
        String::from_utf8_lossy(&fs::read(&path).unwrap()),
        String::from_utf8_lossy(&text(new))
    );
    assert_eq!(starter.run("check . --fix").err, "");
}

#[test]
fn fix_mends_effects_and_leaves_the_base_game_alone() {
    let starter = Starter::new();
    starter.add_spell(&effect("unit", "<BDispel>1</BDispel>"));
    let old = starter.read("Spells/x.xml");
    starter.write("own/XML/Units/CIV4SpellInfos.xml", &old);
    starter.replace("XML/Units/CIV4UnitInfos.xml", "</Type>", "<Type>");
    let base = starter.read("XML/Units/CIV4UnitInfos.xml");
    starter.run("check own --base . --fix");
    assert!(
        starter
            .read("own/XML/Units/CIV4SpellInfos.xml")
            .contains(&effect("UNIT", "<bDispel>1</bDispel>"))
    );
    assert_eq!(starter.read("XML/Units/CIV4UnitInfos.xml"), base);
}

#[test]
fn a_comment_silences_a_lint_in_its_spell_effect_or_file() {
    let allow = "<!-- spellwright: allow(missing-text) until the release -->";
    let spell = |name: &str, inside: &str| {
        format!("<SpellInfo><Type>{name}</Type>{inside}{WARNED}</SpellInfo>\n")
    };
    let in_file = |text: String| {
        let starter = Starter::new();
        starter.write("Spells/x.xml", &text);
        findings(&starter)
    };
    let (a, b) = (spell("A", ""), spell("B", ""));
    assert_eq!(
        in_file(format!("<L>{}{b}</L>", spell("A", allow))),
        ["missing-text:2"]
    );
    assert_eq!(in_file(format!("<L>{a}{allow}{b}</L>")), ["missing-text:1"]);
    assert_eq!(in_file(format!("{allow}<L>{a}{b}</L>")), [""; 0]);

    let dead = |more: &str| {
        format!(
            "{more}<SpellEffect><TargetEntity>ENTITY_UNIT</TargetEntity><iSuccessChance>0</iSuccessChance></SpellEffect>\n"
        )
    };
    let effects = dead("<!-- spellwright: allow(dead-effect) -->") + &dead("");
    assert_eq!(
        findings_of(&format!("<SpellEffects>{effects}</SpellEffects>")),
        ["dead-effect:3"]
    );
    assert_eq!(
        findings_of(&format!("<iCost>-1</iCost>{allow}")),
        ["bad-suppression:2"]
    );
}

#[test]
fn a_baseline_survives_moved_lines_and_lets_new_findings_through() {
    let starter = Starter::new();
    starter.add_spell(WARNED);
    starter
        .run("check . --baseline known.json")
        .exits(2)
        .complains("--write-baseline");
    starter.run("check . --write-baseline known.json").exits(0);
    starter.write("report.json", &starter.run("check . --format json").out);
    for baseline in ["known.json", "report.json"] {
        let check = format!("check . --fail-on warning --baseline {baseline}");
        starter.add_spell(&format!("\n\n\n{WARNED}"));
        starter.run(&check).exits(0).prints("hides 1 more finding");
        starter.add_spell(&format!("{WARNED}<Strategy>TXT_KEY_SPELL_TO_DO</Strategy>"));
        starter.run(&check).exits(1).prints("1 warning");
    }
    starter.write("known.json", "{\n\"diagnostics\": [}");
    starter
        .run("check . --baseline known.json")
        .exits(2)
        .complains("known.json:2");
}

#[test]
fn a_baseline_of_format_1_is_read() {
    let starter = Starter::new();
    starter.add_spell(WARNED);
    let stored = r#"{"format": 1, "diagnostics": [{"code":"missing-text","file":"Spells/x.xml","spell":"SPELL_X","text":"TXT_KEY_SPELL_TO_DO"}]}"#;
    starter.write("known.json", stored);
    starter
        .run("check . --fail-on note --baseline known.json")
        .exits(0);
}

#[test]
fn levels_come_from_the_settings_and_then_the_command_line() {
    let starter = Starter::new();
    starter.add_spell(WARNED);
    starter.run("check .").exits(0);
    starter.run("check . --fail-on warning").exits(1);
    starter.write("spellwright.toml", "[lints]\nmissing-text = \"error\"");
    starter.run("check .").exits(1);
    starter.run("check . --fail-on never").exits(0);
    starter
        .run("check . --lint missing-text=off")
        .exits(0)
        .prints("0 warnings");
    starter.write("spellwright.toml", "[lints]\nmising-text = \"error\"");
    starter
        .run("check .")
        .exits(2)
        .complains("spellwright.toml:2")
        .complains("`missing-text`");
}

#[test]
fn every_format_gives_the_place() {
    let starter = Starter::new();
    starter.add_spell("<TechPrereq>TECH_DIKES</TechPrereq>");
    let found = &starter.run("check . --format json").exits(1).json()["diagnostics"][0];
    let fields = [
        "severity", "code", "file", "line", "column", "help", "spell",
    ]
    .map(|it| found[it].clone());
    assert_eq!(
        json!(fields),
        json!([
            "error",
            "undefined-id",
            "Spells/x.xml",
            2,
            13,
            "did you mean `TECH_DYKES`?",
            "SPELL_X"
        ])
    );
    let sarif = starter.run("check . --format sarif").json();
    assert_eq!(
        sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"],
        2
    );
    starter
        .run("check . --format github")
        .prints("::error file=Spells/x.xml,line=2,col=13,title=undefined-id::");
}

#[test]
fn watch_reports_again_after_a_change() {
    let starter = Starter::new();
    starter.add_spell("<iCost>-1</iCost>");
    watching(&starter, "check . --watch", |sees| {
        assert!(sees("0 warnings"));
        starter.add_spell(WARNED);
        assert!(sees("1 warning"));
    });
}
