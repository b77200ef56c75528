//! The numbers of an entity, its tile, its owner and the game.

use super::Measure;
use crate::conditions::Subject;
use crate::language::Tag;
use crate::{Detail, Family, Holder, Id, Mechanics, Tally, Unit};

const fn measure(phrase: &'static str, read: fn(&Subject, u32) -> i32) -> Measure {
    Measure {
        read,
        item: None,
        phrase,
    }
}

impl Subject<'_> {
    /// Asks the game's rules about the unit, or gives the default where there is none.
    pub fn ask<T: Default>(&self, ask: impl FnOnce(Mechanics, &Unit) -> T) -> T {
        self.unit
            .map(|unit| ask(self.scene.mechanics(), unit))
            .unwrap_or_default()
    }

    pub fn unit_detail(&self, detail: Detail) -> i32 {
        self.unit
            .map_or(0, |it| self.detail(Holder::unit(it.id), detail))
    }

    pub fn detail(&self, holder: Holder, detail: Detail) -> i32 {
        self.scene.world.number(&holder.key(detail))
    }

    fn owner_detail(&self, detail: Detail) -> i32 {
        self.owner
            .map_or(0, |it| self.detail(Holder::player(it), detail))
    }
}

pub static DAMAGE: Measure = measure("has {} damage", |it, _| it.ask(|_, unit| unit.damage));
pub static LEVEL: Measure = measure("has a level of {}", |it, _| it.ask(|_, unit| unit.level));
pub static EXPERIENCE: Measure = measure("has {} experience", |it, _| {
    it.ask(|_, unit| unit.experience)
});
pub static DURATION: Measure = measure("has a duration of {}", |it, _| {
    it.ask(|_, unit| unit.duration)
});
pub static IMMOBILE_TIMER: Measure = measure("has an immobile timer of {}", |it, _| {
    it.ask(|_, unit| unit.immobile)
});
pub static STRENGTH: Measure = measure("has {} strength", |it, _| {
    it.ask(|rules, unit| rules.strength(unit))
});
pub static DEFENCE: Measure = measure("has {} defence strength", |it, _| {
    it.ask(|rules, unit| rules.defence(unit))
});
pub static MOVES: Measure = measure("has a movement of {}", |it, _| {
    it.ask(|rules, unit| rules.moves(unit))
});
pub static FORTIFY_TURNS: Measure = measure("has a fortification of {}", |it, _| {
    it.unit_detail(Detail::FortifyTurns)
});
pub static PICKS: Measure = measure("has {} free promotion picks", |it, _| {
    it.unit_detail(Detail::FreePromotionPicks)
});
pub static CARGO: Measure = measure("has a cargo of {}", |it, _| {
    it.ask(|rules, unit| rules.cargo(unit).len() as i32)
});
pub static FREE_CARGO_SPACE: Measure = measure("has {} free cargo space", |it, _| {
    it.ask(|rules, unit| rules.free_cargo_space(unit))
});

pub static UNITS_ON_TILE: Measure = measure("has a stack of {} on its tile", |it, _| {
    it.scene.world.stack(it.at).len() as i32
});
pub static TERRAIN_TURNS: Measure = measure("has {} turns of temporary terrain", |it, _| {
    it.detail(Holder::tile(it.at), Detail::TemporaryTerrainTurns)
});
pub static PLOT_COUNTER: Measure = measure("has a plot counter of {}", |it, _| {
    it.detail(Holder::tile(it.at), Detail::HellCounter)
});

