//! `iDamage`.

use super::{Act, Part, PartKind};
use crate::conditions::Scene;
use crate::conditions::filter_tags::DAMAGE_TYPE;
use crate::language::Tag;
use crate::mechanics::damage::is_at_home;
use crate::world::State;
use crate::{Blow, Casting, MAX_HIT_POINTS, Names, Unit};

const DAMAGE: Tag = Tag::number(
    "iDamage",
    "Deals about this much damage: the sum of two rolls below it, less the unit's resistance.",
)
.between(0, u16::MAX as i32);
const LIMIT: Tag = Tag::number(
    "iDamageLimit",
    "The damage never takes the unit's total past this. Only 100 can kill.",
)
.at_least(0)
.by_default(Some(MAX_HIT_POINTS))
.modifying(&["iDamage"]);

pub const CAUSES_WAR: Tag = Tag::flag(
    "bDamageCausesWar",
    "Hurting a unit in its own team's land starts a war. A roll of 0 starts none.",
)
.ours()
.modifying(&["iDamage"]);

const UNAIDED: Tag = Tag::flag(
    "bDamageWithoutCaster",
    "The caster's `iSpellDamageModify` plays no part.",
)
.ours()
.modifying(&["iDamage"]);

pub const KIND: PartKind = PartKind {
    tags: &[&DAMAGE, &LIMIT, &CAUSES_WAR, &UNAIDED],
    build: |settings| {
        Some(Part::ActOnUnit(Box::new(Damage {
            blow: Blow {
                amount: settings.given_number(&DAMAGE)?,
                limit: settings.number(&LIMIT).min(MAX_HIT_POINTS),
                damage_type: settings.id(&DAMAGE_TYPE),
            },
            causes_war: settings.flag(&CAUSES_WAR),
            is_unaided: settings.flag(&UNAIDED),
        })))
    },
};

#[derive(Debug)]
struct Damage {
    blow: Blow,
    causes_war: bool,
    is_unaided: bool,
}

impl Act<Unit> for Damage {
    fn would_change(&self, scene: Scene, unit: &Unit) -> bool {
        self.blow.can_hurt(scene.mechanics(), unit)
    }

    fn act(&self, casting: &mut Casting, unit: &Unit) {
        if casting.is_dry_run() {
            return;
        }
        let damage = self.blow.roll(
            casting,
            unit,
            Some(casting.caster()).filter(|_| !self.is_unaided),
        );
        if self.causes_war && damage > unit.damage && is_at_home(casting.world(), unit) {
            casting.provoke(&State::Unit(unit.clone()));
        }
        casting.set_damage(unit, damage);
    }

    fn describe(&self, names: &Names) -> String {
        let kind = self
            .blow
            .damage_type
            .map(|it| format!(" {}", names.name(it)))
            .unwrap_or_default();
        let limit = match self.blow.limit {
            MAX_HIT_POINTS => String::new(),
            limit => format!(" (leaving it at most {limit}% wounded)"),
        };
        let war = if self.causes_war {
            ", which means war if the unit is in its own land"
        } else {
            ""
        };
        let aid = if self.is_unaided {
            " whoever casts it"
        } else {
            ""
        };
        format!(
            "deal about {}{kind} damage{aid}{limit}{war}",
            self.blow.amount
        )
    }
}
