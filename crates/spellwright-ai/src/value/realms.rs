//! What changes to cities, players and teams are worth, and the details that scripts set.

use spellwright_core::words::{and_list, counted};
use spellwright_core::*;

use super::{Appraiser, Ledger, odds, tell_id};

fn rise(shift: Shift<i32>) -> f64 {
    f64::from(shift.to) - f64::from(shift.from)
}

impl Appraiser<'_> {
    pub(super) fn appraise_city(
        &self,
        now: &dyn World,
        at: Pos,
        outcome: &Outcome,
        ledger: &mut Ledger,
    ) {
        let Some(city) = now.city(at) else {
            return;
        };
        let standing = self.standing(city.owner);
        let (mut gain, mut told) = (0.0, Vec::new());
        for (change, chance) in outcome.changes() {
            match *change {
                Change::City(_, CityChange::Owner(owner)) => {
                    let worth = chance
                        * (self.weights.city
                            + self.weights.population * f64::from(city.population));
                    let points =
                        self.weigh(standing, -worth) + self.weigh(self.standing(owner.to), worth);
                    ledger.add(points, || {
                        format!(
                            "{} city at {at} passes to player {}{}",
                            standing.word(),
                            owner.to,
                            odds(chance)
                        )
                    });
                }
                Change::City(_, change) => {
                    gain += chance * self.city_gain(&city, change);
                    told.push((change, chance));
                }
                _ => {}
            }
        }
        ledger.add(self.weigh(standing, gain), || {
            let changes = told
                .into_iter()
                .map(|(change, chance)| self.tell_city(change) + &odds(chance));
            format!("{} city at {at} {}", standing.word(), and_list(changes))
        });
    }

    fn city_gain(&self, city: &City, change: CityChange) -> f64 {
        let weights = self.weights;
        let of_building = |building: BuildingId| {
            let stats = &self.catalog.buildings[building].stats;
            weights.of_stats("building", stats)
                * if stats.get("bRequiresCaster") != 0 {
                    weights.held_by_caster
                } else {
                    1.0
                }
        };
        let state_religion = self
            .world
            .player(city.owner)
            .and_then(|it| it.state_religion);
        let of_religion = |it| {
            if Some(it) == state_religion {
                weights.state_religion
            } else {
                weights.religion
            }
        };
        match change {
            CityChange::GainsBuilding(building) => of_building(building),
            CityChange::LosesBuilding(building) => -of_building(building),
            CityChange::GainsReligion(religion) => of_religion(religion),
            CityChange::LosesReligion(religion) => -of_religion(religion),
            CityChange::Population(size) => weights.population * rise(size),
            _ => 0.0,
        }
    }

    fn tell_city(&self, change: CityChange) -> String {
        let names = &self.catalog.names;
        match change {
            CityChange::GainsBuilding(building) => tell_id(names, None, Some(building)),
            CityChange::LosesBuilding(building) => tell_id(names, Some(building), None),
            CityChange::GainsReligion(religion) => tell_id(names, None, Some(religion)),
            CityChange::LosesReligion(religion) => tell_id(names, Some(religion), None),
            CityChange::Population(size) => format!("goes from size {} to {}", size.from, size.to),
            _ => "changes".to_owned(),
        }
    }

    pub(super) fn appraise_player(&self, id: PlayerId, outcome: &Outcome, ledger: &mut Ledger) {
        let standing = self.standing(id);
        let changes = outcome
            .changes()
            .into_iter()
            .filter_map(|(change, chance)| match *change {
                Change::Player(_, change) => Some((change, chance)),
                _ => None,
            });
        let changes: Vec<_> = changes.collect();
        let gain = changes
            .iter()
            .map(|&(change, chance)| chance * self.player_gain(id, change))
            .sum();
        ledger.add(self.weigh(standing, gain), || {
            let told = changes
                .iter()
                .map(|&(change, chance)| self.tell_player(change) + &odds(chance));
            format!("{} player {id}: {}", standing.word(), and_list(told))
        });
    }

    pub(super) fn player_gain(&self, id: PlayerId, change: PlayerChange) -> f64 {
        let weights = self.weights;
        match change {
            PlayerChange::Gold(gold) => weights.gold * rise(gold),
            PlayerChange::UsesWorldSpell => -weights.world_spell,
            PlayerChange::RegainsWorldSpell => weights.world_spell,
            PlayerChange::DisableProduction(turns) => {
                -weights.no_production * rise(turns) * self.city_count(id)
            }
            PlayerChange::DisableResearch(turns) => {
                -weights.no_research * rise(turns) * self.city_count(id)
            }
            PlayerChange::DisableSpellcasting(turns) => -weights.no_spells * rise(turns),
            PlayerChange::GainsTrait(_) => weights.leader_trait,
            PlayerChange::LosesTrait(_) => -weights.leader_trait,
            _ => 0.0,
        }
    }

    pub(super) fn tell_player(&self, change: PlayerChange) -> String {
        let without =
            |turns: Shift<i32>, what| format!("{} without {what}", counted(turns.to, "turn"));
        match change {
            PlayerChange::Gold(gold) if gold.to < gold.from => {
                format!("{:.0} gold is spent", -rise(gold))
            }
            PlayerChange::Gold(gold) => format!("{:.0} gold is gained", rise(gold)),
            PlayerChange::UsesWorldSpell => "the world spell is used up".to_owned(),
            PlayerChange::RegainsWorldSpell => "the world spell is regained".to_owned(),
            PlayerChange::DisableProduction(turns) => without(turns, "production"),
            PlayerChange::DisableResearch(turns) => without(turns, "research"),
            PlayerChange::DisableSpellcasting(turns) => without(turns, "spells"),
            PlayerChange::GainsTrait(gained) => tell_id(&self.catalog.names, None, Some(gained)),
            PlayerChange::LosesTrait(lost) => tell_id(&self.catalog.names, Some(lost), None),
            _ => "it changes".to_owned(),
        }
    }

    pub(super) fn appraise_event(
        &self,
        now: &dyn World,
        event: &Change,
        chance: f64,
        ledger: &mut Ledger,
    ) {
        let standing = self.beneficiary(now, event).map(|it| self.standing(it));
        match event {
            Change::War(_, team) if *team == self.world.viewer().team => {
                ledger.add(-self.weights.war, || {
                    format!("a war is declared on us{}", odds(chance))
                });
            }
            &Change::Tech(team, tech, is_gained) => {
                let worth =
                    self.weights.beaker * f64::from(self.catalog.techs[tech].cost.unwrap_or(0));
                let gain = chance * if is_gained { worth } else { -worth };
                let (from, to) = (
                    Some(tech).filter(|_| !is_gained),
                    Some(tech).filter(|_| is_gained),
                );
                ledger.add(standing.map_or(0.0, |it| self.weigh(it, gain)), || {
                    format!(
                        "team {team} {}{}",
                        tell_id(&self.catalog.names, from, to),
                        odds(chance)
                    )
                });
            }
            Change::Detail(key, value) => {
                let amount = f64::from(value.to.number()) - f64::from(value.from.number());
                let gain = chance * amount * self.weights.of_tag("detail", &key.detail.name());
                if let Some(standing) = standing {
                    ledger.add(self.weigh(standing, gain), || {
                        format!(
                            "{} {}: {amount:+}{}",
                            standing.word(),
                            key.detail.words(),
                            odds(chance)
                        )
                    });
                }
            }
            Change::Request(request) if !is_cosmetic(event) => {
                ledger.remark(|| format!("what {} leads to is not counted", request.method));
            }
            _ => {}
        }
    }

    /// Whose an event is. The game's own details count as the viewer's, for a mod that weighs them.
    fn beneficiary(&self, now: &dyn World, event: &Change) -> Option<PlayerId> {
        let viewer = self.world.viewer();
        if let Change::Detail(key, _) = event
            && key.detail.item() == Some(Meaning::Player)
        {
            return key.item.number().try_into().ok().map(PlayerId);
        }
        match event.subject() {
            Holder::Game => Some(viewer.id),
            Holder::Team(team) if team == viewer.team => Some(viewer.id),
            Holder::Team(team) => now
                .player_ids()
                .into_iter()
                .find(|&it| now.team_of(it) == Some(team)),
            Holder::Entity(Entity::Unit(id)) => Some(now.unit(id)?.owner),
            Holder::Entity(Entity::Tile(at)) => now.tile(at).owner,
            Holder::Entity(Entity::City(at)) => Some(now.city(at)?.owner),
            Holder::Entity(Entity::Player(id)) => Some(id),
        }
    }
}

pub(super) fn is_cosmetic(event: &Change) -> bool {
    const OF_THE_INTERFACE: [&str; 5] = [
        "CyEngine.",
        "CyAudioGame.",
        "CyCamera.",
        "CyInterface.",
        "print",
    ];
    match event {
        Change::Request(request) => OF_THE_INTERFACE
            .iter()
            .any(|it| request.method.starts_with(it)),
        event => matches!(event, Change::Message(..)),
    }
}
