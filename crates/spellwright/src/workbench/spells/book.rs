//! The spells as they are written, and what is wrong with them.

use std::cmp::Reverse;

use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_civ4::check::Levels;
use spellwright_civ4::spells::SpellEntry;
use spellwright_core::SpellId;
use spellwright_source::xml::Document;
use spellwright_source::{Diagnostic, Location, display_path};

use crate::arguments::find_spell;
use crate::failure::Failure;
use crate::report::explanation::Article;
use crate::report::json::joined;
use crate::report::lifts::Lifts;
use crate::workbench::problem_json;

pub fn contents(game_mod: &Mod) -> Value {
    let names = game_mod.rules().names();
    let spell = |it: &SpellEntry| {
        json!({
            "id": names.key(it.id),
            "name": names.name(it.id),
            "dialect": it.dialect.to_string(),
            "python": !it.python.is_empty(),
            "left_out": it.left_out,
            "text": Article::new(game_mod, it.id, None).map(|it| it.searchable_text()),
        })
    };
    game_mod.spells().iter().map(spell).collect()
}

/// A spell that is left out has XML, but no rule.
pub fn article(game_mod: &Mod, typed: &str) -> Result<Value, Failure> {
    let id: SpellId = game_mod.rules().names().search(typed)?;
    let place = game_mod.spell(id).map(SpellEntry::element);
    let place = place.as_ref();
    Ok(json!({
        "words": Article::new(game_mod, id, None).map(|it| it.passages_json()),
        "file": place.map(|it| display_path(it.file.path(), game_mod.folder().root())),
        "line": place.map(|it| it.position().line),
        "xml": place.map(unindented),
    }))
}

/// What `migrate --only` would write.
pub fn migrated(game_mod: &Mod, typed: &str) -> Result<Value, Failure> {
    let id = find_spell(game_mod, typed)?;
    let mut liftable = game_mod.liftable();
    liftable.retain(|&it| it == id);
    let lifts = game_mod.lift(&liftable, &[], &|| ());
    let migration = game_mod.migrate_only(&[id], &lifts)?;
    let document = migration
        .files
        .into_iter()
        .next()
        .map(|it| Document::parse(it).0);
    let entry = document
        .iter()
        .flat_map(Document::elements)
        .find(|it| it.name() == "SpellInfo");
    Ok(json!({
        "xml": entry.map(|it| unindented(&it.location())),
        "lifted": lifts.first().and_then(Lifts::deed),
        "lift": lifts.first().map(|it| Lifts { game_mod, lifts: &lifts }.json(it)),
    }))
}

/// The findings of `check`, the worst first, each with the spell that it is in.
pub fn problems(game_mod: &Mod) -> Value {
    let mut found = Vec::from_iter(
        game_mod
            .check(&Levels::default())
            .into_iter()
            .map(|it| it.diagnostic),
    );
    found.extend(crate::weights::of_mod(game_mod).err());
    found.sort_by_key(|it| Reverse(it.severity));
    let problem = |diagnostic: &Diagnostic| {
        let holds = |it: &&SpellEntry| {
            let place = diagnostic.place.location();
            place.is_some_and(|at| {
                at.file.path() == it.location.file.path() && it.element().span.contains(at.span)
            })
        };
        let spell = game_mod
            .spells()
            .iter()
            .find(holds)
            .map(|it| game_mod.rules().names().key(it.id));
        joined(
            problem_json(diagnostic, game_mod.folder().root()),
            json!({ "spell": spell }),
        )
    };
    found.iter().map(problem).collect()
}

fn unindented(place: &Location) -> String {
    let line = place.file.slice(place.file.line_span(place.span.start));
    let indent = &line[..line.len() - line.trim_start().len()];
    let lines = place
        .text()
        .lines()
        .map(|it| it.strip_prefix(indent).unwrap_or(it));
    Vec::from_iter(lines).join("\n")
}
