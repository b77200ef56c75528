//! Rewriting the blocks of players and teams.

use std::collections::BTreeSet;

use spellwright_core::{Holder, IdSet, MemoryWorld, Player, PlayerId, TeamId, TechId, World};
use spellwright_source::Edit;

use super::{Draft, Writer, change_count};
use crate::scenario::document::Kind;

impl Writer<'_> {
    pub(super) fn players(&self) -> Vec<Edit> {
        let blocks = (0..=u8::MAX)
            .map(PlayerId)
            .zip(&self.scenario.layout.players);
        let rewrite = |(id, &span)| {
            let (old, new) = (self.before.player(id)?, self.after.player(id)?);
            let mut draft = self.draft(Kind::Player, span);
            self.change_player(&mut draft, &old, &new);
            self.change_details(&mut draft, Kind::Player, Holder::player(id));
            let has_changed = old != new || !self.changed_details(Holder::player(id)).is_empty();
            has_changed.then(|| draft.replacing(span))
        };
        blocks.filter_map(rewrite).collect()
    }

    fn change_player(&self, draft: &mut Draft, old: &Player, new: &Player) {
        if old.gold != new.gold {
            draft.put("StartingGold", Some(new.gold));
        }
        self.change_id(
            draft,
            "StateReligion",
            old.state_religion,
            new.state_religion,
        );
        self.change_id(draft, "Handicap", old.handicap, new.handicap);
        if old.traits != new.traits {
            // A block that lists any trait has no others, so it must list them all.
            draft.remove("TraitType");
            new.traits
                .iter()
                .for_each(|id| draft.add("TraitType", self.catalog.names.key(id)));
        }
        let mut counter =
            |key, turns: fn(&Player) -> i32| change_count(draft, key, turns(old), turns(new));
        counter("DisableProduction", |it| it.disable_production);
        counter("DisableResearch", |it| it.disable_research);
        counter("DisableSpellcasting", |it| it.disable_spellcasting);
        if old.world_spell_used != new.world_spell_used {
            draft.put("FEAT_GLOBAL_SPELL", new.world_spell_used.then_some(true));
        }
    }

    pub(super) fn teams(&self) -> Vec<Edit> {
        let barbarians = TeamId(self.scenario.barbarians.0);
        let blocks = (0..barbarians.0)
            .map(TeamId)
            .zip(&self.scenario.layout.teams);
        let rewrite = |(team, &span)| {
            let (old, new) = (enemies(self.before, team), enemies(self.after, team));
            let mut draft = self.draft(Kind::Team, span);
            for friend in old.difference(&new) {
                draft.remove_if("AtWar", |it| it.trim().parse() == Ok(friend.0));
            }
            for enemy in new.difference(&old) {
                draft.add("AtWar", enemy);
            }
            let (knew, knows) = (self.techs(self.before, team), self.techs(self.after, team));
            if knew != knows {
                self.change_ids(&mut draft, "Tech", &knew, &knows);
            }
            self.change_details(&mut draft, Kind::Team, Holder::Team(team));
            let has_details = !self.changed_details(Holder::Team(team)).is_empty();
            (old != new || knew != knows || has_details).then(|| draft.replacing(span))
        };
        blocks.filter_map(rewrite).collect()
    }

    fn techs(&self, world: &MemoryWorld, team: TeamId) -> IdSet<TechId> {
        self.catalog
            .names
            .all()
            .filter(|&it| world.knows(team, it))
            .collect()
    }
}

fn enemies(world: &MemoryWorld, team: TeamId) -> BTreeSet<TeamId> {
    let sides = world.wars().flat_map(|(a, b)| [(a, b), (b, a)]);
    sides.filter(|&(a, _)| a == team).map(|(_, b)| b).collect()
}
