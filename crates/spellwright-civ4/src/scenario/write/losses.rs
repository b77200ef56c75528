//! In plain words, how a scenario that was written and read back differs from what was meant.
//!
//! What the game works out afresh on loading is no loss: borders, rivers, capitals, the defence
//! around cities, and connected bonuses.

use std::collections::{BTreeMap, BTreeSet};

use spellwright_core::words::{and_list, counted};
use spellwright_core::{
    Catalog, City, Detail, Holder, Id, IdSet, MemoryWorld, Player, PlayerId, Pos, Tally, TeamId,
    TechId, Unit, World,
};

use super::details::differing;
use super::units::stack;
use crate::scenario::{Scenario, UnitAddress};

pub(super) fn between(meant: &MemoryWorld, reloaded: &Scenario, catalog: &Catalog) -> Vec<String> {
    let mut report = Report {
        meant,
        got: &reloaded.world,
        barbarians: reloaded.barbarians,
        catalog,
        losses: Vec::new(),
        lost_details: BTreeMap::new(),
    };
    for at in meant.map().tiles() {
        report.tile(at);
        report.city(at);
        report.units(at);
        report.details(Holder::tile(at));
        report.details(Holder::city(at));
    }
    report.off_the_map();
    report.players();
    report.teams();
    report.ever_built();
    if meant.game() != report.got.game() {
        report.say("changes to the game's speed, options and votes are not saved");
    }
    report.details(Holder::Game);
    // The game picks a role anew for a unit that has none.
    report.lost_details.remove(&Detail::Role);
    for (detail, count) in std::mem::take(&mut report.lost_details) {
        let changes = counted(count as i32, "change");
        report.say(format!(
            "a scenario cannot hold {changes} to {}",
            detail.words()
        ));
    }
    report.losses
}

struct Report<'a> {
    meant: &'a MemoryWorld,
    got: &'a MemoryWorld,
    barbarians: PlayerId,
    catalog: &'a Catalog,
    losses: Vec<String>,
    /// How many values of each detail differ.
    lost_details: BTreeMap<Detail, usize>,
}

