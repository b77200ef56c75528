//! Players, and how their teams stand with each other.

use std::collections::BTreeSet;

use spellwright_core::{
    Catalog, CivicId, Holder, IdSet, LeaderId, Player, PlayerId, TeamId, TechId, VoteSourceId,
    World,
};
use spellwright_source::Diagnostic;

use super::{Outline, Reader};
use crate::scenario::document::Block;

/// Each vassal with its master.
pub(super) type Vassals = BTreeSet<(TeamId, TeamId)>;

impl Reader<'_> {
    /// Adds the players, their teams' technologies and their relations to the world.
    pub(super) fn players(&mut self, outline: &Outline) -> Result<Vassals, Diagnostic> {
        let mut major_teams = BTreeSet::new();
        for (id, block) in (0..=u8::MAX).map(PlayerId).zip(&outline.players) {
            if block.get("CivType").is_some_and(|field| !field.is_none()) {
                let player = self.player(id, block, outline.barbarians)?;
                if !block.is_positive("MinorNationStatus")? {
                    major_teams.insert(player.team);
                }
                self.world.set_player(player);
                self.details(Holder::player(id), block)?;
            }
        }
        self.add_barbarians(outline.barbarians);
        self.declare_opening_wars(&major_teams);
        self.teams(outline)
    }

    fn player(
        &mut self,
        id: PlayerId,
        block: &Block,
        barbarians: PlayerId,
    ) -> Result<Player, Diagnostic> {
        let team = match block.get("Team") {
            Some(field) => field.number_in(0..=barbarians.0 - 1)?,
            None => id.0,
        };
        let mut player = Player::new(id, TeamId(team));
        player.gold = block.number_or_zero("StartingGold")?;
        player.disable_production = block.number_or_zero("DisableProduction")?;
        player.disable_research = block.number_or_zero("DisableResearch")?;
        player.disable_spellcasting = block.number_or_zero("DisableSpellcasting")?;
        player.world_spell_used = block.text("FEAT_GLOBAL_SPELL").is_some();

        let names = &mut self.resolver;
        player.civilization = names.id(block, "CivType");
        player.state_religion = names.id(block, "StateReligion");
        player.handicap = names.id(block, "Handicap").or(self.defaults.handicap);
        player.traits = names.ids(block, "TraitType");
        let leader = names.id(block, "LeaderType");
        if block.get("TraitType").is_none() {
            grant_usual_traits(&mut player, leader, names.catalog);
        }
        let civics = names.ids(block, "Civic");
        player.councils = councils(&player, &civics, names.catalog);

        let usual = match (leader, player.civilization) {
            (Some(leader), _) => names.catalog.names.name(leader).to_owned(),
            (None, Some(civilization)) => names.catalog.names.name(civilization).to_owned(),
            (None, None) => format!("Player {id}"),
        };
        self.labels.players.insert(id, usual);
        Ok(player)
    }

    fn add_barbarians(&mut self, id: PlayerId) {
        let mut player = Player::new(id, TeamId(id.0));
        player.human = false;
        player.civilization = self.defaults.barbarian_civilization;
        player.handicap = self.defaults.handicap;
        grant_usual_traits(&mut player, None, self.resolver.catalog);
        self.world.set_player(player);
        self.labels.players.insert(id, "Barbarians".to_owned());
    }

    fn living_players(&self) -> Vec<Player> {
        let world: &dyn World = &self.world;
        let ids = world.player_ids().into_iter();
        ids.filter_map(|id| Some(world.player(id)?.into_owned()))
            .collect()
    }

    /// The barbarians and teams of minor nations attack everyone but the barbarians' allies.
    fn declare_opening_wars(&mut self, major_teams: &BTreeSet<TeamId>) {
        let players = self.living_players();
        let traits = &self.resolver.catalog.traits;
        let is_ally = |player: &&Player| player.traits.iter().any(|id| traits[id].barbarian_ally);
        let allies: BTreeSet<TeamId> = players.iter().filter(is_ally).map(|it| it.team).collect();
        for attacker in players.iter().filter(|it| !major_teams.contains(&it.team)) {
            for victim in players.iter().filter(|it| it.human) {
                if victim.team != attacker.team && !allies.contains(&victim.team) {
                    self.world.relation_mut(attacker.team, victim.team).at_war = true;
                }
            }
        }
    }

    fn teams(&mut self, outline: &Outline) -> Result<Vassals, Diagnostic> {
        let living: BTreeSet<TeamId> = self.living_players().iter().map(|it| it.team).collect();
        let mut vassals = Vassals::new();
        for (team, block) in (0..outline.barbarians.0).map(TeamId).zip(&outline.teams) {
            let techs: Vec<TechId> = self.resolver.ids(block, "Tech");
            if !living.contains(&team) {
                continue;
            }
            self.details(Holder::Team(team), block)?;
            for tech in techs {
                self.world.teach(team, tech);
            }
            let others = |key| -> Result<Vec<TeamId>, Diagnostic> {
                let mut others = Vec::new();
                for field in block.all(key) {
                    let other = u8::try_from(field.number()?).ok().map(TeamId);
                    others.extend(other.filter(|other| *other != team && living.contains(other)));
                }
                Ok(others)
            };
            for other in others("AtWar")? {
                self.world.relation_mut(team, other).at_war = true;
            }
            for other in others("PermanentWarPeace")? {
                self.world.relation_mut(team, other).permanent = true;
            }
            for master in others("VassalOfTeam")? {
                self.world.relation_mut(team, master).vassalage = true;
                vassals.insert((team, master));
            }
        }
        Ok(vassals)
    }
}

fn grant_usual_traits(player: &mut Player, leader: Option<LeaderId>, catalog: &Catalog) {
    let of_leader = leader.map(|id| &catalog.leaders[id].traits);
    let of_people = player
        .civilization
        .map(|id| &catalog.civilizations[id].traits);
    let all = of_leader.into_iter().chain(of_people);
    player.traits.extend(all.flat_map(IdSet::iter));
}

fn councils(player: &Player, civics: &IdSet<CivicId>, catalog: &Catalog) -> IdSet<VoteSourceId> {
    let is_member = |&council: &VoteSourceId| {
        let needs = &catalog.vote_sources[council];
        needs.civic.is_none_or(|civic| civics.contains(civic))
            && (needs.religion.is_none() || needs.religion == player.state_religion)
    };
    catalog.names.all().filter(is_member).collect()
}
