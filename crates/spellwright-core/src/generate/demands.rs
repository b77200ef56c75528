//! The twists that make a spell's conditions hold. What the plain world meets needs none.

use std::ptr;

use super::Sketch;
use super::knobs::{self, Knob};
use super::stock::Stock;
use super::twist::*;
use crate::analysis::conflicts::{required_promotions, types_that_fit};
use crate::conditions::properties::{Attribute, Collection, Fact, Quantity};
use crate::conditions::properties::{owner, place, stack, states, unit};
use crate::conditions::{Check, Condition};
use crate::language::EntityKind;
use crate::spell::{Effect, Rule};
use crate::{
    BuildingClassId, DamageTypeId, Family, HandicapId, Id, PromotionInfo, Standing, UnitTypeId,
    VoteId,
};

/// How many unit types are tried as the caster.
const MOST_CASTERS: usize = 40;
/// Leaves room for the slowest game speed, and for what a script charges besides.
const GOLD_PER_COST: i32 = 10;

/// Casters for a rule, the likeliest first. Not every one of them need meet it.
pub(super) fn casters(stock: &Stock, rule: &Rule, level: Option<HandicapId>) -> Vec<Sketch> {
    let mut wish = Wish::of(stock, &rule.prerequisites, Side::Own, HERE);
    let level = level.map(|it| Twist::Player(Side::Own, Mark::id(it)));
    wish.around.extend(level);
    let caster = |unit_type| {
        let marks = [Mark::id(unit_type)]
            .into_iter()
            .chain(wish.on_unit.clone());
        Sketch(
            marks
                .map(Twist::Caster)
                .chain(wish.around.clone())
                .collect(),
        )
    };
    let types = unit_types(stock, &rule.prerequisites).into_iter();
    types.take(MOST_CASTERS).map(caster).collect()
}

/// For each effect, the ways to place an entity that passes its filters.
pub(super) fn targets(stock: &Stock, rule: &Rule) -> Vec<Vec<Idea>> {
    let placings = |effect: &Effect| {
        let only_here = effect.is_local(rule);
        let sides = Side::ALL.into_iter().filter(|&it| !it.is_spared_by(effect));
        let places = sides.flat_map(|side| [(side, side.flank()), (side, HERE)]);
        let places = places.filter(|&(side, at)| match at {
            HERE => !matches!(side, Side::Enemy | Side::Barbarian),
            _ => !only_here && !effect.caster_only,
        });
        let unit_type = unit_types(stock, &effect.filters).first().copied();
        let unit_type = unit_type.unwrap_or(stock.soldier);
        let ideas = places.map(|(side, at)| {
            target(
                effect,
                Wish::of(stock, &effect.filters, side, at),
                unit_type,
            )
        });
        ideas.filter(|it| !it.is_empty()).collect()
    };
    let effects = rule
        .effects
        .iter()
        .filter(|it| !it.is_only_a_result() && !it.is_forbidden && !it.created_only);
    effects.map(placings).collect()
}

/// An entity of an effect's kind, as wished for.
pub(super) fn target(effect: &Effect, wish: Wish, usual_type: UnitTypeId) -> Idea {
    if effect.caster_only {
        return wish.on_caster();
    }
    if effect.kind == EntityKind::Unit {
        return wish.on_another(usual_type);
    }
    let Wish {
        mut around,
        side,
        at,
        ..
    } = wish;
    match effect.kind {
        EntityKind::City => around.insert(0, Twist::Found(at, side)),
        EntityKind::Tile => around.push(Twist::Border(Spot::At(at), Some(side))),
        _ => {}
    }
    around
}

impl Side {
    pub(super) fn is_spared_by(self, effect: &Effect) -> bool {
        let standing = Some(match self {
            Side::Own => Standing::Own,
            Side::Teammate => Standing::Teammate,
            Side::Neutral => Standing::Neutral,
            Side::Enemy | Side::Barbarian => Standing::Enemy,
        });
        let spares =
            |it: &Check| matches!(&it.condition, Condition::Spares(all) if all.contains(&standing));
        effect.filters.iter().any(spares)
    }
}

