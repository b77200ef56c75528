//! `CyUnit`: what it is and has.

use spellwright_core::Detail::*;
use spellwright_core::*;

use super::Game;
use super::objects::{AreaRef, GroupRef, Place, Plot, UnitRef};

const TIMER_WHEN_HELD: i32 = 999;

pub(super) fn of(unit: &Unit) -> Holder {
    Holder::unit(unit.id)
}

methods! {
    fn method(game, unit: Unit);

    getID | getGroupID() => unit.id.0 as i32;
    getOwner | getVisualOwner() => unit.owner;
    getTeam() => game.team_of(unit.owner);
    getCivilizationType() => game.player(unit.owner).civilization;
    getHandicapType() => game.handicap(unit.owner);
    isHuman() => game.player(unit.owner).human;
    isBarbarian() => unit.owner == game.barbarians();
    getX() => unit.at.x;
    getY() => unit.at.y;
    plot() => Plot(Some(unit.at));
    area() => AreaRef(game.area(unit.at));
    at(x: i32, y: i32) => unit.at == Pos::new(x, y);
    atPlot(place: Option<Place>) => place.is_some_and(|it| it.at == unit.at);
    getGroup() => GroupRef(unit.id);
    getName() => match game.name(of(&unit), "") {
        own if own.is_empty() => game.type_name(&unit),
        own => format!("{own} ({})", game.type_name(&unit)),
    };
    getNameKey | getNameForm() => game.name(of(&unit), &game.type_name(&unit));
    getNameNoDesc() => game.name(of(&unit), "");
    getButton() => game.entry_of("Unit", unit.unit_type).map(|it| it.text("Button"));
    getScriptData() => game.script_data(of(&unit));

    getUnitType() => unit.unit_type;
    getUnitClassType() => game.unit_info(&unit).class;
    getUnitCombatType() => game.unit_info(&unit).combat;
    getSpecialUnitType() => game.tag_index("Unit", unit.unit_type, "Special");
    getDomainType() => game.tag_index("Unit", unit.unit_type, "Domain");
    getUnitAIType() => game.role(&unit);
    getUnitArtStyleType() => game.get_entry((of(&unit), ArtStyle));
    getReligion() => unit.religion;
    getRace() => unit.promotions.iter().find(|&it| game.catalog().promotions[it].race);
    isHasPromotion(promotion: Option<PromotionId>) =>
        promotion.is_some_and(|it| unit.promotions.contains(it));
    canAcquirePromotion | canPromote | isPromotionValid(promotion: PromotionId) =>
        game.rules().can_earn(&unit, promotion);
    canAcquirePromotionAny() => game.catalog().names.all().any(|it| game.rules().can_earn(&unit, it));
    isPromotionImmune(promotion: PromotionId) =>
        game.has_promotion_that(&unit, |it| it.immunities.contains(&promotion));
    getLevel() => unit.level;
    getExperience() => unit.experience;
    experienceNeeded() => unit.level.saturating_mul(unit.level).saturating_add(1);
    getFreePromotionPick() => game.get((of(&unit), FreePromotionPicks));

    isAlive() => game.rules().is_alive(&unit);
    isAnimal() => game.unit_info(&unit).animal;
    isMechUnit() => game.unit_info(&unit).mechanized;
    isFlying() => game.has_promotion_that(&unit, |it| it.flying);
    isWaterWalking() => game.has_promotion_that(&unit, |it| it.walks_on_water);
    isHeld() => game.has_promotion_that(&unit, |it| it.held);
    isImmortal() => game.rules().is_immortal(&unit);
    isImmuneToMagic() => game.has_promotion_that(&unit, |it| it.magic_immune);
    isImmuneToFear() => game.rules().is_fearless(&unit);
    isHiddenNationality() => game.rules().hides_nationality(&unit);
    isOnlyDefensive() => game.rules().is_only_defensive(&unit);
    isBlitz() => game.promoted(&unit, "bBlitz") > 0;
    isFound() => game.type_number(&unit, "bFound") != 0;
    isNoBadGoodies() => game.type_number(&unit, "bNoBadGoodies") != 0;
    isInvisible(team: TeamId) => game.rules().is_invisible(&unit, team);
    isIgnoreHide() => game.is((of(&unit), IgnoresHiding));
    isAvatarOfCivLeader() => game.is((of(&unit), Avatar));
    isPermanentSummon() => game.is((of(&unit), PermanentSummon));
    getScenarioCounter() => game.get((of(&unit), UnitCounter));
    getSummoner() => unit.summoner.map(|it| it.0 as i32);
    getDuration() => unit.duration;

    getDamage() => unit.damage;
    isHurt() => unit.damage > 0;
    maxHitPoints() => MAX_HIT_POINTS;
    currHitPoints() => MAX_HIT_POINTS.saturating_sub(unit.damage);
    isDead() => unit.damage >= MAX_HIT_POINTS;
    isDelayedDeath() => game.is_dead(&unit);
    baseCombatStr() => game.rules().strength(&unit);
    baseCombatStrDefense() => game.rules().defence(&unit);
    getTotalDamageTypeCombat() => game.sum_over_promotions(&unit, |it| it.typed_strength)
        .saturating_add(game.unit_info(&unit).typed_strength);
    getDamageTypeResist(kind: DamageTypeId) => game.rules().resistance_to(&unit, kind);
    getExtraCombatPercent() => game.promoted(&unit, "iCombatPercent");
    canFight() => game.rules().strength(&unit) > 0 || game.rules().defence(&unit) > 0;
    canAttack() => game.can_attack(&unit);
    canDefend() => game.can_defend(&unit);

    isHasCasted() => unit.has_cast;
    getDelayedSpell() => unit.pending_spell;
    getImmobileTimer() => if game.has_promotion_that(&unit, |it| it.held) { TIMER_WHEN_HELD } else { unit.immobile };
    isMadeAttack() => game.is((of(&unit), MadeAttack));
    getFortifyTurns() => game.get((of(&unit), FortifyTurns));
    baseMoves() => game.most_moves(&unit) / game.define("MOVE_DENOMINATOR").max(1);
    maxMoves() => game.most_moves(&unit);
    getMoves() => game.get((of(&unit), MovesSpent));
    hasMoved() => game.get((of(&unit), MovesSpent)) > 0;
    movesLeft() => game.most_moves(&unit).saturating_sub(game.get((of(&unit), MovesSpent))).max(0);
    canMove() => unit.immobile == 0 && game.get((of(&unit), MovesSpent)) < game.most_moves(&unit);
    visibilityRange() => game.sum_over_promotions(&unit, |it| it.sight).saturating_add(1);
    isAutomated | isWaiting | isFighting | isCombat | isBlockading | isPromotionReady() => false;

    cargoSpace() => game.rules().cargo_space(&unit);
    getCargo() => game.rules().cargo(&unit).len();
    hasCargo() => !game.rules().cargo(&unit).is_empty();
    isFull() => game.rules().free_cargo_space(&unit) == 0;
    cargoSpaceAvailable(special: i32, domain: i32) => {
        let fits = |tag, given| [-1, given].contains(&game.tag_index("Unit", unit.unit_type, tag));
        let is_allowed = fits("SpecialCargo", special) && fits("DomainCargo", domain);
        if is_allowed { game.rules().free_cargo_space(&unit) } else { 0 }
    };
    isCargo() => game.rules().transport(&unit).is_some();
    getTransportUnit() => UnitRef(game.rules().transport(&unit));
}

