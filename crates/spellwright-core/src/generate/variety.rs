//! The ideas that might matter to any spell, and the awkward ones.

use super::demands::unit_types;
use super::hints::{around_caster, in_cities, on_tiles, on_units};
use super::stage::{MIDDLE, WIDTH};
use super::stock::Stock;
use super::twist::*;
use crate::spell::Rule;
use crate::{
    BonusId, BuildingId, CivilizationId, Detail, FeatureId, GameSpeedId, Id, ImprovementId, PlotId,
    Pos, PromotionInfo, ReligionId, RouteId, TechId, TerrainId, UnitInfo,
};

/// How many different types of caster are tried.
const CASTER_TYPES: usize = 12;

pub(super) fn ideas(stock: &Stock, rule: &Rule) -> Vec<Idea> {
    let mut fitting = unit_types(stock, &rule.prerequisites);
    fitting.retain(|&it| !stock.catalog.units[it].object);
    let stride = fitting.len().div_ceil(CASTER_TYPES).max(1);
    let casters = fitting.into_iter().step_by(stride);
    let casters = casters
        .map(|it| vec![Twist::Caster(Mark::id(it))])
        .collect();
    [
        casters,
        units(stock),
        land(stock),
        cities(stock),
        players(stock),
    ]
    .concat()
}

pub(super) fn awkward(stock: &Stock) -> Vec<Idea> {
    let own = |mark| Twist::Player(Side::Own, mark);
    let stand = |x, y| Twist::Stand(Pos::new(x, y));
    let border = |side| Twist::Border(Spot::Region, side);
    let crowd = Side::ALL.into_iter().flat_map(|side| {
        let unit = Twist::unit(side, side.flank(), stock.soldier, &[]);
        [unit.clone(), unit]
    });
    let guests = [Side::Own, Side::Teammate, Side::Neutral];
    let guests = guests.map(|side| Twist::unit(side, HERE, stock.soldier, &[]));
    let crowd: Idea = crowd.chain(guests).collect();
    let without_cities = Side::ALL.map(|it| Twist::Player(it, Mark::Is(State::NoCity)));

    let places = [
        vec![],
        vec![stand(0, 0)],
        vec![stand(WIDTH - 1, MIDDLE.y)],
        vec![border(None)],
        vec![border(Some(Side::Neutral))],
        vec![border(Some(Side::Enemy))],
        vec![own(Mark::Is(State::NoCapital))],
        vec![own(Mark::Is(State::NoCity))],
        crowd.clone(),
    ];
    // A script's advice for computer players has branches of its own.
    let by_computer = |place: &Idea| [place, &[own(Mark::Is(State::Computer))][..]].concat();
    let mut ideas: Vec<Idea> = places.iter().map(by_computer).collect();
    ideas.extend(places.into_iter().skip(1));
    ideas.extend([
        [vec![stand(0, 0), Twist::Wrap], crowd].concat(),
        without_cities.into(),
        vec![Twist::Tile(Spot::Region, Mark::Is(State::Bare))],
        vec![Twist::Tile(Spot::Region, Mark::id(PlotId::OCEAN))],
        vec![Twist::Found(HERE, Side::Own)],
        vec![Twist::Found(HERE, Side::Neutral)],
        vec![Twist::Caster(Mark::Is(State::HasCast))],
        vec![own(Mark::Amount(Gauge::Gold, 0))],
        vec![own(Mark::detail(Detail::CurrentResearch, -1))],
    ]);
    ideas
}

fn units(stock: &Stock) -> Vec<Idea> {
    let promotions: [fn(&PromotionInfo) -> bool; 8] = [
        |it| it.equipment,
        |it| it.magic_immune,
        |it| it.not_alive && it.race,
        |it| it.dispellable && it.ai_weight < 0,
        |it| it.dispellable && it.ai_weight >= 0,
        |it| it.flying,
        |it| it.invisible,
        |it| it.hidden_nationality,
    ];
    let promotions = promotions.into_iter().filter_map(|it| stock.promotion(it));
    let states = [
        Mark::Amount(Gauge::Damage, 30),
        Mark::Amount(Gauge::Damage, 95),
        Mark::Amount(Gauge::Level, 6),
        Mark::Amount(Gauge::Experience, 30),
        Mark::Amount(Gauge::Duration, 3),
        Mark::Amount(Gauge::Immobile, 2),
        Mark::Is(State::HasCast),
    ];
    let marks = states.into_iter().chain(promotions.map(Mark::id));
    let mut ideas: Vec<Idea> = marks.flat_map(|it| on_units(stock, it)).collect();

    let kinds: [&dyn Fn(&UnitInfo) -> bool; 6] = [
        &|_| true,
        &|it| it.ship,
        &|it| it.animal,
        &|it| it.mechanized,
        &|it| it.object,
        &|it| stock.catalog.is_world_unit(it),
    ];
    let types = kinds.into_iter().filter_map(|it| stock.unit_type(it));
    ideas.extend(types.flat_map(|it| around_caster(it, &[])));

    let soldier = |side, at, marks: &[Mark]| vec![Twist::unit(side, at, stock.soldier, marks)];
    for side in Side::ALL {
        ideas.extend([side.flank(), TWO_EAST].map(|at| soldier(side, at, &[])));
    }
    ideas.extend([Side::Teammate, Side::Neutral].map(|side| soldier(side, HERE, &[])));
    for state in [State::CastersSummon, State::CastersSummoner] {
        ideas.extend([HERE, WEST].map(|at| soldier(Side::Own, at, &[Mark::Is(state)])));
    }
    let details = [
        Mark::detail(Detail::FortifyTurns, 3),
        Mark::detail(Detail::MadeAttack, true),
        Mark::detail(Detail::MovesSpent, 30),
        Mark::detail(Detail::IgnoresHiding, true),
        Mark::detail(Detail::Avatar, true),
        Mark::detail(Detail::FreePromotionPicks, 1),
    ];
    ideas.extend(details.map(|it| vec![Twist::Caster(it)]));
    ideas
}

