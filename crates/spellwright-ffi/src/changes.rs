//! Changes, as the host is told them.

use std::ffi::{c_char, c_int, c_void};
use std::ptr;

use spellwright_core::*;

use crate::entities::SwUnit;
use crate::rules::SwRules;
use crate::values::{SW_NONE, SwSubject, SwValue, Texts, c_id, c_option};

/// Something without a kind of its own, described in `text`. Later versions may add kinds.
pub const SW_CHANGE_OTHER: c_int = 0;
/// The unit dies.
pub const SW_CHANGE_DIES: c_int = 1;
/// `unit` appears under the id of the subject, on top of its stack.
pub const SW_CHANGE_CREATED: c_int = 2;
/// The unit's damage.
pub const SW_CHANGE_DAMAGE: c_int = 3;
/// The unit loses the promotion `from`, or gains `to`.
pub const SW_CHANGE_PROMOTION: c_int = 4;
/// The unit's type. It stays the same unit, and has its new type's defence.
pub const SW_CHANGE_UNIT_TYPE: c_int = 5;
/// The unit moves to the top of the stack at `x` and `y`.
pub const SW_CHANGE_POSITION: c_int = 6;
/// The unit's mark.
pub const SW_CHANGE_HAS_CAST: c_int = 7;
/// The unit's turns immobile.
pub const SW_CHANGE_IMMOBILE: c_int = 8;
/// The unit's turns to live.
pub const SW_CHANGE_DURATION: c_int = 9;
/// The unit's religion.
pub const SW_CHANGE_UNIT_RELIGION: c_int = 10;
/// The unit's extra life.
pub const SW_CHANGE_EXTRA_LIFE: c_int = 11;
/// The unit's delayed spell.
pub const SW_CHANGE_PENDING_SPELL: c_int = 12;
/// The unit's level.
pub const SW_CHANGE_LEVEL: c_int = 13;
/// The unit's experience.
pub const SW_CHANGE_EXPERIENCE: c_int = 14;
/// The unit's own defence strength.
pub const SW_CHANGE_BASE_DEFENCE: c_int = 15;
/// The unit's summoner.
pub const SW_CHANGE_SUMMONER: c_int = 16;
/// The unit has fumbled its spell. This changes nothing.
pub const SW_CHANGE_MISCAST: c_int = 17;
/// The tile's plot type.
pub const SW_CHANGE_PLOT: c_int = 18;
/// The tile's terrain.
pub const SW_CHANGE_TERRAIN: c_int = 19;
/// The tile's feature.
pub const SW_CHANGE_FEATURE: c_int = 20;
/// The tile's improvement.
pub const SW_CHANGE_IMPROVEMENT: c_int = 21;
/// The tile's bonus.
pub const SW_CHANGE_BONUS: c_int = 22;
/// The tile's route.
pub const SW_CHANGE_ROUTE: c_int = 23;
/// The tile's or the city's owner. A city that changes hands is no capital afterwards.
pub const SW_CHANGE_OWNER: c_int = 24;
/// The city loses the building `from`, or gains `to`.
pub const SW_CHANGE_BUILDING: c_int = 25;
/// The city loses the religion `from`, or gains `to`.
pub const SW_CHANGE_CITY_RELIGION: c_int = 26;
/// The city's size.
pub const SW_CHANGE_POPULATION: c_int = 27;
/// The city's disorder.
pub const SW_CHANGE_OCCUPIED: c_int = 28;
/// The share of the city's defence that is gone.
pub const SW_CHANGE_DEFENCE_DAMAGE: c_int = 29;
/// The player's treasury.
pub const SW_CHANGE_GOLD: c_int = 30;
/// The player's world spell.
pub const SW_CHANGE_WORLD_SPELL_USED: c_int = 31;
/// The player's turns without production.
pub const SW_CHANGE_DISABLE_PRODUCTION: c_int = 32;
/// The player's turns without research.
pub const SW_CHANGE_DISABLE_RESEARCH: c_int = 33;
/// The player's turns without spells.
pub const SW_CHANGE_DISABLE_SPELLCASTING: c_int = 34;
/// The player's state religion.
pub const SW_CHANGE_STATE_RELIGION: c_int = 35;
/// The player loses the trait `from`, or gains `to`.
pub const SW_CHANGE_TRAIT: c_int = 36;
/// The player is to be shown `text`.
pub const SW_CHANGE_MESSAGE: c_int = 37;
/// The team declares war on the team `to`.
pub const SW_CHANGE_WAR: c_int = 38;
/// The team makes peace with the team `to`.
pub const SW_CHANGE_PEACE: c_int = 39;
/// The team forgets the technology `from`, or learns `to`.
pub const SW_CHANGE_TECH: c_int = 40;
/// The detail named `text` changes. The three `values` are its item, what it was and what it becomes.
pub const SW_CHANGE_DETAIL: c_int = 41;
/// A script asks for the method `text` of the game's Python API, with `values` as its arguments.
pub const SW_CHANGE_REQUEST: c_int = 42;

