//! `bKill`.

use super::{Act, Part, PartKind};
use crate::conditions::Scene;
use crate::language::Tag;
use crate::{Casting, Names, Unit};

const KILL: Tag = Tag::flag("bKill", "Kills the unit.");

pub const KIND: PartKind = PartKind {
    tags: &[&KILL],
    build: |settings| {
        settings
            .flag(&KILL)
            .then(|| Part::ActOnUnit(Box::new(Kill)))
    },
};

#[derive(Debug)]
struct Kill;

impl Act<Unit> for Kill {
    fn would_change(&self, _: Scene, _: &Unit) -> bool {
        true
    }

    fn act(&self, casting: &mut Casting, unit: &Unit) {
        casting.kill(unit.id);
    }

    fn describe(&self, _: &Names) -> String {
        "kill it".to_owned()
    }
}
