//! `iChangePopulation`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::{City, Names};

const CHANGE: Tag = Tag::number(
    "iChangePopulation",
    "Changes the city's size, but not to less than 1.",
);

pub const KIND: PartKind = PartKind {
    tags: &[&CHANGE],
    build: |settings| {
        Some(Part::EditCity(Box::new(Resize(
            settings.given_number(&CHANGE)?,
        ))))
    },
};

#[derive(Debug)]
struct Resize(i32);

impl Edit<City> for Resize {
    fn edit(&self, _: &Subject, city: &mut City) {
        city.population = city.population.saturating_add(self.0).max(1);
    }

    fn describe(&self, _: &Names) -> String {
        format!("change its population by {:+}", self.0)
    }
}
