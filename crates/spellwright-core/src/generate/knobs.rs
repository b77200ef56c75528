//! The one difference in a world that turns a property, wherever its entity is.

use std::ptr;

use super::stock::Stock;
use super::twist::{Gauge, Mark, Side, State};
use crate::conditions::Condition;
use crate::conditions::properties::{Fact, Measure, measures, owner, place, states, unit};
use crate::{
    Detail, Family, Id, ImprovementInfo, PlotId, PromotionInfo, UnitClassId, UnitInfo, UnitTypeId,
};

/// No more units than this are placed to reach a count.
const MOST_UNITS: i32 = 12;

/// A mark, and what around an entity gets it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Knob {
    Unit(Mark),
    Type(UnitTypeId),
    Tile(Mark),
    /// The tile to its south.
    Neighbour(Mark),
    City(Mark),
    Owner(Mark),
    Other(Side, Mark),
    Game(Mark),
    /// More units of its owner on its tile.
    Company(UnitTypeId, i32),
}

/// The knobs that make a condition hold or fail.
pub(super) fn around(stock: &Stock, condition: &Condition) -> Vec<Knob> {
    let of_ids = |family, ids: &mut dyn Iterator<Item = u32>| {
        ids.flat_map(|id| of_id(stock, family, id)).collect()
    };
    match condition {
        Condition::OneOf(attribute, ids) | Condition::NoneOf(attribute, ids) => {
            of_ids(attribute.family, &mut ids.iter().flatten().copied())
        }
        Condition::Has(collection, array) => {
            of_ids(collection.family, &mut array.iter().map(|it| it.0))
        }
        Condition::HasAny(collection, ids) => of_ids(collection.family, &mut ids.iter().copied()),
        Condition::Within(measure, item, bounds) => {
            let edges = [*bounds.start(), *bounds.end()]
                .into_iter()
                .filter(|it| ![i32::MIN, i32::MAX].contains(it));
            edges
                .flat_map(near)
                .filter_map(|it| of_measure(stock, measure, *item, it))
                .collect()
        }
        Condition::AtLeast(_, size) => near(*size)
            .filter_map(|it| of_measure(stock, &measures::POPULATION, 0, it))
            .collect(),
        Condition::Labelled(label, id, _) if ptr::eq(*label, &states::FEATS) => {
            vec![Knob::Owner(Mark::Detail(
                Detail::Feat,
                (**id).into(),
                true.into(),
            ))]
        }
        Condition::Labelled(_, id, _) => vec![Knob::Owner(Mark::detail(Detail::Alignment, &**id))],
        Condition::Is(..) | Condition::Spares(_) => Vec::new(),
    }
}

/// A threshold and its two neighbours.
pub(super) fn near(number: i32) -> impl Iterator<Item = i32> {
    (number.saturating_sub(1)..=number.saturating_add(1)).filter(|&it| it >= 0)
}

pub(super) fn of_id(stock: &Stock, family: Family, id: u32) -> Vec<Knob> {
    let mark = Mark::Has(family, id);
    let of_type =
        |test: &dyn Fn(&UnitInfo) -> bool| Vec::from_iter(stock.unit_type(test).map(Knob::Type));
    match family {
        Family::Promotion => vec![Knob::Unit(mark)],
        Family::UnitType => vec![Knob::Type(Id::from_index(id))],
        Family::UnitClass => of_type(&|it| it.class == Some(Id::from_index(id))),
        Family::UnitCombat => of_type(&|it| it.combat == Some(Id::from_index(id))),
        Family::Plot
        | Family::Terrain
        | Family::Feature
        | Family::Improvement
        | Family::Bonus
        | Family::Route => vec![Knob::Tile(mark)],
        Family::Building => vec![Knob::City(mark)],
        Family::Religion => vec![
            Knob::Unit(mark.clone()),
            Knob::City(mark.clone()),
            Knob::Owner(mark),
        ],
        Family::Civilization | Family::Tech | Family::Trait => vec![Knob::Owner(mark)],
        Family::Civic => {
            let option = &stock.catalog.civics[crate::CivicId::from_index(id)].option;
            vec![Knob::Owner(Mark::Detail(
                Detail::Civic,
                (**option).into(),
                (id as i32).into(),
            ))]
        }
        Family::GameOption => vec![Knob::Game(mark)],
        _ => Vec::new(),
    }
}

