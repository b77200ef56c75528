//! The properties of the tile that an entity is on, and of the city there.

use super::{Attribute, Collection, Cost, Fact, Quantity, Wording};
use crate::conditions::Subject;
use crate::{BuildingId, CorporationId, Family, Id};

const fn of_tile(family: Family, read: fn(&Subject) -> Option<u32>) -> Attribute {
    Attribute {
        family,
        read,
        cost: Cost::Lookup,
        wording: Wording::OfTile,
    }
}

pub static PLOT: Attribute = of_tile(Family::Plot, |it| Some(it.tile().plot.index()));
pub static TERRAIN: Attribute = of_tile(Family::Terrain, |it| Some(it.tile().terrain.index()));
pub static FEATURE: Attribute = of_tile(Family::Feature, |it| it.tile().feature.map(Id::index));
pub static BONUS: Attribute = of_tile(Family::Bonus, |it| it.tile().bonus.map(Id::index));
pub static IMPROVEMENT: Attribute = of_tile(Family::Improvement, |it| {
    it.tile().improvement.map(Id::index)
});

pub static BUILDINGS: Collection = Collection {
    family: Family::Building,
    has: |it, id| it.read_city(|city| city.buildings.contains(BuildingId::from_index(id))),
    cost: Cost::Lookup,
    wording: Wording::OfTile,
};

pub static CORPORATIONS: Collection = Collection {
    family: Family::Corporation,
    has: |it, id| it.read_city(|city| city.corporations.contains(CorporationId::from_index(id))),
    cost: Cost::Lookup,
    wording: Wording::OfTile,
};

pub static POPULATION: Quantity = Quantity {
    read: |it| it.read_city(|city| city.population),
    scale: |_, size| size,
    amount: "size {}",
};

pub static WITH_CASTER: Fact = Fact {
    holds: |it| it.at == it.scene.caster.unit.at,
    cost: Cost::Field,
    yes: "is where the caster stands",
    no: "is not where the caster stands",
};

pub static NEXT_TO_WATER: Fact = Fact {
    holds: |it| {
        let world = it.scene.world;
        world
            .map()
            .neighbours(it.at)
            .any(|near| world.is_water(near))
    },
    cost: Cost::Search,
    yes: "is next to water",
    no: "is not next to water",
};

pub static RIVER: Fact = Fact {
    holds: |it| it.tile().river,
    cost: Cost::Lookup,
    yes: "is by a river",
    no: "is not by a river",
};

pub static FLAMMABLE: Fact = Fact {
    holds: |it| {
        it.tile()
            .feature
            .is_some_and(|feature| it.scene.catalog.features[feature].flammable)
    },
    cost: Cost::Lookup,
    yes: "is under a feature that can burn",
    no: "is under no feature that can burn",
};

pub static IN_OWN_BORDERS: Fact = Fact {
    holds: |it| it.owner.is_some() && it.tile().owner == it.owner,
    cost: Cost::Lookup,
    yes: "is within its player's borders",
    no: "is outside its player's borders",
};

pub static IN_CITY: Fact = Fact {
    holds: |it| it.read_city(|_| true),
    cost: Cost::Lookup,
    yes: "is in a city",
    no: "is not in a city",
};

pub static CAPITAL: Fact = Fact {
    holds: |it| it.read_city(|city| city.capital),
    cost: Cost::Lookup,
    yes: "is a capital",
    no: "is not a capital",
};