impl Report<'_> {
    fn say(&mut self, loss: impl Into<String>) {
        self.losses.push(loss.into());
    }

    fn details(&mut self, holder: Holder) {
        self.details_across(holder, holder);
    }

    /// A unit has another id once it is loaded again.
    fn details_across(&mut self, meant: Holder, got: Holder) {
        for (detail, _) in differing((self.meant, meant), (self.got, got)) {
            *self.lost_details.entry(detail).or_default() += 1;
        }
    }

    fn tile(&mut self, at: Pos) {
        let (meant, got) = (self.meant.tile(at), self.got.tile(at));
        if meant.plot != got.plot {
            let kind = if got.is_water() { "water" } else { "land" };
            self.say(format!("tile {at} will load as {kind}, because the game goes by its terrain: change the plot type and the terrain together"));
        }
        let losses = [
            self.lost(meant.feature, got.feature),
            self.lost(meant.improvement, got.improvement),
            self.lost(meant.bonus, got.bonus),
        ];
        for loss in losses.into_iter().flatten() {
            self.say(format!(
                "tile {at} will load {loss}: the game clears it away for a city"
            ));
        }
    }

    fn lost<I: Id>(&self, meant: Option<I>, got: Option<I>) -> Option<String> {
        let name = |id| self.catalog.names.name(id);
        match (meant, got) {
            _ if meant == got => None,
            (Some(id), _) => Some(format!("without {}", name(id))),
            (None, got) => got.map(|id| format!("with {}", name(id))),
        }
    }

    /// The names of what only the first set has.
    fn surplus<I: Id>(&self, more: &IdSet<I>, fewer: &IdSet<I>) -> Option<String> {
        let names: Vec<&str> = (more.difference(fewer))
            .map(|id| self.catalog.names.name(id))
            .collect();
        (!names.is_empty()).then(|| and_list(names))
    }

    fn city(&mut self, at: Pos) {
        let stored = |world: &MemoryWorld| -> Option<City> {
            let mut city = world.city(at)?.into_owned();
            (city.capital, city.surrounding_defence) = (false, 0);
            Some(city)
        };
        if stored(self.meant) != stored(self.got) {
            self.say(format!("the city at {at} will not load as it is now"));
        }
    }

    fn units(&mut self, at: Pos) {
        let mut loaded = stack(self.got, at).into_iter().peekable();
        for (number, meant) in (1..).zip(stack(self.meant, at)) {
            let is_it = |it: &Unit| (it.unit_type, it.owner) == (meant.unit_type, meant.owner);
            let losses = match loaded.next_if(|unit| is_it(unit)) {
                Some(got) => {
                    self.details_across(Holder::unit(meant.id), Holder::unit(got.id));
                    self.unit(&meant, got.into_owned())
                }
                None => vec!["will be missing on loading".to_owned()],
            };
            let name = self.catalog.names.name(meant.unit_type);
            for loss in losses {
                let address = UnitAddress { at, number };
                self.say(format!("the {name} at {address} {loss}"));
            }
        }
    }

    fn unit(&self, meant: &Unit, mut got: Unit) -> Vec<String> {
        let mut losses = Vec::new();
        if let Some(spell) = meant.pending_spell {
            let spell = self.catalog.names.name(spell);
            losses.push(format!(
                "will never finish {spell}: a scenario cannot hold a delayed spell"
            ));
        }
        if let Some(free) = self.surplus(&got.promotions, &meant.promotions) {
            losses.push(format!(
                "will load with {free}: a scenario cannot withhold what a new unit gets for free"
            ));
        }
        if let Some(barred) = self.surplus(&meant.promotions, &got.promotions) {
            losses.push(format!(
                "will load without {barred}: another of its promotions is in the way"
            ));
        }
        if meant.extra_life != got.extra_life {
            losses.push(
                "will load with another number of lives: a scenario says only whether a unit is \
                 immortal"
                    .to_owned(),
            );
        }
        got.promotions.clone_from(&meant.promotions);
        (got.id, got.pending_spell) = (meant.id, meant.pending_spell);
        got.extra_life = meant.extra_life;
        // Units have no ids in a scenario, so the game loses this too.
        got.summoner = meant.summoner;
        if got != *meant {
            losses.push("will not load as it is now".to_owned());
        }
        losses
    }

    fn off_the_map(&mut self) {
        let units = self.meant.units().map(|unit| unit.at);
        let places: BTreeSet<Pos> = units.chain(self.meant.cities().map(|it| it.at)).collect();
        for at in places {
            if !self.meant.map().contains(at) {
                self.say(format!(
                    "what stands at {at} is off the map and is not saved"
                ));
            }
        }
    }

    fn players(&mut self) {
        for id in (0..=u8::MAX).map(PlayerId) {
            self.details(Holder::player(id));
            match (self.meant.player(id), self.got.player(id)) {
                (Some(meant), Some(got)) if meant != got => self.player(&meant, &got),
                (Some(_), None) => self.say(format!("player {id} is new and is not saved")),
                _ => {}
            }
        }
    }

    fn player(&mut self, meant: &Player, got: &Player) {
        let counters = |it: &Player| {
            [
                it.disable_production,
                it.disable_research,
                it.disable_spellcasting,
            ]
        };
        let parts = [
            ("gold", meant.gold != got.gold),
            (
                "world spell",
                meant.world_spell_used != got.world_spell_used,
            ),
            ("counters", counters(meant) != counters(got)),
            ("team", meant.team != got.team),
            ("civilization", meant.civilization != got.civilization),
            ("state religion", meant.state_religion != got.state_religion),
            ("traits", meant.traits != got.traits),
            ("councils", meant.councils != got.councils),
        ];
        let lost: Vec<&str> = parts.iter().filter(|it| it.1).map(|it| it.0).collect();
        // Who plays, and the barbarians' difficulty, are settings of a game and not of a scenario.
        if lost.is_empty() {
            return;
        }
        let lost = and_list(lost);
        self.say(if meant.id == self.barbarians {
            format!(
                "changes to the barbarians' {lost} are not saved: a scenario has no block for them"
            )
        } else {
            format!("changes to the {lost} of player {} are not saved", meant.id)
        });
    }

    fn teams(&mut self) {
        let (meant, got): (&dyn World, &dyn World) = (self.meant, self.got);
        let players = meant.player_ids().into_iter();
        let teams: BTreeSet<TeamId> = players.filter_map(|id| meant.team_of(id)).collect();
        for &a in &teams {
            self.details(Holder::Team(a));
            let mut techs = self.catalog.names.all::<TechId>();
            if techs.any(|tech| meant.knows(a, tech) != got.knows(a, tech)) {
                self.say(format!("the new technologies of team {a} are not saved"));
            }
            for &b in teams.range(a..).skip(1) {
                let (wanted, loaded) = (meant.relation(a, b), got.relation(a, b));
                if wanted.at_war != loaded.at_war {
                    let state = if loaded.at_war { "war" } else { "peace" };
                    self.say(format!("teams {a} and {b} will be at {state} on loading"));
                } else if wanted != loaded {
                    self.say(format!(
                        "changes to the treaties of teams {a} and {b} are not saved"
                    ));
                }
            }
        }
    }

    /// A world limit counts all that ever existed, but a scenario holds only what exists now.
    fn ever_built(&mut self) {
        let catalog = self.catalog;
        let units = catalog.units.iter().filter_map(|(id, unit)| {
            let class = unit.class?;
            catalog.unit_limits[class].world?;
            Some((class, Tally::UnitsEver(id)))
        });
        let buildings = catalog.buildings.iter().filter_map(|(id, building)| {
            let class = building.class?;
            catalog.building_limits[class].world?;
            Some((class, Tally::BuildingsEver(id)))
        });
        self.forgotten(units);
        self.forgotten(buildings);
    }

    fn forgotten<I: Id>(&mut self, counts: impl Iterator<Item = (I, Tally)>) {
        let mut gone: BTreeMap<I, i64> = BTreeMap::new();
        for (class, tally) in counts {
            *gone.entry(class).or_default() +=
                i64::from(self.meant.count(tally)) - i64::from(self.got.count(tally));
        }
        for (class, count) in gone.into_iter().filter(|&(_, count)| count > 0) {
            let name = self.catalog.names.name(class);
            self.say(format!(
                "the world limit on {name} will no longer count the {count} that existed before: \
                 a scenario holds only what exists now"
            ));
        }
    }
}
