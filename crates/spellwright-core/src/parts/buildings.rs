//! `RemoveBuildingType` and `CreateBuildingType`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::mechanics::limits::{Enforced, has_room_for_building};
use crate::{BuildingId, City, Family, Names};

const REMOVED: Tag = Tag::id(
    "RemoveBuildingType",
    Family::Building,
    "Removes this building. A world wonder still counts as built.",
);
const CREATED: Tag = Tag::id(
    "CreateBuildingType",
    Family::Building,
    "Adds this building, within the limits of the city's owner.",
);
const REBUILD_WONDER: Tag = Tag::flag(
    "bCreateWorldWonder",
    "A world wonder may be created again, as long as it stands nowhere now.",
)
.modifying(&["CreateBuildingType"]);

pub const REMOVE: PartKind = PartKind {
    tags: &[&REMOVED],
    build: |settings| Some(Part::EditCity(Box::new(Remove(settings.id(&REMOVED)?)))),
};

pub const CREATE: PartKind = PartKind {
    tags: &[&CREATED, &REBUILD_WONDER],
    build: |settings| {
        let limits = if settings.flag(&REBUILD_WONDER) {
            Enforced::OnExisting
        } else {
            Enforced::All
        };
        Some(Part::EditCity(Box::new(Create {
            building: settings.id(&CREATED)?,
            limits: limits.unless_ignored(settings),
        })))
    },
};

#[derive(Debug)]
struct Remove(BuildingId);

impl Edit<City> for Remove {
    fn edit(&self, _: &Subject, city: &mut City) {
        city.buildings.remove(self.0);
    }

    fn describe(&self, names: &Names) -> String {
        format!("remove {}", names.name(self.0))
    }
}

#[derive(Debug)]
struct Create {
    building: BuildingId,
    limits: Enforced,
}

impl Edit<City> for Create {
    fn edit(&self, subject: &Subject, city: &mut City) {
        if has_room_for_building(subject.scene, city.owner, self.building, self.limits) {
            city.buildings.insert(self.building);
        }
    }

    fn describe(&self, names: &Names) -> String {
        format!(
            "build {}{}",
            names.name(self.building),
            self.limits.remark()
        )
    }
}
