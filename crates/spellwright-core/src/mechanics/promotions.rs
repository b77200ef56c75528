//! Gaining promotions: immunity, races, prerequisites, and what a new unit starts with.

use super::UnitView;
use crate::{Catalog, Player, Pos, PromotionId, Tactics, Tally, Unit, UnitTypeId, World};

impl Catalog {
    /// A new unit as the game makes it: with its type's religion and free promotions, those of its
    /// owner's traits, and its civilization's race.
    pub fn new_unit(&self, unit_type: UnitTypeId, owner: &Player, at: Pos) -> Unit {
        let info = &self.units[unit_type];
        let mut unit = Unit::new(unit_type, owner.id, at);
        unit.religion = info.religion;
        unit.extra_life = info.immortal;
        self.grant_all(&mut unit, info.free_promotions.iter());

        for owner_trait in owner.traits.iter().map(|id| &self.traits[id]) {
            let listed = info
                .combat
                .is_some_and(|it| owner_trait.promoted_combats.contains(it));
            if listed || owner_trait.promotes_all_units {
                self.grant_all(&mut unit, owner_trait.free_promotions.iter());
            }
        }

        let view = self.view(&unit);
        let ordinary =
            view.is_alive() && !info.off_land && !info.animal && !self.is_world_unit(info);
        if ordinary && !view.any(|promotion| promotion.race) {
            let race = owner
                .civilization
                .and_then(|it| self.civilizations[it].default_race);
            self.grant_all(&mut unit, race);
        }
        unit
    }

    /// Gives a unit each promotion in turn, as the game does: not one that it is immune to, and a
    /// new race in place of the old. No other prerequisite applies.
    pub fn grant_all(&self, unit: &mut Unit, promotions: impl IntoIterator<Item = PromotionId>) {
        for promotion in promotions {
            if !self.view(unit).can_gain(promotion) {
                continue;
            }
            if self.promotions[promotion].race {
                let is_no_race = |&held: &PromotionId| !self.promotions[held].race;
                unit.promotions = unit.promotions.iter().filter(is_no_race).collect();
            }
            unit.promotions.insert(promotion);
        }
    }
}

impl UnitView<'_> {
    /// Whether it lacks the promotion and is not immune to it.
    pub fn can_gain(self, promotion: PromotionId) -> bool {
        !self.unit.promotions.contains(promotion)
            && !self.any(|held| held.immunities.contains(&promotion))
    }

    /// Whether the promotion lists its unit combat.
    pub fn is_listed_by(self, promotion: PromotionId) -> bool {
        let listed = &self.catalog.promotions[promotion].prereqs.combats;
        self.info().combat.is_some_and(|it| listed.contains(it))
    }

    /// Whether it meets everything that the game asks of a unit that earns the promotion.
    pub fn can_earn(self, promotion: PromotionId, world: &dyn World) -> bool {
        let needs = &self.catalog.promotions[promotion].prereqs;
        let has = |&promotion: &PromotionId| self.unit.promotions.contains(promotion);
        let owner_qualifies = |owner: &Player| {
            needs.tech.is_none_or(|tech| world.knows(owner.team, tech))
                && needs
                    .state_religion
                    .is_none_or(|it| owner.state_religion == Some(it))
                && needs
                    .bonus
                    .is_none_or(|it| world.count(Tally::Bonuses(owner.id, it)) > 0)
        };
        self.suits(promotion)
            && needs.min_level <= self.unit.level
            && needs.all_of.iter().all(has)
            && (needs.one_of.is_empty() || needs.one_of.iter().any(has))
            && world
                .player(self.unit.owner)
                .is_some_and(|owner| owner_qualifies(&owner))
    }

    /// Whether it is the kind of unit that could earn the promotion, given time and the means.
    pub fn suits(self, promotion: PromotionId) -> bool {
        let info = &self.catalog.promotions[promotion];
        let needs = &info.prereqs;
        self.can_gain(promotion)
            && !info.race
            && !info.equipment
            && (!needs.alive || self.is_alive())
            && needs
                .unit_religion
                .is_none_or(|it| self.unit.religion == Some(it))
            && self.type_suits(promotion)
            && self.stays_within_maxima(promotion)
    }

    fn type_suits(self, promotion: PromotionId) -> bool {
        let (unit, info) = (self.info(), &self.catalog.promotions[promotion]);
        let needs = &info.prereqs;
        let useless = (needs.attacker && unit.only_defensive)
            || (needs.terrain_cost && unit.ignores_terrain_cost)
            || (needs.collateral && !unit.deals_collateral)
            || (info.tactics.interception != 0 && unit.tactics.interception == 0);

        unit.free_promotions.contains(promotion) || (self.is_listed_by(promotion) && !useless)
    }

    fn stays_within_maxima(self, promotion: PromotionId) -> bool {
        let abilities: [fn(&Tactics) -> i32; 3] =
            [|it| it.withdrawal, |it| it.interception, |it| it.evasion];
        abilities.iter().all(|ability| {
            let added = ability(&self.catalog.promotions[promotion].tactics);
            let held = self.sum(|held| ability(&held.tactics));
            let total = held
                .saturating_add(ability(&self.info().tactics))
                .saturating_add(added);
            added <= 0 || total <= ability(&self.catalog.defines.max_tactics)
        })
    }
}
