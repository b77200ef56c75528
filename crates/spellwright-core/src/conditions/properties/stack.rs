//! The properties of the units that share a tile with an entity.

use super::{Collection, Cost, Fact, Wording};
use crate::conditions::Subject;
use crate::{Family, Id, PromotionId, Unit};

pub static PROMOTIONS: Collection = Collection {
    family: Family::Promotion,
    has: |it, id| {
        any_own_unit(it, |unit| {
            unit.promotions.contains(PromotionId::from_index(id))
        })
    },
    cost: Cost::Search,
    wording: Wording::Phrases {
        yes: "stands with one of its player's units that has {}",
        no: "stands with none of its player's units that has {}",
        needs: "needs one of its player's units with {} on its tile",
    },
};

pub static TYPES: Collection = Collection {
    family: Family::UnitType,
    has: |it, id| any_own_unit(it, |unit| unit.unit_type.index() == id),
    cost: Cost::Search,
    wording: Wording::Phrases {
        yes: "stands with its player's {}",
        no: "stands with no {} of its player",
        needs: "needs its player's {} on its tile",
    },
};

pub static HAS_ENEMY: Fact = Fact {
    holds: |it| {
        it.owner
            .is_some_and(|owner| it.scene.mechanics().has_enemy(it.at, owner))
    },
    cost: Cost::Search,
    yes: "shares its tile with an enemy",
    no: "shares its tile with no enemy",
};

/// Immunities play no part, so this finds objects too.
fn any_own_unit(subject: &Subject, test: impl Fn(&Unit) -> bool) -> bool {
    let is_own = |unit: &Unit| Some(unit.owner) == subject.owner;
    subject
        .scene
        .world
        .any_unit_at(subject.at, |unit| is_own(unit) && test(unit))
}