impl<'c> Game<'_, 'c> {
    pub(super) fn unit_info(&self, unit: &Unit) -> &'c UnitInfo {
        &self.catalog().units[unit.unit_type]
    }

    pub(super) fn type_name(&self, unit: &Unit) -> String {
        self.catalog().names.name(unit.unit_type).to_owned()
    }

    pub(super) fn type_number(&self, unit: &Unit, tag: &str) -> i32 {
        self.tag_number("Unit", unit.unit_type, tag)
    }

    /// A tag that the catalog does not hold, added up over a unit's promotions.
    pub(super) fn promoted(&self, unit: &Unit, tag: &str) -> i32 {
        let numbers = unit
            .promotions
            .iter()
            .map(|it| self.tag_number("Promotion", it, tag));
        numbers.fold(0, i32::saturating_add)
    }

    pub(super) fn has_promotion_that(
        &self,
        unit: &Unit,
        test: impl Fn(&PromotionInfo) -> bool,
    ) -> bool {
        unit.promotions
            .iter()
            .any(|it| test(&self.catalog().promotions[it]))
    }

    pub(super) fn sum_over_promotions(
        &self,
        unit: &Unit,
        number: fn(&PromotionInfo) -> i32,
    ) -> i32 {
        let numbers = unit
            .promotions
            .iter()
            .map(|it| number(&self.catalog().promotions[it]));
        numbers.fold(0, i32::saturating_add)
    }

    pub(super) fn role(&self, unit: &Unit) -> i32 {
        match self.get_entry((of(unit), Role)) {
            -1 => self.tag_index("Unit", unit.unit_type, "DefaultUnitAI"),
            own => own,
        }
    }

    pub(super) fn most_moves(&self, unit: &Unit) -> i32 {
        let moves = self
            .sum_over_promotions(unit, |it| it.moves)
            .saturating_add(self.unit_info(unit).moves);
        moves.saturating_mul(self.define("MOVE_DENOMINATOR"))
    }

    pub(super) fn can_attack(&self, unit: &Unit) -> bool {
        self.rules().strength(unit) > 0 && !self.rules().is_only_defensive(unit)
    }

    pub(super) fn can_defend(&self, unit: &Unit) -> bool {
        self.rules().defence(unit) > 0 && self.rules().transport(unit).is_none()
    }
}
