//! A legacy spell as nothing but its tags.

use std::fmt;

use rustc_hash::FxHashMap;
use spellwright_civ4::Mod;
use spellwright_civ4::infos::{InfoFile, Infos};
use spellwright_core::{Id, Names, PromotionId, SpellId};

#[derive(Clone)]
pub struct LegacySpell<'a> {
    pub id: SpellId,
    names: &'a Names,
    /// Only those that say more than their absence would.
    tags: FxHashMap<String, String>,
}

impl<'a> LegacySpell<'a> {
    pub fn all_of(game_mod: &'a Mod) -> Vec<Self> {
        let names = game_mod.rules().names();
        let infos = Infos::load(game_mod.folder(), InfoFile::SPELLS);
        let mut spells = Vec::new();
        for entry in &infos.entries {
            let mut tags = FxHashMap::default();
            for tag in entry.tags() {
                let text = tag.text().trim().to_owned();
                tags.entry(tag.name().to_owned()).or_insert(text);
            }
            tags.retain(|_, text| !matches!(text.as_str(), "" | "0" | "NONE"));
            let id = names.get(entry.id()).expect("the spell has an id");
            spells.push(Self { id, names, tags });
        }
        spells
    }

    pub fn key(&self) -> &str {
        self.names.key(self.id)
    }

    pub fn has(&self, tag: &str) -> bool {
        self.tags.contains_key(tag)
    }

    pub fn text(&self, tag: &str) -> Option<&str> {
        self.tags.get(tag).map(String::as_str)
    }

    pub fn number(&self, tag: &str) -> i32 {
        self.text(tag).map_or(0, |text| text.parse().expect(tag))
    }

    pub fn get<I: Id>(&self, tag: &str) -> Option<I> {
        self.text(tag).map(|key| self.names.get(key).expect(key))
    }

    /// Every id of one family that any tag names.
    pub fn mentions<I: Id>(&self) -> Vec<I> {
        let named = self.tags.values().filter_map(|key| self.names.get(key));
        let mut ids: Vec<I> = named.collect();
        ids.sort();
        ids
    }

    pub fn promotions_to_add(&self) -> Vec<PromotionId> {
        self.slots(&[
            "AddPromotionType1",
            "AddPromotionType2",
            "AddPromotionType3",
        ])
    }

    pub fn promotions_to_remove(&self) -> Vec<PromotionId> {
        self.slots(&[
            "RemovePromotionType1",
            "RemovePromotionType2",
            "RemovePromotionType3",
        ])
    }

    /// Later slots are ignored without the first.
    pub fn slots<I: Id>(&self, tags: &[&str]) -> Vec<I> {
        if !self.has(tags[0]) {
            return Vec::new();
        }
        tags.iter().filter_map(|tag| self.get(tag)).collect()
    }

    pub fn has_python(&self) -> bool {
        ["PyRequirement", "PyAlternateReq", "PyResult", "PyMiscast"]
            .iter()
            .any(|tag| self.has(tag))
    }

    pub fn without(&self, tag: &str) -> Self {
        let mut altered = self.clone();
        altered.tags.remove(tag);
        altered
    }
}

impl fmt::Display for LegacySpell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tags: Vec<_> = self.tags.iter().collect();
        tags.sort();
        tags.iter()
            .try_for_each(|(tag, text)| write!(f, "{tag}={text} "))
    }
}
