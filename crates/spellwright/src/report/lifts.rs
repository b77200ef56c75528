//! What became of the spells' Python in a migration.

use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_civ4::lift::{Fate, Lift};
use spellwright_civ4::verify::Difference;
use spellwright_core::words::{and_list, counted};
use spellwright_source::{Location, display_path};

use crate::console::{CAUTION, DIM, paint, plain};

/// A difference names no more than this of what each side leaves behind.
const MOST_FACTS: usize = 4;

#[derive(Clone, Copy)]
pub struct Lifts<'a> {
    pub game_mod: &'a Mod,
    pub lifts: &'a [Lift],
}

impl Lifts<'_> {
    /// What stays in Python and why, the near misses, and what is no longer used.
    pub fn paragraphs(self, width: Option<u16>) -> Vec<Vec<String>> {
        let (mut stopped, mut missed, mut unreached) = (Vec::new(), Vec::new(), Vec::new());
        for lift in self.lifts {
            let key = self.game_mod.rules().names().key(lift.id);
            for (tag, fate) in &lift.tags {
                match fate {
                    Fate::Stopped(at, construct) => stopped.push(plain(format!(
                        "  {key} {tag} ({}): {construct}",
                        self.shown(at)
                    ))),
                    Fate::NearMiss(it) => missed.extend(difference(format!("{key} {tag}"), it)),
                    Fate::Accepted(it) => {
                        missed.extend(difference(format!("{key} {tag} (accepted)"), it))
                    }
                    _ => {}
                }
            }
            if !lift.unreached.is_empty() {
                unreached.push(plain(format!("  {key}: {}", self.lines(&lift.unreached))));
            }
        }
        let unused = self
            .game_mod
            .unused_after(self.lifts)
            .into_iter()
            .map(|it| it.0);
        let options = textwrap::Options::new(width.unwrap_or(100).into())
            .initial_indent("  ")
            .subsequent_indent("  ");
        let unused = Vec::from_iter(unused).join(", ");
        let unused = textwrap::wrap(&unused, options)
            .into_iter()
            .filter(|it| !it.trim().is_empty())
            .map(plain)
            .collect();
        let paragraphs = [
            (paint(DIM, "These stay in Python:"), stopped),
            (
                paint(
                    CAUTION,
                    "Near misses, which --accept SPELL lifts all the same:",
                ),
                missed,
            ),
            (
                paint(DIM, "Lifted, but no generated world reached these lines:"),
                unreached,
            ),
            (
                paint(
                    DIM,
                    "The migrated spells no longer use these functions. The scripts are unchanged:",
                ),
                unused,
            ),
        ];
        let filled = paragraphs.into_iter().filter(|it| !it.1.is_empty());
        filled
            .map(|(heading, lines)| [vec![heading], lines].concat())
            .collect()
    }

    /// "lifted PyResult, verified on 912 worlds".
    pub fn deed(lift: &Lift) -> Option<String> {
        let lifted = and_list(
            lift.tags
                .iter()
                .filter(|it| it.1.is_lifted())
                .map(|it| it.0),
        );
        let advice = if lift.keeps_ai_advice() {
            ", keeping PyAIAdvice"
        } else {
            ""
        };
        let check = match lift.tags.iter().any(|it| matches!(it.1, Fate::Accepted(_))) {
            true => "accepted with a difference".to_owned(),
            false => format!("verified on {}", counted(lift.worlds, "world")),
        };
        lift.changes_the_spell()
            .then(|| format!("lifted {lifted}{advice}, {check}"))
    }

    pub fn summary(self) -> Option<String> {
        let changed = self.lifts.iter().filter(|it| it.changes_the_spell());
        let (whole, half): (Vec<_>, Vec<_>) =
            changed.partition(|it| it.tags.iter().all(|it| it.1.is_lifted()));
        let missed = self
            .lifts
            .iter()
            .filter(|it| it.tags.iter().any(|it| matches!(it.1, Fate::NearMiss(_))));
        let (tried, missed) = (counted(self.lifts.len(), "scripted spell"), missed.count());
        (!self.lifts.is_empty()).then(|| {
            format!(
                "Of {tried}, {} lifted whole and {} in half; {missed} with a near miss.",
                whole.len(),
                half.len()
            )
        })
    }

    pub fn json(self, lift: &Lift) -> Value {
        let tag = |(tag, fate): &(&str, Fate)| match fate {
            Fate::Stopped(at, construct) => {
                let (file, line) = self.place(at);
                json!({ "tag": tag, "result": "stopped", "file": file, "line": line, "construct": construct })
            }
            Fate::NearMiss(it) | Fate::Accepted(it) => json!({
                "tag": tag,
                "result": if fate.is_lifted() { "accepted" } else { "near_miss" },
                "world": it.world,
                "with_script": it.before,
                "with_effects": it.after,
            }),
            _ => json!({ "tag": tag, "result": "lifted" }),
        };
        json!({
            "tags": Value::from_iter(lift.tags.iter().map(tag)),
            "worlds": lift.worlds,
            "ai_advice": lift.keeps_ai_advice(),
            "unreached": Value::from_iter(lift.unreached.iter().map(|it| self.shown(it))),
        })
    }

    pub fn unused_json(self) -> Value {
        let function = |(name, at): (String, Location)| {
            let (file, line) = self.place(&at);
            json!({ "name": name, "file": file, "line": line })
        };
        Value::from_iter(
            self.game_mod
                .unused_after(self.lifts)
                .into_iter()
                .map(function),
        )
    }

    fn place(self, at: &Location) -> (String, usize) {
        (
            display_path(at.file.path(), self.game_mod.folder().root()),
            at.position().line,
        )
    }

    /// "a.py:3, 8; b.py:5".
    fn lines(self, places: &[Location]) -> String {
        let places: Vec<(String, usize)> = places.iter().map(|it| self.place(it)).collect();
        let of_file = |places: &[(String, usize)]| {
            let lines = Vec::from_iter(places.iter().map(|it| it.1.to_string()));
            format!("{}:{}", places[0].0, lines.join(", "))
        };
        Vec::from_iter(places.chunk_by(|a, b| a.0 == b.0).map(of_file)).join("; ")
    }

    fn shown(self, at: &Location) -> String {
        let (file, line) = self.place(at);
        format!("{file}:{line}")
    }
}

fn difference(subject: String, it: &Difference) -> Vec<String> {
    contrast(&subject, it, ["with the script: ", "with the effects:"])
}

/// A world, and what each of two `sides` leaves behind in it.
pub fn contrast(subject: &str, it: &Difference, sides: [&str; 2]) -> Vec<String> {
    let side = |facts: &[String]| match facts.len() {
        0 => "not so".to_owned(),
        1..=MOST_FACTS => facts.join("; "),
        many => format!(
            "{}; and {} more",
            facts[..MOST_FACTS].join("; "),
            many - MOST_FACTS
        ),
    };
    let world = if it.world.is_empty() {
        "in the plain world".to_owned()
    } else {
        format!("when {}", and_list(&it.world))
    };
    [
        format!("  {subject}, {world}:"),
        format!("    {} {}", sides[0], side(&it.before)),
        format!("    {} {}", sides[1], side(&it.after)),
    ]
    .map(plain)
    .into()
}
