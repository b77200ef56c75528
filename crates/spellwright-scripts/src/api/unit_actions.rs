//! `CyUnit`: what it can do and what is done to it, and its `CySelectionGroup`.

use spellwright_core::Detail::*;
use spellwright_core::*;
use spellwright_py2::Error;

use super::graves::Death;
use super::objects::{Place, Plot, UnitRef};
use super::table::Optional;
use super::unit::of;
use super::{Game, crash, nested_failure};

methods! {
    fn method(game, unit: Unit);

    canCast(spell: SpellId, only_visible: Optional<bool>) => {
        match game.casting.castability(unit.id, spell).map_err(nested_failure)? {
            Castability::Disabled => only_visible.0 == Some(true),
            state => state == Castability::Castable,
        }
    };
    cast(spell: SpellId) => game.cast(&unit, spell)?;
    canDispel(spell: SpellId) => game.can_dispel(&unit, spell);
    isImmuneToSpell(caster: Unit, spell: SpellId) => game.casting.is_immune(&unit, &caster, spell);
    getResistChance(caster: Unit, spell: SpellId) => game.casting.chance_to_resist(&unit, &caster, spell);
    isResisted(caster: Unit, spell: SpellId) => {
        let chance = game.casting.chance_to_resist(&unit, &caster, spell).clamp(0, 100);
        let odds = Odds::Percent(chance.unsigned_abs());
        game.casting.roll(Purpose::Resistance, Entity::Unit(unit.id), odds) == 1
    };

    doDamage(amount: i32, limit: i32, attacker: Unit, damage_type: Option<DamageTypeId>, war: bool) =>
        game.strike(&unit, Blow { amount, limit, damage_type }, Some(&attacker), war);
    doDamageNoCaster(amount: i32, limit: i32, damage_type: Option<DamageTypeId>) =>
        game.strike(&unit, Blow { amount, limit, damage_type }, None, false);
    setDamage(damage: i32) => game.wound(&unit, damage);
    changeDamage(amount: i32) => game.wound(&unit, unit.damage.saturating_add(amount));
    kill(delayed: bool) => game.kill(&unit, if delayed { Death::Delayed } else { Death::AtOnce });
    changeImmortal(lives: i32) => if lives != 0 {
        game.casting.edit_unit(unit.id, |it| it.extra_life = lives > 0);
    };
    convert(old: Unit) => game.convert(&unit, &old);

    setHasPromotion(promotion: PromotionId, has: bool) => {
        let catalog = game.catalog();
        game.casting.edit_unit(unit.id, |it| match has {
            true => catalog.grant_all(it, [promotion]),
            false => it.promotions.remove(promotion),
        })
    };
    setLevel(level: i32) => game.casting.edit_unit(unit.id, |it| it.level = level);
    changeLevel(by: i32) => game.casting.edit_unit(unit.id, |it| it.level = it.level.saturating_add(by));
    setExperience(points: i32, most: i32) => game.set_experience(&unit, points, most);
    changeExperience(points: i32, most: i32) => game.gain_experience(&unit, points, most);
    changeFreePromotionPick(picks: i32) => game.add((of(&unit), FreePromotionPicks), picks);
    setBaseCombatStr(strength: i32) => game.casting.set_strength(&unit, strength);
    setBaseCombatStrDefense(strength: i32) => game.casting.set_defence(&unit, strength);
    setReligion(religion: Option<ReligionId>) => game.casting.edit_unit(unit.id, |it| it.religion = religion);
    setDuration(turns: i32) => game.casting.edit_unit(unit.id, |it| it.duration = turns);
    changeDuration(by: i32) =>
        game.casting.edit_unit(unit.id, |it| it.duration = it.duration.saturating_add(by));
    setSummoner(id: i32) =>
        game.casting.edit_unit(unit.id, |it| it.summoner = id.try_into().ok().map(UnitId));
    setHasCasted(has_cast: bool) => game.casting.edit_unit(unit.id, |it| it.has_cast = has_cast);
    setImmobileTimer(turns: i32) => game.casting.set_immobile(&unit, turns);
    changeImmobileTimer(by: i32) => game.casting.set_immobile(&unit, unit.immobile.saturating_add(by).max(0));

    setName(name: String) => game.set((of(&unit), Name), &*name);
    setScriptData(text: String) => game.set((of(&unit), ScriptData), &*text);
    setScenarioCounter(value: i32) => game.set((of(&unit), UnitCounter), value);
    setUnitAIType(role: i32) => game.set_entry(of(&unit), Role, role)?;
    setUnitArtStyleType(style: i32) => game.set_entry(of(&unit), ArtStyle, style)?;
    setIgnoreHide(ignores: bool) => game.set((of(&unit), IgnoresHiding), ignores);
    setAvatarOfCivLeader(is_avatar: bool) => game.set((of(&unit), Avatar), is_avatar);
    setPermanentSummon(is_permanent: bool) => game.set((of(&unit), PermanentSummon), is_permanent);
    setMadeAttack(has_attacked: bool) => game.set((of(&unit), MadeAttack), has_attacked);
    setFortifyTurns(turns: i32) => game.set((of(&unit), FortifyTurns), turns);
    setMoves(points: i32) => game.set((of(&unit), MovesSpent), points);
    changeMoves(points: i32) => game.add((of(&unit), MovesSpent), points);
    finishMoves() => game.finish_moves(&unit);

    setXY(x: i32, y: i32) => {
        let off_map = || crash(format_args!("moving a unit off the map, to {x},{y},"));
        let to = game.position(x, y).ok_or_else(off_map)?;
        game.casting.relocate(&unit, to)
    };
    doEscape() => if let Some(capital) = game.world().capital(unit.owner) {
        game.casting.relocate(&unit, capital);
    };
    jumpToNearestValidPlot() => game.jump(&unit);
    canMoveInto(place: Option<Place>, attacking: bool) => place.is_some_and(|it| match attacking {
        true => game.can_attack_into(&unit, it.at),
        false => game.can_move_into(&unit, it.at),
    });
    canMoveOrAttackInto(place: Option<Place>) =>
        place.is_some_and(|it| game.can_move_into(&unit, it.at) || game.can_attack_into(&unit, it.at));
    canMoveThrough(place: Place) => game.can_move_into(&unit, place.at);
}

