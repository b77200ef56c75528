//! Gives the caster what the spell asks for, apart from a slip here and there.

use spellwright_core::*;

use super::{Builder, NO_MUTATIONS, OWN};

impl Builder<'_, '_> {
    /// What a tag asks for, unless this slips.
    fn wanted<I: Id>(&mut self, tag: &str) -> Option<I> {
        self.spell.get(tag).filter(|_| !self.slips())
    }

    fn wants(&mut self, tag: &str) -> bool {
        self.spell.has(tag) && !self.slips()
    }

    pub(super) fn provide_for_caster(&mut self) {
        self.prepare_player();
        self.prepare_cities();
        self.prepare_tile();
    }

    fn prepare_player(&mut self) {
        let mut player = self.board.player(OWN).clone();
        player.civilization = self.wanted("CivilizationPrereq").or(player.civilization);
        player.state_religion = self.wanted("StateReligionPrereq").or(player.state_religion);
        player.world_spell_used = self.slips();
        player.disable_spellcasting = self.slips().into();
        // Never in debt, where the game refuses even free spells and the engine does not.
        let cost = self.spell.number("iCost").abs();
        player.gold = match self.slips() {
            true => self
                .random
                .pick(&[0, cost / 2, cost * 67 / 100, (cost - 1).max(0), cost]),
            false => 4 * cost,
        };
        if let Some(tech) = self.spell.get("TechPrereq") {
            let learner = self.own_player();
            self.board.techs.push((self.board.team(learner), tech));
        }
        let passed = self.wanted("VotePrereq");
        self.board.game.votes_passed.extend(passed);
        if let Some(vote) = self.wanted::<VoteId>("VotePrereq") {
            player
                .councils
                .extend(self.board.catalog.votes[vote].councils.iter().last());
        }
        *self.board.player_mut(OWN) = player;
    }

    fn prepare_cities(&mut self) {
        let need_a_city = [
            "bInCityOnly",
            "BuildingPrereq",
            "CorporationPrereq",
            "CreateBuildingType",
            "SpreadReligion",
            "iChangePopulation",
        ];
        if need_a_city.iter().any(|tag| self.wants(tag)) {
            let owner = if self.random.percent(30) {
                self.any_player()
            } else {
                OWN
            };
            self.found_city(self.centre, owner);
        }
        let (building, corporation) = (
            self.wanted("BuildingPrereq"),
            self.wanted("CorporationPrereq"),
        );
        if let Some(city) = self.board.city_mut(self.centre) {
            city.buildings.extend(building);
            city.corporations.extend(corporation);
        }
        if let Some(class) = self.wanted("BuildingClassOwnedPrereq") {
            let (at, owner) = (self.near(3), PlayerId(self.random.pick(&[0, 0, 1, 1, 2])));
            self.found_city(at, owner);
            let buildings = self.board.catalog.buildings.iter();
            let of_class = buildings
                .filter(|(_, it)| it.class == Some(class))
                .map(|(id, _)| id);
            let building = self.random.maybe(100, &of_class.collect::<Vec<_>>());
            self.board
                .city_mut(at)
                .expect("it was just founded")
                .buildings
                .extend(building);
        }
    }

    fn prepare_tile(&mut self) {
        let catalog = self.board.catalog;
        let mut tile = self.board.tile(self.centre);
        let mut suitable: Vec<TerrainId> = Vec::new();
        if let Some(feature) = self.wanted::<FeatureId>("CreateFeatureType") {
            suitable.extend(catalog.features[feature].site.terrains.iter());
        }
        if let Some(improvement) = self.wanted::<ImprovementId>("CreateImprovementType") {
            let site = &catalog.improvements[improvement].site;
            suitable.extend(site.terrains.iter());
            tile.feature = self
                .random
                .maybe(70, &site.features.iter().collect::<Vec<_>>())
                .or(tile.feature);
            tile.bonus = self
                .random
                .maybe(50, &site.bonuses.iter().collect::<Vec<_>>())
                .or(tile.bonus);
            let near = self.near(2);
            if self.random.percent(40) {
                self.board.tile_mut(near).improvement = catalog.improvements[improvement]
                    .upgrade
                    .or(Some(improvement));
            }
        }
        tile.terrain = self.random.maybe(80, &suitable).unwrap_or(tile.terrain);
        let feature_slot = self.random.pick(&["FeatureOrPrereq1", "FeatureOrPrereq2"]);
        tile.feature = self
            .wanted(feature_slot)
            .or(self.wanted("FeatureOrPrereq1"))
            .or(tile.feature);
        tile.improvement = self.wanted("ImprovementPrereq").or(tile.improvement);
        if self.spell.has("bInBordersOnly") && self.board.city(self.centre).is_none() {
            tile.owner = Some(self.own_player()).filter(|_| !self.slips());
        }
        *self.board.tile_mut(self.centre) = tile;
        if self.wants("bAdjacentToWaterOnly") {
            let shore = self.near(1);
            let water = self.board.tile_mut(shore);
            (water.plot, water.river, water.riverside) = (PlotId::OCEAN, false, false);
        }
    }