pub static POPULATION: Measure = measure("has a size of {}", |it, _| {
    it.read_city(|city| city.population)
});
pub static ANGER_TURNS: Measure = measure("has {} turns of anger", |it, _| {
    it.detail(Holder::city(it.at), Detail::AngerTurns)
});
pub static HAPPINESS_TURNS: Measure = measure("has {} turns of happiness", |it, _| {
    it.detail(Holder::city(it.at), Detail::HappinessTurns)
});
pub static DISORDER_TURNS: Measure = measure("has {} turns of disorder", |it, _| {
    it.detail(Holder::city(it.at), Detail::OccupationTurns)
});
pub static FOOD: Measure = measure("has {} stored food", |it, _| {
    it.detail(Holder::city(it.at), Detail::StoredFood)
});
pub static PRODUCTION: Measure = measure("has {} stored production", |it, _| {
    it.detail(Holder::city(it.at), Detail::StoredProduction)
});
pub static CULTURE: Measure = measure("has {} culture", |it, _| {
    let key = |owner| Holder::city(it.at).key_for(Detail::Culture, owner);
    it.owner
        .map_or(0, |owner| it.scene.world.number(&key(owner)))
});

pub static GOLD: Measure = measure("has an owner with {} gold", |it, _| {
    it.read_owner(|owner| owner.gold)
});
pub static GOLDEN_AGE_TURNS: Measure =
    measure("has an owner with {} turns of golden age", |it, _| {
        it.owner_detail(Detail::GoldenAgeTurns)
    });
pub static SANCTUARY_TURNS: Measure =
    measure("has an owner with {} turns of sanctuary", |it, _| {
        it.owner_detail(Detail::SanctuaryTurns)
    });
pub static GREAT_PEOPLE: Measure = measure("has an owner with {} great people so far", |it, _| {
    it.owner_detail(Detail::GreatPeopleCreated)
});
pub static GREAT_PEOPLE_COST: Measure = measure(
    "has an owner with {} percent on the cost of great people",
    |it, _| it.owner_detail(Detail::GreatPeopleThreshold),
);
pub static CIV_COUNTER: Measure =
    measure("has an owner with a civilization counter of {}", |it, _| {
        it.owner_detail(Detail::CivCounter)
    });
pub static WARS: Measure = measure("has an owner in {} wars", |it, _| {
    it.read_owner(|owner| it.scene.mechanics().wars(owner.team))
});
pub static CITIES: Measure = measure("has an owner with {} cities", |it, _| {
    let (world, mut count) = (it.scene.world, 0);
    world.city_tiles(&mut |at| {
        count += i32::from(world.city(at).map(|city| city.owner) == it.owner)
    });
    count
});
pub static UNITS: Measure = measure("has an owner with {} units", |it, _| {
    let mut count = 0;
    it.read_owner(|owner| it.scene.world.units_of(owner.id, &mut |_| count += 1));
    count
});

pub const COUNTED_CLASS: Tag = Tag::id(
    "CountedUnitClass",
    Family::UnitClass,
    "The class of which the owner's units are counted.",
)
.ours()
.modifying(&["iMinClassUnits", "iMaxClassUnits"]);
pub static CLASS_UNITS: Measure = Measure {
    read: |it, class| {
        it.read_owner(|owner| {
            it.scene
                .mechanics()
                .units_of_class(owner.id, Id::from_index(class))
        })
    },
    item: Some(&COUNTED_CLASS),
    phrase: "has an owner with {} of the class {item}",
};

pub const COUNTED_BONUS: Tag = Tag::id(
    "CountedBonus",
    Family::Bonus,
    "The bonus of which the owner's copies are counted.",
)
.ours()
.modifying(&["iMinBonusCopies", "iMaxBonusCopies"]);
pub static BONUS_COPIES: Measure = Measure {
    read: |it, bonus| {
        it.read_owner(|owner| {
            it.scene
                .world
                .count(Tally::Bonuses(owner.id, Id::from_index(bonus)))
        })
    },
    item: Some(&COUNTED_BONUS),
    phrase: "has an owner with {} {item}",
};

pub static ARMAGEDDON: Measure =
    measure("is in a game with an Armageddon counter of {}", |it, _| {
        it.scene.mechanics().armageddon_counter()
    });
pub static TURN: Measure = measure("is in a game whose turn is {}", |it, _| {
    it.detail(Holder::Game, Detail::Turn)
});
