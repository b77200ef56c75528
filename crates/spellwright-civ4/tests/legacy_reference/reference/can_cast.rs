//! Whether a spell can be cast: the game's tests, in the game's order.

use spellwright_core::*;

use super::{Answers, Board, LegacySpell};

impl Board<'_> {
    pub fn castability(&self, caster: UnitId, spell: &LegacySpell, python: Answers) -> Castability {
        let attempt = Attempt {
            board: self,
            caster: self.unit(caster),
            spell,
        };
        if attempt.can_cast(python, Test::Full) {
            Castability::Castable
        } else if attempt.can_cast(python, Test::Visible) {
            Castability::Disabled
        } else {
            Castability::Hidden
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Test {
    Full,
    /// Whether the spell's button is shown.
    Visible,
}

#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub board: &'a Board<'a>,
    pub caster: &'a Unit,
    pub spell: &'a LegacySpell<'a>,
}

impl Attempt<'_> {
    fn can_cast(self, python: Answers, test: Test) -> bool {
        let Self {
            board,
            caster,
            spell,
        } = self;
        if !(self.caster_qualifies()
            && self.is_free_to_cast()
            && self.has_backing()
            && self.stack_qualifies())
        {
            return false;
        }
        if test == Test::Visible && spell.has("bDisplayWhenDisabled") {
            return true;
        }
        if caster.has_cast && !spell.has("bIgnoreHasCasted") {
            return false;
        }
        if spell.has("PyAlternateReq") && python.alternate {
            return true;
        }
        if !self.tile_qualifies()
            || test == Test::Full && board.player(caster.owner).gold < self.cost()
            || !self.passes_gates()
        {
            return false;
        }
        if spell.has("PyRequirement") {
            return python.requirement;
        }
        self.does_anything()
    }

    /// Whether the tag is absent, or names something that passes.
    fn meets<I: Id>(self, tag: &str, test: impl FnOnce(I) -> bool) -> bool {
        self.spell.get(tag).is_none_or(test)
    }

    /// Whether the flag is off, or what it asks for holds.
    fn obeys(self, flag: &str, holds: bool) -> bool {
        holds || !self.spell.has(flag)
    }

    fn city(&self) -> Option<&City> {
        self.board.city(self.caster.at)
    }

    fn caster_qualifies(self) -> bool {
        let Self {
            board,
            caster,
            spell,
        } = self;
        let info = board.info(caster);
        !board.has(caster, |it| it.blocks_casting)
            && (!info.object || spell.has("UnitPrereq"))
            && self.meets("PromotionPrereq1", |it| caster.promotions.contains(it))
            && self.meets("PromotionPrereq2", |it| caster.promotions.contains(it))
            && self.meets("UnitClassPrereq", |it| info.class == Some(it))
            && self.meets("UnitPrereq", |it| caster.unit_type == it)
            && self.meets("UnitCombatPrereq", |it| info.combat == Some(it))
            && self.meets("CivilizationPrereq", |it| {
                board.player(caster.owner).civilization == Some(it)
            })
            && self.meets("ConvertUnitType", |it| caster.unit_type != it)
            && self.obeys("bCasterMustBeAlive", board.is_alive(caster))
            && self.meets("ReligionPrereq", |it| caster.religion == Some(it))
            && caster.level >= spell.number("iCasterMinLevel")
    }

    fn is_free_to_cast(self) -> bool {
        let Self {
            board,
            caster,
            spell,
        } = self;
        let owner = board.player(caster.owner);
        let no_world_spell =
            owner.world_spell_used || board.has_option("GAMEOPTION_NO_WORLD_SPELLS");
        (caster.immobile == 0 || board.has(caster, |it| it.held))
            && self.obeys("bGlobal", !no_world_spell)
            && (owner.disable_spellcasting == 0 || spell.has("bAbility"))
            && self.obeys("bCasterNoDuration", caster.duration == 0)
    }

    /// What the caster's place, player and team must provide.
    fn has_backing(self) -> bool {
        let Self { board, caster, .. } = self;
        let owner = board.player(caster.owner);
        let team_owns = |class| {
            let team = board.players.iter().filter(|it| it.team == owner.team);
            team.flat_map(|it| board.buildings_of(it.id))
                .any(|it| it.class == Some(class))
        };
        let has_voted = |vote| {
            let mut councils = board.catalog.votes[vote].councils.iter();
            board.game.votes_passed.contains(vote) && councils.any(|it| owner.councils.contains(it))
        };
        self.meets("BuildingPrereq", |it| {
            self.city().is_some_and(|city| city.buildings.contains(it))
        }) && self.meets("BuildingClassOwnedPrereq", team_owns)
            && self.meets("CorporationPrereq", |it| {
                self.city()
                    .is_some_and(|city| city.corporations.contains(it))
            })
            && self.meets("ImprovementPrereq", |it| {
                board.tile(caster.at).improvement == Some(it)
            })
            && self.meets("StateReligionPrereq", |it| owner.state_religion == Some(it))
            && self.meets("TechPrereq", |it| board.techs.contains(&(owner.team, it)))
            && self.meets("VotePrereq", has_voted)
    }

    fn stack_qualifies(self) -> bool {
        let Self { board, caster, .. } = self;
        let only_a_comrade = |test: &dyn Fn(&Unit) -> bool| {
            !board.has(caster, |it| it.illusion)
                && !test(caster)
                && board
                    .stack(caster.at)
                    .any(|it| it.owner == caster.owner && test(it))
        };
        self.meets("PromotionInStackPrereq", |it| {
            only_a_comrade(&|unit| unit.promotions.contains(it))
        }) && self.meets("UnitInStackPrereq", |it| {
            only_a_comrade(&|unit| unit.unit_type == it)
        })
    }

    fn tile_qualifies(self) -> bool {
        let Self {
            board,
            caster,
            spell,
        } = self;
        let tile = board.tile(caster.at);
        let features = spell.slots(&["FeatureOrPrereq1", "FeatureOrPrereq2"]);
        let survives = |city: &City| city.population + spell.number("iChangePopulation") >= 1;
        self.obeys(
            "FeatureOrPrereq1",
            tile.feature.is_some_and(|it| features.contains(&it)),
        ) && self.obeys("bAdjacentToWaterOnly", board.touches_water(caster.at))
            && self.obeys("bInBordersOnly", tile.owner == Some(caster.owner))
            && self.obeys("bInCityOnly", self.city().is_some())
            && self.obeys("iChangePopulation", self.city().is_some_and(survives))
    }

    pub fn cost(self) -> i32 {
        let Self {
            board,
            caster,
            spell,
        } = self;
        let percent = board
            .game
            .speed
            .map_or(100, |it| board.catalog.game_speeds[it].cost_percent);
        let mut cost = spell.number("iCost") * percent / 100;
        if spell.has("ConvertUnitType") {
            let modifier: i32 = board
                .traits_of(caster.owner)
                .map(|it| it.upgrade_cost_modifier)
                .sum();
            cost += cost * modifier / 100;
        }
        cost
    }

    /// The effects that must be possible, whatever else the spell does.
    fn passes_gates(self) -> bool {
        self.obeys(
            "bRemoveHasCasted",
            self.caster.has_cast && self.caster.duration == 0,
        ) && self.meets("ConvertUnitType", |it| self.is_under_limits(it))
            && self.meets("CreateUnitType", |it| self.can_create_unit(it))
            && self.meets("CreateBuildingType", |it| {
                self.city().is_some_and(|city| !city.buildings.contains(it))
            })
    }

    fn count_class_of(self, unit_type: UnitTypeId, counts: impl Fn(&Unit) -> bool) -> i32 {
        let class = self.board.catalog.units[unit_type].class;
        let units = self.board.units.iter();
        units
            .filter(|it| self.board.info(it).class == class && counts(it))
            .count() as i32
    }

    fn is_under_limits(self, unit_type: UnitTypeId) -> bool {
        let Self { board, caster, .. } = self;
        let limits = board.limits(unit_type);
        let of_team = self.count_class_of(unit_type, |it| {
            board.team(it.owner) == board.team(caster.owner)
        });
        let of_player = self.count_class_of(unit_type, |it| it.owner == caster.owner);
        limits.team.is_none_or(|most| of_team < most)
            && limits.player.is_none_or(|most| of_player < most)
    }

    fn can_create_unit(self, unit_type: UnitTypeId) -> bool {
        let Self {
            board,
            caster,
            spell,
        } = self;
        if caster.duration > 0 && caster.unit_type == unit_type {
            return false;
        }
        if !spell.has("bPermanentUnitCreate") {
            return true;
        }
        let is_own = |unit: &Unit| unit.owner == caster.owner;
        if board.catalog.defines.counts_summons_per_caster {
            return self
                .count_class_of(unit_type, |it| is_own(it) && it.summoner == Some(caster.id))
                == 0;
        }
        let own = board.units.iter().filter(|it| is_own(it));
        let casters = own.filter(|&caster| Attempt { caster, ..self }.caster_qualifies());
        self.count_class_of(unit_type, is_own) < casters.count() as i32
    }

    fn does_anything(self) -> bool {
        let Self { board, spell, .. } = self;
        let always = [
            "bRemoveHasCasted",
            "ConvertUnitType",
            "CreateBuildingType",
            "CreateUnitType",
            "iDamage",
        ];
        always.iter().any(|tag| spell.has(tag))
            || spell.number("iCost") < 0
            || self.can_add_promotion()
            || self.can_remove_promotion()
            || self.feature_to_create().is_some()
            || self.improvement_to_create().is_some()
            || self.can_spread_religion()
            || spell.has("bDispel") && self.any_in_square(|it| self.is_worth_dispelling(it))
            || spell.number("iImmobileTurns") > 0 && self.any_in_square(|_| true)
            || spell.has("bPush") && self.any_in_square(|it| board.city(it.at).is_none())
            || spell.number("iChangePopulation") > 0
            || spell.has("PyResult") && !spell.has("PyAlternateReq")
    }

    fn any_in_square(self, test: impl Fn(&Unit) -> bool) -> bool {
        let square = self
            .board
            .square(self.caster.at, self.spell.number("iRange"));
        self.board
            .open_units(&square, self.caster, self.spell)
            .iter()
            .any(test)
    }

    fn any_to_buff(self, test: impl Fn(&Unit) -> bool) -> bool {
        if self.spell.has("bBuffCasterOnly") {
            test(self.caster)
        } else {
            self.any_in_square(test)
        }
    }

    fn can_add_promotion(self) -> bool {
        let by_area = !self.spell.has("bBuffCasterOnly");
        let mut promotions = self.spell.promotions_to_add().into_iter();
        promotions.any(|it| self.any_to_buff(|unit| self.board.can_be_granted(unit, it, by_area)))
    }

    fn can_remove_promotion(self) -> bool {
        let promotions = self.spell.promotions_to_remove();
        let disguise = self.board.catalog.defines.hidden_nationality_promotion;
        if disguise.is_some_and(|it| promotions.contains(&it))
            && self.board.has_enemy_beside(self.caster)
        {
            return false;
        }
        promotions
            .iter()
            .any(|&it| self.any_to_buff(|unit| unit.promotions.contains(it)))
    }

    fn is_worth_dispelling(self, unit: &Unit) -> bool {
        let board = self.board;
        let team = board.team(self.caster.owner);
        board.team(unit.owner) == team && board.has(unit, |it| it.dispellable && it.ai_weight < 0)
            || board.is_enemy(unit, team)
                && board.has(unit, |it| it.dispellable && it.ai_weight > 0)
    }

    fn can_spread_religion(self) -> bool {
        let religion = self.spell.get("SpreadReligion");
        self.city()
            .zip(religion)
            .is_some_and(|(city, it)| !city.religions.contains(it))
    }

    pub fn feature_to_create(self) -> Option<FeatureId> {
        let Self {
            board,
            caster,
            spell,
        } = self;
        let feature = spell.get("CreateFeatureType")?;
        let civilization = board.player(caster.owner).civilization;
        let maintained = civilization.is_some_and(|it| {
            board.catalog.civilizations[it]
                .maintained_features
                .contains(feature)
        });
        let has_room = board.tile(caster.at).improvement.is_none() || maintained;
        (has_room && board.can_have_feature(caster.at, feature)).then_some(feature)
    }

    pub fn improvement_to_create(self) -> Option<ImprovementId> {
        let Self {
            board,
            caster,
            spell,
        } = self;
        let improvement = spell.get("CreateImprovementType")?;
        let has_room = board.tile(caster.at).improvement.is_none();
        (has_room && board.can_have_improvement(caster.at, improvement)).then_some(improvement)
    }
}
