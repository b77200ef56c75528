//! What an export made of each spell, and what the game will do otherwise.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_civ4::export::{Compiled, Evidence, Export, ExportedSpell, Form, Refusal};
use spellwright_core::SpellId;
use spellwright_core::words::{and_list, counted};
use spellwright_source::display_path;

use super::lifts::contrast;
use super::table::Table;
use crate::console::{BAD, CAUTION, DIM, GOOD, paint, plain};

/// What was done with the files.
pub enum Done {
    Nothing,
    /// The folder, and the files in it that were generated, changed or removed.
    Written(PathBuf, Vec<PathBuf>),
    /// The files that are not up to date.
    Checked(Vec<PathBuf>),
}

pub struct ExportReport<'a> {
    pub game_mod: &'a Mod,
    pub export: &'a Export,
    pub suggestions: Vec<(SpellId, Option<i32>)>,
    pub done: Done,
}

impl ExportReport<'_> {
    pub fn text(&self, width: Option<u16>) -> Vec<String> {
        let mut table = Table::new(&["Spell", "Becomes", "Compared with its source"]);
        let (mut notes, mut refusals) = (Vec::new(), Vec::new());
        for spell in &self.export.spells {
            let key = self.key(spell.id);
            match &spell.result {
                Ok(it) => {
                    table.row([key, form(it.form).1, &evidence(it.evidence)]);
                    notes.extend(
                        it.notes
                            .iter()
                            .map(|note| plain(format!("  {key}: {note}"))),
                    );
                }
                Err(Refusal::Impossible(reason)) => {
                    refusals.push(plain(format!("  {key}: {reason}")))
                }
                Err(Refusal::Differs(it)) => {
                    refusals.extend(contrast(
                        &format!("{key} would differ"),
                        it,
                        ["as written: ", "as exported:"],
                    ));
                }
            }
        }
        let suggestion = |&(id, weight): &(SpellId, Option<i32>)| match weight {
            Some(weight) => plain(format!(
                "  {}: try <iAIWeight>{weight}</iAIWeight>",
                self.key(id)
            )),
            None => plain(format!(
                "  {}: no suggestion, since ours would not cast it either",
                self.key(id)
            )),
        };
        let paragraphs = [
            (paint(DIM, "In the game:"), notes),
            (
                paint(
                    CAUTION,
                    "The game's AI cannot see into Python, and never casts these without a weight:",
                ),
                self.suggestions.iter().map(suggestion).collect(),
            ),
            (
                paint(BAD, "Not exported, since the game could not do the same:"),
                refusals,
            ),
        ];
        let filled = paragraphs.into_iter().filter(|it| !it.1.is_empty());
        let mut all = vec![table.lines(width)];
        all.extend(filled.map(|(heading, lines)| [vec![heading], lines].concat()));
        all.push(self.summary());
        all.retain(|it| !it.is_empty());
        all.join(&String::new())
    }

    fn summary(&self) -> Vec<String> {
        let spells = &self.export.spells;
        let compiled = || spells.iter().flat_map(|it| &it.result);
        let count = |form| compiled().filter(|it| it.form == form).count();
        let mut lines = vec![format!(
            "{}: {} in legacy tags, {} in tags and Python, {} in Python; {} refused.",
            counted(spells.len(), "spell"),
            count(Form::Tags),
            count(Form::Both),
            count(Form::Python),
            spells.len() - compiled().count(),
        )];
        let listed = |files: &[PathBuf]| match files.len() {
            1..=3 => and_list(files.iter().map(|it| shown(it))),
            many => counted(many, "file"),
        };
        let named = |folder: &Path| match folder.display().to_string() {
            here if here == "." => "this folder".to_owned(),
            other => other,
        };
        lines.push(match &self.done {
            Done::Nothing => plain("Nothing was written: add --out DIR, or --in-place."),
            Done::Checked(stale) if stale.is_empty() => paint(GOOD, "The export is up to date."),
            Done::Checked(stale) => {
                paint(BAD, format!("The export is stale in {}.", listed(stale)))
            }
            Done::Written(folder, files) if files.is_empty() => paint(
                GOOD,
                format!("There was nothing to change in {}.", named(folder)),
            ),
            Done::Written(folder, files) => paint(
                GOOD,
                format!("Changed {} in {}.", listed(files), named(folder)),
            ),
        });
        if matches!(self.done, Done::Written(..)) && compiled().any(|it| it.form != Form::Tags) {
            lines.push(paint(DIM, "The comparison runs on spellwright's model of the game: try the spells in the game too."));
        }
        lines
    }

    pub fn json(&self) -> Value {
        let paths = |files: &[PathBuf]| Value::from_iter(files.iter().map(|it| shown(it)));
        let (written, changed, stale) = match &self.done {
            Done::Nothing => (None, paths(&[]), Value::Null),
            Done::Written(folder, files) => (
                Some(folder.display().to_string()),
                paths(files),
                Value::Null,
            ),
            Done::Checked(files) => (None, paths(&[]), paths(files)),
        };
        let root = self.game_mod.folder().root();
        json!({
            "spells": Value::from_iter(self.export.spells.iter().map(|it| self.spell_json(it))),
            "diagnostics": Vec::from_iter(self.export.findings.iter().map(|it| it.record(root))),
            "files": changed,
            "written": written,
            "stale": stale,
        })
    }

    fn spell_json(&self, spell: &ExportedSpell) -> Value {
        let id = self.key(spell.id);
        match &spell.result {
            Ok(compiled) => self.compiled_json(spell.id, compiled),
            Err(Refusal::Impossible(reason)) => {
                json!({ "id": id, "result": "refused", "reason": reason })
            }
            Err(Refusal::Differs(it)) => json!({
                "id": id,
                "result": "refused",
                "reason": "the export would differ",
                "world": it.world,
                "as_written": it.before,
                "as_exported": it.after,
            }),
        }
    }

    fn compiled_json(&self, id: SpellId, compiled: &Compiled) -> Value {
        let (compared, worlds) = match compiled.evidence {
            Evidence::SameRule => ("same_rule", None),
            Evidence::Worlds(worlds) => ("in_worlds", Some(worlds)),
            Evidence::NeverCast => ("never_cast", None),
        };
        json!({
            "id": self.key(id),
            "result": form(compiled.form).0,
            "compared": compared,
            "worlds": worlds,
            "notes": compiled.notes,
            "lost_on_ai": compiled.is_lost_on_ai,
            "suggested_weight": self.suggestions.iter().find(|it| it.0 == id).and_then(|it| it.1),
        })
    }

    fn key(&self, id: SpellId) -> &str {
        self.game_mod.rules().names().key(id)
    }
}

/// For programs, and for people.
fn form(form: Form) -> (&'static str, &'static str) {
    match form {
        Form::Tags => ("tags", "legacy tags"),
        Form::Both => ("both", "tags and Python"),
        Form::Python => ("python", "Python"),
    }
}

fn evidence(evidence: Evidence) -> String {
    match evidence {
        Evidence::SameRule => "it loads as the same rule".to_owned(),
        Evidence::Worlds(worlds) => format!("verified on {}", counted(worlds, "world")),
        Evidence::NeverCast => "not verified: no generated world lets it be cast".to_owned(),
    }
}

fn shown(path: &Path) -> String {
    display_path(path, Path::new(""))
}
