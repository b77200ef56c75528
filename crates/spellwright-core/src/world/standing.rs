//! How one player stands to another.

use crate::{PlayerId, World};

/// How an owner stands to a player. Exactly one applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It is that player.
    Own,
    /// It is another player of the same team.
    Teammate,
    /// Their teams are at war.
    Enemy,
    /// Their teams are at peace.
    Neutral,
}

impl Standing {
    /// How `owner` stands to `viewer`.
    pub fn of(owner: PlayerId, viewer: PlayerId, world: &dyn World) -> Self {
        if owner == viewer {
            return Self::Own;
        }
        match world.team_of(viewer).zip(world.team_of(owner)) {
            Some((ours, theirs)) if ours == theirs => Self::Teammate,
            Some((ours, theirs)) if world.relation(ours, theirs).at_war => Self::Enemy,
            _ => Self::Neutral,
        }
    }

    /// Its name, in lower case.
    pub fn word(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Teammate => "teammate",
            Self::Enemy => "enemy",
            Self::Neutral => "neutral",
        }
    }
}
