//! `bDispel`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::{Names, Unit};

const DISPEL: Tag = Tag::flag(
    "bDispel",
    "Removes every dispellable promotion, helpful or not.",
);

pub const KIND: PartKind = PartKind {
    tags: &[&DISPEL],
    build: |settings| {
        settings
            .flag(&DISPEL)
            .then(|| Part::EditUnit(Box::new(Dispel)))
    },
};

#[derive(Debug)]
struct Dispel;

impl Edit<Unit> for Dispel {
    fn edit(&self, subject: &Subject, unit: &mut Unit) {
        let promotions = &subject.scene.catalog.promotions;
        unit.promotions = unit
            .promotions
            .iter()
            .filter(|&it| !promotions[it].dispellable)
            .collect();
    }

    fn describe(&self, _: &Names) -> String {
        "remove every dispellable promotion".to_owned()
    }
}
