//! What a migration did to each spell, and what is left for a person.

use std::path::Path;

use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_civ4::lift::Lift;
use spellwright_civ4::migrate::{Migration, SpellReport, SpellResult};
use spellwright_core::words::{and_list, counted};
use spellwright_source::{Diagnostic, Severity, display_path};

use super::foreign_tags;
use super::lifts::Lifts;
use super::table::Table;
use crate::console::{BAD, CAUTION, DIM, GOOD, paint, plain};

pub struct MigrationReport<'a> {
    pub game_mod: &'a Mod,
    pub migration: &'a Migration,
    pub lifts: &'a [Lift],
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
        let mut paragraphs = vec![
            table.lines(width),
            self.findings(paint(DIM, "Tags that did nothing:"), |it| {
                it == Severity::Note
            }),
            foreign_tags::text(self.game_mod),
        ];
        paragraphs.extend(self.lifted().paragraphs(width));
        paragraphs.extend([
            self.findings(paint(CAUTION, "These need a person:"), |it| {
                it != Severity::Note
            }),
            self.summary(),
        ]);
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
                "lift": self.lift(spell).map(|it| self.lifted().json(it)),
                "diagnostics": Vec::from_iter(spell.findings.iter().map(|it| it.record(root))),
            })
        };
        json!({
            "spells": Value::from_iter(self.migration.spells.iter().map(spell)),
            "diagnostics": Vec::from_iter(self.migration.findings.iter().map(|it| it.record(root))),
            "mod_tags": foreign_tags::json(self.game_mod),
            "unused_functions": self.lifted().unused_json(),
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
        if let Some(lifted) = self.lift(spell).and_then(Lifts::deed) {
            deeds = lifted;
        }
        match spell.result {
            SpellResult::Rewritten => deeds,
            SpellResult::Copied => format!("{deeds}, in {}", self.shown(&spell.file)),
            SpellResult::Outside => format!("nothing: it comes from {}", self.shown(&spell.file)),
            _ => "nothing: it has an error".to_owned(),
        }
    }

    fn findings(&self, heading: String, is_listed: fn(Severity) -> bool) -> Vec<String> {
        let of_files = self.migration.findings.iter().map(|it| (None, it));
        let of_spells = self.migration.spells.iter().flat_map(|spell| {
            let key = Some(self.key(spell));
            spell.findings.iter().map(move |it| (key, it))
        });
        let line = |(key, it): (Option<&str>, &Diagnostic)| {
            let number = it.place.position().map(|at| format!(":{}", at.line));
            let place = self.shown(it.place.path()) + &number.unwrap_or_default();
            let subject = key.map_or_else(|| place.clone(), |key| format!("{key} ({place})"));
            let help = it.help.as_ref().map(|help| format!("; {help}"));
            plain(format!(
                "  {subject}: {}{}",
                it.message,
                help.unwrap_or_default()
            ))
        };
        let listed = of_files
            .chain(of_spells)
            .filter(|(_, it)| is_listed(it.severity));
        let mut lines: Vec<String> = listed.map(line).collect();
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
        lines.extend(self.lifted().summary());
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
        let others = if self.lifts.iter().any(Lift::changes_the_spell) {
            " that is not lifted"
        } else {
            ""
        };
        lines.push(match self.written {
            Some(folder) => paint(GOOD, format!("Changed {changed} in {}. Loaded again, every rule{others} is the same.", folder.display())),
            None if files.is_empty() => "There is nothing to change.".to_owned(),
            None => plain(format!("It would change {changed}. Nothing was written: add --out DIR, or --only SPELL --in-place.")),
        });
        let is_read_by_game = |it: &SpellReport| {
            it.result == SpellResult::Rewritten
                && self
                    .shown(&it.file)
                    .to_lowercase()
                    .ends_with("civ4spellinfos.xml")
        };
        if self.written.is_some() && spells.iter().any(is_read_by_game) {
            lines.push(paint(
                CAUTION,
                "The game cannot read the effect dialect, so do not play from that folder: `export` it.",
            ));
        }
        lines
    }

    fn key(&self, spell: &SpellReport) -> &str {
        self.game_mod.rules().names().key(spell.id)
    }

    /// The tags whose Python still decides its rule.
    fn python(&self, spell: &SpellReport) -> Vec<&str> {
        let is_lifted = |tag: &&str| {
            self.lift(spell)
                .into_iter()
                .flat_map(|it| &it.tags)
                .any(|it| it.0 == *tag && it.1.is_lifted())
        };
        let tags = self
            .game_mod
            .spell(spell.id)
            .into_iter()
            .flat_map(|it| &it.python);
        tags.map(String::as_str)
            .filter(|it| !is_lifted(it))
            .collect()
    }

    fn lifted(&self) -> Lifts<'_> {
        Lifts {
            game_mod: self.game_mod,
            lifts: self.lifts,
        }
    }

    fn lift(&self, spell: &SpellReport) -> Option<&Lift> {
        self.lifts.iter().find(|it| it.id == spell.id)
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
