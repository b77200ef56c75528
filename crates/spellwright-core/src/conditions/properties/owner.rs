//! The properties of an entity's owner, and of the game that it plays.

use super::{Attribute, Collection, Cost, Fact, Quantity, Wording};
use crate::conditions::Scene;
use crate::mechanics::{limits, scaled, total};
use crate::{BuildingClassId, Family, Id, TechId, UnitClassId, VoteId, fixed_ids};

pub static CIVILIZATION: Attribute = Attribute {
    family: Family::Civilization,
    read: |it| it.read_owner(|owner| owner.civilization.map(Id::index)),
    cost: Cost::Lookup,
    wording: Wording::Phrases {
        yes: "belongs to the civilization {}",
        no: "does not belong to the civilization {}",
        needs: "needs the civilization {}",
    },
};

pub static STATE_RELIGION: Attribute = Attribute {
    family: Family::Religion,
    read: |it| it.read_owner(|owner| owner.state_religion.map(Id::index)),
    cost: Cost::Lookup,
    wording: Wording::Phrases {
        yes: "has the state religion {}",
        no: "lacks the state religion {}",
        needs: "needs the state religion {}",
    },
};

pub static TECHS: Collection = Collection {
    family: Family::Tech,
    has: |it, id| it.read_owner(|owner| it.scene.world.knows(owner.team, TechId::from_index(id))),
    cost: Cost::Lookup,
    wording: Wording::Phrases {
        yes: "has the technology {}",
        no: "lacks the technology {}",
        needs: "needs the technology {}",
    },
};

pub static BUILDING_CLASSES: Collection = Collection {
    family: Family::BuildingClass,
    has: |it, id| {
        let class = BuildingClassId::from_index(id);
        it.owner
            .is_some_and(|owner| limits::buildings_owned(it.scene, owner, class) > 0)
    },
    cost: Cost::Search,
    wording: Wording::Phrases {
        yes: "has {} in one of its player's cities",
        no: "has no {} in its player's cities",
        needs: "needs {} in one of its player's cities",
    },
};

pub static TEAM_BUILDING_CLASSES: Collection = Collection {
    family: Family::BuildingClass,
    has: |it, id| {
        let owned =
            |player| limits::buildings_owned(it.scene, player, BuildingClassId::from_index(id));
        it.owner
            .is_some_and(|owner| limits::sum_over_team(it.scene, owner, owned) > 0)
    },
    cost: Cost::Search,
    wording: Wording::Phrases {
        yes: "has {} in one of its team's cities",
        no: "has no {} in its team's cities",
        needs: "needs {} in one of its team's cities",
    },
};

pub static ROOM_FOR_SUMMONS: Collection = Collection {
    family: Family::UnitClass,
    has: |it, id| limits::has_room_for_summon(it.scene, UnitClassId::from_index(id)),
    cost: Cost::Search,
    wording: Wording::Phrases {
        yes: "is within the limit of one {} per caster",
        no: "is at the limit of one {} per caster",
        needs: "is at the limit of one {} per caster",
    },
};

/// The votes that passed in a council of which the owner is a full member.
pub static VOTES: Collection = Collection {
    family: Family::Vote,
    has: |it, id| {
        let vote = VoteId::from_index(id);
        let mut councils = it.scene.catalog.votes[vote].councils.iter();
        it.scene.world.game().votes_passed.contains(vote)
            && it.read_owner(|owner| councils.any(|council| owner.councils.contains(council)))
    },
    cost: Cost::Lookup,
    wording: Wording::Phrases {
        yes: "sits in a council that passed {}",
        no: "sits in no council that passed {}",
        needs: "needs a seat in a council that passed {}",
    },
};

pub static GOLD: Quantity = Quantity {
    read: |it| it.read_owner(|owner| owner.gold),
    scale: real_cost,
    amount: "{} gold",
};

fn real_cost(scene: &Scene, written: i32) -> i32 {
    let cost = scene.scaled_by_speed(written, |speed| speed.cost_percent);
    if !scene.caster.rule.is_upgrade {
        return cost;
    }
    let traits = scene.caster.player.traits.iter();
    let modifier = total(traits.map(|it| scene.catalog.traits[it].upgrade_cost_modifier));
    cost.saturating_add(scaled(cost, modifier))
}

pub static HUMAN: Fact = Fact {
    holds: |it| it.read_owner(|owner| owner.human),
    cost: Cost::Lookup,
    yes: "belongs to a human player",
    no: "belongs to a computer player",
};

pub static SPELLCASTING_DISABLED: Fact = Fact {
    holds: |it| it.read_owner(|owner| owner.disable_spellcasting > 0),
    cost: Cost::Lookup,
    yes: "belongs to a player whose spellcasting is disabled",
    no: "belongs to a player whose spellcasting is not disabled",
};

pub static WORLD_SPELL_USED: Fact = Fact {
    holds: |it| it.read_owner(|owner| owner.world_spell_used),
    cost: Cost::Lookup,
    yes: "belongs to a player who has used its world spell",
    no: "belongs to a player who has not used its world spell",
};

pub static WORLD_SPELLS_OFF: Fact = Fact {
    holds: |it| it.scene.mechanics().option(fixed_ids::NO_WORLD_SPELLS) == Some(true),
    cost: Cost::Search,
    yes: "is in a game without world spells",
    no: "is in a game with world spells",
};
