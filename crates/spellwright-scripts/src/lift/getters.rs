//! What the game's getters mean, as unknowns that filters can ask for.

mod globals;
mod places;
mod readings;

use spellwright_core::language::EntityKind::{self, City, Player, Tile, Unit};
use spellwright_core::{Family, Id};
use spellwright_py2::ast::CompareOp;

use super::Outcome;
use super::machine::{ActionKind, Machine};
use super::property::Level::{Own, Owner, Place as OnTile};
use super::property::{ENEMY, OWN, Property, STANDINGS, setting};
use super::value::{Coordinate, Entity, Facet, Place, Speed, Val};
use places::coordinate;
use readings::Reading::{Choice, Flag, Number};
use readings::{MEMBERS, READINGS};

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
}
