//! `bSetHasCasted`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::{Names, Unit};

const SET: Tag = Tag::flag(
    "bSetHasCasted",
    "With 0 the unit may cast again this turn, with 1 it may not. When absent, nothing changes.",
)
.by_default(None);

pub const KIND: PartKind = PartKind {
    tags: &[&SET],
    build: |settings| {
        Some(Part::EditUnit(Box::new(SetHasCast(
            settings.given_number(&SET)? != 0,
        ))))
    },
};

#[derive(Debug)]
struct SetHasCast(bool);

impl Edit<Unit> for SetHasCast {
    fn edit(&self, _: &Subject, unit: &mut Unit) {
        unit.has_cast = self.0;
    }

    fn describe(&self, _: &Names) -> String {
        if self.0 {
            "stop it from casting this turn"
        } else {
            "let it cast again"
        }
        .to_owned()
    }
}
