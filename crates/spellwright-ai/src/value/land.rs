//! What a tile is worth: its yields if a city can work it, and the bonus that it gives its owner.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use spellwright_core::words::and_list;
use spellwright_core::*;

use super::{Appraiser, Ledger, odds, tell_id};

const WIDEST_CITY: i32 = 3;
const YIELD_NAMES: [&str; 3] = ["food", "production", "commerce"];

/// The bonuses on each player's tiles, and its cities.
#[derive(Clone, Default)]
pub(super) struct Census {
    copies: FxHashMap<(PlayerId, BonusId), Copies>,
    cities: FxHashMap<PlayerId, i32>,
}

#[derive(Clone, Copy, Default)]
struct Copies {
    owned: i32,
    connected: i32,
}

/// Whether a city of the tile's owner can work it.
pub(crate) fn is_workable(world: &dyn World, at: Pos, owner: PlayerId) -> bool {
    world.map().square(at, WIDEST_CITY).any(|near| {
        let (dx, dy) = world.map().separation(at, near);
        world.city(near).is_some_and(|city| city.owner == owner)
            && dx.max(dy) + dx.min(dy) / 2 <= world.number(&Holder::city(near).key(Detail::Radius))
    })
}

impl Appraiser<'_> {
    pub(super) fn appraise_tiles(&self, now: &dyn World, preview: &Preview, ledger: &mut Ledger) {
        let passing: FxHashMap<Holder, i32> = (preview.events.iter())
            .filter_map(|(event, _)| match event {
                Change::Detail(key, turns) if key.detail == Detail::TemporaryTerrainTurns => {
                    Some((key.holder, turns.to.number()))
                }
                _ => None,
            })
            .collect();
        for outcome in &preview.outcomes {
            let Entity::Tile(at) = outcome.entity else {
                continue;
            };
            let turns = passing.get(&Holder::tile(at)).filter(|&&it| it > 0);
            let share = turns.map_or(1.0, |&it| (f64::from(it) / self.weights.horizon).min(1.0));
            let before = now.tile(at);
            for possibility in &outcome.possibilities {
                let after = Self::tile_after(before, possibility);
                let points = share * possibility.chance * self.tile_gain(at, &before, &after);
                ledger.add(points, || {
                    self.tell_tile(at, &before, &after) + &odds(possibility.chance)
                });
            }
        }
    }

    pub fn tile_after(before: Tile, possibility: &Possibility) -> Tile {
        possibility
            .changes
            .iter()
            .fold(before, |tile, change| match change {
                Change::Tile(_, change) => change.applied_to(tile),
                _ => tile,
            })
    }

    /// What it is worth to the viewer that a tile changes.
    pub fn tile_gain(&self, at: Pos, before: &Tile, after: &Tile) -> f64 {
        let owners = [
            before.owner,
            after.owner.filter(|&it| Some(it) != before.owner),
        ];
        let gain_of = |owner: PlayerId| {
            let player = self.world.player(owner)?;
            let worth = |tile: &Tile| {
                if tile.owner == Some(owner) {
                    self.ground_worth(at, tile, &player)
                } else {
                    0.0
                }
            };
            let gain = worth(after) - worth(before) + self.bonus_gain(&player, at, before, after);
            Some(self.weigh(self.standing(owner), gain))
        };
        owners.into_iter().flatten().filter_map(gain_of).sum()
    }

    /// Counts on a change from now on, so that no other caster is sent for the same first copy.
    pub fn expect_tile(&self, at: Pos, before: &Tile, after: &Tile) {
        if self.source(at, before) != self.source(at, after) {
            let mut census = self.census().borrow_mut();
            census.count(self.source(at, before), -1);
            census.count(self.source(at, after), 1);
        }
    }

    pub(super) fn city_count(&self, owner: PlayerId) -> f64 {
        self.census()
            .borrow()
            .cities
            .get(&owner)
            .copied()
            .unwrap_or(0)
            .into()
    }

    fn ground_worth(&self, at: Pos, tile: &Tile, owner: &Player) -> f64 {
        let (catalog, weights) = (self.catalog, self.weights);
        let yields = self.rules().yields(at, tile, owner).map(f64::from);
        let parts = [
            yields[0] * weights.food
                + yields[1] * weights.production
                + yields[2] * weights.commerce,
            tile.feature.map_or(0.0, |it| {
                weights.of_stats("feature", &catalog.features[it].stats)
            }),
            tile.improvement.map_or(0.0, |it| {
                weights.of_stats("improvement", &catalog.improvements[it].stats)
            }),
        ];
        let share = if is_workable(self.world, at, owner.id) {
            1.0
        } else {
            weights.unworked
        };
        let is_made = |it: ImprovementId| {
            catalog.improvements[it].built_with.is_some()
                || !catalog.improvements[it].connects.is_empty()
        };
        share * parts.iter().sum::<f64>()
            + if tile.improvement.is_some_and(is_made) {
                weights.improved
            } else {
                0.0
            }
            + if tile.route.is_some() {
                weights.road
            } else {
                0.0
            }
    }

    /// The owner and the bonus that a tile gives it, and whether that is connected.
    fn source(&self, at: Pos, tile: &Tile) -> Option<Source> {
        let (bonus, owner) = (tile.bonus?, self.world.player(tile.owner?)?);
        let connects = |it: &ImprovementInfo| it.acts_as_city || it.connects.contains(bonus);
        let can_use = self.catalog.bonuses[bonus]
            .used_with
            .is_none_or(|it| self.world.knows(owner.team, it));
        let is_linked = tile
            .improvement
            .is_some_and(|it| connects(&self.catalog.improvements[it]))
            || self.world.city(at).is_some();
        self.rules()
            .sees_bonus(&owner, bonus)
            .then_some((owner.id, bonus, can_use && is_linked))
    }

    fn bonus_gain(&self, owner: &Player, at: Pos, before: &Tile, after: &Tile) -> f64 {
        let [lost, gained] =
            [before, after].map(|tile| self.source(at, tile).filter(|it| it.0 == owner.id));
        if lost == gained {
            return 0.0;
        }
        let mut bonuses = Vec::from_iter([lost, gained].into_iter().flatten().map(|it| it.1));
        bonuses.dedup();
        let gain_of = |bonus: BonusId| {
            let had = self
                .census()
                .borrow()
                .copies
                .get(&(owner.id, bonus))
                .copied()
                .unwrap_or_default();
            let mut has = had;
            for (source, by) in [(lost, -1), (gained, 1)] {
                source
                    .filter(|it| it.1 == bonus)
                    .into_iter()
                    .for_each(|it| has.add(it.2, by));
            }
            let unconnected = self.weights.unconnected;
            let worth = |it: Copies| {
                unconnected * self.copies_worth(owner, bonus, it.owned)
                    + (1.0 - unconnected) * self.copies_worth(owner, bonus, it.connected)
            };
            worth(has) - worth(had)
        };
        bonuses.into_iter().map(gain_of).sum()
    }

    fn copies_worth(&self, owner: &Player, bonus: BonusId, copies: i32) -> f64 {
        if copies <= 0 {
            return 0.0;
        }
        let (weights, stats) = (self.weights, &self.catalog.bonuses[bonus].stats);
        let for_cities = self.city_count(owner.id) * weights.of_stats("bonus", stats);
        let per_copy = weights.copy
            + if stats.get("bModifierPerBonus") != 0 {
                for_cities
            } else {
                0.0
            };
        let first = weights.first_copy
            + for_cities
            + if self.is_strategic(bonus) {
                weights.strategic
            } else {
                0.0
            };
        let is_buyer = |&other: &PlayerId| {
            matches!(
                Standing::of(other, owner.id, self.world),
                Standing::Neutral | Standing::Teammate
            ) && self.city_count(other) > 0.0
                && self.world.count(Tally::Bonuses(other, bonus)) == 0
        };
        let buyers = (self.world as &dyn World)
            .player_ids()
            .into_iter()
            .filter(is_buyer)
            .count() as f64;
        let spare = f64::from(copies - 1);
        first + spare * per_copy + spare.min(buyers) * weights.surplus
    }

    fn is_strategic(&self, bonus: BonusId) -> bool {
        let catalog = self.catalog;
        let mut recipes = catalog
            .units
            .iter()
            .map(|it| &it.1.recipe)
            .chain(catalog.buildings.iter().map(|it| &it.1.recipe));
        catalog
            .promotions
            .iter()
            .any(|it| it.1.prereqs.bonus == Some(bonus))
            || recipes.any(|it| it.bonus == Some(bonus) || it.one_bonus_of.contains(&bonus))
    }

    /// Taken only when a bonus or a whole realm is at stake, since it reads the whole map.
    fn census(&self) -> &RefCell<Census> {
        self.census.get_or_init(|| {
            let mut census = Census::default();
            for at in self.world.map().tiles() {
                census.count(self.source(at, &self.world.tile(at)), 1);
            }
            self.world.city_tiles(&mut |at| {
                if let Some(city) = self.world.city(at) {
                    *census.cities.entry(city.owner).or_default() += 1;
                    for &(bonus, copies) in city
                        .buildings
                        .iter()
                        .flat_map(|it| &self.catalog.buildings[it].free_bonuses)
                    {
                        census.count(Some((city.owner, bonus, true)), copies);
                    }
                }
            });
            RefCell::new(census)
        })
    }

    pub fn tell_tile(&self, at: Pos, before: &Tile, after: &Tile) -> String {
        fn changed<I: Id>(names: &Names, from: Option<I>, to: Option<I>) -> Option<String> {
            (from != to).then(|| tell_id(names, from, to))
        }
        let names = &self.catalog.names;
        let changes = [
            changed(names, Some(before.plot), Some(after.plot)),
            changed(names, Some(before.terrain), Some(after.terrain)),
            changed(names, before.feature, after.feature),
            changed(names, before.improvement, after.improvement),
            changed(names, before.bonus, after.bonus),
            changed(names, before.route, after.route),
            (before.owner != after.owner).then(|| "changes hands".to_owned()),
        ];
        let mut text = and_list(changes.into_iter().flatten());
        let Some(owner) = before
            .owner
            .or(after.owner)
            .and_then(|it| self.world.player(it))
        else {
            return format!("tile {at}: {text}");
        };
        let [old, new] = [before, after].map(|tile| self.rules().yields(at, tile, &owner));
        for kind in (0..YIELD_NAMES.len()).filter(|&it| old[it] != new[it]) {
            text += &format!(", {:+} {}", new[kind] - old[kind], YIELD_NAMES[kind]);
        }
        let reach = if is_workable(self.world, at, owner.id) {
            ""
        } else {
            ", which no city can work"
        };
        format!(
            "{} tile {at}{reach}: {text}",
            self.standing(owner.id).word()
        )
    }
}

type Source = (PlayerId, BonusId, bool);

impl Copies {
    fn add(&mut self, is_connected: bool, by: i32) {
        self.owned = self.owned.saturating_add(by);
        self.connected = self
            .connected
            .saturating_add(if is_connected { by } else { 0 });
    }
}

impl Census {
    fn count(&mut self, source: Option<Source>, by: i32) {
        if let Some((owner, bonus, is_connected)) = source {
            self.copies
                .entry((owner, bonus))
                .or_default()
                .add(is_connected, by);
        }
    }
}
