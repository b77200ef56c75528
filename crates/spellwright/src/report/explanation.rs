//! Spells in plain words, beside what the mod itself says of them.

pub mod html;
pub mod markdown;
mod spellbook;
pub mod text;

use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_core::{Difference, HandicapId, Names, SpellId, Topic, difficulty};

pub use spellbook::Spellbook;

use super::json::joined;

/// Mods give a key with this in it to every spell that has no text of its own.
const PLACEHOLDER: &str = "PLACEHOLDER";

/// All that there is to say about one spell. Any of its text may come from the mod.
pub struct Article {
    id: String,
    name: String,
    help: Option<String>,
    civilopedia: Option<String>,
    strategy: Option<String>,
    rule: Vec<(Topic, Vec<String>)>,
    variations: Vec<Variation>,
    pub is_graphical_only: bool,
}

/// A line of the rule that is otherwise at one difficulty level.
struct Variation {
    topic: Topic,
    level_name: String,
    difference: Difference,
}

impl Article {
    /// Without a level, it gives the usual rule and how the levels differ from it.
    pub fn new(game_mod: &Mod, id: SpellId, level: Option<HandicapId>) -> Option<Self> {
        let (spell, names) = (game_mod.rules().spell(id)?, game_mod.rules().names());
        let text = |tag| {
            let key = spell.text(tag, level)?;
            let text = game_mod.translator().name(key);
            text.filter(|_| !key.contains(PLACEHOLDER))
        };
        let topics = Topic::ALL.iter().copied();
        let variations = topics
            .clone()
            .filter(|_| level.is_none())
            .flat_map(|topic| {
                let differences = spell.explain_levels(topic, names).into_iter();
                differences.map(move |it| Variation::new(topic, it, names))
            });
        let settings = difficulty::resolve(&spell.definition().settings, level.as_ref());
        Some(Self {
            id: names.key(id).to_owned(),
            name: names.name(id).to_owned(),
            help: text("Help"),
            civilopedia: text("Civilopedia"),
            strategy: text("Strategy"),
            variations: variations.collect(),
            rule: Vec::from_iter(topics.map(|it| (it, spell.explain(it, names, level)))),
            is_graphical_only: settings
                .iter()
                .any(|it| it.tag.name == "bGraphicalOnly" && !it.is_default()),
        })
    }

    /// The rule under its headings, without the topics on which it has nothing to say.
    fn passages(&self, reader: Reader) -> Vec<Passage> {
        let is_of_interest = |topic| reader == Reader::Modder || topic != Topic::Interface;
        let rule = self.rule.iter().filter(|(topic, _)| is_of_interest(*topic));
        let mut passages = Vec::from_iter(rule.map(|(topic, lines)| Passage {
            title: topic.title(),
            lines: lines.clone(),
            is_numbered: *topic == Topic::Effects && lines.len() > 1,
        }));
        let variations = self.variations.iter().filter(|it| is_of_interest(it.topic));
        let by_difficulty = Passage {
            title: "Difficulty",
            lines: variations.map(Variation::text).collect(),
            is_numbered: false,
        };
        let effects = self.rule.iter().position(|it| it.0 == Topic::Effects);
        passages.insert(effects.map_or(0, |it| it + 1), by_difficulty);
        passages.retain(|it| !it.lines.is_empty());
        passages
    }

    /// The rule and the mod's texts under their headings, for the workbench.
    pub fn passages_json(&self) -> Value {
        let rule = self.passages(Reader::Modder).into_iter();
        let rule = rule
            .map(|it| json!({ "title": it.title, "lines": it.lines, "numbered": it.is_numbered }));
        let lore = self.lore().map(
            |(title, text)| json!({ "title": title, "lines": Vec::from_iter(paragraphs(text)) }),
        );
        json!({ "help": self.help, "rule": Value::from_iter(rule), "lore": Value::from_iter(lore) })
    }

    /// What a search for a player's words should look through.
    pub fn searchable_text(&self) -> String {
        let lines = self
            .passages(Reader::Player)
            .into_iter()
            .flat_map(|it| it.lines);
        Vec::from_iter(self.help.clone().into_iter().chain(lines)).join("\n")
    }

    /// The mod's longer texts under their headings.
    fn lore(&self) -> impl Iterator<Item = (&'static str, &str)> {
        [
            ("Strategy", &self.strategy),
            ("Civilopedia", &self.civilopedia),
        ]
        .into_iter()
        .filter_map(|(title, text)| Some((title, text.as_deref()?)))
    }

    pub fn json(&self) -> Value {
        let key = |title: &str| title.to_lowercase().replace(' ', "_");
        let rule = self.rule.iter();
        let rule = rule.map(|(topic, lines)| (key(topic.title()), json!(lines)));
        let variation = |Variation { difference, .. }: &Variation| {
            json!({
                "difficulty": difference.level,
                "subject": key(&difference.subject),
                "before": difference.before,
                "after": difference.after,
            })
        };
        let texts = json!({
            "id": self.id,
            "name": self.name,
            "help": self.help,
            "strategy": self.strategy,
            "civilopedia": self.civilopedia,
            "graphical_only": self.is_graphical_only,
            "by_difficulty": Value::from_iter(self.variations.iter().map(variation)),
        });
        joined(texts, Value::from_iter(rule))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Modder,
    /// Has no use for text keys, art and the AI's weights.
    Player,
}

struct Passage {
    title: &'static str,
    lines: Vec<String>,
    is_numbered: bool,
}

impl Variation {
    fn new(topic: Topic, difference: Difference, names: &Names) -> Self {
        let level = difference.level.as_deref();
        let level: Option<HandicapId> = level.and_then(|key| names.get(key));
        Self {
            topic,
            level_name: level.map_or("", |it| names.name(it)).to_owned(),
            difference,
        }
    }

    fn text(&self) -> String {
        let level = &self.level_name;
        match (&self.difference.before, &self.difference.after) {
            (Some(usual), Some(special)) => format!("At {level}: “{special}” instead of “{usual}”"),
            (None, Some(special)) => format!("At {level}, also: “{special}”"),
            (usual, None) => format!(
                "At {level}, not: “{}”",
                usual.as_deref().unwrap_or_default()
            ),
        }
    }
}

/// The lines of a mod's text that say something. In the game, each is a paragraph.
fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|it| !it.is_empty())
}
