//! `iImmobileTurns`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::words::counted;
use crate::{Names, Unit};

const TURNS: Tag = Tag::number(
    "iImmobileTurns",
    "Raises the unit's immobile timer to this; never lowers it.",
)
.at_least(0);

pub const KIND: PartKind = PartKind {
    tags: &[&TURNS],
    build: |settings| {
        Some(Part::EditUnit(Box::new(Immobilise(
            settings.given_number(&TURNS)?,
        ))))
    },
};

#[derive(Debug)]
struct Immobilise(i32);

impl Edit<Unit> for Immobilise {
    fn edit(&self, _: &Subject, unit: &mut Unit) {
        unit.immobile = unit.immobile.max(self.0);
    }

    fn describe(&self, _: &Names) -> String {
        format!("immobilise it for {}", counted(self.0, "turn"))
    }
}
