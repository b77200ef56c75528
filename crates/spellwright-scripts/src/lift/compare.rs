//! From tests to guards.

use std::ops::RangeInclusive;

use spellwright_core::language::EntityKind;
use spellwright_core::{Family, Id, fixed_ids};
use spellwright_py2::ast::CompareOp;

use super::Outcome;
use super::logic::Guard;
use super::machine::{ActionKind, Machine};
use super::property::{LARGEST, Level, OWN, Property, TEAMMATE, UNOWNED, setting};
use super::value::{ActionId, Coordinate, Entity, Facet, Place, Val};

type Bounds = RangeInclusive<i64>;

/// Beyond every number of the game.
const FAR: i64 = 4 * LARGEST;

impl<'a> Machine<'a> {
    pub fn truth(&mut self, value: &Val<'a>) -> Outcome<Guard> {
        self.guard_for(
            std::slice::from_ref(value),
            &mut |it, value| match &value[0] {
                Val::Truth(holds) => Ok(*holds),
                Val::None => Ok(Guard::NEVER),
                Val::Str(text) => Ok(Guard::of(!text.is_empty())),
                Val::Dict(entries) => Ok(Guard::of(!entries.borrow().is_empty())),
                list @ Val::List(_) => it.any_item(list, &mut |_, _| Ok(Guard::ALWAYS)),
                // `PyPlayer` tests the number that it is given only to fall back on player 0.
                Val::Thing(_)
                | Val::Instance(_)
                | Val::Host(_)
                | Val::Function(_)
                | Val::Of(Facet::Player | Facet::Team | Facet::PlayerId, _) => Ok(Guard::ALWAYS),
                other => it.compare(CompareOp::NotEqual, other.clone(), Val::Int(0)),
            },
        )
    }