/// The types that fit, those first that can come by the promotions asked for in the usual way.
pub(super) fn unit_types<'c>(
    stock: &Stock,
    checks: impl IntoIterator<Item = &'c Check>,
) -> Vec<UnitTypeId> {
    let conditions: Vec<&Condition> = checks.into_iter().map(|it| &it.condition).collect();
    let fitting: crate::IdSet<UnitTypeId> = types_that_fit(&conditions, stock.catalog).collect();
    let promotions: Vec<_> = conditions
        .iter()
        .flat_map(|it| required_promotions(it))
        .collect();
    let mut types = stock.unit_types.clone();
    types.retain(|&it| fitting.contains(it));
    types.sort_by_cached_key(|&id| {
        let info = &stock.catalog.units[id];
        let is_unusual = |&&promotion: &&_| {
            let combats = &stock.catalog.promotions[promotion].prereqs.combats;
            !info.free_promotions.contains(promotion)
                && !info.combat.is_some_and(|it| combats.contains(it))
        };
        let unusual = promotions.iter().filter(is_unusual).count();
        (info.object || info.spell_unit, unusual)
    });
    types
}

/// What the conditions on one entity ask for.
pub(super) struct Wish<'a> {
    unit_type: Option<UnitTypeId>,
    stock: &'a Stock<'a>,
    side: Side,
    at: Offset,
    on_unit: Vec<Mark>,
    around: Vec<Twist>,
}

impl<'a> Wish<'a> {
    pub fn new(stock: &'a Stock, side: Side, at: Offset) -> Self {
        Self {
            stock,
            side,
            at,
            unit_type: None,
            on_unit: Vec::new(),
            around: Vec::new(),
        }
    }

