//! `SpreadReligion`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::{City, Family, Names, ReligionId};

const RELIGION: Tag = Tag::id(
    "SpreadReligion",
    Family::Religion,
    "Spreads this religion to the city.",
);

pub const KIND: PartKind = PartKind {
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
