//! `docs/tags.md` is made from the tag table. To rewrite it, run this test with
//! `SPELLWRIGHT_BLESS=1`.

use std::fs;

use spellwright_core::language::{Scope, Section, Tag, ValueType};
use spellwright_core::words::or_list;

use crate::support::crate_folder;

const INTRODUCTION: &str = "\
<!-- Made from the tag declarations by crates/spellwright/tests/cli/reference.rs. -->
# Tags

Every tag of the effect dialect. [The spell language](spell-language.md) explains how they work
together. A `SpellInfo` also needs its `Type` and a `SpellEffects` list. Within a table, the tags that
change something stand in the order in which one effect applies them.

The language comes from a design proposal for Fall from Heaven. † marks spellwright's additions to it.
";

fn page() -> String {
    let mut page = INTRODUCTION.to_owned();
    for section in Section::ALL {
        let entities = or_list(
            section
                .entities
                .iter()
                .map(|kind| format!("`{}`", kind.word())),
        );
        let place = match section.scope {
            Scope::Spell => "In `SpellInfo`.".to_owned(),
            Scope::Effect => format!("In a `SpellEffect` on {entities}."),
        };
        page += &format!(
            "\n## {}\n\n{place}\n\n| Tag | Value | Default | Meaning |\n|---|---|---|---|\n",
            section.title
        );
        page.extend(section.tags().map(row));
    }
    page
}

fn row(tag: &Tag) -> String {
    let names = or_list(tag.spellings().map(|name| format!("`{name}`")));
    let mark = if tag.is_addition { " †" } else { "" };
    let default = tag
        .default
        .map(|default| default.to_string())
        .unwrap_or_default();
    format!(
        "| {names}{mark} | {} | {default} | {} |\n",
        value(tag.value_type),
        tag.help
    )
}

fn value(value_type: ValueType) -> String {
    match value_type {
        ValueType::Flag => "0 or 1".to_owned(),
        ValueType::Number { min: i32::MIN, .. } => "number".to_owned(),
        ValueType::Number { min, max: i32::MAX } => format!("{min} or more"),
        ValueType::Number { min, max } => format!("{min} to {max}"),
        ValueType::Text => "text".to_owned(),
        ValueType::Python => "Python".to_owned(),
        ValueType::Word(words) => or_list(words.iter().map(|word| format!("`{word}`"))),
        ValueType::Id(family) => family.noun().to_owned(),
        ValueType::IdOrNone(family) => format!("{} or `NONE`", family.noun()),
        ValueType::Ids {
            item,
            allows_none: false,
            ..
        } => format!("`<{item}>` list"),
        ValueType::Ids {
            item,
            allows_none: true,
            ..
        } => format!("`<{item}>` list, `NONE` allowed"),
        other => panic!("{other:?} has no wording"),
    }
}

#[test]
fn the_tag_reference_is_up_to_date() {
    assert_page_is("tags.md", &page());
}

pub fn assert_page_is(name: &str, text: &str) {
    let path = crate_folder().join("../../docs").join(name);
    if std::env::var_os("SPELLWRIGHT_BLESS").is_some() {
        fs::write(&path, text).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == text,
        "run this test with SPELLWRIGHT_BLESS=1"
    );
}
