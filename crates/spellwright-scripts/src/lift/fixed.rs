//! What a spell's prerequisites settle before its requirement is asked.

use spellwright_core::language::Value;

use super::machine::Machine;
use super::property::{Property, Unknown};
use super::value::{Entity, Root};

/// The tags that leave a choice one id, each with the stem of that choice.
const CHOICES: [(&str, &str); 7] = [
    ("UnitPrereq", "Unit"),
    ("UnitClassPrereq", "UnitClass"),
    ("UnitCombatPrereq", "UnitCombat"),
    ("ReligionPrereq", "UnitReligion"),
    ("ImprovementPrereq", "Improvement"),
    ("CivilizationPrereq", "Civilization"),
    ("StateReligionPrereq", "StateReligion"),
];

/// The tags that settle a member, each with its stem and its value.
const MEMBERS: [(&str, &str, i64); 5] = [
    ("PromotionPrereq1", "Promotion", 1),
    ("PromotionPrereq2", "Promotion", 1),
    ("PromotionInStackPrereq", "Promotion", 0),
    ("BuildingPrereq", "Building", 1),
    ("TechPrereq", "Tech", 1),
];

impl Machine<'_> {
    /// The only value that an unknown can have, if there is just one.
    pub fn fixed_value(&self, unknown: &Unknown) -> Option<i64> {
        if !self.task.is_requirement || unknown.entity.root != Root::Caster {
            return None;
        }
        self.task.prerequisites.iter().find_map(|setting| {
            let (tag, Value::Ids(ids)) = (setting.tag.name, &setting.value) else {
                return None;
            };
            let id = (*ids.first()?)?;
            match unknown.property {
                // A city that the caster stands in may be another's.
                Property::Choice("Civilization" | "StateReligion", _)
                | Property::Member("Tech", ..)
                    if unknown.entity != Entity::OWN_PLAYER =>
                {
                    None
                }
                Property::Choice(stem, _) => CHOICES.contains(&(tag, stem)).then_some(id.into()),
                Property::Member(stem, _, own) if own == id => MEMBERS
                    .iter()
                    .find(|it| (it.0, it.1) == (tag, stem))
                    .map(|it| it.2),
                _ => None,
            }
        })
    }
}