    pub fn of<'c>(
        stock: &'a Stock,
        checks: impl IntoIterator<Item = &'c Check>,
        side: Side,
        at: Offset,
    ) -> Self {
        let mut wish = Self::new(stock, side, at);
        for check in checks {
            match check.condition {
                Condition::Is(fact, true) => wish.make_true(fact),
                Condition::OneOf(attribute, ref ids) => {
                    let first = ids.first().copied().flatten();
                    first.into_iter().for_each(|id| wish.set(attribute, id));
                }
                Condition::Has(collection, ref array) => {
                    let required = array.iter().filter(|&(_, must)| must);
                    required.for_each(|(id, _)| wish.add(collection, id));
                }
                Condition::HasAny(collection, ref ids) => {
                    ids.iter().take(1).for_each(|&id| wish.add(collection, id));
                }
                Condition::AtLeast(quantity, least) => wish.raise(quantity, least),
                Condition::Within(measure, item, ref bounds) if *bounds.start() > 0 => {
                    wish.turn(knobs::of_measure(stock, measure, item, *bounds.start()));
                }
                Condition::Labelled(_, _, true) => {
                    wish.turn(knobs::around(stock, &check.condition).pop())
                }
                Condition::Is(fact, false) if ptr::eq(fact, &states::FIGHTS_BARBARIANS) => {
                    wish.turn(Some(Knob::Other(Side::Barbarian, Mark::Is(State::AtPeace))))
                }
                Condition::Within(..)
                | Condition::Labelled(..)
                | Condition::Is(_, false)
                | Condition::NoneOf(..)
                | Condition::Spares(_) => {}
            }
        }
        wish
    }

    pub fn with(mut self, knob: &Knob) -> Self {
        self.turn(Some(knob.clone()));
        self
    }

    /// The twists that place a unit as wished for.
    pub fn on_another(mut self, usual_type: UnitTypeId) -> Idea {
        let unit_type = self.unit_type.unwrap_or(usual_type);
        self.around
            .push(Twist::unit(self.side, self.at, unit_type, &self.on_unit));
        self.around
    }

    /// The twists that make the caster as wished for.
    pub fn on_caster(self) -> Idea {
        let marks = self.unit_type.map(Mark::id).into_iter().chain(self.on_unit);
        self.around
            .into_iter()
            .chain(marks.map(Twist::Caster))
            .collect()
    }

    fn turn(&mut self, knob: Option<Knob>) {
        let (side, at) = (self.side, self.at);
        match knob {
            None => {}
            Some(Knob::Unit(mark)) => self.on_unit.push(mark),
            Some(Knob::Type(unit_type)) => self.unit_type = Some(unit_type),
            Some(Knob::Tile(mark)) => self.around.push(Twist::tile(at, mark)),
            Some(Knob::Neighbour(mark)) => self.around.push(Twist::tile((at.0, at.1 - 1), mark)),
            Some(Knob::City(mark)) => self.in_city([mark]),
            Some(Knob::Owner(mark)) => self.on_player(mark),
            Some(Knob::Other(side, mark)) => self.around.push(Twist::Player(side, mark)),
            Some(Knob::Game(mark)) => self.around.push(Twist::Game(mark)),
            Some(Knob::Company(unit_type, count)) => self
                .around
                .extend((0..count).map(|_| Twist::unit(side, at, unit_type, &[]))),
        }
    }

    fn on_player(&mut self, mark: Mark) {
        self.around.push(Twist::Player(self.side, mark));
    }

    fn in_city(&mut self, marks: impl IntoIterator<Item = Mark>) {
        let city = Twist::Found(self.at, self.side);
        if !self.around.contains(&city) {
            self.around.push(city);
        }
        let marks = marks.into_iter().map(|it| Twist::city(self.at, it));
        self.around.extend(marks);
    }

    fn promote(&mut self, test: impl Fn(&PromotionInfo) -> bool) {
        self.on_unit
            .extend(self.stock.promotion(test).map(Mark::id));
    }

    fn make_true(&mut self, fact: &Fact) {
        if ptr::eq(fact, &place::IN_CITY) {
            self.in_city([]);
        } else if ptr::eq(fact, &place::IN_OWN_BORDERS) {
            self.around
                .push(Twist::Border(Spot::At(self.at), Some(self.side)));
        } else {
            self.turn(knobs::of_fact(self.stock, fact));
        }
    }

    fn set(&mut self, attribute: &Attribute, id: u32) {
        let mark = Mark::Has(attribute.family, id);
        match attribute.family {
            // The unit's type settles these.
            Family::UnitType | Family::UnitClass | Family::UnitCombat => {}
            Family::Religion if ptr::eq(attribute, &unit::RELIGION) => self.on_unit.push(mark),
            Family::Religion | Family::Civilization => self.on_player(mark),
            _ => self.around.push(Twist::tile(self.at, mark)),
        }
    }

    fn add(&mut self, collection: &Collection, id: u32) {
        let (catalog, mark) = (self.stock.catalog, Mark::Has(collection.family, id));
        match collection.family {
            Family::Promotion if ptr::eq(collection, &stack::PROMOTIONS) => {
                let holder = Twist::unit(self.side, self.at, self.stock.soldier, &[mark]);
                self.around.push(holder);
            }
            Family::Promotion => self.on_unit.push(mark),
            Family::UnitType => {
                let companion = Twist::unit(self.side, self.at, Id::from_index(id), &[]);
                self.around.push(companion);
            }
            Family::Building | Family::Corporation => self.in_city([mark]),
            Family::BuildingClass => {
                let class = Some(BuildingClassId::from_index(id));
                let building = catalog.buildings.iter().find(|(_, it)| it.class == class);
                let at_home = |(id, _)| Twist::City(Site::Home(self.side), Mark::id(id));
                self.around.extend(building.map(at_home));
            }
            Family::Religion => self.in_city([mark]),
            Family::Tech | Family::Trait | Family::Civic | Family::GameOption => {
                self.turn(knobs::of_id(self.stock, collection.family, id).pop())
            }
            Family::Vote => {
                self.around.push(Twist::Game(mark));
                let councils = &catalog.votes[VoteId::from_index(id)].councils;
                councils
                    .iter()
                    .take(1)
                    .for_each(|it| self.on_player(Mark::id(it)));
            }
            Family::DamageType => {
                let shields =
                    |&(kind, percent): &(DamageTypeId, i32)| kind.index() == id && percent >= 100;
                self.promote(|it| it.damage_resistances.iter().any(shields));
            }
            _ => {}
        }
    }

    fn raise(&mut self, quantity: &Quantity, least: i32) {
        if ptr::eq(quantity, &owner::GOLD) {
            self.on_player(Mark::Amount(
                Gauge::Gold,
                least.saturating_mul(GOLD_PER_COST),
            ));
        } else if ptr::eq(quantity, &place::POPULATION) {
            self.in_city([Mark::Amount(Gauge::Population, least)]);
        } else {
            self.on_unit.push(Mark::Amount(Gauge::Level, least));
        }
    }
}
