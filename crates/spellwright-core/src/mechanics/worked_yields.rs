//! What a tile gives the player who works it.

use super::yields::is_impassable;
use super::{Mechanics, total};
use crate::{BonusId, CivicId, Detail, Holder, ImprovementId, Player, PlotId, Pos, Tile, Yields};

impl Mechanics<'_> {
    /// What `tile` would yield at a position, for a player. The tile need not be the one that is
    /// there. What buildings add to sea and river tiles, and golden ages, are left out.
    pub fn yields(self, at: Pos, tile: &Tile, player: &Player) -> Yields {
        let catalog = self.catalog;
        let bonus = tile.bonus.filter(|&it| self.sees_bonus(player, it));
        let nature = self.nature(at, tile, player.civilization, bonus);
        let improved = match tile.improvement.filter(|_| !is_impassable(catalog, tile)) {
            Some(improvement) => self.of_improvement(at, tile, improvement, player, bonus),
            None => Yields::default(),
        };
        let route = tile
            .route
            .map(|it| catalog.routes[it].yields)
            .unwrap_or_default();
        let is_city = self.world.city(at).is_some();
        let traits = || player.traits.iter().map(|it| &catalog.traits[it]);
        let mut yields: Yields = std::array::from_fn(|kind| {
            let mut amount = total([nature[kind], improved[kind].max(-nature[kind]), route[kind]]);
            if is_city {
                amount = amount.max(catalog.defines.least_city_yields[kind]);
            }
            let has_threshold =
                traits().any(|it| (1..=amount).contains(&it.yield_thresholds[kind]));
            amount.saturating_add(has_threshold.into()).max(0)
        });
        if traits().any(|it| it.ignores_food) {
            yields[0] = 0;
        }
        yields
    }

    /// Whether a player knows the technology that reveals a bonus.
    pub fn sees_bonus(self, player: &Player, bonus: BonusId) -> bool {
        let tech = self.catalog.bonuses[bonus].revealed_by;
        tech.is_none_or(|it| self.world.knows(player.team, it))
    }

    /// Whether a player runs a civic: by its own choice, or else from its civilization's start.
    pub fn runs_civic(self, player: &Player, civic: CivicId) -> bool {
        let key =
            Holder::player(player.id).key_for(Detail::Civic, &*self.catalog.civics[civic].option);
        match self.world.detail(&key) {
            Some(chosen) => chosen.id() == Some(civic),
            None => (player.civilization).is_some_and(|it| {
                self.catalog.civilizations[it]
                    .initial_civics
                    .contains(civic)
            }),
        }
    }

    fn of_improvement(
        self,
        at: Pos,
        tile: &Tile,
        id: ImprovementId,
        player: &Player,
        bonus: Option<BonusId>,
    ) -> Yields {
        let yields = &self.catalog.improvements[id].yields;
        let is_watered = yields.irrigated != Yields::default() && self.has_irrigation(at, player);
        let of_place = [
            (true, yields.base),
            (tile.riverside, yields.riverside),
            (tile.plot == PlotId::HILLS, yields.hills),
            (is_watered, yields.irrigated),
        ];
        let of_civics = self.catalog.civics.iter().flat_map(|(civic, info)| {
            let changes = info.improvement_yields.iter().filter(|it| it.0 == id);
            changes.map(move |it| (self.runs_civic(player, civic), it.1))
        });
        let shares = (of_place.into_iter())
            .chain(
                yields
                    .by_route
                    .iter()
                    .map(|it| (tile.route == Some(it.0), it.1)),
            )
            .chain(
                yields
                    .by_tech
                    .iter()
                    .map(|it| (self.world.knows(player.team, it.0), it.1)),
            )
            .chain(yields.by_bonus.iter().map(|it| (bonus == Some(it.0), it.1)))
            .chain(of_civics);
        let applying: Vec<Yields> = shares.filter(|it| it.0).map(|it| it.1).collect();
        std::array::from_fn(|kind| total(applying.iter().map(|it| it[kind])))
    }

    fn has_irrigation(self, at: Pos, player: &Player) -> bool {
        let mut teachers = self
            .catalog
            .techs
            .iter()
            .filter(|it| it.1.stats.get("bIrrigation") != 0);
        self.has_fresh_water(at)
            || (teachers.any(|it| self.world.knows(player.team, it.0)) && self.is_irrigated(at))
    }
}
