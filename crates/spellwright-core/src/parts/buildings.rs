//! `RemoveBuildingType` and `CreateBuildingType`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::mechanics::limits::{WorldCount, has_room_for_building};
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
);

pub const REMOVE: PartKind = PartKind {
    tags: &[&REMOVED],
    build: |settings| Some(Part::EditCity(Box::new(Remove(settings.id(&REMOVED)?)))),
};

pub const CREATE: PartKind = PartKind {
    tags: &[&CREATED, &REBUILD_WONDER],
    build: |settings| {
        let rebuilds = settings.flag(&REBUILD_WONDER);
        Some(Part::EditCity(Box::new(Create {
            building: settings.id(&CREATED)?,
            world_count: if rebuilds {
                WorldCount::Existing
            } else {
                WorldCount::EverBuilt
            },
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
    world_count: WorldCount,
}

impl Edit<City> for Create {
    fn edit(&self, subject: &Subject, city: &mut City) {
        if has_room_for_building(subject.scene, city.owner, self.building, self.world_count) {
            city.buildings.insert(self.building);
        }
    }

    fn describe(&self, names: &Names) -> String {
        let again = if self.world_count == WorldCount::Existing {
            ", even if it once stood elsewhere"
        } else {
            ""
        };
        format!("build {}{again}", names.name(self.building))
    }
}