    fn guard_for(
        &mut self,
        values: &[Val<'a>],
        test: &mut dyn FnMut(&mut Self, &[Val<'a>]) -> Outcome<Guard>,
    ) -> Outcome<Guard> {
        Ok(
            match self.for_cases(values, &mut |it, values| test(it, values).map(Val::Truth))? {
                Val::Truth(holds) => holds,
                _ => Guard::NEVER,
            },
        )
    }

    pub fn compare(&mut self, op: CompareOp, left: Val<'a>, right: Val<'a>) -> Outcome<Guard> {
        use CompareOp::*;
        let holds = match op {
            Greater => return self.compare(Less, right, left),
            LessEqual => return self.compare(GreaterEqual, right, left),
            In | NotIn => self.any_item(&right, &mut |it, item| {
                it.compare(Equal, left.clone(), item)
            })?,
            _ => self.guard_for(&[left, right], &mut |it, sides| {
                let sides = [sides[0].clone(), sides[1].clone()].map(|side| it.as_number(side));
                it.guard_for(&sides, &mut |it, sides| match op {
                    Less | GreaterEqual => it.less(&sides[0], &sides[1]),
                    _ => it.equal(&sides[0], &sides[1]),
                })
            })?,
        };
        Ok(if matches!(op, NotEqual | IsNot | NotIn | GreaterEqual) {
            self.logic.not(holds)
        } else {
            holds
        })
    }

    fn less(&mut self, left: &Val<'a>, right: &Val<'a>) -> Outcome<Guard> {
        match (left, right) {
            (_, &Val::Int(limit)) => self.lies_in(left, -FAR..=limit - 1),
            (&Val::Int(limit), _) => self.lies_in(right, limit + 1..=FAR),
            _ => self.refuse(&[left, right], "a comparison of two numbers from the world"),
        }
    }

    fn equal(&mut self, left: &Val<'a>, right: &Val<'a>) -> Outcome<Guard> {
        let is_object = |it: &Val| {
            matches!(
                it,
                Val::Thing(_)
                    | Val::List(_)
                    | Val::Instance(_)
                    | Val::Host(_)
                    | Val::Of(Facet::Player | Facet::Team, _)
            )
        };
        let is_plain = |it: &Val| matches!(it, Val::None | Val::Int(_) | Val::Str(_));
        match (left, right) {
            _ if left.is_same(right) => Ok(Guard::ALWAYS),
            (Val::Opaque(_), _) | (_, Val::Opaque(_)) => self.refuse(&[left, right], ""),
            (Val::None, _) | (_, Val::None) => Ok(Guard::NEVER),
            (a, b) if is_plain(b) && (is_plain(a) || is_object(a)) => Ok(Guard::NEVER),
            (a, _) if is_plain(a) => self.equal(right, left),
            (_, &Val::Int(number)) => self.lies_in(left, number..=number),
            (&Val::Of(Facet::PlayerId, a), &Val::Of(Facet::PlayerId, b)) => {
                self.stands(a, b, OWN..=OWN, "Barbarian")
            }
            (&Val::Of(Facet::TeamId, a), &Val::Of(Facet::TeamId, b)) => {
                self.stands(a, b, OWN..=TEAMMATE, "Barbarian")
            }
            // The game wraps a unit anew for each call, so only its id can tell that two are one.
            (Val::Thing(_), Val::Thing(_)) => Ok(Guard::NEVER),
            (&Val::Of(Facet::Id, a), &Val::Of(Facet::Id, b))
                if [a, b].contains(&Entity::CASTER) && a.kind == b.kind =>
            {
                Ok(self.holds(
                    if a == Entity::CASTER { b } else { a },
                    Level::Own,
                    Property::Flag("Caster"),
                ))
            }
            (&Val::Coordinate(a), &Val::Coordinate(b)) => self.same_coordinate(a, b),
            (Val::List(_), Val::List(_)) => {
                let (a, b) = (self.plain_items(left)?, self.plain_items(right)?);
                let is_as_long = Guard::of(a.len() == b.len());
                a.into_iter().zip(b).try_fold(is_as_long, |all, (a, b)| {
                    let same = self.compare(CompareOp::Equal, a, b)?;
                    Ok(self.logic.and(all, same))
                })
            }
            _ => self.stop("a comparison of two things from the world"),
        }
    }

    /// How two owners stand, if one is the caster's player. If one is the barbarians, a flag tells.
    pub fn stands(
        &mut self,
        a: Entity,
        b: Entity,
        standings: Bounds,
        flag: &'static str,
    ) -> Outcome<Guard> {
        let other = |known| {
            [(a, b), (b, a)]
                .into_iter()
                .find(|it| it.0 == known)
                .map(|it| it.1)
        };
        if let Some(other) = other(Entity::BARBARIANS) {
            return Ok(self.holds(other, Level::Owner, Property::Flag(flag)));
        }
        let Some(other) = other(Entity::OWN_PLAYER) else {
            return self.stop("how two players other than the caster's stand");
        };
        let standing = self.unknown(other, Level::Owner, Property::Standing);
        Ok(self.logic.within(standing, standings))
    }

    /// Scripts compare x and y together, so either stands for both.
    fn same_coordinate(&mut self, a: Coordinate, b: Coordinate) -> Outcome<Guard> {
        let here = Place::Tile(Entity::HERE);
        let (a, b) = if b.step.is_none() && b.origin.is_some_and(|it| it.0 == here) {
            (a, b)
        } else {
            (b, a)
        };
        match (a.origin, b.origin) {
            _ if a == b => Ok(Guard::ALWAYS),
            (x, y) if x == y && b.step.is_none() => self.lies_in(
                &Val::Coordinate(Coordinate { origin: None, ..a }),
                b.shift..=b.shift,
            ),
            (Some((Place::Tile(tile), _)), Some((place, _)))
                if place == here && a.shift == b.shift =>
            {
                Ok(self.holds(tile, Level::Place, Property::Flag("WithCaster")))
            }
            (Some((Place::Capital(Entity::OWN_PLAYER), _)), Some((place, _))) if place == here => {
                let city = Entity::HERE.with(EntityKind::City);
                let is_own = self.stands(city, Entity::OWN_PLAYER, OWN..=OWN, "")?;
                let is_capital = self.holds(city, Level::Own, Property::Flag("Capital"));
                let in_city = self.holds(Entity::HERE, Level::Place, Property::Flag("InCity"));
                let is_own_capital = self.logic.and(is_own, is_capital);
                Ok(self.logic.and(in_city, is_own_capital))
            }
            _ => self.stop("a comparison of coordinates"),
        }
    }

    fn lies_in(&mut self, value: &Val<'a>, bounds: Bounds) -> Outcome<Guard> {
        let (least, most) = (*bounds.start(), *bounds.end());
        match *value {
            Val::Int(number) => Ok(Guard::of(bounds.contains(&number))),
            Val::Number {
                variable,
                scale,
                offset,
            } => Ok(self.logic.within(variable, solve(scale, offset, &bounds))),
            Val::Roll(roll, offset) => self.roll_lies_in(roll, least - offset..=most - offset),
            Val::Count {
                selection,
                start,
                step,
            } => {
                let (least, most) = solve(step, start, &bounds).into_inner();
                let (enough, too_many) = (
                    self.at_least(selection, least)?,
                    self.at_least(selection, most + 1)?,
                );
                Ok(self.logic.without(enough, too_many))
            }
            Val::Coordinate(Coordinate {
                origin: None,
                shift,
                step: Some(step),
            }) => {
                let offset = self.unknown(self.entity(step), Level::Own, Property::Offset);
                Ok(self.logic.within(offset, least - shift..=most - shift))
            }
            Val::Of(Facet::PlayerId | Facet::TeamId, entity)
                if most == -1 || (least, most) == (0, FAR) =>
            {
                let unowned = self.stands(entity, Entity::OWN_PLAYER, UNOWNED..=UNOWNED, "")?;
                Ok(if most == -1 {
                    unowned
                } else {
                    self.logic.not(unowned)
                })
            }
            Val::Of(facet, entity) if least == most => self.has_id(facet, entity, least),
            _ => self.refuse(&[value], "a test of something that no filter asks for"),
        }
    }

    fn has_id(&mut self, facet: Facet, entity: Entity, id: i64) -> Outcome<Guard> {
        let catalog = self.catalog;
        let index = u32::try_from(id).ok();
        match facet {
            Facet::Race => {
                let races = catalog
                    .promotions
                    .iter()
                    .filter(|it| it.1.race)
                    .map(|it| it.0.index());
                let races = races.filter(|&it| index.is_none_or(|wanted| wanted == it));
                let has: Vec<Guard> = races
                    .map(|it| {
                        self.holds(
                            entity,
                            Level::Own,
                            Property::Member("Promotion", Family::Promotion, it),
                        )
                    })
                    .collect();
                let has_any = self.logic.any(has);
                Ok(if index.is_some() {
                    has_any
                } else {
                    self.logic.not(has_any)
                })
            }
            Facet::SpecialUnit
                if self.key_of("SpecialUnit", id).as_deref() == Some(fixed_ids::SPELL_UNIT) =>
            {
                Ok(self.holds(entity, Level::Own, Property::Flag("SpellUnit")))
            }
            Facet::SpecialUnit => {
                let special = self.of_unit_type(entity, "getSpecialUnitType")?;
                self.compare(CompareOp::Equal, special, Val::Int(id))
            }
            Facet::Alignment => {
                let alignments = ["ALIGNMENT_GOOD", "ALIGNMENT_NEUTRAL", "ALIGNMENT_EVIL"];
                let meant = alignments
                    .into_iter()
                    .find(|it| self.type_index(it) == Some(id));
                Ok(meant.map_or(Guard::NEVER, |it| {
                    self.holds(
                        entity,
                        Level::Owner,
                        Property::Label("Alignment", it.to_owned()),
                    )
                }))
            }
            Facet::Civic => match index.filter(|&it| it < catalog.names.count(Family::Civic)) {
                Some(civic) => Ok(self.holds(
                    entity,
                    Level::Owner,
                    Property::Member("Civic", Family::Civic, civic),
                )),
                None => Ok(Guard::NEVER),
            },
            _ => self.stop("a test for one particular player or unit"),
        }
    }

    fn at_least(&mut self, selection: ActionId, count: i64) -> Outcome<Guard> {
        match count {
            ..=0 => Ok(Guard::ALWAYS),
            LARGEST.. => Ok(Guard::NEVER),
            1 => Ok(self.found(selection)),
            _ if !self.actions[selection].loops.is_empty() => {
                self.stop("a count for each tile or player")
            }
            _ => {
                let mut counted = self.actions[selection].clone();
                counted.tags.push(setting("iMinTargets", count));
                let place = self
                    .script
                    .iter()
                    .position(|&it| it == selection)
                    .unwrap_or(0);
                self.actions.push(counted);
                self.script.insert(place, self.actions.len() - 1);
                Ok(self.holds(
                    Entity::CASTER,
                    Level::Game,
                    Property::Found(self.actions.len() - 1),
                ))
            }
        }
    }

    /// A roll can be cut in two at one whole percent.
    fn roll_lies_in(&mut self, roll: ActionId, bounds: Bounds) -> Outcome<Guard> {
        let ActionKind::Roll { bound, successes } = self.actions[roll].kind else {
            return self.stop("a roll that is both tested and used as an amount");
        };
        let (least, end) = ((*bounds.start()).max(0), (bounds.end() + 1).min(bound));
        let cut = match (least, end == bound) {
            _ if least >= end => return Ok(Guard::NEVER),
            (0, true) => return Ok(Guard::ALWAYS),
            (0, false) => end,
            (_, true) => least,
            _ => return self.stop("a roll with more than two outcomes"),
        };
        if successes.is_some_and(|it| it != cut) {
            return self.stop("a roll with more than two outcomes");
        } else if cut * 100 % bound != 0 {
            return self.stop("a chance that is no whole percent");
        }
        self.actions[roll].kind = ActionKind::Roll {
            bound,
            successes: Some(cut),
        };
        self.actions[roll].tags = vec![setting("iSuccessChance", cut * 100 / bound)];
        let succeeds = self.holds(
            self.actions[roll].entity,
            Level::Own,
            Property::Marked(roll),
        );
        Ok(if least == 0 {
            succeeds
        } else {
            self.logic.not(succeeds)
        })
    }
}

/// The `x` for which `scale × x + offset` lies within bounds. The scale is not 0.
fn solve(scale: i64, offset: i64, bounds: &Bounds) -> Bounds {
    let (least, most) = (bounds.start() - offset, bounds.end() - offset);
    let (least, most, scale) = if scale > 0 {
        (least, most, scale)
    } else {
        (-most, -least, -scale)
    };
    let unbounded = |limit: i64, solved: i64| {
        if limit.abs() > 2 * LARGEST {
            limit
        } else {
            solved
        }
    };
    unbounded(least, -(-least).div_euclid(scale))..=unbounded(most, most.div_euclid(scale))
}
