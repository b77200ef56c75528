//! Each piece of XML or TOML is put where it belongs in the demo mod.

use super::page::Page;
use crate::support::Starter;

/// Those that a page tells the reader to save are tried along with its commands.
fn examples_in(language: &str) -> Vec<String> {
    let blocks = Page::all().into_iter().flat_map(|it| it.blocks);
    let examples: Vec<String> = blocks
        .filter(|it| it.language == language && it.file.is_none())
        .map(|it| it.text)
        .collect();
    assert!(!examples.is_empty());
    examples
}

#[test]
fn every_piece_of_xml_is_valid() {
    let starter = Starter::new();
    for xml in examples_in("xml") {
        if xml.starts_with("<SpellInfo>") {
            starter.write("Spells/x.xml", &xml);
        } else {
            starter.add_spell(&format!("<SpellEffects>{xml}</SpellEffects>"));
        }
        starter.run("check .").exits(0);
    }
}

#[test]
fn the_first_spell_of_the_language_page_can_be_cast() {
    let undertow = examples_in("xml")
        .into_iter()
        .find(|it| it.contains("<Type>SPELL_UNDERTOW<"));
    let starter = Starter::new();
    starter.write("Spells/undertow.xml", &undertow.unwrap());
    starter
        .run("preview . GannetBay undertow --unit 11,7")
        .exits(0)
        .prints("Castable");
}

#[test]
fn every_piece_of_toml_is_valid() {
    let examples = examples_in("toml");
    let test = examples
        .iter()
        .find(|it| it.starts_with("[[test]]"))
        .unwrap();
    for toml in &examples {
        let starter = Starter::new();
        if toml == test {
            starter.write("example.toml", test);
            starter.run("test . example.toml").exits(0);
        } else if toml.contains("[lints]") || toml.contains("[weights]") {
            starter.write("spellwright.toml", &toml.replace("../", ""));
            starter.write("Beyond the Sword/XML/Empty.xml", "<a/>");
            starter.write(
                "drafts/blizzard.xml",
                "<SpellInfo><Type>SPELL_BLIZZARD</Type></SpellInfo>",
            );
            starter.run("check .").exits(0);
        } else {
            // A part of a test. Its figures are made up, so it need only be understood.
            let harbour = "cities = [{ name = 'harbour', at = [4, 5] }]\n";
            let whole = match toml.starts_with("odds") {
                true => format!("[test.expect]\n{toml}"),
                false => format!("{toml}[test.expect]\n"),
            };
            starter.write(
                "example.toml",
                &test.replace("[test.expect]\n", &format!("{harbour}{whole}")),
            );
            let report = starter.run("test . example.toml --format json").json();
            assert!(
                report["tests"][0]["error"].is_null() && report["tests"][0]["name"].is_string(),
                "{report:#}"
            );
        }
    }
}
