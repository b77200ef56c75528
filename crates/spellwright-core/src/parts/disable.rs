//! The turns for which a player has no production, research or spells.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::words::counted;
use crate::{Names, Player};

const PRODUCTION_TURNS: Tag = Tag::number(
    "iChangeDisableProduction",
    "Changes the player's turns without production, scaled by game speed.",
);
const RESEARCH_TURNS: Tag = Tag::number(
    "iChangeDisableResearch",
    "Changes the player's turns without research, scaled by game speed.",
);

const SPELLCASTING_TURNS: Tag = Tag::number(
    "iChangeDisableSpellcasting",
    "Changes the player's turns without spells, scaled by game speed.",
)
.ours();

pub const SPELLCASTING: PartKind = PartKind {
    tags: &[&SPELLCASTING_TURNS],
    build: |settings| {
        Some(Part::EditPlayer(Box::new(Disable {
            what: "spellcasting",
            counter: |player| &mut player.disable_spellcasting,
            turns: settings.given_number(&SPELLCASTING_TURNS)?,
        })))
    },
};

pub const PRODUCTION: PartKind = PartKind {
    tags: &[&PRODUCTION_TURNS],
    build: |settings| {
        Some(Part::EditPlayer(Box::new(Disable {
            what: "production",
            counter: |player| &mut player.disable_production,
            turns: settings.given_number(&PRODUCTION_TURNS)?,
        })))
    },
};

pub const RESEARCH: PartKind = PartKind {
    tags: &[&RESEARCH_TURNS],
    build: |settings| {
        Some(Part::EditPlayer(Box::new(Disable {
            what: "research",
            counter: |player| &mut player.disable_research,
            turns: settings.given_number(&RESEARCH_TURNS)?,
        })))
    },
};

#[derive(Debug)]
struct Disable {
    what: &'static str,
    counter: fn(&mut Player) -> &mut i32,
    turns: i32,
}

impl Edit<Player> for Disable {
    fn edit(&self, subject: &Subject, player: &mut Player) {
        let turns = subject
            .scene
            .scaled_by_speed(self.turns, |speed| speed.counter_percent);
        let counter = (self.counter)(player);
        *counter = counter.saturating_add(turns).max(0);
    }

    fn describe(&self, _: &Names) -> String {
        let turns = counted(self.turns.unsigned_abs(), "turn");
        if self.turns > 0 {
            format!("stop its {} for {turns}", self.what)
        } else {
            format!("restore its {} {turns} sooner", self.what)
        }
    }
}
