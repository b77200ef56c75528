//! The getters that read one property each, as tables.

use spellwright_core::language::EntityKind::{self, City, Player, Tile, Unit};
use spellwright_core::{Family, Id, PlotId};

use crate::lift::logic::Guard;
use crate::lift::machine::Machine;
use crate::lift::property::Level::{self, Own, Owner, Place as OnTile};
use crate::lift::property::{LARGEST, Property, setting};
use crate::lift::value::{Entity, Facet, Val};

/// What a getter without arguments reads.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    Flag(&'static str),
    Number(&'static str),
    /// Whether that number is above 0.
    Positive(&'static str),
    Choice(&'static str, Family),
    Plot(PlotId),
    Facet(Facet),
}

use Reading::{Choice, Flag, Number, Plot, Positive};

/// By the kind of entity, or for any: the getter, and what it reads of what.
pub(super) const READINGS: &[(Option<EntityKind>, &str, Level, Reading)] = &[
    (None, "getOwner", Owner, Reading::Facet(Facet::PlayerId)),
    (None, "getTeam", Owner, Reading::Facet(Facet::TeamId)),
    (None, "isBarbarian", Owner, Flag("Barbarian")),
    (None, "isHuman", Owner, Flag("Human")),
    (
        None,
        "getCivilizationType",
        Owner,
        Choice("Civilization", Family::Civilization),
    ),
    (Some(Unit), "getID", Own, Reading::Facet(Facet::Id)),
    (Some(Unit), "getRace", Own, Reading::Facet(Facet::Race)),
    (
        Some(Unit),
        "getSpecialUnitType",
        Own,
        Reading::Facet(Facet::SpecialUnit),
    ),
    (
        Some(Unit),
        "getUnitType",
        Own,
        Choice("Unit", Family::UnitType),
    ),
    (
        Some(Unit),
        "getUnitClassType",
        Own,
        Choice("UnitClass", Family::UnitClass),
    ),
    (
        Some(Unit),
        "getUnitCombatType",
        Own,
        Choice("UnitCombat", Family::UnitCombat),
    ),
    (
        Some(Unit),
        "getReligion",
        Own,
        Choice("UnitReligion", Family::Religion),
    ),
    (Some(Unit), "isAlive", Own, Flag("Alive")),
    (Some(Unit), "isFlying", Own, Flag("Flying")),
    (Some(Unit), "isHasCasted", Own, Flag("Cast")),
    (Some(Unit), "isMadeAttack", Own, Flag("Attacked")),
    (Some(Unit), "isImmortal", Own, Flag("Immortal")),
    (Some(Unit), "isImmuneToMagic", Own, Flag("MagicImmune")),
    (Some(Unit), "isImmuneToFear", Own, Flag("FearImmune")),
    (
        Some(Unit),
        "isHiddenNationality",
        Own,
        Flag("HiddenNationality"),
    ),
    (Some(Unit), "isIgnoreHide", Own, Flag("IgnoreHide")),
    (Some(Unit), "isOnlyDefensive", Own, Flag("OnlyDefensive")),
    (Some(Unit), "isCargo", Own, Flag("Aboard")),
    (Some(Unit), "getDamage", Own, Number("Damage")),
    (Some(Unit), "isHurt", Own, Positive("Damage")),
    (Some(Unit), "getLevel", Own, Number("Level")),
    (Some(Unit), "getExperience", Own, Number("Experience")),
    (Some(Unit), "getDuration", Own, Number("Duration")),
    (Some(Unit), "getImmobileTimer", Own, Number("ImmobileTimer")),
    (Some(Unit), "baseCombatStr", Own, Number("Strength")),
    (Some(Unit), "baseCombatStrDefense", Own, Number("Defence")),
    (Some(Unit), "baseMoves", Own, Number("Moves")),
    (Some(Unit), "getFortifyTurns", Own, Number("FortifyTurns")),
    (Some(Unit), "getCargo", Own, Number("Cargo")),
    (Some(Unit), "hasCargo", Own, Positive("Cargo")),
    (
        Some(Unit),
        "cargoSpaceAvailable",
        Own,
        Number("FreeCargoSpace"),
    ),
    (
        Some(Tile),
        "getPlotType",
        OnTile,
        Choice("PlotType", Family::Plot),
    ),
    (
        Some(Tile),
        "getTerrainType",
        OnTile,
        Choice("Terrain", Family::Terrain),
    ),
    (
        Some(Tile),
        "getFeatureType",
        OnTile,
        Choice("Feature", Family::Feature),
    ),
    (
        Some(Tile),
        "getImprovementType",
        OnTile,
        Choice("Improvement", Family::Improvement),
    ),
    (Some(Tile), "isWater", OnTile, Plot(PlotId::OCEAN)),
    (Some(Tile), "isPeak", OnTile, Plot(PlotId::PEAK)),
    (Some(Tile), "isHills", OnTile, Plot(PlotId::HILLS)),
    (Some(Tile), "isFlatlands", OnTile, Plot(PlotId::LAND)),
    (Some(Tile), "isCity", OnTile, Flag("InCity")),
    (Some(Tile), "isRiver", OnTile, Flag("River")),
    (Some(Tile), "isFreshWater", OnTile, Flag("FreshWater")),
    (
        Some(Tile),
        "isAdjacentToWater",
        OnTile,
        Flag("AdjacentToWater"),
    ),
    (
        Some(Tile),
        "isAdjacentToLand",
        OnTile,
        Flag("AdjacentToLand"),
    ),
    (Some(Tile), "isPythonActive", OnTile, Flag("PythonActive")),
    (Some(Tile), "getNumUnits", OnTile, Number("UnitsOnTile")),
    (Some(Tile), "isUnit", OnTile, Positive("UnitsOnTile")),
    (
        Some(Tile),
        "getTempTerrainTimer",
        OnTile,
        Number("TerrainTurns"),
    ),
    (
        Some(Tile),
        "isHasTempTerrain",
        OnTile,
        Positive("TerrainTurns"),
    ),
    (Some(Tile), "getPlotCounter", OnTile, Number("PlotCounter")),
    (Some(Tile), "getPoint", OnTile, Reading::Facet(Facet::Point)),
    (Some(City), "getID", Own, Reading::Facet(Facet::Id)),
    (Some(City), "isCapital", Own, Flag("Capital")),
    (Some(City), "isSettlement", Own, Flag("Settlement")),
    (Some(City), "getPopulation", Own, Number("Population")),
    (Some(City), "getHurryAngerTimer", Own, Number("AngerTurns")),
    (
        Some(City),
        "getHappinessTimer",
        Own,
        Number("HappinessTurns"),
    ),
    (
        Some(City),
        "getOccupationTimer",
        Own,
        Number("DisorderTurns"),
    ),
    (
        Some(Player),
        "getID",
        Owner,
        Reading::Facet(Facet::PlayerId),
    ),
    (
        Some(Player),
        "getAlignment",
        Owner,
        Reading::Facet(Facet::Alignment),
    ),
    (
        Some(Player),
        "getCivics",
        Owner,
        Reading::Facet(Facet::Civic),
    ),
    (
        Some(Player),
        "getStateReligion",
        Owner,
        Choice("StateReligion", Family::Religion),
    ),
    (Some(Player), "getGold", Owner, Number("Gold")),
    (Some(Player), "getNumCities", Owner, Number("Cities")),
    (Some(Player), "getNumUnits", Owner, Number("Units")),
    (
        Some(Player),
        "getGoldenAgeTurns",
        Owner,
        Number("GoldenAgeTurns"),
    ),
    (
        Some(Player),
        "isGoldenAge",
        Owner,
        Positive("GoldenAgeTurns"),
    ),
    (
        Some(Player),
        "getGreatPeopleCreated",
        Owner,
        Number("GreatPeople"),
    ),
    (Some(Player), "getCivCounter", Owner, Number("CivCounter")),
];

/// The getters that ask whether an entity has an id.
pub(super) const MEMBERS: &[(EntityKind, &str, Level, &str, Family)] = &[
    (Unit, "isHasPromotion", Own, "Promotion", Family::Promotion),
    (City, "getNumBuilding", OnTile, "Building", Family::Building),
    (
        City,
        "getNumRealBuilding",
        OnTile,
        "Building",
        Family::Building,
    ),
    (City, "isHasBuilding", OnTile, "Building", Family::Building),
    (City, "isHasReligion", Own, "Religion", Family::Religion),
    (Player, "hasTrait", Owner, "Trait", Family::Trait),
    (Player, "isCivic", Owner, "Civic", Family::Civic),
    (Player, "isHasTech", Owner, "Tech", Family::Tech),
];

impl<'a> Machine<'a> {
    pub(super) fn read(&mut self, entity: Entity, level: Level, reading: Reading) -> Val<'a> {
        match reading {
            Flag("Human")
                if self.task.is_requirement && self.owner_of(entity) == Entity::OWN_PLAYER =>
            {
                self.has_ai_advice = true;
                Val::truth(true)
            }
            Number("TerrainTurns") | Positive("TerrainTurns")
                if self.task.ignores_temporary_terrain =>
            {
                Val::Int(0)
            }
            Flag(stem) => Val::Truth(self.holds(entity, level, Property::Flag(stem))),
            Number(stem) => Val::number(self.unknown(entity, level, Property::Number(stem, None))),
            Choice(stem, family) => {
                Val::number(self.unknown(entity, level, Property::Choice(stem, family)))
            }
            Positive(stem) => {
                let variable = self.unknown(entity, level, Property::Number(stem, None));
                Val::Truth(self.logic.within(variable, 1..=LARGEST))
            }
            Plot(plot) => {
                let (variable, id) = (
                    self.unknown(entity, level, Property::Choice("PlotType", Family::Plot)),
                    plot.index().into(),
                );
                Val::Truth(self.logic.within(variable, id..=id))
            }
            Reading::Facet(facet) => Val::Of(
                facet,
                if level == Owner {
                    self.owner_of(entity)
                } else {
                    entity
                },
            ),
        }
    }

    pub(super) fn lacks(&mut self, entity: Entity, level: Level, stem: &'static str) -> Val<'a> {
        let has = self.holds(entity, level, Property::Flag(stem));
        Val::Truth(self.logic.not(has))
    }

    pub(super) fn has_member(
        &mut self,
        entity: Entity,
        level: Level,
        stem: &'static str,
        family: Family,
        arguments: &[Val<'a>],
    ) -> Option<Val<'a>> {
        Some(Val::Truth(match arguments.first()?.int()? {
            // Everybody knows "no technology".
            -1 => Guard::of(family == Family::Tech),
            _ => self.holds(
                entity,
                level,
                Property::Member(stem, family, self.index(family, &arguments[0])?),
            ),
        }))
    }

    pub(super) fn count_of(
        &mut self,
        owner: Entity,
        stem: &'static str,
        (tag, family): (&str, Family),
        id: &Val<'a>,
    ) -> Option<Val<'a>> {
        let item = setting(tag, self.key(family, id)?);
        Some(Val::number(self.unknown(
            owner,
            Owner,
            Property::Number(stem, Some(item)),
        )))
    }
}
