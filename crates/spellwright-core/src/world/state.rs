//! The whole state of one entity, whatever its kind.

use crate::{
    Catalog, Change, City, CityChange, Entity, Player, PlayerChange, Pos, Shift, Tile, TileChange,
    Unit, UnitChange, World,
};

/// What an [`Entity`] is at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum State {
    /// Dead, or not yet there.
    Absent,
    Unit(Unit),
    Tile(Pos, Tile),
    City(City),
    Player(Player),
}

impl State {
    pub fn of(world: &(impl World + ?Sized), entity: Entity) -> Self {
        let state = match entity {
            Entity::Unit(id) => world.unit(id).map(|unit| Self::Unit(unit.into_owned())),
            Entity::Tile(at) => world
                .map()
                .contains(at)
                .then(|| Self::Tile(at, world.tile(at))),
            Entity::City(at) => world.city(at).map(|city| Self::City(city.into_owned())),
            Entity::Player(id) => world
                .player(id)
                .map(|player| Self::Player(player.into_owned())),
        };
        state.unwrap_or(Self::Absent)
    }

    pub fn entity(&self) -> Option<Entity> {
        Some(match self {
            Self::Absent => return None,
            Self::Unit(unit) => Entity::Unit(unit.id),
            Self::Tile(at, _) => Entity::Tile(*at),
            Self::City(city) => Entity::City(city.at),
            Self::Player(player) => Entity::Player(player.id),
        })
    }

    pub fn as_unit(&self) -> Option<&Unit> {
        match self {
            Self::Unit(unit) => Some(unit),
            _ => None,
        }
    }

    /// The state after a change to this entity. What is absent stays so, unless it is created.
    pub fn after(&self, change: &Change) -> Self {
        match (self.clone(), change) {
            (Self::Absent, Change::UnitCreated(unit)) => Self::Unit(Unit::clone(unit)),
            (Self::Unit(unit), Change::Unit(_, change)) => {
                change.applied_to(unit).map_or(Self::Absent, Self::Unit)
            }
            (Self::Tile(at, tile), Change::Tile(_, change)) => {
                Self::Tile(at, change.applied_to(tile))
            }
            (Self::City(city), Change::City(_, change)) => Self::City(change.applied_to(city)),
            (Self::Player(player), Change::Player(_, change)) => {
                Self::Player(change.applied_to(player))
            }
            (unchanged, _) => unchanged,
        }
    }

    /// The net changes that lead from this state to a later one.
    pub fn changes_to(&self, later: &Self, catalog: &Catalog) -> Vec<Change> {
        let mut changes = Vec::new();
        self.for_each_change(later, catalog, |change| changes.push(change));
        changes
    }

    pub fn for_each_change(&self, later: &Self, catalog: &Catalog, mut visit: impl FnMut(Change)) {
        match (self, later) {
            (Self::Absent, Self::Unit(unit)) => visit(Change::UnitCreated(Box::new(unit.clone()))),
            (Self::Unit(unit), Self::Absent) => visit(Change::Unit(unit.id, UnitChange::Dies)),
            (Self::Unit(old), Self::Unit(new)) => {
                unit_changes(old, new, catalog).for_each(|it| visit(Change::Unit(old.id, it)))
            }
            (Self::Tile(at, old), Self::Tile(_, new)) => {
                tile_changes(old, new).for_each(|it| visit(Change::Tile(*at, it)))
            }
            (Self::City(old), Self::City(new)) => {
                city_changes(old, new).for_each(|it| visit(Change::City(old.at, it)))
            }
            (Self::Player(old), Self::Player(new)) => {
                player_changes(old, new).for_each(|it| visit(Change::Player(old.id, it)))
            }
            _ => {}
        }
    }
}

