//! The getters of `CyGlobalContext`, `CyMap` and `CyGame`, and the game's free functions.

use spellwright_core::Family;
use spellwright_py2::Handle;

use super::readings::Reading::{Flag, Number};
use crate::lift::Outcome;
use crate::lift::machine::{ActionKind, Machine};
use crate::lift::property::Level::{Game, Own};
use crate::lift::value::{Entity, Facet, Slots, Speed, Val};

impl<'a> Machine<'a> {
    pub(super) fn host_method(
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
}
