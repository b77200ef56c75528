//! `iSet…`, `iChange…` and `iHeal`: the parts that change one number.

use super::{Act, Part, PartKind};
use crate::conditions::Scene;
use crate::conditions::properties::{Measure, measures};
use crate::language::{Settings, Tag};
use crate::world::State;
use crate::{Casting, Detail, Entity, Holder, Names, Odds, PlayerId, Pos, Purpose, Unit};

pub const RANDOM_AMOUNT: Tag = Tag::number(
    "iRandomAmount",
    "A number below this is rolled for each entity, and added to each `iSet…`, `iChange…`, `iHeal` and `iTerrainTurns` of ours.",
).between(0, u16::MAX as i32).ours();

/// A written amount with its roll.
#[derive(Clone, Copy, Debug)]
pub(super) struct Amount {
    least: i32,
    sides: u16,
}

impl Amount {
    pub fn of(tag: &Tag, settings: &Settings) -> Option<Self> {
        Some(Self {
            least: settings.given_number(tag)?,
            sides: settings.number(&RANDOM_AMOUNT) as u16,
        })
    }

    pub fn roll(self, casting: &mut Casting, entity: Entity) -> i32 {
        match self.sides {
            0 | 1 => self.least,
            sides => self.least.saturating_add_unsigned(casting.roll(
                Purpose::Amount,
                entity,
                Odds::Below(sides),
            )),
        }
    }

    fn most(self) -> i32 {
        self.least
            .saturating_add(self.sides.saturating_sub(1).into())
    }
}

impl std::fmt::Display for Amount {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.most() {
            most if most == self.least => write!(f, "{most}"),
            most => write!(f, "{} to {most}", self.least),
        }
    }
}

/// How an amount is applied.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Set,
    Change,
    Heal,
    /// A change in turns, which the game's speed scales.
    Scaled,
}

#[derive(Clone, Copy, Debug)]
enum Writer {
    Unit(fn(&mut Casting, &Unit, i32)),
    City(fn(&mut Casting, Pos, PlayerId, i32)),
    Player(fn(&mut Casting, PlayerId, i32)),
    Detail(Detail),
}

/// A number that effects can turn.
#[derive(Debug)]
struct Dial {
    noun: &'static str,
    measure: &'static Measure,
    least: i32,
    writer: Writer,
}

const fn dial(noun: &'static str, measure: &'static Measure, writer: Writer) -> Dial {
    Dial {
        noun,
        measure,
        least: i32::MIN,
        writer,
    }
}

impl Dial {
    const fn at_least(self, least: i32) -> Self {
        Self { least, ..self }
    }
}

static DAMAGE: Dial = dial(
    "damage",
    &measures::DAMAGE,
    Writer::Unit(|it, unit, to| it.set_damage(unit, to)),
)
.at_least(0);
static LEVEL: Dial = dial(
    "level",
    &measures::LEVEL,
    Writer::Unit(|it, unit, to| it.edit_unit(unit.id, |unit| unit.level = to)),
)
.at_least(1);
static EXPERIENCE: Dial = dial(
    "experience",
    &measures::EXPERIENCE,
    Writer::Unit(|it, unit, to| it.edit_unit(unit.id, |unit| unit.experience = to)),
)
.at_least(0);
static LEARNING: Dial = dial(
    "experience",
    &measures::EXPERIENCE,
    Writer::Unit(|it, unit, to| {
        if it.mechanics().can_learn(unit) {
            it.edit_unit(unit.id, |unit| unit.experience = to);
        }
    }),
)
.at_least(0);
static DURATION: Dial = dial(
    "duration",
    &measures::DURATION,
    Writer::Unit(|it, unit, to| it.edit_unit(unit.id, |unit| unit.duration = to)),
)
.at_least(0);
static IMMOBILE_TIMER: Dial = dial(
    "immobile timer",
    &measures::IMMOBILE_TIMER,
    Writer::Unit(|it, unit, to| it.set_immobile(unit, to)),
)
.at_least(0);
static STRENGTH: Dial = dial(
    "strength",
    &measures::STRENGTH,
    Writer::Unit(|it, unit, to| it.set_strength(unit, to)),
);
static DEFENCE: Dial = dial(
    "defence strength",
    &measures::DEFENCE,
    Writer::Unit(|it, unit, to| it.set_defence(unit, to)),
);
static FORTIFY_TURNS: Dial = dial(
    "turns fortified",
    &measures::FORTIFY_TURNS,
    Writer::Detail(Detail::FortifyTurns),
);
static PICKS: Dial = dial(
    "free promotion picks",
    &measures::PICKS,
    Writer::Detail(Detail::FreePromotionPicks),
);

