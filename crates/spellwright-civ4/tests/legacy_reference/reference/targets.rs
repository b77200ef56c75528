//! Whom a spell reaches, and how well they stand up to it.

use spellwright_core::*;

use super::{Board, LegacySpell};

impl Board<'_> {
    /// Whether the unit would attack every other team if it stood at `at`.
    pub fn is_always_hostile(&self, unit: &Unit, at: Pos) -> bool {
        self.hides_nationality(unit)
            || self.info(unit).always_hostile
                && !self.is_city_or_friendly_fort(at, self.team(unit.owner))
    }

    pub fn is_enemy(&self, unit: &Unit, of: TeamId) -> bool {
        let team = self.team(unit.owner);
        team != of && (self.relation(team, of).at_war || self.is_always_hostile(unit, unit.at))
    }

    pub fn has_enemy_beside(&self, unit: &Unit) -> bool {
        let team = self.team(unit.owner);
        self.stack(unit.at).any(|other| self.is_enemy(other, team))
    }

    fn is_immune(&self, unit: &Unit, caster: &Unit, spell: &LegacySpell) -> bool {
        let team = self.team(caster.owner);
        let side = if self.team(unit.owner) == team {
            "bImmuneTeam"
        } else if self.is_enemy(unit, team) {
            "bImmuneEnemy"
        } else {
            "bImmuneNeutral"
        };
        self.info(unit).object
            || self.has(unit, |it| it.magic_immune) && !spell.has("bAbility")
            || spell.has(side)
            || spell.has("bImmuneFlying") && self.has(unit, |it| it.flying)
            || spell.has("bImmuneNotAlive") && !self.is_alive(unit)
    }

    /// The units on some tiles that are not immune.
    pub fn open_units(&self, tiles: &[Pos], caster: &Unit, spell: &LegacySpell) -> Vec<Unit> {
        let units = tiles.iter().flat_map(|&at| self.stack(at));
        units
            .filter(|unit| !self.is_immune(unit, caster, spell))
            .cloned()
            .collect()
    }

    pub fn resist_chance(&self, target: &Unit, caster: &Unit, spell: &LegacySpell) -> i32 {
        let defines = &self.catalog.defines;
        let mut chance = defines.resist_base + 5 * target.level + spell.number("iResistModify");
        chance += self.sum(target, |it| it.resist_magic);
        chance += self.sum(caster, |it| it.caster_resist_modifier);
        for building in self.buildings_of(target.owner) {
            chance += building.owner_resist_modifier;
        }
        for building in self.buildings_of(caster.owner) {
            chance += building.target_resist_modifier;
        }
        if let Some(city) = self.city(target.at) {
            chance += 10
                + self
                    .buildings_in(city)
                    .map(|it| it.resist_magic)
                    .sum::<i32>();
        }
        chance.clamp(defines.resist_min, defines.resist_max)
    }

    /// The percent of damage that does not get through.
    pub fn damage_reduction(&self, target: &Unit, kind: Option<DamageTypeId>) -> i32 {
        let resistances = self
            .promotions(target)
            .flat_map(|it| &it.damage_resistances);
        let of_kind = resistances.filter(|(against, _)| Some(*against) == kind);
        let typed: i32 = of_kind.map(|(_, amount)| amount).sum();
        let city = self.city(target.at).map_or(0, |it| self.city_defence(it));
        2 * self.defence(target) + 2 * target.level + city / 4 + typed.clamp(-100, 100)
    }

    fn city_defence(&self, city: &City) -> i32 {
        if city.occupied {
            return 0;
        }
        let own: i32 = self.buildings_in(city).map(|it| it.defence).sum();
        let shared: i32 = self
            .buildings_of(city.owner)
            .map(|it| it.all_city_defence)
            .sum();
        (own + shared + city.surrounding_defence) * (100 - city.defence_damage) / 100
    }

    pub fn hit_starts_war(&self, victim: &Unit, caster: &Unit) -> bool {
        let (ours, theirs) = (self.team(caster.owner), self.team(victim.owner));
        let relation = self.relation(ours, theirs);
        ours != theirs
            && self.team_owning(victim.at) == Some(theirs)
            && !self.hides_nationality(victim)
            && !self.hides_nationality(caster)
            && !relation.vassalage
            && !relation.permanent
    }
}