pub(super) fn of_measure(stock: &Stock, measure: &Measure, item: u32, value: i32) -> Option<Knob> {
    let amount = |gauge| Mark::Amount(gauge, value);
    let detail = |detail| Mark::detail(detail, value);
    let company = |unit_type, count| {
        (1..=MOST_UNITS)
            .contains(&count)
            .then_some(Knob::Company(unit_type, count))
    };
    let typed = |test: &dyn Fn(&UnitInfo) -> bool| stock.unit_type(test).map(Knob::Type);
    let is = |other: &Measure| ptr::eq(measure, other);
    if is(&measures::CLASS_UNITS) {
        return company(
            stock.unit_type(|it| it.class == Some(UnitClassId::from_index(item)))?,
            value,
        );
    } else if is(&measures::MOVES) {
        return typed(&|it| it.moves == value);
    } else if is(&measures::DEFENCE) {
        return typed(&|it| it.defence == value);
    } else if is(&measures::FREE_CARGO_SPACE) {
        return typed(&|it| it.ship && it.stats.get("iCargo") == value);
    }
    let knobs = [
        (
            &measures::DAMAGE,
            (value < 100).then(|| Knob::Unit(amount(Gauge::Damage))),
        ),
        (
            &measures::LEVEL,
            (value > 0).then(|| Knob::Unit(amount(Gauge::Level))),
        ),
        (
            &measures::EXPERIENCE,
            Some(Knob::Unit(amount(Gauge::Experience))),
        ),
        (
            &measures::DURATION,
            Some(Knob::Unit(amount(Gauge::Duration))),
        ),
        (
            &measures::IMMOBILE_TIMER,
            Some(Knob::Unit(amount(Gauge::Immobile))),
        ),
        (
            &measures::STRENGTH,
            Some(Knob::Unit(detail(Detail::BaseStrength))),
        ),
        (
            &measures::FORTIFY_TURNS,
            Some(Knob::Unit(detail(Detail::FortifyTurns))),
        ),
        (&measures::CARGO, company(stock.soldier, value)),
        (&measures::UNITS_ON_TILE, company(stock.soldier, value - 1)),
        // The plain world has the caster and a garrison.
        (&measures::UNITS, company(stock.soldier, value - 2)),
        (
            &measures::TERRAIN_TURNS,
            Some(Knob::Tile(Mark::Is(State::TemporaryTerrain))),
        ),
        (
            &measures::PLOT_COUNTER,
            Some(Knob::Tile(detail(Detail::HellCounter))),
        ),
        (
            &measures::POPULATION,
            (value > 0).then(|| Knob::City(amount(Gauge::Population))),
        ),
        (
            &measures::ANGER_TURNS,
            Some(Knob::City(detail(Detail::AngerTurns))),
        ),
        (
            &measures::HAPPINESS_TURNS,
            Some(Knob::City(detail(Detail::HappinessTurns))),
        ),
        (
            &measures::DISORDER_TURNS,
            Some(Knob::City(detail(Detail::OccupationTurns))),
        ),
        (&measures::GOLD, Some(Knob::Owner(amount(Gauge::Gold)))),
        (
            &measures::GOLDEN_AGE_TURNS,
            Some(Knob::Owner(detail(Detail::GoldenAgeTurns))),
        ),
        (
            &measures::GREAT_PEOPLE,
            Some(Knob::Owner(detail(Detail::GreatPeopleCreated))),
        ),
        (
            &measures::CIV_COUNTER,
            Some(Knob::Owner(detail(Detail::CivCounter))),
        ),
        (
            &measures::BONUS_COPIES,
            Some(Knob::Owner(Mark::Has(Family::Bonus, item))),
        ),
        (
            &measures::CITIES,
            Some(if value == 0 {
                Knob::Owner(Mark::Is(State::NoCity))
            } else {
                Knob::City(amount(Gauge::Population))
            }),
        ),
        (
            &measures::WARS,
            Some(if value == 0 {
                Knob::Other(Side::Enemy, Mark::Is(State::AtPeace))
            } else {
                Knob::Other(Side::Neutral, Mark::Is(State::AtWar))
            }),
        ),
        (&measures::TURN, Some(Knob::Game(detail(Detail::Turn)))),
        (
            &measures::ARMAGEDDON,
            Some(Knob::Game(Mark::detail(
                Detail::ArmageddonPoints,
                stock.armageddon_points(value),
            ))),
        ),
    ];
    knobs.into_iter().find(|it| is(it.0))?.1
}

/// The knob that makes a fact true, if the plain world does not.
pub(super) fn of_fact(stock: &Stock, fact: &Fact) -> Option<Knob> {
    facts(stock).into_iter().find(|it| ptr::eq(it.0, fact))?.1
}