/// One thing for you to do. Changes apply in order and have no side effects: whatever follows from
/// one, such as dropped equipment, is a further change.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwChange {
    /// One of the `SW_CHANGE_` kinds.
    pub kind: c_int,
    /// Whom it concerns.
    pub subject: SwSubject,
    /// What the field was. For a delayed spell or a summoner it is not told.
    pub from: c_int,
    /// What it becomes.
    pub to: c_int,
    /// Where a unit moves to.
    pub x: c_int,
    /// Likewise.
    pub y: c_int,
    /// A new unit, or null.
    pub unit: *const SwUnit,
    /// A message or a name, or null.
    pub text: *const c_char,
    /// What goes with a detail or a request.
    pub values: *const SwValue,
    /// How many of those.
    pub value_count: c_int,
}

/// Is given a change.
pub type SwChangeVisitor =
    Option<unsafe extern "C" fn(context: *mut c_void, change: *const SwChange)>;

/// A kind, with `from` and `to`.
type Gist = (c_int, c_int, c_int);

/// Shows a change to `visit`, for as long as that runs.
pub(crate) fn tell(rules: &SwRules, change: &Change, visit: impl FnOnce(&SwChange)) {
    let (kind, from, to) = gist(change);
    let (mut texts, mut values, mut created) = (Texts::default(), Vec::new(), None);
    let (mut text, mut goal) = (ptr::null(), Pos::new(SW_NONE, SW_NONE));
    let promotions: Vec<c_int>;
    match change {
        Change::UnitCreated(unit) => {
            promotions = unit.promotions.iter().map(c_id).collect();
            created = Some(SwUnit::of(unit, &promotions));
        }
        Change::Unit(_, UnitChange::Moves(place)) => goal = place.to,
        Change::Message(_, message) => text = texts.keep(message),
        Change::Detail(key, value) => {
            text = rules.detail_name(key.detail);
            values.extend([&key.item, &value.from, &value.to].map(|it| texts.value(it)));
        }
        Change::Request(request) => {
            text = texts.keep(&request.method);
            values.extend(request.arguments.iter().map(|it| texts.value(it)));
        }
        _ if kind == SW_CHANGE_OTHER => text = texts.keep(&format!("{change:?}")),
        _ => {}
    }
    visit(&SwChange {
        kind,
        subject: change.subject().into(),
        from,
        to,
        x: goal.x,
        y: goal.y,
        unit: created.as_ref().map_or(ptr::null(), ptr::from_ref),
        text,
        values: values.as_ptr(),
        value_count: values.len() as c_int,
    });
}

fn gist(change: &Change) -> Gist {
    match *change {
        Change::Unit(_, change) => of_unit(change),
        Change::Tile(_, change) => of_tile(change),
        Change::City(_, change) => of_city(change),
        Change::Player(_, change) => of_player(change),
        Change::UnitCreated(_) => event(SW_CHANGE_CREATED),
        Change::War(_, other) => (SW_CHANGE_WAR, SW_NONE, other.0.into()),
        Change::Peace(_, other) => (SW_CHANGE_PEACE, SW_NONE, other.0.into()),
        Change::Tech(_, tech, true) => gain(SW_CHANGE_TECH, tech),
        Change::Tech(_, tech, false) => loss(SW_CHANGE_TECH, tech),
        Change::Detail(..) => event(SW_CHANGE_DETAIL),
        Change::Request(_) => event(SW_CHANGE_REQUEST),
        Change::Message(..) => event(SW_CHANGE_MESSAGE),
        Change::Miscast(_) => event(SW_CHANGE_MISCAST),
        _ => event(SW_CHANGE_OTHER),
    }
}

