//! The steps that reach the units around the caster.

use spellwright_core::*;

use super::Play;
use crate::reference::board::offsets;
use crate::reference::units::comes_up;

impl Play<'_> {
    fn open_units(&self, tiles: &[Pos]) -> Vec<Unit> {
        self.board.open_units(tiles, self.caster(), self.spell)
    }

    fn in_square(&self) -> Vec<Unit> {
        self.open_units(
            &self
                .board
                .square(self.caster().at, self.spell.number("iRange")),
        )
    }

    fn in_ring(&self) -> Vec<Unit> {
        self.open_units(
            &self
                .board
                .ring(self.caster().at, self.spell.number("iRange")),
        )
    }

    fn resists(&self, unit: &Unit) -> bool {
        let chance = || self.board.resist_chance(unit, self.caster(), self.spell);
        self.spell.has("bResistable") && comes_up(chance(), self.dice.units_resist)
    }

    /// Changes the caster alone, or each unit in the square that fails to resist.
    fn buff(&mut self, change: impl Fn(&super::Board, &mut Unit)) {
        if self.spell.has("bBuffCasterOnly") {
            return self.edit(self.caster, change);
        }
        for unit in self.in_square() {
            if !self.resists(&unit) {
                self.edit(unit.id, &change);
            }
        }
    }

    pub(super) fn add_promotions(&mut self) {
        let (promotions, dice) = (self.spell.promotions_to_add(), self.dice);
        let by_area = !self.spell.has("bBuffCasterOnly");
        self.buff(|board, unit| {
            for &promotion in &promotions {
                if board.can_be_granted(unit, promotion, by_area) {
                    board.grant(unit, promotion, dice);
                }
            }
        });
    }

    pub(super) fn remove_promotions(&mut self) {
        let promotions = self.spell.promotions_to_remove();
        self.buff(|_, unit| promotions.iter().for_each(|&it| unit.promotions.remove(it)));
    }

    pub(super) fn deal_damage(&mut self) {
        if !self.spell.has("iDamage") {
            return;
        }
        let caster = self.caster().clone();
        let mut sides = self.spell.number("iDamage");
        if self.spell.text("DamageType") != Some("DAMAGE_PHYSICAL") {
            sides += self.board.sum(&caster, |it| it.spell_damage_modifier);
        }
        // The game's generator would wrap a negative number of sides, which no mod means.
        let roll = if self.dice.high_numbers {
            2 * (sides - 1).max(0)
        } else {
            0
        };
        for victim in self.in_ring() {
            let reduction = self
                .board
                .damage_reduction(&victim, self.spell.get("DamageType"));
            let room = self.spell.number("iDamageLimit") - victim.damage;
            let hit = (roll * (100 - reduction) / 100).min(room);
            if self.resists(&victim) || hit <= 0 {
                continue;
            }
            self.board.unit_mut(victim.id).damage += hit;
            if victim.damage + hit >= 100 {
                self.dying.push(victim.id);
            }
            if self.board.hit_starts_war(&victim, &caster) {
                let (ours, theirs) = (self.board.team(caster.owner), self.board.team(victim.owner));
                self.board.relation_mut(ours, theirs).at_war = true;
            }
        }
    }

    pub(super) fn immobilise(&mut self) {
        let turns = self.spell.number("iImmobileTurns");
        for unit in self.in_ring() {
            if unit.immobile == 0 && !self.resists(&unit) {
                self.edit(unit.id, |board, unit| board.change_timer(unit, turns));
            }
        }
    }

    pub(super) fn push(&mut self) {
        if !self.spell.has("bPush") {
            return;
        }
        let centre = self.caster().at;
        for (dx, dy) in offsets(self.spell.number("iRange")) {
            if let Some(from) = self.board.offset(centre, dx, dy)
                && let Some(to) = self.board.offset(centre, 2 * dx, 2 * dy)
                && from != centre
                && self.board.city(from).is_none()
            {
                for unit in self.open_units(&[from]) {
                    if self.board.can_enter(&unit, to) && !self.resists(&unit) {
                        self.board.move_unit(unit.id, to);
                    }
                }
            }
        }
    }

    pub(super) fn dispel(&mut self) {
        if !self.spell.has("bDispel") {
            return;
        }
        let team = self.board.team(self.caster().owner);
        for unit in self.in_square() {
            if !self.board.is_enemy(&unit, team) {
                self.edit(unit.id, |board, unit| {
                    board.strip(unit, |it| it.dispellable && it.ai_weight < 0)
                });
            } else if !self.resists(&unit) {
                self.edit(unit.id, |board, unit| {
                    board.strip(unit, |it| it.dispellable && it.ai_weight > 0)
                });
            }
        }
    }
}
