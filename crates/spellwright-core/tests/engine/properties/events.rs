//! A common form for what a preview foretells and what casts do.

use std::collections::HashMap;

use spellwright_core::*;

use crate::fixture::{CASTER, Trial};
use crate::generate::Mischief;

/// Something that a cast can bring about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Changes(Entity),
    UnitEnds(UnitId, Option<Unit>),
    TileEnds(Pos, Tile),
    CityEnds(City),
    PlayerEnds(Player),
    Created(Unit),
    Resists(UnitId),
    War(TeamId),
}

/// How often each event happens in an average cast. Only `Created` can happen more than once.
pub type Frequencies = HashMap<Event, f64>;

/// What a whole cast did, and who resisted it.
#[derive(PartialEq, Eq, Hash)]
pub struct Record {
    changes: Vec<Change>,
    resisters: Vec<UnitId>,
}

impl Record {
    pub fn of_cast(trial: &Trial, dice: &mut dyn Dice) -> Self {
        let resisters = Vec::new();
        let mut watched = Watched { dice, resisters };
        Self {
            changes: trial.changes(&Mischief, &mut watched).unwrap(),
            resisters: watched.resisters,
        }
    }
}

struct Watched<'a> {
    dice: &'a mut dyn Dice,
    resisters: Vec<UnitId>,
}

impl Dice for Watched<'_> {
    fn roll(&mut self, roll: Roll) -> u32 {
        let outcome = self.dice.roll(roll);
        if let (Purpose::Resistance, Entity::Unit(id), 1) = (roll.purpose, roll.entity, outcome)
            && !self.resisters.contains(&id)
        {
            self.resisters.push(id);
        }
        outcome
    }
}

/// The events of each cast with its weight. They count from the preview's payment.
pub fn happened(
    trial: &Trial,
    preview: &Preview,
    casts: impl IntoIterator<Item = (Record, f64)>,
) -> Vec<(Vec<Event>, f64)> {
    let paid = after(&trial.world, &preview.payment);
    let events = |(record, weight): (Record, f64)| {
        if record.changes.contains(&Change::Miscast(CASTER)) {
            return (Vec::new(), weight);
        }
        assert!(record.changes.starts_with(&preview.payment), "{trial}");
        let mut events = differences(&paid, &after(&trial.world, &record.changes));
        events.extend(record.resisters.into_iter().map(Event::Resists));
        (events, weight)
    };
    casts.into_iter().map(events).collect()
}

pub fn foretold(trial: &Trial, preview: &Preview) -> Frequencies {
    let paid = after(&trial.world, &preview.payment);
    let mut events = Vec::new();
    for outcome in &preview.outcomes {
        for it in &outcome.possibilities {
            events.push((differences(&paid, &after(&paid, &it.changes)), it.chance));
        }
        if let (Entity::Unit(id), true) = (outcome.entity, outcome.resists != 0.0) {
            events.push((vec![Event::Resists(id)], outcome.resists));
        }
    }
    for (unit, chance) in &preview.creations {
        events.push((vec![created(unit)], *chance));
    }
    for &(team, chance) in &preview.wars {
        events.push((vec![Event::War(team)], chance));
    }
    frequencies(&events)
}

pub fn frequencies(weighted: &[(Vec<Event>, f64)]) -> Frequencies {
    let mut sums = Frequencies::new();
    for (events, weight) in weighted {
        for event in events {
            *sums.entry(event.clone()).or_default() += weight;
        }
    }
    sums
}

fn after(world: &MemoryWorld, changes: &[Change]) -> MemoryWorld {
    let mut world = world.clone();
    world.apply(changes);
    world
}

fn created(unit: &Unit) -> Event {
    let mut unit = unit.clone();
    unit.id = UnitId::default();
    Event::Created(unit)
}

fn differences(old: &MemoryWorld, new: &MemoryWorld) -> Vec<Event> {
    let mut events = Vec::new();
    let mut note = |entity, ending| events.extend([Event::Changes(entity), ending]);
    for unit in old.units() {
        let now = new.unit(unit.id).map(|it| it.into_owned());
        if now.as_ref() != Some(unit) {
            note(Entity::Unit(unit.id), Event::UnitEnds(unit.id, now));
        }
    }
    for at in old.map().tiles().filter(|&at| old.tile(at) != new.tile(at)) {
        note(Entity::Tile(at), Event::TileEnds(at, new.tile(at)));
    }
    for (_, city) in old.cities().zip(new.cities()).filter(|(a, b)| a != b) {
        note(Entity::City(city.at), Event::CityEnds(city.clone()));
    }
    for id in <dyn World>::player_ids(old) {
        if let Some(now) = new.player(id).filter(|_| old.player(id) != new.player(id)) {
            note(Entity::Player(id), Event::PlayerEnds(now.into_owned()));
        }
    }
    let new_units = new.units().filter(|unit| old.unit(unit.id).is_none());
    events.extend(new_units.map(created));
    let declared = new.wars().filter(|&(a, b)| !old.relation(a, b).at_war);
    events.extend(declared.map(|(_, team)| Event::War(team)));
    events
}
