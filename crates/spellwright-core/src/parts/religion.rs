//! The religions of cities and units.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::{City, Family, Names, ReligionId, Unit};

const RELIGION: Tag = Tag::id(
    "SpreadReligion",
    Family::Religion,
    "Spreads this religion to the city.",
);

const REMOVED: Tag = Tag::id(
    "RemoveReligion",
    Family::Religion,
    "Removes this religion from the city.",
)
.ours();
const OF_UNIT: Tag = Tag::id(
    "SetUnitReligion",
    Family::Religion,
    "The unit comes to follow this religion.",
)
.ours();

pub const REMOVE: PartKind = PartKind {
    tags: &[&REMOVED],
    build: |settings| Some(Part::EditCity(Box::new(Purge(settings.id(&REMOVED)?)))),
};

pub const UNIT: PartKind = PartKind {
    tags: &[&OF_UNIT],
    build: |settings| Some(Part::EditUnit(Box::new(Baptise(settings.id(&OF_UNIT)?)))),
};

pub const SPREAD: PartKind = PartKind {
    tags: &[&RELIGION],
    build: |settings| Some(Part::EditCity(Box::new(Spread(settings.id(&RELIGION)?)))),
};

#[derive(Debug)]
struct Spread(ReligionId);

impl Edit<City> for Spread {
    fn edit(&self, _: &Subject, city: &mut City) {
        city.religions.insert(self.0);
    }

    fn describe(&self, names: &Names) -> String {
        format!("spread {}", names.name(self.0))
    }
}

#[derive(Debug)]
struct Purge(ReligionId);

impl Edit<City> for Purge {
    fn edit(&self, _: &Subject, city: &mut City) {
        city.religions.remove(self.0);
    }

    fn describe(&self, names: &Names) -> String {
        format!("remove {}", names.name(self.0))
    }
}

#[derive(Debug)]
struct Baptise(ReligionId);

impl Edit<Unit> for Baptise {
    fn edit(&self, _: &Subject, unit: &mut Unit) {
        unit.religion = Some(self.0);
    }

    fn describe(&self, names: &Names) -> String {
        format!("make it follow {}", names.name(self.0))
    }
}
