//! The properties of a unit.

use super::{Attribute, Collection, Cost, Fact, Quantity, Wording};
use crate::{DamageTypeId, Family, Id, PromotionId};

pub static TYPE: Attribute = Attribute {
    family: Family::UnitType,
    read: |it| it.unit.map(|unit| unit.unit_type.index()),
    cost: Cost::Field,
    wording: Wording::Phrases {
        yes: "is of type {}",
        no: "is not of type {}",
        needs: "must be of type {}",
    },
};

pub static CLASS: Attribute = Attribute {
    family: Family::UnitClass,
    read: |it| it.read_unit(|unit| unit.info().class.map(Id::index)),
    cost: Cost::Field,
    wording: Wording::Phrases {
        yes: "is of class {}",
        no: "is not of class {}",
        needs: "must be of class {}",
    },
};

pub static COMBAT: Attribute = Attribute {
    family: Family::UnitCombat,
    read: |it| it.read_unit(|unit| unit.info().combat.map(Id::index)),
    cost: Cost::Field,
    wording: Wording::Phrases {
        yes: "is of unit combat {}",
        no: "is not of unit combat {}",
        needs: "must be of unit combat {}",
    },
};

pub static RELIGION: Attribute = Attribute {
    family: Family::Religion,
    read: |it| it.unit.and_then(|unit| unit.religion).map(Id::index),
    cost: Cost::Field,
    wording: Wording::Phrases {
        yes: "follows {}",
        no: "does not follow {}",
        needs: "must follow {}",
    },
};

pub static PROMOTIONS: Collection = Collection {
    family: Family::Promotion,
    has: |it, id| {
        it.unit
            .is_some_and(|unit| unit.promotions.contains(PromotionId::from_index(id)))
    },
    cost: Cost::Field,
    wording: Wording::Phrases {
        yes: "has {}",
        no: "lacks {}",
        needs: "needs {}",
    },
};

pub static DAMAGE_IMMUNITIES: Collection = Collection {
    family: Family::DamageType,
    has: |it, id| it.read_unit(|unit| unit.resistance_to(DamageTypeId::from_index(id)) >= 100),
    cost: Cost::Lookup,
    wording: Wording::Phrases {
        yes: "is immune to {}",
        no: "is not immune to {}",
        needs: "must be immune to {}",
    },
};

pub static LEVEL: Quantity = Quantity {
    read: |it| it.unit.map_or(0, |unit| unit.level),
    scale: |_, level| level,
    amount: "level {}",
};

pub static HAS_CAST: Fact = Fact {
    holds: |it| it.unit.is_some_and(|unit| unit.has_cast),
    cost: Cost::Field,
    yes: "has cast this turn",
    no: "has not cast this turn",
};

pub static TEMPORARY: Fact = Fact {
    holds: |it| it.unit.is_some_and(|unit| unit.duration != 0),
    cost: Cost::Field,
    yes: "is a temporary unit",
    no: "is a permanent unit",
};

/// A held unit cannot move either, but the game lets it cast.
pub static IMMOBILE: Fact = Fact {
    holds: |it| it.read_unit(|view| view.unit.immobile > 0 && !view.any(|it| it.held)),
    cost: Cost::Field,
    yes: "is immobile",
    no: "is not immobile",
};

pub static STUCK: Fact = Fact {
    holds: |it| it.read_unit(|view| view.unit.immobile > 0 || view.any(|it| it.held)),
    cost: Cost::Lookup,
    yes: "is held or immobile",
    no: "is free to move",
};

pub static HURT: Fact = Fact {
    holds: |it| it.unit.is_some_and(|unit| unit.damage > 0),
    cost: Cost::Field,
    yes: "is hurt",
    no: "is unhurt",
};

pub static OBJECT: Fact = Fact {
    holds: |it| it.read_unit(|unit| unit.info().object),
    cost: Cost::Field,
    yes: "is an object",
    no: "is not an object",
};

pub static SPELL_UNIT: Fact = Fact {
    holds: |it| it.read_unit(|unit| unit.info().spell_unit),
    cost: Cost::Field,
    yes: "is a spell unit",
    no: "is not a spell unit",
};

pub static ALIVE: Fact = Fact {
    holds: |it| it.read_unit(|unit| unit.is_alive()),
    cost: Cost::Lookup,
    yes: "is alive",
    no: "is not alive",
};

pub static FLYING: Fact = Fact {
    holds: |it| it.read_unit(|unit| unit.any(|promotion| promotion.flying)),
    cost: Cost::Lookup,
    yes: "is flying",
    no: "is not flying",
};

pub static ILLUSION: Fact = Fact {
    holds: |it| it.read_unit(|unit| unit.any(|promotion| promotion.illusion)),
    cost: Cost::Lookup,
    yes: "is an illusion",
    no: "is not an illusion",
};

pub static MAGIC_IMMUNE: Fact = Fact {
    holds: |it| it.read_unit(|unit| unit.any(|promotion| promotion.magic_immune)),
    cost: Cost::Lookup,
    yes: "is immune to magic",
    no: "is not immune to magic",
};

pub static CASTING_BLOCKED: Fact = Fact {
    holds: |it| it.read_unit(|unit| unit.any(|promotion| promotion.blocks_casting)),
    cost: Cost::Lookup,
    yes: "has a promotion that blocks casting",
    no: "has no promotion that blocks casting",
};
