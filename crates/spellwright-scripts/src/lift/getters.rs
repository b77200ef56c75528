//! What the game's getters mean, as unknowns that filters can ask for.

use spellwright_core::language::EntityKind::{self, City, Player, Tile, Unit};
use spellwright_core::{Family, Id, PlotId};
use spellwright_py2::Handle;
use spellwright_py2::ast::CompareOp;

use super::Outcome;
use super::logic::Guard;
use super::machine::{ActionKind, Machine};
use super::property::Level::{self, Game, Own, Owner, Place as OnTile};
use super::property::{ENEMY, LARGEST, OWN, Property, STANDINGS, setting};
use super::value::{Coordinate, Domain, Entity, Facet, Place, Slots, Speed, Val};

/// What a getter without arguments reads.
#[derive(Clone, Copy)]
enum Reading {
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
const READINGS: &[(Option<EntityKind>, &str, Level, Reading)] = &[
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
const MEMBERS: &[(EntityKind, &str, Level, &str, Family)] = &[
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

/// How the names of the methods begin that change nothing.
const ASKING: [&str; 10] = [
    "get",
    "is",
    "can",
    "has",
    "count",
    "calculate",
    "AI_get",
    "area",
    "num",
    "find",
];

impl<'a> Machine<'a> {
    pub fn game_method(
        &mut self,
        receiver: &Val<'a>,
        name: &str,
        arguments: &[Val<'a>],
    ) -> Outcome<Val<'a>> {
        let answer = match *receiver {
            Val::Thing(entity) => self.entity_method(entity, entity.kind, name, arguments)?,
            Val::Of(Facet::Player, entity) => {
                self.entity_method(entity, Player, name, arguments)?
            }
            Val::Of(Facet::Team, entity) => self.team_method(entity, name, arguments)?,
            Val::Host(object) => self.host_method(object, name, arguments)?,
            Val::Info(ref getter, variable) => {
                Some(self.info_method(getter, variable, name, arguments)?)
            }
            Val::Speed(Speed::Info) if name == "getVictoryDelayPercent" => {
                Some(Val::Speed(Speed::Percent(1)))
            }
            // A capital, which is known only by its place.
            Val::Coordinate(Coordinate {
                origin: Some((place @ Place::Capital(owner), _)),
                ..
            }) => match name {
                "plot" => Some(receiver.clone()),
                "isNone" => Some(self.lacks(owner, Owner, "OwnerCapital")),
                _ => coordinate(place, name),
            },
            _ => None,
        };
        let is_question = ASKING.iter().any(|it| name.starts_with(it))
            || name.ends_with("Level") && !name.starts_with("set");
        match answer {
            Some(answer) => Ok(answer),
            None if is_question => Ok(self.obscure(
                &Vec::from_iter(arguments),
                format!("`{name}`, which no filter asks for"),
            )),
            None => self.refuse(
                &Vec::from_iter(arguments),
                &format!("`{name}`, which no effect does"),
            ),
        }
    }

    fn entity_method(
        &mut self,
        entity: Entity,
        kind: EntityKind,
        name: &str,
        arguments: &[Val<'a>],
    ) -> Outcome<Option<Val<'a>>> {
        if let Some(&(.., level, reading)) = READINGS
            .iter()
            .find(|it| it.1 == name && it.0.is_none_or(|it| it == kind))
        {
            return Ok(Some(self.read(entity, level, reading)));
        }
        if let Some(&(.., level, stem, family)) =
            MEMBERS.iter().find(|it| (it.0, it.1) == (kind, name))
        {
            return Ok(self.has_member(entity, level, stem, family, arguments));
        }
        let tile = self.tile_of(entity);
        Ok(Some(match (kind, name, arguments) {
            (Unit | City, "plot", _) => Val::Thing(tile),
            (Unit | Tile | City, "getX" | "getY", _) => {
                return Ok(coordinate(Place::Tile(tile), name));
            }
            (Tile, "getPortalExitX" | "getPortalExitY", _) => {
                return Ok(coordinate(Place::PortalExit(tile), name));
            }
            (City, "isNone", _) if self.element(entity).is_none() => {
                self.lacks(tile, OnTile, "InCity")
            }
            // Effects never see a tile off the map, a dead unit or an empty slot.
            (_, "isNone", _) | (Unit, "isDead" | "isDelayedDeath", _) => Val::truth(false),
            (Player, "isAlive", _) => Val::truth(true),
            (Unit, "getDomainType" | "isAnimal" | "isMechUnit", _) => {
                self.of_unit_type(entity, name)?
            }
            (Unit, "isFull", _) => {
                let space = self.read(entity, Own, Number("FreeCargoSpace"));
                Val::Truth(self.compare(CompareOp::Equal, space, Val::Int(0))?)
            }
            (Unit, "maxMoves", _) => Val::Number {
                variable: self.unknown(entity, Own, Property::Number("Moves", None)),
                scale: 60,
                offset: 0,
            },
            (Unit, "isResisted", [Val::Thing(Entity::CASTER), spell])
                if spell.int() == Some(self.task.spell.index().into()) =>
            {
                let tags = ["bResistable"]
                    .iter()
                    .chain(self.task.immunities)
                    .map(|it| setting(*it, 1))
                    .collect();
                let roll = self.record(entity, ActionKind::Resistance, tags);
                let yields = self.holds(entity, Own, Property::Marked(roll));
                Val::Truth(self.logic.not(yields))
            }
            (Tile, "getPlotCity", _) => Val::Thing(entity.with(City)),
            (Tile, "getUnit", &[Val::Of(Facet::Id, unit)]) if self.tile_of(unit) == entity => {
                Val::Thing(unit)
            }
            (Tile, "getBonusType", [Val::Int(-1)]) => {
                self.read(entity, OnTile, Choice("Bonus", Family::Bonus))
            }
            (Tile, "isOwned", _) => Val::Truth(self.stands(
                entity,
                Entity::OWN_PLAYER,
                OWN..=STANDINGS.len() as i64,
                "",
            )?),
            (Tile, "isVisibleEnemyUnit", [Val::Of(Facet::PlayerId, Entity::OWN_PLAYER)]) => {
                self.read(entity, OnTile, Flag("VisibleEnemy"))
            }
            (Player, "getCity", &[Val::Of(Facet::Id, thing)])
            | (Player, "getUnit", &[Val::Of(Facet::Id, thing)]) => Val::Thing(thing),
            (Player, "getCapitalCity", _) => return Ok(coordinate(Place::Capital(entity), "getX")),
            (Player, "firstUnit" | "nextUnit" | "firstCity" | "nextCity", _)
                if entity.kind == Player =>
            {
                let cursor = Val::Cursor(if name.ends_with("Unit") { Unit } else { City }, entity);
                self.list_of(vec![cursor, self.opaque("a place in a player's list")])
            }
            (Player, "getUnitClassCount", [class]) => {
                return Ok(self.count_of(
                    entity,
                    "ClassUnits",
                    ("CountedUnitClass", Family::UnitClass),
                    class,
                ));
            }
            (Player, "getNumAvailableBonuses" | "hasBonus", [bonus]) => {
                let Some(copies) = self.count_of(
                    entity,
                    "BonusCopies",
                    ("CountedBonus", Family::Bonus),
                    bonus,
                ) else {
                    return Ok(None);
                };
                if name == "hasBonus" {
                    Val::Truth(self.truth(&copies)?)
                } else {
                    copies
                }
            }
            (Player, "isFeatAccomplished", [feat]) => {
                return Ok(self
                    .feat(feat)
                    .map(|it| Val::Truth(self.holds(entity, Owner, Property::Label("Feat", it)))));
            }
            _ => return self.setter(entity, kind, name, arguments),
        }))
    }

    fn read(&mut self, entity: Entity, level: Level, reading: Reading) -> Val<'a> {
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

    fn lacks(&mut self, entity: Entity, level: Level, stem: &'static str) -> Val<'a> {
        let has = self.holds(entity, level, Property::Flag(stem));
        Val::Truth(self.logic.not(has))
    }

    fn has_member(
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

    fn count_of(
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

    pub fn index(&self, family: Family, id: &Val) -> Option<u32> {
        u32::try_from(id.int()?)
            .ok()
            .filter(|&it| it < self.catalog.names.count(family))
    }

    pub fn key(&self, family: Family, id: &Val) -> Option<&'a str> {
        Some(self.catalog.names.key_at(family, self.index(family, id)?))
    }

    /// A feat's name. That of the world spell is no detail but a field, so no tag has it.
    pub fn feat(&self, feat: &Val) -> Option<String> {
        self.game
            .symbol_of(feat.int()?.try_into().ok()?)
            .filter(|it| it != "FEAT_GLOBAL_SPELL")
    }

    fn team_method(
        &mut self,
        member: Entity,
        name: &str,
        arguments: &[Val<'a>],
    ) -> Outcome<Option<Val<'a>>> {
        Ok(match (name, arguments) {
            ("getID", _) => Some(Val::Of(Facet::TeamId, member)),
            ("isAlive", _) => Some(Val::truth(true)),
            ("isBarbarian", _) => Some(self.read(member, Owner, Flag("Barbarian"))),
            ("isAtWar", &[Val::Of(Facet::TeamId, other)]) => Some(Val::Truth(self.stands(
                member,
                other,
                ENEMY..=ENEMY,
                "BarbarianWar",
            )?)),
            ("getAtWarCount", _) => Some(self.read(member, Owner, Number("Wars"))),
            ("isHasTech", _) => self.has_member(member, Owner, "Tech", Family::Tech, arguments),
            _ => None,
        })
    }

    fn host_method(
        &mut self,
        object: Handle,
        name: &str,
        arguments: &[Val<'a>],
    ) -> Outcome<Option<Val<'a>>> {
        let caster = Entity::CASTER;
        Ok(Some(match (object.class, name, arguments) {
            ("CyGlobalContext", "getPlayer", &[Val::Of(Facet::PlayerId, it)]) => {
                Val::Of(Facet::Player, it)
            }
            ("CyGlobalContext", "getTeam", &[Val::Of(Facet::TeamId, it)]) => {
                Val::Of(Facet::Team, it)
            }
            ("CyGlobalContext", "getBARBARIAN_PLAYER", _) => {
                Val::Of(Facet::PlayerId, Entity::BARBARIANS)
            }
            ("CyGlobalContext", "getBARBARIAN_TEAM", _) => {
                Val::Of(Facet::TeamId, Entity::BARBARIANS)
            }
            ("CyGlobalContext", "getMAX_PLAYERS", _) => Val::Slots(Slots::Players),
            ("CyGlobalContext", "getMAX_CIV_PLAYERS", _) => Val::Slots(Slots::CivilizedPlayers),
            ("CyGlobalContext", _, [id]) if name.ends_with("Info") => self.info_of(name, id),
            ("CyMap", "numPlots", _) => Val::Slots(Slots::Tiles),
            ("CyMap", "plotByIndex", &[Val::Of(Facet::Id, tile)]) => Val::Thing(tile),
            ("CyMap", "plot" | "sPlot", [x, y]) => self.tile_at(x, y),
            ("CyGame", "getGameSpeedType", _) => Val::Speed(Speed::Id),
            ("CyGame", "getGlobalCounter", _) => self.read(caster, Game, Number("Armageddon")),
            ("CyGame", "getGameTurn", _) => self.read(caster, Game, Number("Turn")),
            ("CyGame", "isOption", _) => {
                return Ok(self.has_member(
                    caster,
                    Game,
                    "GameOption",
                    Family::GameOption,
                    arguments,
                ));
            }
            ("CyGame", "getSorenRandNum", [bound, ..]) => match bound.int() {
                _ if self.task.is_requirement => self.opaque("a roll in a requirement"),
                Some(bound @ 1..=0xFFFF) => {
                    let entity = self.innermost().unwrap_or(Entity::HERE);
                    Val::Roll(
                        self.record(
                            entity,
                            ActionKind::Roll {
                                bound,
                                successes: None,
                            },
                            Vec::new(),
                        ),
                        0,
                    )
                }
                _ => self.obscure(&[bound], "a roll whose bound hangs on the world"),
            },
            ("CyTranslator", "getText", [Val::Str(key), values]) => {
                match self.plain_items(values) {
                    Ok(values) if values.is_empty() => Val::Text(key.clone()),
                    _ => self.opaque("a message with values in it"),
                }
            }
            _ => match self.host_setter(object.class, name, arguments)? {
                Some(answer) => answer,
                None if name.starts_with("set")
                    || name.starts_with("change")
                    || name.starts_with("add") =>
                {
                    return Ok(None);
                }
                None => match self.fold(Some(object), name, arguments) {
                    Val::Opaque(_) => return Ok(None),
                    constant => constant,
                },
            },
        }))
    }

    pub fn game_function(&mut self, name: &str, arguments: &[Val<'a>]) -> Outcome<Val<'a>> {
        match (name, arguments) {
            ("plotDirection", [x, y, pair @ Val::List(_)]) => {
                let offsets = self.plain_items(pair)?;
                self.game_function("plotXY", &[&[x.clone(), y.clone()], &offsets[..]].concat())
            }
            ("plotXY", [x, y, dx, dy]) => {
                let add = spellwright_py2::ast::BinaryOp::Add;
                let (x, y) = (
                    self.arithmetic(add, x.clone(), dx.clone())?,
                    self.arithmetic(add, y.clone(), dy.clone())?,
                );
                Ok(self.tile_at(&x, &y))
            }
            (
                _,
                &[
                    Val::Number {
                        variable,
                        scale: 1,
                        offset: 0,
                    },
                ],
            ) if self.is_an_id(variable) => match name {
                "isWorldUnitClass" => {
                    Ok(self.read(self.unknowns[variable].entity, Own, Flag("WorldUnit")))
                }
                _ => self.for_each_id(variable, &mut |it, id| it.fold(None, name, &[id])),
            },
            _ if name == "eval" || name == "setattr" => self.stop(format!("`{name}`")),
            _ => Ok(self.fold(None, name, arguments)),
        }
    }

    /// The place that two coordinates name.
    pub fn place_at(&self, x: &Val, y: &Val) -> Option<Place> {
        let (&Val::Coordinate(x), &Val::Coordinate(y)) = (x, y) else {
            return None;
        };
        let (place, _) = x.origin.filter(|&(place, axis)| {
            axis == 0 && y.origin == Some((place, 1)) && (x.shift, y.shift) == (0, 0)
        })?;
        match (x.step, y.step) {
            (None, None) => Some(place),
            (Some(a), Some(b)) if place == Place::Tile(Entity::HERE) => {
                let is_square = matches!(self.elements[a.max(b)].domain, Domain::Square(_, row) if row == a.min(b));
                is_square.then(|| Place::Tile(self.entity(a.max(b))))
            }
            _ => None,
        }
    }

    fn tile_at(&self, x: &Val<'a>, y: &Val<'a>) -> Val<'a> {
        match self.place_at(x, y) {
            Some(Place::Tile(tile)) => Val::Thing(tile),
            _ => self.obscure(&[x, y], "a tile that is in no area around the caster"),
        }
    }
}

fn coordinate<'a>(place: Place, getter: &str) -> Option<Val<'a>> {
    let axis = ['X', 'Y']
        .iter()
        .position(|&it| getter.starts_with("get") && getter.ends_with(it))?;
    Some(Val::Coordinate(Coordinate {
        origin: Some((place, axis)),
        shift: 0,
        step: None,
    }))
}
