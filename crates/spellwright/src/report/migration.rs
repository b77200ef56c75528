//! What a migration did to each spell, and what is left for a person.

use std::path::Path;

use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_civ4::migrate::{Migration, SpellReport, SpellResult};
use spellwright_core::words::{and_list, counted};
use spellwright_source::{Diagnostic, Severity, display_path};

use super::foreign_tags;
use super::table::Table;
use crate::console::{BAD, CAUTION, DIM, GOOD, paint, plain};

pub struct MigrationReport<'a> {
    pub game_mod: &'a Mod,
    pub migration: &'a Migration,
    /// The folder that now holds the result.
    pub written: Option<&'a Path>,
}

impl MigrationReport<'_> {
    pub fn text(&self, width: Option<u16>) -> Vec<String> {
        let mut table = Table::new(&["Spell", "Python", "Done"]);
        let listed = self
            .migration
            .spells
            .iter()
            .filter(|it| it.result != SpellResult::Unchanged);
        for spell in listed {
            table.row([
                self.key(spell),
                &self.python(spell).join(", "),
                &self.deeds(spell),
            ]);
        }
        let paragraphs = [
            table.lines(width),
            self.findings(Severity::Note, paint(DIM, "Tags that did nothing:")),
            foreign_tags::text(self.game_mod),
            self.findings(Severity::Warning, paint(CAUTION, "These need a person:")),
            self.summary(),
        ];
        let filled: Vec<Vec<String>> = paragraphs.into_iter().filter(|it| !it.is_empty()).collect();
        filled.join(&String::new())
    }

    pub fn json(&self) -> Value {
        let root = self.game_mod.folder().root();
        let spell = |spell: &SpellReport| {
            json!({
                "id": self.key(spell),
                "result": word(spell.result),
                "file": self.shown(&spell.file),
                "added_tags": spell.added_tags,
                "python": self.python(spell),
                "diagnostics": Vec::from_iter(spell.findings.iter().map(|it| it.record(root))),
            })
        };
        json!({
            "spells": Value::from_iter(self.migration.spells.iter().map(spell)),
            "mod_tags": foreign_tags::json(self.game_mod),
            "files": Value::from_iter(self.migration.files.iter().map(|it| self.shown(it.path()))),
            "written": self.written.map(|it| it.display().to_string()),
        })
    }

    fn deeds(&self, spell: &SpellReport) -> String {
        let rule = self.game_mod.rules().spell(spell.id);
        let mut deeds = counted(rule.map_or(0, |it| it.definition().effects.len()), "effect");
        if !spell.added_tags.is_empty() {
            deeds += &format!(" with {}", spell.added_tags.join(", "));
        }
        match spell.result {
            SpellResult::Rewritten => deeds,
            SpellResult::Copied => format!("{deeds}, in {}", self.shown(&spell.file)),
            SpellResult::Outside => format!("nothing: it comes from {}", self.shown(&spell.file)),
            _ => "nothing: it has an error".to_owned(),
        }
    }

    fn findings(&self, severity: Severity, heading: String) -> Vec<String> {
        let mut lines = Vec::new();
        for spell in &self.migration.spells {
            let line = |it: &Diagnostic| {
                let number = it
                    .place
                    .position()
                    .map(|at| format!(":{}", at.line))
                    .unwrap_or_default();
                let file = self.shown(it.place.path());
                plain(format!(
                    "  {} ({file}{number}): {}",
                    self.key(spell),
                    it.message
                ))
            };
            lines.extend(
                spell
                    .findings
                    .iter()
                    .filter(|it| it.severity == severity)
                    .map(line),
            );
        }
        if !lines.is_empty() {
            lines.insert(0, heading);
        }
        lines
    }

    fn summary(&self) -> Vec<String> {
        let spells = &self.migration.spells;
        let count = |result| spells.iter().filter(|it| it.result == result).count();
        let migrated = count(SpellResult::Rewritten) + count(SpellResult::Copied);
        let is_scripted = |it: &&SpellReport| !self.python(it).is_empty();
        let mut lines = vec![format!(
            "{}: {migrated} migrated, {} in the effect dialect already; {} with Python in their rule.",
            counted(spells.len(), "spell"),
            count(SpellResult::Unchanged),
            spells.iter().filter(is_scripted).count(),
        )];
        if count(SpellResult::Failed) > 0 {
            let failed = counted(count(SpellResult::Failed), "spell");
            lines.push(paint(
                BAD,
                format!("{failed} could not be migrated: correct the errors above."),
            ));
        }
        let files = &self.migration.files;
        let changed = match files.len() {
            0 => "no file".to_owned(),
            1..=3 => and_list(files.iter().map(|it| self.shown(it.path()))),
            many => counted(many, "file"),
        };
        lines.push(match self.written {
            Some(folder) => paint(GOOD, format!("Changed {changed} in {}. Loaded again, every rule is the same.", folder.display())),
            None if files.is_empty() => "There is nothing to change.".to_owned(),
            None => plain(format!("It would change {changed}. Nothing was written: add --out DIR, or --only SPELL --in-place.")),
        });
        lines
    }

    fn key(&self, spell: &SpellReport) -> &str {
        self.game_mod.rules().names().key(spell.id)
    }

    fn python(&self, spell: &SpellReport) -> &[String] {
        self.game_mod.spell(spell.id).map_or(&[], |it| &it.python)
    }

    fn shown(&self, path: &Path) -> String {
        display_path(path, self.game_mod.folder().root())
    }
}

fn word(result: SpellResult) -> &'static str {
    match result {
        SpellResult::Rewritten => "rewritten",
        SpellResult::Copied => "copied",
        SpellResult::Unchanged => "unchanged",
        SpellResult::Outside => "outside",
        _ => "failed",
    }
}
