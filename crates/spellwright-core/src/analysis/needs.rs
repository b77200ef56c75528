//! A spell's prerequisites as things to obtain, for whoever plans to cast it.

use std::ptr;

use super::{Analysis, conditions, conflicts};
use crate::conditions::properties::{Collection, owner, place, unit};
use crate::conditions::{Check, Condition};
use crate::spell::{Area, Effect};
use crate::{
    BuildingClassId, BuildingId, CivilizationId, Id, PromotionId, ReligionId, TechId, UnitTypeId,
};

/// One thing that a spell asks of its caster or the caster's player, beyond the unit's type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// The caster has one of these.
    Promotion(Vec<PromotionId>),
    /// The caster lacks this.
    NoPromotion(PromotionId),
    /// The caster has this level.
    Level(i32),
    /// The caster follows one of these.
    UnitReligion(Vec<ReligionId>),
    /// The caster is a living unit.
    Alive,
    /// The caster is not temporary.
    Permanent,
    /// The player is of one of these.
    Civilization(Vec<CivilizationId>),
    /// The player has one of these as its state religion.
    StateReligion(Vec<ReligionId>),
    /// The player's team knows this.
    Tech(TechId),
    /// The player, or for some spells its team, owns a building of this class.
    BuildingClass(BuildingClassId),
    /// The caster stands in a city with this building.
    Building(BuildingId),
    /// The player has not used its world spell, and the game allows them.
    WorldSpell,
    /// Only people may cast it.
    Human,
    /// Something about where and when it is cast, in words: "is in a city".
    Circumstance(String),
    /// A script with this expression agrees.
    Script(String),
}

impl Analysis<'_> {
    /// The unit types that the prerequisites do not rule out.
    pub fn caster_types(self) -> Vec<UnitTypeId> {
        conflicts::types_that_fit(&conditions(&self.rule.prerequisites), self.rules.catalog())
            .collect()
    }

    /// All else that the prerequisites ask for, but for what holds of any rested unit.
    pub fn needs(self) -> Vec<Need> {
        let mut needs: Vec<Need> = self
            .rule
            .prerequisites
            .iter()
            .flat_map(|it| self.needs_of(it))
            .collect();
        let tests = self
            .rule
            .effects
            .iter()
            .filter(|it| it.is_prerequisite() && (it.required || it.is_forbidden));
        let names = self.rules.names();
        let test = |it: &Effect| {
            let sentences = it.sentences(names, self.rule.area == Area::Radius(0));
            Need::Circumstance(format!(
                "passes this test: {}",
                sentences.trim_end_matches('.')
            ))
        };
        needs.extend(tests.map(test));
        needs.extend(self.rule.world_spell.then_some(Need::WorldSpell));
        needs.extend(
            self.rule
                .requirement
                .iter()
                .map(|it| Need::Script(it.expression.clone())),
        );
        needs
    }

    fn needs_of(self, check: &Check) -> Vec<Need> {
        fn all<I: Id>(ids: &[Option<u32>]) -> Vec<I> {
            ids.iter().flatten().copied().map(I::from_index).collect()
        }
        let is_of_type = |it| {
            [&unit::TYPE, &unit::CLASS, &unit::COMBAT]
                .iter()
                .any(|known| ptr::eq(*known, it))
        };
        let need = match check.condition {
            Condition::OneOf(it, _) | Condition::NoneOf(it, _) if is_of_type(it) => {
                return Vec::new();
            }
            Condition::Is(it, _) if ptr::eq(it, &unit::SPELL_UNIT) => return Vec::new(),
            _ if check.weight.implied && !check.weight.is_cost => return Vec::new(),
            Condition::OneOf(it, ref ids) if ptr::eq(it, &unit::RELIGION) => {
                Need::UnitReligion(all(ids))
            }
            Condition::OneOf(it, ref ids) if ptr::eq(it, &owner::CIVILIZATION) => {
                Need::Civilization(all(ids))
            }
            Condition::OneOf(it, ref ids) if ptr::eq(it, &owner::STATE_RELIGION) => {
                Need::StateReligion(all(ids))
            }
            Condition::HasAny(it, ref ids) if ptr::eq(it, &unit::PROMOTIONS) => {
                Need::Promotion(ids.iter().copied().map(Id::from_index).collect())
            }
            Condition::AtLeast(it, level) if ptr::eq(it, &unit::LEVEL) => Need::Level(level),
            Condition::Is(it, true) if ptr::eq(it, &unit::ALIVE) => Need::Alive,
            Condition::Is(it, false) if ptr::eq(it, &unit::TEMPORARY) => Need::Permanent,
            Condition::Is(it, true) if ptr::eq(it, &owner::HUMAN) => Need::Human,
            Condition::Has(it, ref array) => {
                let members: Option<Vec<Need>> =
                    array.iter().map(|entry| member(it, entry)).collect();
                return members.unwrap_or_else(|| self.in_words(check));
            }
            _ => return self.in_words(check),
        };
        vec![need]
    }

    fn in_words(self, check: &Check) -> Vec<Need> {
        let clauses = check.condition.clauses(self.rules.names());
        clauses.into_iter().map(Need::Circumstance).collect()
    }
}

fn member(collection: &Collection, (id, must_have): (u32, bool)) -> Option<Need> {
    let is = |known: &Collection| ptr::eq(known, collection);
    Some(match must_have {
        true if is(&unit::PROMOTIONS) => Need::Promotion(vec![Id::from_index(id)]),
        false if is(&unit::PROMOTIONS) => Need::NoPromotion(Id::from_index(id)),
        true if is(&owner::TECHS) => Need::Tech(Id::from_index(id)),
        true if is(&place::BUILDINGS) => Need::Building(Id::from_index(id)),
        true if is(&owner::BUILDING_CLASSES) || is(&owner::TEAM_BUILDING_CLASSES) => {
            Need::BuildingClass(Id::from_index(id))
        }
        _ => return None,
    })
}
