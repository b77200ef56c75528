//! What a spell mentions, and where in a world each such thing can be put.

use super::knobs::{self, Knob};
use super::stock::Stock;
use super::twist::*;
use crate::conditions::properties::measures;
use crate::language::{Value, ValueType};
use crate::{
    CivilizationId, Datum, Detail, Family, Id, ImprovementId, ImprovementSite, MAX_HIT_POINTS,
    PlotId, PromotionId, Spell, UnitTypeId,
};

/// No city, level or army in a game gets much beyond this.
const LARGEST_COUNT: i32 = 40;

/// Things that matter to a spell's scripts, which the generator cannot read. It puts each on the
/// caster, in its stack, on and around its tile, in cities and on players, as far as that applies.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    ids: Vec<(Family, u32)>,
    numbers: Vec<i32>,
    details: Vec<(Detail, Datum, Datum)>,
    pub(super) barbarians: Option<CivilizationId>,
}

impl Hints {
    /// Adds the id at this index of its family.
    pub fn add_id(&mut self, family: Family, index: u32) {
        add_once(&mut self.ids, (family, index));
    }

    /// Adds a number that may be a threshold for levels, sizes, gold or damage.
    pub fn add_number(&mut self, number: i32) {
        add_once(&mut self.numbers, number);
    }

    /// Adds a value for a detail, whose item is 0 if it has none.
    pub fn add_detail(&mut self, detail: Detail, item: impl Into<Datum>, value: impl Into<Datum>) {
        add_once(&mut self.details, (detail, item.into(), value.into()));
    }

    /// Names the barbarians' civilization, which the catalog cannot tell from the others.
    pub fn set_barbarians(&mut self, civilization: CivilizationId) {
        self.barbarians = Some(civilization);
    }

    pub(super) fn with_tags_of(&self, spell: &Spell, stock: &Stock) -> Self {
        let mut hints = self.clone();
        let effects = spell.definition().effects.iter();
        for setting in effects.flat_map(|it| &it.settings) {
            if let ValueType::Id(family)
            | ValueType::IdOrNone(family)
            | ValueType::Ids { family, .. } = setting.tag.value_type
                && let Value::Ids(ids) = &setting.value
            {
                ids.iter()
                    .flatten()
                    .for_each(|&id| hints.add_id(family, id));
            }
        }
        // Some effects give a promotion only to the kinds of unit that it lists.
        for (family, id) in std::mem::take(&mut hints.ids) {
            hints.add_id(family, id);
            if family == Family::Promotion && !self.ids.contains(&(family, id)) {
                let promotion = &stock.catalog.promotions[PromotionId::from_index(id)];
                if let Some(combat) = promotion.prereqs.combats.iter().next() {
                    hints.add_id(Family::UnitCombat, combat.index());
                }
            }
        }
        hints
    }

    pub(super) fn knobs(&self, stock: &Stock) -> Vec<Knob> {
        let ids = self
            .ids
            .iter()
            .flat_map(|&(family, id)| knobs::of_id(stock, family, id));
        let gauges = [
            &measures::DAMAGE,
            &measures::LEVEL,
            &measures::STRENGTH,
            &measures::POPULATION,
        ];
        let numbers = self.numbers.iter().flat_map(|&it| knobs::near(it));
        let numbers =
            numbers.flat_map(|it| gauges.map(|gauge| knobs::of_measure(stock, gauge, 0, it)));
        let classes = self.ids.iter().filter(|it| it.0 == Family::UnitClass);
        let crowds = classes.flat_map(|&(_, class)| {
            let counts = self.numbers.iter().filter(|&&it| it > 2);
            counts
                .filter_map(move |&it| knobs::of_measure(stock, &measures::CLASS_UNITS, class, it))
        });
        ids.chain(numbers.flatten()).chain(crowds).collect()
    }