static POPULATION: Dial = dial(
    "population",
    &measures::POPULATION,
    Writer::City(|it, at, _, to| it.edit_city(at, |city| city.population = to)),
)
.at_least(1);
static ANGER_TURNS: Dial = dial(
    "turns of anger",
    &measures::ANGER_TURNS,
    Writer::Detail(Detail::AngerTurns),
);
static HAPPINESS_TURNS: Dial = dial(
    "turns of happiness",
    &measures::HAPPINESS_TURNS,
    Writer::Detail(Detail::HappinessTurns),
);
static DISORDER_TURNS: Dial = dial(
    "turns of disorder",
    &measures::DISORDER_TURNS,
    Writer::City(|it, at, _, to| it.set_disorder(at, to)),
)
.at_least(0);
static FOOD: Dial = dial(
    "stored food",
    &measures::FOOD,
    Writer::Detail(Detail::StoredFood),
);
static PRODUCTION: Dial = dial(
    "stored production",
    &measures::PRODUCTION,
    Writer::Detail(Detail::StoredProduction),
);
static CULTURE: Dial = dial(
    "culture",
    &measures::CULTURE,
    Writer::City(|it, at, owner, to| {
        it.set_detail(Holder::city(at).key_for(Detail::Culture, owner), to)
    }),
);

static GOLD: Dial = dial(
    "gold",
    &measures::GOLD,
    Writer::Player(|it, id, to| it.edit_player(id, |player| player.gold = to)),
);
static GOLDEN_AGE_TURNS: Dial = dial(
    "turns of golden age",
    &measures::GOLDEN_AGE_TURNS,
    Writer::Detail(Detail::GoldenAgeTurns),
);
static SANCTUARY_TURNS: Dial = dial(
    "turns of sanctuary",
    &measures::SANCTUARY_TURNS,
    Writer::Detail(Detail::SanctuaryTurns),
);
static GREAT_PEOPLE: Dial = dial(
    "count of great people",
    &measures::GREAT_PEOPLE,
    Writer::Detail(Detail::GreatPeopleCreated),
);
static GREAT_PEOPLE_COST: Dial = dial(
    "percent on the cost of great people",
    &measures::GREAT_PEOPLE_COST,
    Writer::Detail(Detail::GreatPeopleThreshold),
);
static CIV_COUNTER: Dial = dial(
    "civilization counter",
    &measures::CIV_COUNTER,
    Writer::Detail(Detail::CivCounter),
);

/// A table of parts, from one line for each tag.
macro_rules! adjustments {
    ($($name:literal, $mode:ident, $dial:ident, $help:literal;)*) => {
        &[$({
            // Even a change of 0 counts, since a roll may be added to it.
            const TAG: Tag = Tag::number($name, $help).by_default(None).ours();
            &PartKind {
                tags: &[&TAG],
                build: |settings| {
                    let amount = Amount::of(&TAG, settings)?;
                    Some(Part::ActOnAny(Box::new(Adjust { dial: &$dial, mode: Mode::$mode, amount })))
                },
            }
        },)*]
    };
}

pub const UNIT: &[&PartKind] = adjustments! {
    "iHeal", Heal, DAMAGE, "Heals this much damage.";
    "iChangeDamage", Change, DAMAGE, "Adds exactly this much damage, with no roll and no resistance. At 100 it dies.";
    "iSetDamage", Set, DAMAGE, "Sets its damage.";
    "iSetLevel", Set, LEVEL, "Sets its level.";
    "iChangeLevel", Change, LEVEL, "Changes its level.";
    "iSetExperience", Set, EXPERIENCE, "Sets its experience.";
    "iChangeExperience", Change, LEARNING, "Changes its experience, if it has a unit combat or is a hero.";
    "iSetDuration", Set, DURATION, "Sets its turns left to live; 0 makes it permanent.";
    "iChangeDuration", Change, DURATION, "Changes them.";
    "iSetImmobileTimer", Set, IMMOBILE_TIMER, "Sets its immobile timer, unless it is held.";
    "iChangeImmobileTimer", Change, IMMOBILE_TIMER, "Changes it, likewise.";
    "iSetStrength", Set, STRENGTH, "Sets its strength.";
    "iChangeStrength", Change, STRENGTH, "Changes it. As in the game, what it has from damage types then counts twice.";
    "iSetDefence", Set, DEFENCE, "Sets its defence strength.";
    "iChangeDefence", Change, DEFENCE, "Changes it, likewise.";
    "iSetFortifyTurns", Set, FORTIFY_TURNS, "Sets its turns fortified.";
    "iChangeFreePromotionPicks", Change, PICKS, "Changes its free promotion picks.";
};

