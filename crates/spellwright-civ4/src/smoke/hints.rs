//! From what a spell's scripts mention to hints for the world generator.

use spellwright_core::generate::Hints;
use spellwright_core::language::{Value, ValueType};
use spellwright_core::{Detail, Family, Meaning, SpellId};
use spellwright_scripts::{Definitions, ModData};

use crate::Mod;

/// The details that hold an id from outside the catalog, each with the prefix of such ids.
const KEYED_DETAILS: [(&str, Detail); 7] = [
    ("ALIGNMENT_", Detail::Alignment),
    ("ERA_", Detail::Era),
    ("FEAT_", Detail::Feat),
    ("PROJECT_", Detail::Projects),
    ("SPECIALIST_", Detail::FreeSpecialists),
    ("UNITAI_", Detail::Role),
    ("WORLDSIZE_", Detail::WorldSize),
];

/// Reads [`Hints`] from a mod's Python.
pub struct ScriptHints<'a> {
    game_mod: &'a Mod,
    definitions: Option<Definitions<'a>>,
}

impl<'a> ScriptHints<'a> {
    /// Reads the mod's scripts, if it has any.
    pub fn new(game_mod: &'a Mod) -> Self {
        Self {
            game_mod,
            definitions: game_mod.script_library().map(Definitions::of),
        }
    }

    /// What the Python tags of a spell mention, of those whose name `is_wanted`.
    pub fn of(&self, spell: SpellId, is_wanted: impl Fn(&str) -> bool) -> Hints {
        let (rules, mut hints) = (self.game_mod.rules(), Hints::default());
        let barbarians = self.game_mod.define("BARBARIAN_CIVILIZATION");
        if let Some(civilization) = barbarians.and_then(|key| rules.names().get(key)) {
            hints.set_barbarians(civilization);
        }
        let (Some(definitions), Some(spell)) = (&self.definitions, rules.spell(spell)) else {
            return hints;
        };
        let tags = spell.definition().all_settings();
        let tags =
            tags.filter(|it| it.tag.value_type == ValueType::Python && is_wanted(it.tag.name));
        let mentions = definitions.mentions(tags.filter_map(|it| match &it.value {
            Value::Text(code) => Some(code.as_str()),
            _ => None,
        }));
        for word in &mentions.words {
            self.add_word(word, &mut hints);
            // A script may get an id by way of a global define.
            if let Some(value) = self.game_mod.define(word) {
                self.add_word(value, &mut hints);
            }
        }
        for &number in &mentions.numbers {
            hints.add_number(number);
        }
        hints
    }

    fn add_word(&self, word: &str, hints: &mut Hints) {
        let names = self.game_mod.rules().names();
        let mut families = Family::ALL.iter();
        match families.find_map(|&it| Some((it, names.index(it, word)?))) {
            Some((Family::Civic, index)) => {
                let civics = self.game_mod.table("Civic");
                if let Some(option) =
                    civics.and_then(|it| it.tag(index as usize, "CivicOptionType"))
                {
                    hints.add_detail(Detail::Civic, &*option.text(), index as i32);
                }
            }
            Some((family, index)) => hints.add_id(family, index),
            None => self.add_key(word, hints),
        }
    }

    fn add_key(&self, key: &str, hints: &mut Hints) {
        let Some(&(_, detail)) = KEYED_DETAILS.iter().find(|it| key.starts_with(it.0)) else {
            return;
        };
        let is_defined = || self.game_mod.type_index(key).is_some();
        match detail.item() {
            Some(Meaning::Text) => hints.add_detail(detail, key, true),
            Some(_) if is_defined() => hints.add_detail(detail, key, 1),
            None if is_defined() => hints.add_detail(detail, 0, key),
            _ => {}
        }
    }
}