    pub(super) fn ideas(&self, stock: &Stock) -> Vec<Idea> {
        let ids = self
            .ids
            .iter()
            .flat_map(|&(family, id)| for_id(stock, family, id));
        let numbers = self.numbers.iter().flat_map(|&it| for_number(stock, it));
        let details = self.details.iter().cloned();
        let details = details.flat_map(|(detail, item, value)| {
            let mark = Mark::Detail(detail, item, value);
            match detail {
                Detail::Role | Detail::ArtStyle => on_units(stock, mark),
                Detail::FreeSpecialists => in_cities(mark),
                Detail::WorldSize => vec![vec![Twist::Game(mark)]],
                _ => on_players(mark),
            }
        });
        ids.chain(details).chain(numbers).collect()
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

fn for_id(stock: &Stock, family: Family, id: u32) -> Vec<Idea> {
    let (catalog, mark) = (stock.catalog, Mark::Has(family, id));
    let of_type = |unit_type: Option<UnitTypeId>| unit_type.map(|it| for_unit_type(stock, it));
    match family {
        Family::Promotion => {
            let promotion = Some(PromotionId::from_index(id));
            let object = stock.unit_type(|it| it.object && it.equipment == promotion);
            let mut ideas = on_units(stock, mark);
            ideas.extend(object.map(|it| vec![Twist::unit(Side::Own, HERE, it, &[])]));
            ideas
        }
        Family::UnitType => for_unit_type(stock, Id::from_index(id)),
        Family::UnitClass => {
            of_type(stock.unit_type(|it| it.class == Some(Id::from_index(id)))).unwrap_or_default()
        }
        Family::UnitCombat => {
            of_type(stock.unit_type(|it| it.combat == Some(Id::from_index(id)))).unwrap_or_default()
        }
        Family::Plot | Family::Terrain | Family::Feature | Family::Route => on_tiles(mark),
        Family::Improvement => {
            let site = &catalog.improvements[ImprovementId::from_index(id)].site;
            [on_tiles(mark), ground_for(site)].concat()
        }
        Family::Bonus => {
            let owned = vec![Twist::Player(Side::Own, mark.clone())];
            [on_tiles(mark), vec![owned]].concat()
        }
        Family::Building | Family::Corporation => in_cities(mark),
        Family::BuildingClass => {
            let mut buildings = catalog.buildings.iter();
            let building = buildings.find(|(_, it)| it.class == Some(Id::from_index(id)));
            building.map_or_else(Vec::new, |(id, _)| in_cities(Mark::id(id)))
        }
        Family::Religion => {
            let holy = Mark::Detail(Detail::HolyCity, (id as i32).into(), true.into());
            let mut holy_city = city_with(HERE, Side::Own, mark.clone());
            holy_city.push(Twist::city(HERE, holy));
            let followers = [on_units(stock, mark.clone()), on_players(mark.clone())].concat();
            [followers, in_cities(mark), vec![holy_city]].concat()
        }
        Family::Civilization if stock.barbarians == Some(Id::from_index(id)) => Vec::new(),
        Family::Civilization | Family::Tech | Family::Trait | Family::VoteSource => {
            on_players(mark)
        }
        Family::Leader => on_players(Mark::detail(Detail::Leader, id as i32)),
        Family::GameOption | Family::GameSpeed | Family::Vote => vec![vec![Twist::Game(mark)]],
        Family::Handicap => vec![vec![Twist::Player(Side::Own, mark)]],
        _ => Vec::new(),
    }
}

/// Tiles for the caster on which an improvement could be built.
fn ground_for(site: &ImprovementSite) -> Vec<Idea> {
    let marks = [
        site.terrains.iter().next().map(Mark::id),
        site.features.iter().next().map(Mark::id),
        site.bonuses.iter().next().map(Mark::id),
        site.suits_hills.then_some(Mark::id(PlotId::HILLS)),
    ];
    let marks = marks.into_iter().flatten();
    marks.map(|it| vec![Twist::tile(HERE, it)]).collect()
}

fn for_unit_type(stock: &Stock, unit_type: UnitTypeId) -> Vec<Idea> {
    let info = &stock.catalog.units[unit_type];
    let mut ideas = around_caster(unit_type, &[]);
    if info.ship {
        let harbour = Twist::tile(WEST, Mark::id(PlotId::OCEAN));
        let moored = Twist::unit(Side::Own, HERE, unit_type, &[]);
        ideas.push(vec![Twist::Found(HERE, Side::Own), harbour, moored]);
    }
    if !info.object {
        ideas.push(vec![Twist::Caster(Mark::id(unit_type))]);
        let summon = [Mark::Is(State::CastersSummon)];
        ideas.push(vec![Twist::unit(Side::Own, WEST, unit_type, &summon)]);
    }
    ideas.extend(
        info.equipment
            .into_iter()
            .flat_map(|it| on_units(stock, Mark::id(it))),
    );
    ideas
}

/// Just past the number, which meets both `>` and `>=`.
fn for_number(stock: &Stock, number: i32) -> Vec<Idea> {
    let amount = |gauge| Mark::Amount(gauge, number.saturating_add(1));
    let mut ideas = Vec::new();
    if (2..=LARGEST_COUNT).contains(&number) {
        let soldier = Twist::unit(Side::Own, HERE, stock.soldier, &[]);
        ideas.extend([
            vec![Twist::Caster(amount(Gauge::Level))],
            city_with(HERE, Side::Own, amount(Gauge::Population)),
            vec![soldier; number as usize],
        ]);
    }
    if (10..MAX_HIT_POINTS - 1).contains(&number) {
        ideas.push(vec![Twist::Caster(amount(Gauge::Damage))]);
        ideas.push(vec![Twist::Caster(amount(Gauge::Experience))]);
    }
    if number >= 100 {
        ideas.push(vec![Twist::Player(Side::Own, amount(Gauge::Gold))]);
    }
    ideas
}

/// In the caster's stack a unit, the same with a wounded twin, or a neutral one. Beside it, one for
/// each foreign side.
pub(super) fn around_caster(unit_type: UnitTypeId, marks: &[Mark]) -> Vec<Idea> {
    let own = Twist::unit(Side::Own, HERE, unit_type, marks);
    let foreign = [Side::Enemy, Side::Neutral, Side::Barbarian];
    let foreign = foreign.map(|side| vec![Twist::unit(side, side.flank(), unit_type, marks)]);
    let guest = Twist::unit(Side::Neutral, HERE, unit_type, marks);
    let hurt = [marks, &[Mark::Amount(Gauge::Damage, 50)]].concat();
    let twin = Twist::unit(Side::Own, HERE, unit_type, &hurt);
    let stacks = [vec![own.clone()], vec![own, twin], vec![guest]];
    stacks.into_iter().chain(foreign).collect()
}

pub(super) fn on_units(stock: &Stock, mark: Mark) -> Vec<Idea> {
    let mut ideas = vec![vec![Twist::Caster(mark.clone())]];
    ideas.extend(around_caster(stock.soldier, &[mark]));
    ideas
}

pub(super) fn on_tiles(mark: Mark) -> Vec<Idea> {
    let owned = Twist::Border(Spot::Region, Some(Side::Own));
    vec![
        vec![Twist::tile(HERE, mark.clone())],
        vec![Twist::tile(EAST, mark.clone())],
        vec![
            owned,
            Twist::tile(HERE, mark.clone()),
            Twist::tile(NORTH, mark),
        ],
    ]
}

pub(super) fn in_cities(mark: Mark) -> Vec<Idea> {
    vec![
        city_with(HERE, Side::Own, mark.clone()),
        city_with(HERE, Side::Neutral, mark.clone()),
        city_with(EAST, Side::Enemy, mark.clone()),
        vec![Twist::City(Site::Home(Side::Own), mark)],
    ]
}

pub(super) fn on_players(mark: Mark) -> Vec<Idea> {
    let sides = [Side::Own, Side::Enemy, Side::Neutral];
    sides
        .map(|side| vec![Twist::Player(side, mark.clone())])
        .into()
}

fn city_with(at: Offset, side: Side, mark: Mark) -> Idea {
    vec![Twist::Found(at, side), Twist::city(at, mark)]
}
