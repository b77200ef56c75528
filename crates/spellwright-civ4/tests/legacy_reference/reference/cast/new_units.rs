//! The steps that make a unit: summoning and conversion.

use spellwright_core::*;

use super::Play;

impl Play<'_> {
    pub(super) fn create_units(&mut self) {
        let Some(unit_type) = self.spell.get("CreateUnitType") else {
            return;
        };
        let twincast = self.board.has(self.caster(), |it| it.twincast);
        for _ in 0..self.spell.number("iCreateUnitNum") * if twincast { 2 } else { 1 } {
            let summon = self.summon(unit_type);
            let id = self.board.add_unit(summon.clone());
            if self.board.has_enemy_beside(&summon) {
                match self.board.refuge(&summon) {
                    Some(refuge) => self.board.move_unit(id, refuge),
                    None => self.dying.push(id),
                }
            }
        }
    }

    fn summon(&self, unit_type: UnitTypeId) -> Unit {
        let (board, spell, caster) = (&self.board, self.spell, self.caster());
        let mut unit = board.new_unit(unit_type, caster.owner, caster.at, self.dice);
        unit.summoner = Some(caster.id);
        if spell.has("bImmobileUnitCreate") {
            unit.immobile = 2;
        }
        if !spell.has("bPermanentUnitCreate") {
            unit.duration = 2;
            if !board.info(&unit).spell_unit {
                unit.duration += board
                    .traits_of(caster.owner)
                    .map(|it| it.summon_duration)
                    .sum::<i32>();
            }
        }
        let inherited = caster.promotions.iter().filter_map(|it| self.passed_on(it));
        for promotion in inherited.chain(spell.get("CreateUnitPromotion")) {
            board.grant(&mut unit, promotion, self.dice);
        }

        // It has a first turn at once, of which only the rolls are left out.
        board.strip(&mut unit, |it| it.removed_when_healed);
        unit.duration = (unit.duration - 1).max(0);
        unit.immobile = (unit.immobile - 1).max(0);
        unit
    }

    /// What a summon gets for one of its caster's promotions.
    fn passed_on(&self, promotion: PromotionId) -> Option<PromotionId> {
        let catalog = self.board.catalog;
        let info = &catalog.promotions[promotion];
        if self.spell.has("bCopyCastersPromotions") {
            let personal = info.equipment
                || info.race
                || catalog.defines.commander_promotion == Some(promotion);
            (!personal).then_some(promotion)
        } else {
            info.summon_perk.filter(|_| !self.spell.has("bAbility"))
        }
    }

    /// The game makes a new unit, and the rest of the spell is cast by the old, dying one. Here
    /// it is the old one that gets a new id, since the engine's converted unit keeps its own.
    pub(super) fn convert_caster(&mut self) {
        let Some(unit_type) = self.spell.get("ConvertUnitType") else {
            return;
        };
        let mut old = self.caster().clone();
        let mut new = self.board.new_unit(unit_type, old.owner, old.at, self.dice);
        self.carry_promotions(&mut old, &mut new);
        self.drop_unfit_weapons(&mut new);
        new.id = old.id;
        new.level = old.level;
        new.experience = old.experience;
        new.damage = old.damage;
        new.has_cast = old.has_cast;
        new.duration = old.duration;
        new.summoner = old.summoner;
        new.religion = new.religion.or(old.religion);
        self.board.change_timer(&mut new, old.immobile + 1);

        old.extra_life = false;
        self.board.strip(&mut old, |it| it.equipment || it.immortal);
        self.board.take_unit(old.id);
        self.caster = self.board.add_unit(old);
        self.dying.push(self.caster);
        self.board.units.push(new);
    }

    fn carry_promotions(&self, old: &mut Unit, new: &mut Unit) {
        let (board, catalog) = (&self.board, self.board.catalog);
        for race in board.promotions_that(new, |it| it.race) {
            if board.info(new).free_promotions.contains(race) {
                board.grant(old, race, self.dice);
            } else {
                new.promotions.remove(race);
            }
        }
        if let Some(disguise) = catalog.defines.hidden_nationality_promotion
            && board
                .stack(old.at)
                .any(|it| board.team(it.owner) != board.team(old.owner))
        {
            old.promotions.remove(disguise);
        }
        for promotion in old.promotions.iter() {
            if catalog.defines.mutated_promotion == Some(promotion) {
                new.promotions.insert(promotion);
            } else {
                board.grant(new, promotion, self.dice);
            }
            let info = &catalog.promotions[promotion];
            if info.validated && !board.suits_combat(new, info) {
                new.promotions.remove(promotion);
            }
        }
    }

    fn drop_unfit_weapons(&self, unit: &mut Unit) {
        let weapons = self.board.catalog.defines.weapon_promotions;
        let held =
            |unit: &Unit, weapon: &Option<_>| weapon.is_some_and(|it| unit.promotions.contains(it));
        for (index, weapon) in weapons.into_iter().enumerate() {
            let too_good = index as i32 >= self.board.info(unit).weapon_tier;
            let outdone = weapons[index + 1..].iter().any(|better| held(unit, better));
            if let Some(weapon) = weapon.filter(|_| too_good || outdone) {
                unit.promotions.remove(weapon);
            }
        }
    }
}
