//! What a cast does: the game's steps, in the game's order.

mod new_units;
mod on_others;

use spellwright_core::*;

use super::can_cast::Attempt;
use super::units::comes_up;
use super::{Board, LegacySpell};

/// One spell of one caster, played out on a board.
pub struct Play<'a> {
    pub board: Board<'a>,
    /// The Python effects that would have run.
    pub scripts_run: Vec<String>,
    spell: &'a LegacySpell<'a>,
    dice: ForcedDice,
    caster: UnitId,
    /// Units that stay on their tiles until the cast is over.
    dying: Vec<UnitId>,
}

impl<'a> Play<'a> {
    pub fn new(
        board: Board<'a>,
        caster: UnitId,
        spell: &'a LegacySpell<'a>,
        dice: ForcedDice,
    ) -> Self {
        Self {
            board,
            scripts_run: Vec::new(),
            spell,
            dice,
            caster,
            dying: Vec::new(),
        }
    }

    pub fn cast(&mut self) {
        self.mark_caster();
        if self.miscasts() {
            return self.run("PyMiscast");
        }
        if self.begins_delay() {
            return;
        }
        self.create_units();
        self.add_promotions();
        self.remove_promotions();
        self.convert_caster();
        self.build_on_tile();
        self.deal_damage();
        self.immobilise();
        self.push();
        if self.spell.has("bRemoveHasCasted") && self.caster().duration == 0 {
            self.board.unit_mut(self.caster).has_cast = false;
        }
        self.pay();
        self.dispel();
        self.run("PyResult");
        if self.spell.has("bSacrificeCaster") && !self.dying.contains(&self.caster) {
            self.board.kill(self.caster, self.dice);
        }
        for id in std::mem::take(&mut self.dying) {
            self.board.kill(id, self.dice);
        }
    }

    /// The turn of a spell test, which passes for all players at once.
    pub fn end_turn(&mut self) {
        for player in &mut self.board.players {
            player.disable_spellcasting = (player.disable_spellcasting - 1).max(0);
        }
        let mut lands = false;
        for before in self.board.units.clone() {
            self.edit(before.id, |_, unit| {
                unit.has_cast = false;
                unit.duration = (unit.duration - 1).max(0);
                unit.immobile = (unit.immobile - 1).max(0);
            });
            let timer_ran_out = before.immobile > 0 && self.board.unit(before.id).immobile == 0;
            if before.duration == 1 || self.board.info(&before).spell_unit {
                self.board.kill_for_good(before.id, self.dice);
            } else {
                lands |= timer_ran_out && before.pending_spell.is_some();
            }
        }
        if lands {
            self.cast();
        }
    }

    fn caster(&self) -> &Unit {
        self.board.unit(self.caster)
    }

    fn attempt(&self) -> Attempt<'_> {
        Attempt {
            board: &self.board,
            caster: self.caster(),
            spell: self.spell,
        }
    }

    fn edit(&mut self, id: UnitId, change: impl FnOnce(&Board, &mut Unit)) {
        let mut unit = self.board.unit(id).clone();
        change(&self.board, &mut unit);
        *self.board.unit_mut(id) = unit;
    }

    fn run(&mut self, tag: &str) {
        self.scripts_run
            .extend(self.spell.text(tag).map(str::to_owned));
    }

    fn mark_caster(&mut self) {
        let spell = self.spell;
        self.edit(self.caster, |board, caster| {
            caster.has_cast |= spell.has("bHasCasted");
            board.strip(caster, |it| it.removed_by_casting);
        });
        self.board.player_mut(self.caster().owner).world_spell_used |= spell.has("bGlobal");
    }

    fn miscasts(&self) -> bool {
        let caster = self.caster();
        let own =
            self.board.info(caster).miscast_chance + self.board.sum(caster, |it| it.miscast_chance);
        comes_up(
            self.spell.number("iMiscastChance") + own.max(0),
            !self.dice.chances_succeed,
        )
    }

    fn begins_delay(&mut self) -> bool {
        let (id, delay) = (self.spell.id, self.spell.number("iDelay"));
        if delay <= 0
            || self
                .board
                .unit_mut(self.caster)
                .pending_spell
                .take()
                .is_some()
        {
            return false;
        }
        self.edit(self.caster, |_, caster| {
            caster.immobile = delay;
            caster.pending_spell = Some(id);
        });
        true
    }

    fn build_on_tile(&mut self) {
        let at = self.caster().at;
        if let Some(city) = self.board.city_mut(at) {
            city.buildings.extend(self.spell.get("CreateBuildingType"));
            city.religions.extend(self.spell.get("SpreadReligion"));
        }
        if let Some(feature) = self.attempt().feature_to_create() {
            self.board.tile_mut(at).feature = Some(feature);
        }
        if let Some(improvement) = self.attempt().improvement_to_create() {
            let bonus = self.board.catalog.improvements[improvement].brings_bonus;
            let tile = self.board.tile_mut(at);
            tile.improvement = Some(improvement);
            tile.bonus = bonus.or(tile.bonus);
        }
    }

    fn pay(&mut self) {
        let cost = self.attempt().cost();
        self.board.player_mut(self.caster().owner).gold -= cost;
        if let Some(city) = self.board.city_mut(self.caster().at) {
            city.population += self.spell.number("iChangePopulation");
        }
    }
}
