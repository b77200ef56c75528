//! The caster, the garrisons and the other units.

use super::{Stage, home};
use crate::generate::twist::{EAST, Extra, Gauge, Mark, Side, State, Twist, WEST};
use crate::{Family, Holder, Id, PlotId, Pos, Standing, Unit, UnitId, UnitTypeId, World};

impl Stage<'_> {
    pub(super) fn place_units(&mut self) -> UnitId {
        let caster = self.place_caster();
        for side in Side::ALL {
            if self.world.city(home(side)).is_some() {
                let guard = self.recruit(side, self.stock.soldier, home(side), &[]);
                self.world.add_unit(guard);
            }
        }
        for twist in self.twists {
            if let Twist::Unit(extra) = twist {
                self.place_extra(extra, caster);
            }
        }
        caster
    }

    fn place_caster(&mut self) -> UnitId {
        let marks = self.twists.iter().filter_map(|it| match it {
            Twist::Caster(mark) => Some(mark.clone()),
            _ => None,
        });
        let marks: Vec<Mark> = marks.collect();
        let unit_type = marks.iter().rev().find_map(|it| match *it {
            Mark::Has(Family::UnitType, id) => Some(UnitTypeId::from_index(id)),
            _ => None,
        });
        let unit_type = unit_type.unwrap_or(self.stock.soldier);
        let caster = self.recruit(Side::Own, unit_type, self.centre, &marks);
        if self.world.city(self.centre).is_none() {
            self.suit_ground_to(&caster);
        } else if self.stock.catalog.units[unit_type].ship {
            let harbour = self.near(WEST).or(self.near(EAST));
            self.set_plot(harbour.unwrap_or_default(), PlotId::OCEAN);
        }
        self.enlist(caster, &marks)
    }

    fn place_extra(&mut self, extra: &Extra, caster: UnitId) {
        let Some(at) = self.site(extra.site) else {
            return;
        };
        let mut unit = self.recruit(extra.side, extra.unit_type, at, &extra.marks);
        let world: &dyn World = &self.world;
        let is_foe = |owner| Standing::of(owner, unit.owner, world) == Standing::Enemy;
        let city = world.city(at).map(|it| it.owner);
        let is_held = city.is_some_and(is_foe) || world.any_unit_owner(at, &is_foe);
        if is_held && !extra.marks.contains(&Mark::Is(State::Lurks)) {
            return;
        }
        if city.is_none() && world.stack(at).is_empty() {
            self.suit_ground_to(&unit);
        }
        if !self.suits_ground(&unit) {
            return;
        }
        if extra.marks.contains(&Mark::Is(State::CastersSummon)) {
            unit.summoner = Some(caster);
        }
        let id = self.enlist(unit, &extra.marks);
        if extra.marks.contains(&Mark::Is(State::CastersSummoner))
            && let Some(mut summon) = self.world.unit(caster).map(|it| it.into_owned())
        {
            summon.summoner = Some(id);
            self.world.set_unit(summon);
        }
    }

    /// A land unit that shares a water tile with a ship counts as its passenger.
    fn suits_ground(&self, unit: &Unit) -> bool {
        let (catalog, world): (_, &dyn World) = (self.stock.catalog, &self.world);
        let view = catalog.view(unit);
        view.any(|it| it.flying || it.walks_on_water)
            || match world.is_water(unit.at) {
                true => {
                    view.info().ship
                        || world.any_unit_at(unit.at, |it| catalog.units[it.unit_type].ship)
                }
                false => !view.info().ship || world.city(unit.at).is_some(),
            }
    }

    fn suit_ground_to(&mut self, unit: &Unit) {
        if !self.suits_ground(unit) {
            let other = match self.world.is_water(unit.at) {
                true => PlotId::LAND,
                false => PlotId::OCEAN,
            };
            self.set_plot(unit.at, other);
        }
    }

    fn recruit(&self, side: Side, unit_type: UnitTypeId, at: Pos, marks: &[Mark]) -> Unit {
        let catalog = self.stock.catalog;
        let owner = self.world.player(side.player()).unwrap_or_default();
        let mut unit = catalog.new_unit(unit_type, &owner, at);
        for mark in marks {
            match *mark {
                Mark::Has(Family::Promotion, it) => {
                    catalog.grant_all(&mut unit, [Id::from_index(it)])
                }
                Mark::Has(Family::Religion, it) => unit.religion = Some(Id::from_index(it)),
                Mark::Amount(Gauge::Damage, damage) => unit.damage = damage,
                Mark::Amount(Gauge::Level, level) => unit.level = level,
                Mark::Amount(Gauge::Experience, experience) => unit.experience = experience,
                Mark::Amount(Gauge::Duration, turns) => unit.duration = turns,
                Mark::Amount(Gauge::Immobile, turns) => unit.immobile = turns,
                Mark::Is(State::HasCast) => unit.has_cast = true,
                _ => {}
            }
        }
        unit
    }

    fn enlist(&mut self, unit: Unit, marks: &[Mark]) -> UnitId {
        let id = self.world.add_unit(unit);
        for mark in marks {
            self.set_detail(Holder::unit(id), mark);
        }
        id
    }
}