fn of_unit(change: UnitChange) -> Gist {
    match change {
        UnitChange::Dies => event(SW_CHANGE_DIES),
        UnitChange::Damage(it) => number(SW_CHANGE_DAMAGE, it),
        UnitChange::Gains(it) => gain(SW_CHANGE_PROMOTION, it),
        UnitChange::Loses(it) => loss(SW_CHANGE_PROMOTION, it),
        UnitChange::Converts { unit_type, .. } => shift(SW_CHANGE_UNIT_TYPE, unit_type, c_id),
        UnitChange::Moves(_) => event(SW_CHANGE_POSITION),
        UnitChange::HasCast(it) => flag(SW_CHANGE_HAS_CAST, it),
        UnitChange::Immobile(it) => number(SW_CHANGE_IMMOBILE, it),
        UnitChange::Duration(it) => number(SW_CHANGE_DURATION, it),
        UnitChange::Religion(it) => shift(SW_CHANGE_UNIT_RELIGION, it, c_option),
        UnitChange::ExtraLife(it) => flag(SW_CHANGE_EXTRA_LIFE, it),
        UnitChange::PendingSpell(it) => (SW_CHANGE_PENDING_SPELL, SW_NONE, c_option(it)),
        UnitChange::Level(it) => number(SW_CHANGE_LEVEL, it),
        UnitChange::Experience(it) => number(SW_CHANGE_EXPERIENCE, it),
        UnitChange::BaseDefence(it) => {
            shift(SW_CHANGE_BASE_DEFENCE, it, |it| it.unwrap_or(SW_NONE))
        }
        UnitChange::Summoner(it) => (
            SW_CHANGE_SUMMONER,
            SW_NONE,
            it.map_or(SW_NONE, |it| it.0 as c_int),
        ),
        _ => event(SW_CHANGE_OTHER),
    }
}

fn of_tile(change: TileChange) -> Gist {
    match change {
        TileChange::Plot(it) => shift(SW_CHANGE_PLOT, it, c_id),
        TileChange::Terrain(it) => shift(SW_CHANGE_TERRAIN, it, c_id),
        TileChange::Feature(it) => shift(SW_CHANGE_FEATURE, it, c_option),
        TileChange::Improvement(it) => shift(SW_CHANGE_IMPROVEMENT, it, c_option),
        TileChange::Bonus(it) => shift(SW_CHANGE_BONUS, it, c_option),
        TileChange::Route(it) => shift(SW_CHANGE_ROUTE, it, c_option),
        TileChange::Owner(it) => shift(SW_CHANGE_OWNER, it, |it| {
            it.map_or(SW_NONE, |it| it.0.into())
        }),
        _ => event(SW_CHANGE_OTHER),
    }
}

fn of_city(change: CityChange) -> Gist {
    match change {
        CityChange::GainsBuilding(it) => gain(SW_CHANGE_BUILDING, it),
        CityChange::LosesBuilding(it) => loss(SW_CHANGE_BUILDING, it),
        CityChange::GainsReligion(it) => gain(SW_CHANGE_CITY_RELIGION, it),
        CityChange::LosesReligion(it) => loss(SW_CHANGE_CITY_RELIGION, it),
        CityChange::Population(it) => number(SW_CHANGE_POPULATION, it),
        CityChange::Owner(it) => shift(SW_CHANGE_OWNER, it, |it| it.0.into()),
        CityChange::Occupied(it) => flag(SW_CHANGE_OCCUPIED, it),
        CityChange::DefenceDamage(it) => number(SW_CHANGE_DEFENCE_DAMAGE, it),
        _ => event(SW_CHANGE_OTHER),
    }
}

fn of_player(change: PlayerChange) -> Gist {
    match change {
        PlayerChange::Gold(it) => number(SW_CHANGE_GOLD, it),
        PlayerChange::UsesWorldSpell => flag(SW_CHANGE_WORLD_SPELL_USED, true),
        PlayerChange::RegainsWorldSpell => flag(SW_CHANGE_WORLD_SPELL_USED, false),
        PlayerChange::DisableProduction(it) => number(SW_CHANGE_DISABLE_PRODUCTION, it),
        PlayerChange::DisableResearch(it) => number(SW_CHANGE_DISABLE_RESEARCH, it),
        PlayerChange::DisableSpellcasting(it) => number(SW_CHANGE_DISABLE_SPELLCASTING, it),
        PlayerChange::StateReligion(it) => shift(SW_CHANGE_STATE_RELIGION, it, c_option),
        PlayerChange::GainsTrait(it) => gain(SW_CHANGE_TRAIT, it),
        PlayerChange::LosesTrait(it) => loss(SW_CHANGE_TRAIT, it),
        _ => event(SW_CHANGE_OTHER),
    }
}

fn event(kind: c_int) -> Gist {
    (kind, SW_NONE, SW_NONE)
}

fn gain(kind: c_int, id: impl Id) -> Gist {
    (kind, SW_NONE, c_id(id))
}

fn loss(kind: c_int, id: impl Id) -> Gist {
    (kind, c_id(id), SW_NONE)
}

fn flag(kind: c_int, is_set: bool) -> Gist {
    (kind, (!is_set).into(), is_set.into())
}

fn number(kind: c_int, Shift { from, to }: Shift<i32>) -> Gist {
    (kind, from, to)
}

fn shift<T>(kind: c_int, Shift { from, to }: Shift<T>, encode: impl Fn(T) -> c_int) -> Gist {
    (kind, encode(from), encode(to))
}
