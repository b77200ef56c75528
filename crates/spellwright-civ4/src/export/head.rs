//! What a spell asks of its caster, shared out between legacy tags and Python.

use spellwright_core::language::Scope;

use super::schema::Schema;
use super::tags::{Entry, Tags, Version};
use crate::spells::legacy_dialect::tags::UNCHANGED;

/// A legacy tag with its text.
pub(super) type Legacy = (&'static str, String);

/// They stand among the prerequisites, but are no plain test of the caster.
const SPECIAL: [&str; 6] = [
    "bIgnoreHasCasted",
    "bAbility",
    "bGlobal",
    "iCost",
    "PyRequirement",
    "PyAlternateReq",
];

/// The tags that only add to a list, each with that list.
const MERGED: [(&str, &str); 5] = [
    ("UnitPrereq", "UnitOrPrereqs"),
    ("UnitClassPrereq", "UnitClassOrPrereqs"),
    ("UnitCombatPrereq", "UnitCombatOrPrereqs"),
    ("FeatureOrPrereq1", "FeatureOrPrereqs"),
    ("FeatureOrPrereq2", "FeatureOrPrereqs"),
];

const PROMOTION_SLOTS: [&str; 2] = ["PromotionPrereq1", "PromotionPrereq2"];

/// A caster that fails only these sees the spell greyed out.
const PASSING: [&str; 6] = [
    "bInBordersOnly",
    "bInCityOnly",
    "bAdjacentToWaterOnly",
    "FeatureOrPrereqs",
    "bNoEnemyOnTile",
    "OnePerCasterPrereq",
];

/// The tags besides prerequisites that generated Python can take at each level.
const BY_LEVEL: [&str; 9] = [
    "iCost",
    "iRange",
    "TargetType",
    "PyTargetTiles",
    "PyRequirement",
    "bFirstEffectOnly",
    "bNoTargetNeeded",
    "bResistEachEffect",
    "bHiddenAreEnemies",
];

/// A spell's own tags, as far as the legacy dialect has them.
pub(super) struct Head {
    pub tags: Vec<Legacy>,
    /// The demands that those tags make.
    pub demands: Vec<Entry>,
}

fn is_prerequisite(tag: &str) -> bool {
    let sections = Scope::Spell
        .sections()
        .filter(|it| it.title == "Caster prerequisites");
    !SPECIAL.contains(&tag) && sections.flat_map(|it| it.tags()).any(|it| it.name == tag)
}

pub(super) fn is_lasting(demand: &Entry) -> bool {
    !PASSING.contains(&demand.0)
}

/// A spell's prerequisites, each as one test that needs no other.
pub(super) fn demands(spell: &Tags) -> Vec<Entry> {
    let mut demands: Vec<Entry> = Vec::new();
    for (tag, words) in spell.0.iter().filter(|it| is_prerequisite(it.0)) {
        let list = MERGED
            .iter()
            .find(|it| it.0 == *tag)
            .map_or(*tag, |it| it.1);
        if *tag == "PromotionAndPrereqs" || (*tag == "PromotionOrPrereqs" && words.len() == 1) {
            demands.extend(
                words
                    .iter()
                    .map(|it| ("PromotionAndPrereqs", vec![it.clone()])),
            );
        } else if let Some(earlier) = demands.iter_mut().find(|it| it.0 == list) {
            earlier.1.extend(words.iter().cloned());
        } else {
            demands.push((list, words.clone()));
        }
    }
    // A promotion that was written in a slot keeps it.
    demands.sort_by_key(|it| !PROMOTION_SLOTS.contains(&it.0));
    demands
}

impl Head {
    pub fn of(versions: &[Version], schema: &Schema) -> Result<Self, String> {
        let usual = &versions[0].spell;
        let is_uniform = |tag: &str| {
            versions
                .iter()
                .all(|it| it.spell.words(tag) == usual.words(tag))
        };
        let mut all = versions.iter().flat_map(|it| it.spell.names());
        if let Some(tag) =
            all.find(|it| !is_uniform(it) && !is_prerequisite(it) && !BY_LEVEL.contains(it))
        {
            return Err(format!(
                "the game reads one `{tag}` for all difficulty levels"
            ));
        }

        let mut head = Self {
            tags: Vec::new(),
            demands: Vec::new(),
        };
        for (tag, words) in &usual.0 {
            if UNCHANGED.contains(tag) && !is_prerequisite(tag) && is_uniform(tag) {
                head.tags.push((tag, words[0].clone()));
            }
        }
        for (tag, is_on) in [
            ("bAllowAI", !usual.has_any(&["bHiddenFromAI", "bAllowAI"])),
            ("bHasCasted", !usual.has("bHasCasted")),
            ("bCausesWar", usual.has("bConfirmWar")),
        ] {
            head.tags.extend(is_on.then(|| (tag, "1".to_owned())));
        }

        let by_level: Vec<Vec<Entry>> = versions.iter().map(|it| demands(&it.spell)).collect();
        for demand in by_level[0]
            .iter()
            .filter(|it| by_level.iter().all(|all| all.contains(it)))
        {
            let tags = head.slots(demand);
            if !tags.is_empty() && tags.iter().all(|it| schema.allows(it.0)) {
                head.tags.extend(tags);
                head.demands.push(demand.clone());
            }
        }
        Ok(head)
    }

    /// The legacy tags that make a demand, if any are free.
    fn slots(&self, (tag, words): &Entry) -> Vec<Legacy> {
        let mut slots: Vec<&'static str> = match *tag {
            "PromotionAndPrereqs" => PROMOTION_SLOTS.into(),
            "TeamBuildingClassPrereq" => vec!["BuildingClassOwnedPrereq"],
            _ if UNCHANGED.contains(tag) => vec![tag],
            _ => MERGED
                .iter()
                .filter(|it| it.1 == *tag)
                .map(|it| it.0)
                .collect(),
        };
        slots.retain(|slot| self.tags.iter().all(|it| it.0 != *slot));
        match words.len() <= slots.len() {
            true => slots.into_iter().zip(words.iter().cloned()).collect(),
            false => Vec::new(),
        }
    }
}
