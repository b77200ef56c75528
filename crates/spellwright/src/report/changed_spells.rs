//! How the spells of two versions of a mod differ.

use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_core::words::counted;
use spellwright_core::{Comparison, Difference, SpellId};

use crate::console::{BAD, BOLD, CAUTION, GOOD, paint, plain};

pub struct ChangedSpells {
    /// In the new version's order, and then those that it has dropped.
    pub spells: Vec<ChangedSpell>,
    unchanged: usize,
}

pub struct ChangedSpell {
    pub key: String,
    name: String,
    pub verdict: Verdict,
}

#[derive(PartialEq)]
pub enum Verdict {
    /// With its rule in words.
    Added(Vec<String>),
    Removed,
    Changed(Vec<Difference>),
    /// Whether it has an error in the old version, and in the new.
    Broken([bool; 2]),
}

impl ChangedSpells {
    pub fn between(old: &Mod, new: &Mod) -> Self {
        let comparison = Comparison::new(old.rules(), new.rules());
        let find = |game_mod: &Mod, key: &str| game_mod.rules().names().get::<SpellId>(key);
        let mut changes = Self {
            spells: Vec::new(),
            unchanged: 0,
        };
        for (version, is_new) in [(new, true), (old, false)] {
            let names = version.rules().names();
            for spell in version.spells() {
                let key = names.key(spell.id);
                let verdict = match (find(old, key), find(new, key)) {
                    (Some(_), Some(_)) if !is_new => continue,
                    (Some(before), Some(_)) => comparison.differences(key).map_or_else(
                        || Verdict::Broken([old.rules().spell(before).is_none(), spell.left_out]),
                        Verdict::Changed,
                    ),
                    (_, None) => Verdict::Removed,
                    (None, Some(id)) => new
                        .rules()
                        .spell(id)
                        .map_or(Verdict::Broken([false, true]), |it| {
                            Verdict::Added(it.describe(names, None))
                        }),
                };
                if verdict == Verdict::Changed(Vec::new()) {
                    changes.unchanged += 1;
                } else {
                    let (key, name) = (key.to_owned(), names.name(spell.id).to_owned());
                    changes.spells.push(ChangedSpell { key, name, verdict });
                }
            }
        }
        changes
    }

    pub fn text(&self) -> Vec<String> {
        if self.spells.is_empty() {
            return vec![format!(
                "No differences in {}.",
                counted(self.unchanged, "spell")
            )];
        }
        let mut lines: Vec<String> = self.spells.iter().flat_map(ChangedSpell::text).collect();
        let count = |word| {
            self.spells
                .iter()
                .filter(|it| it.verdict.word() == word)
                .count()
        };
        let totals = ["changed", "added", "removed", "broken"].map(|word| (count(word), word));
        let totals = totals
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(count, word)| format!("{count} {word}, "));
        lines.push(format!(
            "{}{} the same.",
            String::from_iter(totals),
            self.unchanged
        ));
        lines
    }

    pub fn json(&self) -> Value {
        let difference = |it: &Difference| json!({ "subject": it.subject, "difficulty": it.level, "before": it.before, "after": it.after });
        let spell = |spell: &ChangedSpell| {
            let differences = match &spell.verdict {
                Verdict::Changed(all) => all.iter().map(difference).collect(),
                _ => Vec::new(),
            };
            json!({ "id": spell.key, "name": spell.name, "change": spell.verdict.word(), "differences": differences })
        };
        json!({ "spells": Value::from_iter(self.spells.iter().map(spell)), "unchanged": self.unchanged })
    }
}

impl ChangedSpell {
    fn text(&self) -> Vec<String> {
        let heading = paint(BOLD, format!("{} ({})", self.name, self.key));
        let mut lines = vec![format!("{heading}: {}", self.verdict.word())];
        match &self.verdict {
            Verdict::Added(rule) => lines.extend(rule.iter().map(|it| plain(format!("    {it}")))),
            Verdict::Removed => {}
            Verdict::Changed(differences) => {
                lines.extend(differences.iter().flat_map(difference_text))
            }
            Verdict::Broken(sides) => {
                let which = match sides {
                    [true, true] => "both versions",
                    [true, false] => "the old version",
                    [false, _] => "the new version",
                };
                lines.push(paint(
                    CAUTION,
                    format!("    It has an error in {which}, so it cannot be compared."),
                ));
            }
        }
        lines.push(String::new());
        lines
    }
}

impl Verdict {
    fn word(&self) -> &'static str {
        match self {
            Self::Added(_) => "added",
            Self::Removed => "removed",
            Self::Changed(_) => "changed",
            Self::Broken(_) => "broken",
        }
    }
}

fn difference_text(difference: &Difference) -> Vec<String> {
    let level = difference.level.as_ref().map(|it| format!(" at {it}"));
    let subject = format!("{}{}", difference.subject, level.unwrap_or_default());
    let sides = [
        (BAD, '-', &difference.before),
        (GOOD, '+', &difference.after),
    ];
    let line = |(style, sign, text): (_, _, &Option<String>)| {
        let text = plain(format!("{subject}: {}", text.as_ref()?));
        Some(format!("  {} {text}", paint(style, String::from(sign))))
    };
    sides.into_iter().filter_map(line).collect()
}
