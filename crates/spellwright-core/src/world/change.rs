//! A cast is a value: a list of these.

use crate::{
    BonusId, BuildingId, City, Datum, DetailKey, Entity, FeatureId, Holder, ImprovementId, Player,
    PlayerId, PlotId, Pos, PromotionId, ReligionId, RouteId, SpellId, TeamId, TechId, TerrainId,
    Tile, TraitId, Unit, UnitId, UnitTypeId,
};

/// A value before and after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shift<T> {
    /// What it was.
    pub from: T,
    /// What it becomes.
    pub to: T,
}

impl<T: PartialEq> Shift<T> {
    /// The shift, unless both values are the same.
    pub fn between(from: T, to: T) -> Option<Self> {
        (from != to).then_some(Self { from, to })
    }
}

/// One thing for the host to do. Changes apply in order and have no side effects: whatever follows
/// from one, such as dropped equipment, is a further change in the list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// A unit changes or dies.
    Unit(UnitId, UnitChange),
    /// A new unit appears, complete as given, on top of its tile's stack.
    UnitCreated(Box<Unit>),
    /// A tile changes.
    Tile(Pos, TileChange),
    /// The city on a tile changes.
    City(Pos, CityChange),
    /// A player changes.
    Player(PlayerId, PlayerChange),
    /// The first team declares war on the second. No third team is drawn in.
    War(TeamId, TeamId),
    /// Two teams make peace.
    Peace(TeamId, TeamId),
    /// A team learns a technology, or forgets it.
    Tech(TeamId, TechId, bool),
    /// A detail changes.
    Detail(DetailKey, Shift<Datum>),
    /// A script asks for something that only a whole game can do. The engine goes on without it.
    Request(Box<Request>),
    /// A player is to be shown a message.
    Message(PlayerId, String),
    /// The caster has fumbled its spell. This only tells the host; it changes nothing.
    Miscast(UnitId),
}

/// A call that the engine cannot simulate, such as a combat, an event or a popup.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    /// Whom it concerns.
    pub holder: Holder,
    /// The method of the game's API, such as `CyUnit.attack`.
    pub method: String,
    /// Its arguments.
    pub arguments: Vec<Datum>,
}

/// A change to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnitChange {
    /// It dies.
    Dies,
    /// Its damage changes, staying below 100.
    Damage(Shift<i32>),
    /// It gains a promotion.
    Gains(PromotionId),
    /// It loses a promotion.
    Loses(PromotionId),
    /// It becomes another type, and stays the same unit.
    Converts {
        /// The old and the new type.
        unit_type: Shift<UnitTypeId>,
        /// Whether the new type is of another class, and so counts as one more ever built.
        new_class: bool,
    },
    /// It moves to the top of another tile's stack.
    Moves(Shift<Pos>),
    /// Its has-cast mark is set or cleared.
    HasCast(bool),
    /// Its immobile timer changes.
    Immobile(Shift<i32>),
    /// Its turns left to live change.
    Duration(Shift<i32>),
    /// Its religion changes.
    Religion(Shift<Option<ReligionId>>),
    /// It gains or spends its type's extra life.
    ExtraLife(bool),
    /// It begins a delayed spell, or is done with one.
    PendingSpell(Option<SpellId>),
    /// Its level changes.
    Level(Shift<i32>),
    /// Its experience changes.
    Experience(Shift<i32>),
    /// Its own defence strength changes.
    BaseDefence(Shift<Option<i32>>),
    /// It becomes the summon of another unit, or of none.
    Summoner(Option<UnitId>),
}

/// A change to one field of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TileChange {
    /// Its plot type changes.
    Plot(Shift<PlotId>),
    /// Its terrain changes.
    Terrain(Shift<TerrainId>),
    /// Its feature changes.
    Feature(Shift<Option<FeatureId>>),
    /// Its improvement changes.
    Improvement(Shift<Option<ImprovementId>>),
    /// Its bonus changes.
    Bonus(Shift<Option<BonusId>>),
    /// Its route changes.
    Route(Shift<Option<RouteId>>),
    /// Its owner changes.
    Owner(Shift<Option<PlayerId>>),
}

/// A change to a city.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CityChange {
    /// It gains a building.
    GainsBuilding(BuildingId),
    /// It loses a building.
    LosesBuilding(BuildingId),
    /// A religion spreads to it.
    GainsReligion(ReligionId),
    /// Its size changes.
    Population(Shift<i32>),
    /// A religion leaves it.
    LosesReligion(ReligionId),
    /// It changes hands, and is no capital afterwards.
    Owner(Shift<PlayerId>),
    /// Its disorder begins or ends.
    Occupied(bool),
    /// The share of its defence that is bombarded away changes.
    DefenceDamage(Shift<i32>),
}

