//! `ConvertUnitType`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::mechanics::limits::has_room_for_unit;
use crate::words::with_article;
use crate::{Family, Names, Unit, UnitTypeId};

const NEW_TYPE: Tag = Tag::id(
    "ConvertUnitType",
    Family::UnitType,
    "Turns the unit into this type, within its owner's limits. It keeps what it has and gains the type's free promotions and religion.",
);

pub const KIND: PartKind = PartKind {
    tags: &[&NEW_TYPE],
    build: |settings| Some(Part::EditUnit(Box::new(Convert(settings.id(&NEW_TYPE)?)))),
};

#[derive(Debug)]
struct Convert(UnitTypeId);

impl Edit<Unit> for Convert {
    fn edit(&self, subject: &Subject, unit: &mut Unit) {
        let catalog = subject.scene.catalog;
        let (old, new) = (&catalog.units[unit.unit_type], &catalog.units[self.0]);
        let allowed =
            || old.class == new.class || has_room_for_unit(subject.scene, unit.owner, self.0);
        if unit.unit_type == self.0 || !allowed() {
            return;
        }
        unit.unit_type = self.0;
        unit.religion = new.religion.or(unit.religion);
        unit.extra_life = new.immortal;
        catalog.grant_all(unit, new.free_promotions.iter());
    }

    fn describe(&self, names: &Names) -> String {
        format!("turn it into {}", with_article(names.name(self.0)))
    }
}