    fn unit_type_where(&mut self, test: impl Fn(&UnitInfo) -> bool) -> Option<UnitTypeId> {
        let types = self.board.catalog.units.iter().filter(|(_, it)| test(it));
        self.random
            .maybe(100, &types.map(|(id, _)| id).collect::<Vec<_>>())
    }

    fn qualified_type(&mut self) -> UnitTypeId {
        if let Some(unit_type) = self
            .wanted("UnitPrereq")
            .or(self.random.maybe(8, &self.spell.mentions()))
        {
            return unit_type;
        }
        let (class, combat) = (
            self.wanted("UnitClassPrereq"),
            self.wanted("UnitCombatPrereq"),
        );
        if class.is_none() && combat.is_none() && self.random.percent(50) {
            return self.draw(&self.props.unit_types);
        }
        self.unit_type_where(|it| {
            (class.is_none() || it.class == class) && (combat.is_none() || it.combat == combat)
        })
        .unwrap_or_default()
    }

    pub(super) fn qualified_unit(&mut self, at: Pos) -> Unit {
        let unit_type = self.qualified_type();
        let mut unit = self.veteran(unit_type, OWN, at);
        for tag in ["PromotionPrereq1", "PromotionPrereq2"] {
            if let Some(promotion) = self.wanted(tag) {
                self.board.grant(&mut unit, promotion, NO_MUTATIONS);
            }
        }
        unit.religion = self.wanted("ReligionPrereq").or(unit.religion);
        if self.spell.has("iCasterMinLevel") {
            unit.level = (self.spell.number("iCasterMinLevel") - i32::from(self.slips())).max(1);
        }
        unit.has_cast = self.spell.has("bRemoveHasCasted") != self.slips();
        unit.immobile = self.slips().into();
        unit
    }

    /// Those whom the stack prerequisites look for, and those who count towards a limit.
    pub(super) fn add_comrades(&mut self, caster: UnitId) {
        if let Some(unit_type) = self.wanted("UnitInStackPrereq") {
            let owner = self.own_player();
            let unit = self.veteran(unit_type, owner, self.centre);
            self.board.add_unit(unit);
        }
        if let Some(promotion) = self.wanted("PromotionInStackPrereq") {
            let (unit_type, owner) = (self.draw(&self.props.unit_types), self.own_player());
            let mut unit = self.veteran(unit_type, owner, self.centre);
            self.board.grant(&mut unit, promotion, NO_MUTATIONS);
            self.board.add_unit(unit);
        }
        for tag in ["CreateUnitType", "ConvertUnitType"] {
            let Some(made) = self.spell.get::<UnitTypeId>(tag) else {
                continue;
            };
            let class = self.board.catalog.units[made].class;
            for _ in 0..self.random.pick(&[0, 0, 0, 1, 2, 5]) {
                let unit_type = self.unit_type_where(|it| it.class == class).unwrap_or(made);
                let (at, owner) = (self.near(3), PlayerId(self.random.pick(&[0, 0, 0, 1, 2])));
                let mut unit = self.veteran(unit_type, owner, at);
                unit.summoner = self.random.maybe(50, &[caster]).filter(|_| owner == OWN);
                self.board.add_unit(unit);
            }
            for _ in 0..self.random.below(3) {
                let at = self.near(3);
                let colleague = self.qualified_unit(at);
                self.board.add_unit(colleague);
            }
        }
    }
}