/// A change to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayerChange {
    /// Its treasury changes.
    Gold(Shift<i32>),
    /// It uses up its world spell.
    UsesWorldSpell,
    /// Its turns without production change.
    DisableProduction(Shift<i32>),
    /// Its turns without research change.
    DisableResearch(Shift<i32>),
    /// Its turns without spells change.
    DisableSpellcasting(Shift<i32>),
    /// It may cast a world spell again.
    RegainsWorldSpell,
    /// Its state religion changes.
    StateReligion(Shift<Option<ReligionId>>),
    /// It gains a trait.
    GainsTrait(TraitId),
    /// It loses a trait.
    LosesTrait(TraitId),
}

impl Change {
    /// The entity whose fields change, or that appears. The other kinds of change have none.
    pub fn entity(&self) -> Option<Entity> {
        match *self {
            Self::Unit(id, _) => Some(Entity::Unit(id)),
            Self::UnitCreated(ref unit) => Some(Entity::Unit(unit.id)),
            Self::Tile(at, _) => Some(Entity::Tile(at)),
            Self::City(at, _) => Some(Entity::City(at)),
            Self::Player(id, _) => Some(Entity::Player(id)),
            _ => None,
        }
    }

    /// Whom it concerns.
    pub fn subject(&self) -> Holder {
        match self {
            Self::War(team, _) | Self::Peace(team, _) | Self::Tech(team, ..) => Holder::Team(*team),
            Self::Detail(key, _) => key.holder,
            Self::Request(request) => request.holder,
            Self::Message(player, _) => Holder::player(*player),
            Self::Miscast(caster) => Holder::unit(*caster),
            _ => self.entity().map_or(Holder::Game, Holder::Entity),
        }
    }
}

impl UnitChange {
    /// The unit after this change, unless it is dead.
    pub fn applied_to(self, mut unit: Unit) -> Option<Unit> {
        match self {
            Self::Dies => return None,
            Self::Damage(damage) => unit.damage = damage.to,
            Self::Gains(promotion) => unit.promotions.insert(promotion),
            Self::Loses(promotion) => unit.promotions.remove(promotion),
            Self::Converts { unit_type, .. } => {
                unit.unit_type = unit_type.to;
                unit.base_defence = None;
            }
            Self::Moves(place) => unit.at = place.to,
            Self::HasCast(has_cast) => unit.has_cast = has_cast,
            Self::Immobile(turns) => unit.immobile = turns.to,
            Self::Duration(turns) => unit.duration = turns.to,
            Self::Religion(religion) => unit.religion = religion.to,
            Self::ExtraLife(extra_life) => unit.extra_life = extra_life,
            Self::PendingSpell(spell) => unit.pending_spell = spell,
            Self::Level(level) => unit.level = level.to,
            Self::Experience(experience) => unit.experience = experience.to,
            Self::BaseDefence(defence) => unit.base_defence = defence.to,
            Self::Summoner(summoner) => unit.summoner = summoner,
        }
        Some(unit)
    }
}

impl TileChange {
    /// The tile after this change.
    pub fn applied_to(self, mut tile: Tile) -> Tile {
        match self {
            Self::Plot(plot) => tile.plot = plot.to,
            Self::Terrain(terrain) => tile.terrain = terrain.to,
            Self::Feature(feature) => tile.feature = feature.to,
            Self::Improvement(improvement) => tile.improvement = improvement.to,
            Self::Bonus(bonus) => tile.bonus = bonus.to,
            Self::Route(route) => tile.route = route.to,
            Self::Owner(owner) => tile.owner = owner.to,
        }
        tile
    }
}

impl CityChange {
    /// The city after this change.
    pub fn applied_to(self, mut city: City) -> City {
        match self {
            Self::GainsBuilding(building) => city.buildings.insert(building),
            Self::LosesBuilding(building) => city.buildings.remove(building),
            Self::GainsReligion(religion) => city.religions.insert(religion),
            Self::Population(size) => city.population = size.to,
            Self::LosesReligion(religion) => city.religions.remove(religion),
            Self::Owner(owner) => (city.owner, city.capital) = (owner.to, false),
            Self::Occupied(occupied) => city.occupied = occupied,
            Self::DefenceDamage(damage) => city.defence_damage = damage.to,
        }
        city
    }
}

impl PlayerChange {
    /// The player after this change.
    pub fn applied_to(self, mut player: Player) -> Player {
        match self {
            Self::Gold(gold) => player.gold = gold.to,
            Self::UsesWorldSpell => player.world_spell_used = true,
            Self::DisableProduction(turns) => player.disable_production = turns.to,
            Self::DisableResearch(turns) => player.disable_research = turns.to,
            Self::DisableSpellcasting(turns) => player.disable_spellcasting = turns.to,
            Self::RegainsWorldSpell => player.world_spell_used = false,
            Self::StateReligion(religion) => player.state_religion = religion.to,
            Self::GainsTrait(gained) => player.traits.insert(gained),
            Self::LosesTrait(lost) => player.traits.remove(lost),
        }
        player
    }
}
