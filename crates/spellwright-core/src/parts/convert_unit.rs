//! `ConvertUnitType`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::mechanics::limits::{Enforced, has_room_for_unit};
use crate::mechanics::upgrade::upgraded;
use crate::words::with_article;
use crate::{Family, Names, Unit, UnitTypeId};

const NEW_TYPE: Tag = Tag::id(
    "ConvertUnitType",
    Family::UnitType,
    "Turns the unit into this type, within its owner's limits. It keeps what it has and gains the type's free promotions and religion.",
);

pub const UPGRADE: Tag = Tag::flag(
    "bUpgrade",
    "The conversion is the game's upgrade: it costs a turn, traits change its price, what does not suit the new type is lost, and there is no world limit.",
).ours().modifying(&["ConvertUnitType"]);

pub const KIND: PartKind = PartKind {
    tags: &[&NEW_TYPE, &UPGRADE],
    build: |settings| {
        let is_upgrade = settings.flag(&UPGRADE);
        let limits = if is_upgrade {
            Enforced::ButNotWorldwide
        } else {
            Enforced::All
        };
        Some(Part::EditUnit(Box::new(Convert {
            new_type: settings.id(&NEW_TYPE)?,
            is_upgrade,
            limits: limits.unless_ignored(settings),
        })))
    },
};

#[derive(Debug)]
struct Convert {
    new_type: UnitTypeId,
    is_upgrade: bool,
    limits: Enforced,
}

impl Edit<Unit> for Convert {
    fn edit(&self, subject: &Subject, unit: &mut Unit) {
        let catalog = subject.scene.catalog;
        let (old, new) = (
            &catalog.units[unit.unit_type],
            &catalog.units[self.new_type],
        );
        // An upgrade makes the new unit before the old one goes.
        let keeps_its_place = old.class == new.class && !self.is_upgrade;
        let allowed = || {
            keeps_its_place
                || has_room_for_unit(subject.scene, unit.owner, self.new_type, self.limits)
        };
        if unit.unit_type == self.new_type || !allowed() {
            return;
        }
        if self.is_upgrade {
            *unit = upgraded(subject.scene.mechanics(), unit, self.new_type);
            return;
        }
        unit.unit_type = self.new_type;
        unit.base_defence = None;
        unit.religion = new.religion.or(unit.religion);
        unit.extra_life = new.immortal;
        catalog.grant_all(unit, new.free_promotions.iter());
    }

    fn describe(&self, names: &Names) -> String {
        let verb = if self.is_upgrade {
            "upgrade it to"
        } else {
            "turn it into"
        };
        let new_type = with_article(names.name(self.new_type));
        format!("{verb} {new_type}{}", self.limits.remark())
    }
}
