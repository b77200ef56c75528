//! Files whose tables would grow without bound.

use std::fs;

use spellwright_freecol::{Rules, migrate};
use tempfile::TempDir;

fn rule_set(sections: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let text =
        format!(r#"<freecol-specification version="0.200">{sections}</freecol-specification>"#);
    fs::write(folder.path().join("specification.xml"), text).unwrap();
    folder
}

fn many(count: usize, element: impl Fn(usize) -> String) -> String {
    (0..count).map(element).collect()
}

#[test]
fn heirs_cannot_pile_up_units() {
    let heir = |number: usize| {
        let parent = match number {
            0 => String::new(),
            _ => format!(r#"extends="n{}""#, number - 1),
        };
        let unit = format!(r#"<unit id="u{number}" type="t"/>"#);
        format!(r#"<european-nation-type id="n{number}" {parent}>{unit}</european-nation-type>"#)
    };
    let heirs = many(300, heir);
    let folder = rule_set(&format!(
        "<european-nation-types>{heirs}</european-nation-types>"
    ));
    let loading = Rules::load(folder.path(), &[]).unwrap_err();
    let migrating = migrate(folder.path(), None).unwrap_err();
    assert_eq!(
        [loading[0].code, migrating[0].code],
        ["too-many-entries"; 2]
    );
}

#[test]
fn groups_cannot_nest_without_end_by_being_opened_again() {
    let deeper = |number: usize| {
        let inner = format!(r#"<optionGroup id="g{}"/>"#, number + 1);
        format!(r#"<optionGroup id="g{number}">{inner}</optionGroup>"#)
    };
    let folder = rule_set(&format!("<options>{}</options>", many(1000, deeper)));
    let errors = Rules::load(folder.path(), &[]).unwrap_err();
    assert_eq!(errors[0].code, "too-many-entries");
}