methods! {
    fn group_method(game, head: Unit);

    getID() => head.id.0 as i32;
    getOwner() => head.owner;
    getNumUnits() => 1;
    getLengthMissionQueue() => 0;
    getHeadUnit() => UnitRef(Some(head.id));
    getUnitAt(index: i32) => UnitRef((index == 0).then_some(head.id));
    plot() => Plot(Some(head.at));
    isAutomated | isWaiting() => false;
}

impl Game<'_, '_> {
    fn cast(&mut self, unit: &Unit, spell: SpellId) -> Result<(), Error> {
        let mut result = Ok(());
        self.endanger(unit, Death::Delayed, |game| {
            result = game.casting.cast(unit.id, spell)
        });
        self.areas = None;
        result.map_err(nested_failure)
    }

    /// Whether the spell's square holds a friend with a harmful charm or an enemy with a good one.
    fn can_dispel(&self, caster: &Unit, spell: SpellId) -> bool {
        // Every negative range is as empty as -1.
        let range = self.tag_number("Spell", spell, "iRange").max(-1);
        let square = self.world().map().square(caster.at, range);
        square.flat_map(|at| self.units_at(at)).any(|unit| {
            let wanted_sign = match Standing::of(unit.owner, caster.owner, self.world()) {
                Standing::Own | Standing::Teammate => -1,
                Standing::Enemy => 1,
                Standing::Neutral => return false,
            };
            self.has_promotion_that(&unit, |it| {
                it.dispellable && it.ai_weight.signum() == wanted_sign
            }) && !self.casting.is_immune(&unit, caster, spell)
        })
    }

    fn strike(&mut self, unit: &Unit, blow: Blow, attacker: Option<&Unit>, causes_war: bool) {
        self.endanger(unit, Death::OfWounds, |game| {
            game.casting.strike(unit.id, blow, attacker, causes_war)
        });
    }

    pub(super) fn wound(&mut self, unit: &Unit, damage: i32) {
        self.endanger(unit, Death::OfWounds, |game| {
            game.casting.set_damage(unit, damage)
        });
    }

    pub(super) fn kill(&mut self, unit: &Unit, death: Death) {
        self.endanger(unit, death, |game| game.casting.kill(unit.id));
    }

    fn convert(&mut self, new: &Unit, old: &Unit) {
        if self.is_dead(old) {
            // Scripts also kill a unit first and then raise it, which its grave still allows.
            let mut remains = old.clone();
            remains.damage = remains.damage.min(MAX_HIT_POINTS - 1);
            self.casting.convert(new.id, &remains);
        }
        self.endanger(old, Death::Delayed, |game| {
            game.casting.convert(new.id, old)
        });
    }

    fn set_experience(&mut self, unit: &Unit, points: i32, most: i32) {
        let most = if most == -1 { i32::MAX } else { most };
        if unit.experience < most {
            self.casting
                .edit_unit(unit.id, |it| it.experience = points.min(most));
        }
    }

    pub(super) fn gain_experience(&mut self, unit: &Unit, points: i32, most: i32) {
        if self.rules().can_learn(unit) {
            self.set_experience(unit, unit.experience.saturating_add(points), most);
        }
    }

    pub(super) fn finish_moves(&mut self, unit: &Unit) {
        self.set((of(unit), MovesSpent), self.most_moves(unit));
    }

    fn can_move_into(&self, unit: &Unit, at: Pos) -> bool {
        at != unit.at && self.rules().can_enter(unit, at)
    }

    fn can_attack_into(&self, unit: &Unit, at: Pos) -> bool {
        let can_cross = self.has_promotion_that(unit, |it| it.flying)
            || (self.world().is_water(at) == self.unit_info(unit).ship
                && !self.rules().is_impassable(at));
        at != unit.at
            && can_cross
            && self.can_attack(unit)
            && self.rules().has_visible_enemy(at, unit.owner)
    }

    /// To the nearest tile that it can enter outside enemy land, by preference towards a city of
    /// its own and in its own area. Without one it dies.
    fn jump(&mut self, unit: &Unit) -> bool {
        let home = self.nearest_city(unit.at, Some(unit.owner), None, true);
        let own_area = self.area_tiles(unit.at);
        let cost = |at: Pos| {
            let distance =
                2 * self.distance(unit.at, at) + home.map_or(0, |it| self.distance(at, it));
            if own_area.binary_search(&at).is_ok() {
                distance
            } else {
                3 * distance
            }
        };
        let mut tiles: Vec<Pos> = self.world().map().tiles().collect();
        self.charge(tiles.len());
        tiles.sort_by_cached_key(|&at| cost(at));
        let is_enemy = |owner| Standing::of(owner, unit.owner, self.world()) == Standing::Enemy;
        let is_open = |&at: &Pos| {
            self.can_move_into(unit, at) && !self.place(at).tile.owner.is_some_and(is_enemy)
        };
        let found = tiles.into_iter().find(is_open);
        match found {
            Some(at) => self.casting.relocate(unit, at),
            None => self.kill(unit, Death::AtOnce),
        }
        found.is_some()
    }
}