pub const CITY: &[&PartKind] = adjustments! {
    "iSetPopulation", Set, POPULATION, "Sets its size.";
    "iSetAngerTurns", Set, ANGER_TURNS, "Sets its turns of anger.";
    "iChangeAngerTurns", Change, ANGER_TURNS, "Changes them.";
    "iSetHappinessTurns", Set, HAPPINESS_TURNS, "Sets its turns of happiness.";
    "iChangeHappinessTurns", Change, HAPPINESS_TURNS, "Changes them.";
    "iSetDisorderTurns", Set, DISORDER_TURNS, "Sets its turns of disorder.";
    "iChangeDisorderTurns", Change, DISORDER_TURNS, "Changes them.";
    "iChangeFood", Change, FOOD, "Changes its stored food.";
    "iChangeProduction", Change, PRODUCTION, "Changes its stored production.";
    "iChangeCulture", Change, CULTURE, "Changes its owner's culture in it.";
};

pub const PLAYER: &[&PartKind] = adjustments! {
    "iSetGold", Set, GOLD, "Sets its gold.";
    "iChangeGold", Change, GOLD, "Changes its gold. Unlike `iCost`, this is not scaled.";
    "iChangeGoldenAgeTurns", Change, GOLDEN_AGE_TURNS, "Changes its turns of golden age.";
    "iChangeSanctuary", Scaled, SANCTUARY_TURNS, "Changes its turns of sanctuary, scaled by game speed.";
    "iSetGreatPeople", Set, GREAT_PEOPLE, "Sets how many great people it has had.";
    "iSetGreatPeopleCost", Set, GREAT_PEOPLE_COST, "Sets the percent that is added to the cost of the next.";
    "iSetCivCounter", Set, CIV_COUNTER, "Sets its civilization counter.";
    "iChangeCivCounter", Change, CIV_COUNTER, "Changes it.";
};

#[derive(Debug)]
struct Adjust {
    dial: &'static Dial,
    mode: Mode,
    amount: Amount,
}

impl Adjust {
    /// The number before and after.
    fn shift(&self, scene: Scene, state: &State, amount: i32) -> (i32, i32) {
        let old = scene
            .of(state)
            .map_or(0, |it| (self.dial.measure.read)(&it, 0));
        let new = match self.mode {
            Mode::Set => amount,
            Mode::Change => old.saturating_add(amount),
            Mode::Heal => old.saturating_sub(amount),
            Mode::Scaled => {
                old.saturating_add(scene.scaled_by_speed(amount, |it| it.counter_percent))
            }
        };
        (old, new.max(self.dial.least))
    }
}

impl Act<State> for Adjust {
    fn would_change(&self, scene: Scene, state: &State) -> bool {
        let shifts = [self.amount.least, self.amount.most()].map(|it| self.shift(scene, state, it));
        shifts.iter().any(|(old, new)| old != new)
    }

    fn act(&self, casting: &mut Casting, state: &State) {
        let Some(entity) = state.entity() else { return };
        let amount = self.amount.roll(casting, entity);
        let (_, new) = self.shift(casting.scene(), state, amount);
        match (self.dial.writer, state) {
            (Writer::Unit(write), State::Unit(unit)) => write(casting, unit, new),
            (Writer::City(write), State::City(city)) => write(casting, city.at, city.owner, new),
            (Writer::Player(write), State::Player(player)) => write(casting, player.id, new),
            (Writer::Detail(detail), _) => {
                casting.set_detail(Holder::Entity(entity).key(detail), new)
            }
            _ => {}
        }
    }

    fn describe(&self, _: &Names) -> String {
        let (noun, amount) = (self.dial.noun, self.amount);
        let sign = if amount.least < 0 { "" } else { "+" };
        match self.mode {
            Mode::Set => format!("set its {noun} to {amount}"),
            Mode::Change | Mode::Scaled => format!("change its {noun} by {sign}{amount}"),
            Mode::Heal => format!("heal {amount} {noun}"),
        }
    }
}
