//! What follows from the state of a player, a team and the whole game.

use super::{Mechanics, total};
use crate::{Detail, Holder, LeaderId, PlayerId, Tally, TeamId, UnitClassId};

impl Mechanics<'_> {
    /// The barbarians' player.
    pub fn barbarians(self) -> PlayerId {
        PlayerId(self.world.number(&Holder::Game.key(Detail::Barbarians)) as u8)
    }

    /// How many teams a team is at war with, the barbarians aside.
    pub fn wars(self, team: TeamId) -> i32 {
        let players = self.world.player_ids().into_iter();
        let mut teams: Vec<TeamId> = players.filter_map(|it| self.world.team_of(it)).collect();
        teams.sort_unstable();
        teams.dedup();
        let barbarians = self.world.team_of(self.barbarians());
        teams.retain(|&it| {
            it != team && Some(it) != barbarians && self.world.relation(team, it).at_war
        });
        teams.len() as i32
    }

    /// How many units of a class a player has.
    pub(crate) fn units_of_class(self, player: PlayerId, class: UnitClassId) -> i32 {
        let members = self
            .catalog
            .units
            .iter()
            .filter(|it| it.1.class == Some(class));
        total(members.map(|(id, _)| self.world.count(Tally::Units(player, id))))
    }

    /// The id of a player's alignment: its own, or else its leader's.
    pub fn alignment(self, player: PlayerId) -> String {
        let value = |detail| self.world.value(&Holder::player(player).key(detail));
        match (
            value(Detail::Alignment).text(),
            value(Detail::Leader).id::<LeaderId>(),
        ) {
            ("", Some(leader)) => self.catalog.leaders[leader].alignment.clone(),
            ("", None) => "ALIGNMENT_NEUTRAL".to_owned(),
            (own, _) => own.to_owned(),
        }
    }

    /// The Armageddon counter that players see, from 0 to 100.
    pub fn armageddon_counter(self) -> i32 {
        let points = self
            .world
            .number(&Holder::Game.key(Detail::ArmageddonPoints));
        points.saturating_mul(100) / self.armageddon_limit()
    }

    /// The points at which that counter is 100.
    pub fn armageddon_limit(self) -> i32 {
        let (defines, players) = (&self.catalog.defines, self.world.player_ids().len() as i32);
        match self
            .world
            .number(&Holder::Game.key(Detail::ArmageddonLimit))
        {
            ..=0 => total([
                defines.armageddon_per_player.saturating_mul(players),
                defines.armageddon_base,
            ])
            .max(1),
            limit => limit,
        }
    }
}
