//! What a unit is, and how it is made, promoted and killed.

use spellwright_core::*;

use super::Board;

impl<'a> Board<'a> {
    pub fn info(&self, unit: &Unit) -> &'a UnitInfo {
        &self.catalog.units[unit.unit_type]
    }

    pub fn promotions(&self, unit: &Unit) -> impl Iterator<Item = &'a PromotionInfo> {
        unit.promotions
            .iter()
            .map(|id| &self.catalog.promotions[id])
    }

    pub fn has(&self, unit: &Unit, quality: impl Fn(&PromotionInfo) -> bool) -> bool {
        self.promotions(unit).any(quality)
    }

    pub fn sum(&self, unit: &Unit, amount: impl Fn(&PromotionInfo) -> i32) -> i32 {
        self.promotions(unit).map(amount).sum()
    }

    pub fn promotions_that(
        &self,
        unit: &Unit,
        test: impl Fn(&PromotionInfo) -> bool,
    ) -> Vec<PromotionId> {
        let held = unit.promotions.iter();
        held.filter(|&id| test(&self.catalog.promotions[id]))
            .collect()
    }

    pub fn strip(&self, unit: &mut Unit, test: impl Fn(&PromotionInfo) -> bool) {
        for promotion in self.promotions_that(unit, test) {
            unit.promotions.remove(promotion);
        }
    }

    pub fn is_alive(&self, unit: &Unit) -> bool {
        !self.info(unit).mechanized && !self.has(unit, |it| it.not_alive)
    }

    pub fn hides_nationality(&self, unit: &Unit) -> bool {
        self.info(unit).hidden_nationality || self.has(unit, |it| it.hidden_nationality)
    }

    pub fn defence(&self, unit: &Unit) -> i32 {
        let affinity = |affinities: &[(BonusId, i32)]| -> i32 {
            let copies = |bonus| {
                self.bonuses
                    .iter()
                    .filter(move |&&it| it == (unit.owner, bonus))
            };
            let strengths = affinities
                .iter()
                .map(|&(bonus, each)| each * copies(bonus).count() as i32);
            strengths.sum()
        };
        let info = self.info(unit);
        let base = unit.base_defence.unwrap_or(info.defence);
        let promoted = self.sum(unit, |it| {
            it.defence + it.typed_strength + affinity(&it.affinities)
        });
        (base + info.typed_strength + affinity(&info.affinities) + promoted).max(0)
    }

    /// A held unit's timer cannot be changed.
    pub fn change_timer(&self, unit: &mut Unit, by: i32) {
        if !self.has(unit, |it| it.held) {
            unit.immobile = (unit.immobile + by).max(0);
        }
    }

    fn is_promotion_immune(&self, unit: &Unit, promotion: PromotionId) -> bool {
        self.has(unit, |it| it.immunities.contains(&promotion))
    }

    pub fn can_be_granted(&self, unit: &Unit, promotion: PromotionId, by_area: bool) -> bool {
        let info = &self.catalog.promotions[promotion];
        !unit.promotions.contains(promotion)
            && !self.is_promotion_immune(unit, promotion)
            && (unit.damage > 0 || !info.removed_when_healed)
            && (!by_area || self.suits_combat(unit, info))
    }

    pub fn suits_combat(&self, unit: &Unit, promotion: &PromotionInfo) -> bool {
        let combat = self.info(unit).combat;
        combat.is_some_and(|it| promotion.prereqs.combats.contains(it))
    }

    pub fn grant(&self, unit: &mut Unit, promotion: PromotionId, dice: ForcedDice) {
        if unit.promotions.contains(promotion) || self.is_promotion_immune(unit, promotion) {
            return;
        }
        if self.catalog.promotions[promotion].race {
            self.strip(unit, |it| it.race);
        }
        unit.promotions.insert(promotion);
        let defines = &self.catalog.defines;
        if Some(promotion) == defines.mutated_promotion
            && comes_up(defines.mutation_chance, dice.chances_succeed)
        {
            for (mutation, _) in self.catalog.promotions.iter().filter(|(_, it)| it.mutation) {
                self.grant(unit, mutation, dice);
            }
        }
    }

    pub fn new_unit(
        &self,
        unit_type: UnitTypeId,
        owner: PlayerId,
        at: Pos,
        dice: ForcedDice,
    ) -> Unit {
        let info = &self.catalog.units[unit_type];
        let mut unit = Unit::new(unit_type, owner, at);
        unit.religion = info.religion;
        unit.extra_life = info.immortal;
        for promotion in info.free_promotions.iter() {
            self.grant(&mut unit, promotion, dice);
        }
        for owned in self.traits_of(owner) {
            let listed = info
                .combat
                .is_some_and(|it| owned.promoted_combats.contains(it));
            if owned.promotes_all_units || listed {
                for promotion in owned.free_promotions.iter() {
                    self.grant(&mut unit, promotion, dice);
                }
            }
        }
        let civilization = self.player(owner).civilization;
        if let Some(race) = civilization.and_then(|it| self.catalog.civilizations[it].default_race)
            && !self.has(&unit, |it| it.race)
            && self.is_alive(&unit)
            && !info.off_land
            && !info.animal
            && self.limits(unit_type).world.is_none()
        {
            self.grant(&mut unit, race, dice);
        }
        unit
    }

    pub fn limits(&self, unit_type: UnitTypeId) -> Limits {
        let class = self.catalog.units[unit_type].class;
        class.map_or(Limits::default(), |it| self.catalog.unit_limits[it])
    }

    /// An immortal is reborn in its capital instead.
    pub fn kill(&mut self, id: UnitId, dice: ForcedDice) {
        let mut unit = self.unit(id).clone();
        let lives = self.promotions_that(&unit, |it| it.immortal);
        let capital = self
            .cities
            .iter()
            .find(|it| it.capital && it.owner == unit.owner);
        let immortal = (unit.extra_life || !lives.is_empty()) && !self.has(&unit, |it| it.illusion);
        let Some(capital) = capital.filter(|_| immortal).map(|city| city.at) else {
            return self.kill_for_good(id, dice);
        };
        match lives.first() {
            Some(&life) => unit.promotions.remove(life),
            None => unit.extra_life = false,
        }
        unit.damage = 75;
        *self.unit_mut(id) = unit;
        self.move_unit(id, capital);
    }

    pub fn kill_for_good(&mut self, id: UnitId, dice: ForcedDice) {
        let unit = self.take_unit(id);
        if self.has(&unit, |it| it.illusion) {
            return;
        }
        for equipment in self.promotions_that(&unit, |it| it.equipment) {
            let mut types = self.catalog.units.iter();
            if let Some((object, _)) = types.find(|(_, it)| it.equipment == Some(equipment)) {
                self.add_unit(self.new_unit(object, unit.owner, unit.at, dice));
            }
        }
    }
}

/// Whether `rnd(100) < percent`, when the draw is forced to its lowest or its highest.
pub fn comes_up(percent: i32, lowest: bool) -> bool {
    (if lowest { 0 } else { 99 }) < percent
}