fn unit_changes<'a>(
    old: &'a Unit,
    new: &'a Unit,
    catalog: &Catalog,
) -> impl Iterator<Item = UnitChange> + 'a {
    let new_class = catalog.units[old.unit_type].class != catalog.units[new.unit_type].class;
    let kept_defence = old.base_defence.filter(|_| old.unit_type == new.unit_type);
    let fields = [
        Shift::between(old.damage, new.damage).map(UnitChange::Damage),
        Shift::between(old.unit_type, new.unit_type).map(|unit_type| UnitChange::Converts {
            unit_type,
            new_class,
        }),
        Shift::between(old.at, new.at).map(UnitChange::Moves),
        Shift::between(old.has_cast, new.has_cast).map(|it| UnitChange::HasCast(it.to)),
        Shift::between(old.immobile, new.immobile).map(UnitChange::Immobile),
        Shift::between(old.duration, new.duration).map(UnitChange::Duration),
        Shift::between(old.religion, new.religion).map(UnitChange::Religion),
        Shift::between(old.extra_life, new.extra_life).map(|it| UnitChange::ExtraLife(it.to)),
        Shift::between(old.pending_spell, new.pending_spell)
            .map(|it| UnitChange::PendingSpell(it.to)),
        Shift::between(old.level, new.level).map(UnitChange::Level),
        Shift::between(old.experience, new.experience).map(UnitChange::Experience),
        Shift::between(kept_defence, new.base_defence).map(UnitChange::BaseDefence),
        Shift::between(old.summoner, new.summoner).map(|it| UnitChange::Summoner(it.to)),
    ];
    let lost = old
        .promotions
        .difference(&new.promotions)
        .map(UnitChange::Loses);
    let gained = new
        .promotions
        .difference(&old.promotions)
        .map(UnitChange::Gains);
    fields.into_iter().flatten().chain(lost).chain(gained)
}

fn tile_changes(old: &Tile, new: &Tile) -> impl Iterator<Item = TileChange> {
    let fields = [
        Shift::between(old.plot, new.plot).map(TileChange::Plot),
        Shift::between(old.terrain, new.terrain).map(TileChange::Terrain),
        Shift::between(old.feature, new.feature).map(TileChange::Feature),
        Shift::between(old.improvement, new.improvement).map(TileChange::Improvement),
        Shift::between(old.bonus, new.bonus).map(TileChange::Bonus),
        Shift::between(old.route, new.route).map(TileChange::Route),
        Shift::between(old.owner, new.owner).map(TileChange::Owner),
    ];
    fields.into_iter().flatten()
}

fn city_changes<'a>(old: &'a City, new: &'a City) -> impl Iterator<Item = CityChange> + 'a {
    let lost = old
        .buildings
        .difference(&new.buildings)
        .map(CityChange::LosesBuilding);
    let gained = new
        .buildings
        .difference(&old.buildings)
        .map(CityChange::GainsBuilding);
    let spread = new
        .religions
        .difference(&old.religions)
        .map(CityChange::GainsReligion);
    let purged = old
        .religions
        .difference(&new.religions)
        .map(CityChange::LosesReligion);
    let fields = [
        Shift::between(old.population, new.population).map(CityChange::Population),
        Shift::between(old.owner, new.owner).map(CityChange::Owner),
        Shift::between(old.occupied, new.occupied).map(|it| CityChange::Occupied(it.to)),
        Shift::between(old.defence_damage, new.defence_damage).map(CityChange::DefenceDamage),
    ];
    lost.chain(gained)
        .chain(purged)
        .chain(spread)
        .chain(fields.into_iter().flatten())
}

fn player_changes<'a>(old: &'a Player, new: &'a Player) -> impl Iterator<Item = PlayerChange> + 'a {
    let fields = [
        Shift::between(old.gold, new.gold).map(PlayerChange::Gold),
        (new.world_spell_used && !old.world_spell_used).then_some(PlayerChange::UsesWorldSpell),
        Shift::between(old.disable_production, new.disable_production)
            .map(PlayerChange::DisableProduction),
        Shift::between(old.disable_research, new.disable_research)
            .map(PlayerChange::DisableResearch),
        Shift::between(old.disable_spellcasting, new.disable_spellcasting)
            .map(PlayerChange::DisableSpellcasting),
        (old.world_spell_used && !new.world_spell_used).then_some(PlayerChange::RegainsWorldSpell),
        Shift::between(old.state_religion, new.state_religion).map(PlayerChange::StateReligion),
    ];
    let lost = old
        .traits
        .difference(&new.traits)
        .map(PlayerChange::LosesTrait);
    let gained = new
        .traits
        .difference(&old.traits)
        .map(PlayerChange::GainsTrait);
    fields.into_iter().flatten().chain(lost).chain(gained)
}