fn land(stock: &Stock) -> Vec<Idea> {
    let plots = [PlotId::PEAK, PlotId::HILLS, PlotId::OCEAN].map(Mark::id);
    let states = [
        Mark::Is(State::River),
        Mark::Is(State::TemporaryTerrain),
        Mark::detail(Detail::HellCounter, 50),
    ];
    let mut bonuses = stock.catalog.bonuses.iter();
    let mana = bonuses.find(|(_, it)| it.mana).map(|(id, _)| Mark::id(id));
    let marks = (plots.into_iter().chain(states).chain(mana))
        .chain(some::<TerrainId>(stock, 4))
        .chain(some::<FeatureId>(stock, 4))
        .chain(some::<ImprovementId>(stock, 4))
        .chain(some::<BonusId>(stock, 2))
        .chain(some::<RouteId>(stock, 1));
    let mut ideas: Vec<Idea> = marks.flat_map(on_tiles).collect();
    for spot in [Spot::Region, Spot::At(HERE), Spot::At(EAST)] {
        ideas.extend(Side::ALL.map(|side| vec![Twist::Border(spot, Some(side))]));
    }
    ideas
}

fn cities(stock: &Stock) -> Vec<Idea> {
    let states = [
        Mark::Amount(Gauge::Population, 1),
        Mark::Amount(Gauge::Population, 12),
        Mark::Is(State::Occupied),
        Mark::Is(State::Capital),
        Mark::detail(Detail::Settlement, true),
        Mark::detail(Detail::AngerTurns, 5),
        Mark::detail(Detail::StoredFood, 15),
        Mark::detail(Detail::Crime, 30),
    ];
    let marks = (states.into_iter())
        .chain(some::<ReligionId>(stock, 2))
        .chain(some::<BuildingId>(stock, 2));
    let mut ideas: Vec<Idea> = marks.flat_map(in_cities).collect();
    for side in Side::ALL {
        ideas.extend([side.flank(), TWO_EAST].map(|at| vec![Twist::Found(at, side)]));
    }
    ideas.push(vec![Twist::Found(HERE, Side::Teammate)]);
    let truce = Twist::Player(Side::Barbarian, Mark::Is(State::AtPeace));
    ideas.push(vec![truce, Twist::Found(HERE, Side::Barbarian)]);
    ideas
}

fn players(stock: &Stock) -> Vec<Idea> {
    let states = [
        Mark::Amount(Gauge::Gold, 0),
        Mark::Amount(Gauge::Gold, 5000),
        Mark::detail(Detail::GoldenAgeTurns, 5),
        Mark::detail(Detail::CivCounter, 50),
        Mark::detail(Detail::CivCounterModifier, 50),
        Mark::detail(Detail::AnarchyTurns, 2),
        Mark::detail(Detail::SanctuaryTurns, 5),
        Mark::detail(Detail::GreatPeopleCreated, 8),
        Mark::detail(Detail::CombatExperience, 20),
        Mark::detail(Detail::MapRevealed, true),
    ];
    let civilized = stock.some::<CivilizationId>(4);
    let civilized = civilized.filter(|&it| Some(it) != stock.barbarians);
    let own = (states.into_iter().chain(civilized.map(Mark::id)))
        .chain(some::<ReligionId>(stock, 3))
        .chain(some::<TechId>(stock, 3));
    let others = [
        (Side::Barbarian, Mark::Is(State::AtPeace)),
        (Side::Enemy, Mark::Is(State::AtPeace)),
        (Side::Neutral, Mark::Is(State::AtWar)),
        (Side::Neutral, Mark::Is(State::Human)),
        (Side::Neutral, Mark::Amount(Gauge::Gold, 0)),
    ];
    let game = [
        Mark::Is(State::HeroesFallen),
        Mark::detail(Detail::Turn, 300),
        Mark::detail(Detail::ArmageddonPoints, 100),
    ];
    let game = game.into_iter().chain(some::<GameSpeedId>(stock, 2));
    let of_players = own.map(|mark| (Side::Own, mark)).chain(others);
    let twists = of_players.map(|(side, mark)| Twist::Player(side, mark));
    twists
        .chain(game.map(Twist::Game))
        .map(|it| vec![it])
        .collect()
}

fn some<I: Id>(stock: &Stock, most: u32) -> impl Iterator<Item = Mark> + use<I> {
    stock.some::<I>(most).map(Mark::id)
}