/// One for each fact, either way, since a wrong spell may be one that forgets to ask.
pub(super) fn of_all_facts(stock: &Stock) -> impl Iterator<Item = Knob> {
    let typed = |test: fn(&UnitInfo) -> bool| stock.unit_type(test).map(Knob::Type);
    let others = [
        stock
            .promotion(|it| it.not_alive)
            .map(|it| Knob::Unit(Mark::id(it))),
        typed(|it| it.combat.is_none() && !it.object),
        typed(|it| it.object),
        Some(Knob::Unit(Mark::Amount(Gauge::Damage, 90))),
        Some(Knob::Unit(Mark::Amount(Gauge::Experience, 9))),
        Some(Knob::Tile(Mark::detail(Detail::ScriptsActive, false))),
        Some(Knob::Tile(Mark::Is(State::TemporaryTerrain))),
        Some(Knob::Tile(Mark::id(PlotId::OCEAN))),
        Some(Knob::Owner(Mark::Is(State::NoCapital))),
        Some(Knob::Other(Side::Barbarian, Mark::Is(State::AtPeace))),
    ];
    facts(stock)
        .into_iter()
        .map(|it| it.1)
        .chain(others)
        .flatten()
}

fn facts(stock: &Stock) -> Vec<(&'static Fact, Option<Knob>)> {
    let promoted =
        |test: fn(&PromotionInfo) -> bool| stock.promotion(test).map(|it| Knob::Unit(Mark::id(it)));
    let typed = |test: &dyn Fn(&UnitInfo) -> bool| stock.unit_type(test).map(Knob::Type);
    let improved = |test: fn(&ImprovementInfo) -> bool| {
        let mut improvements = stock.catalog.improvements.iter();
        improvements
            .find(|it| test(it.1))
            .map(|it| Knob::Tile(Mark::id(it.0)))
    };
    let mut features = stock.catalog.features.iter();
    let religion = stock.some::<crate::ReligionId>(1).next().map(Mark::id);
    vec![
        (
            &unit::HURT,
            Some(Knob::Unit(Mark::Amount(Gauge::Damage, 40))),
        ),
        (&unit::HAS_CAST, Some(Knob::Unit(Mark::Is(State::HasCast)))),
        (
            &unit::TEMPORARY,
            Some(Knob::Unit(Mark::Amount(Gauge::Duration, 3))),
        ),
        (&unit::FLYING, promoted(|it| it.flying)),
        (&unit::MAGIC_IMMUNE, promoted(|it| it.magic_immune)),
        (&unit::SPELL_UNIT, typed(&|it| it.spell_unit)),
        (&states::IMMORTAL, promoted(|it| it.immortal)),
        (
            &states::FEARLESS,
            promoted(|it| it.stats.get("bImmuneToFear") != 0),
        ),
        (&states::MASKED, promoted(|it| it.hidden_nationality)),
        (&states::ONLY_DEFENSIVE, typed(&|it| it.only_defensive)),
        (
            &states::WORLD_UNIT,
            typed(&|it| stock.catalog.is_world_unit(it)),
        ),
        (
            &states::MADE_ATTACK,
            Some(Knob::Unit(Mark::detail(Detail::MadeAttack, true))),
        ),
        (
            &states::IGNORES_HIDING,
            Some(Knob::Unit(Mark::detail(Detail::IgnoresHiding, true))),
        ),
        (&states::BELIEVER, religion.clone().map(Knob::Unit)),
        (
            &place::IN_CITY,
            Some(Knob::City(Mark::Amount(Gauge::Population, 5))),
        ),
        (&place::CAPITAL, Some(Knob::City(Mark::Is(State::Capital)))),
        (
            &place::NEXT_TO_WATER,
            Some(Knob::Neighbour(Mark::id(PlotId::OCEAN))),
        ),
        (&place::RIVER, Some(Knob::Tile(Mark::Is(State::River)))),
        (
            &place::FLAMMABLE,
            features
                .find(|it| it.1.flammable)
                .map(|it| Knob::Tile(Mark::id(it.0))),
        ),
        (
            &states::PERMANENT_IMPROVEMENT,
            improved(|it| it.stats.get("bPermanent") != 0 && !it.unique),
        ),
        (&states::UNIQUE_IMPROVEMENT, improved(|it| it.unique)),
        (
            &states::SETTLEMENT,
            Some(Knob::City(Mark::detail(Detail::Settlement, true))),
        ),
        (&states::HAS_STATE_RELIGION, religion.map(Knob::Owner)),
        (&owner::HUMAN, Some(Knob::Owner(Mark::Is(State::Human)))),
    ]
}
