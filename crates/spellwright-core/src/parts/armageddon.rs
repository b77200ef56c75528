//! `iChangeArmageddon`.

use super::{Act, Part, PartKind};
use crate::conditions::Scene;
use crate::language::Tag;
use crate::world::State;
use crate::{Casting, Names};

const CHANGE: Tag = Tag::number(
    "iChangeArmageddon",
    "Adds points to the Armageddon counter, once for each entity.",
)
.ours();

pub const KIND: PartKind = PartKind {
    tags: &[&CHANGE],
    build: |settings| {
        Some(Part::ActOnAny(Box::new(Points(
            settings.given_number(&CHANGE)?,
        ))))
    },
};

#[derive(Debug)]
struct Points(i32);

impl Act<State> for Points {
    fn would_change(&self, _: Scene, _: &State) -> bool {
        true
    }

    fn act(&self, casting: &mut Casting, _: &State) {
        casting.change_armageddon(self.0);
    }

    fn describe(&self, _: &Names) -> String {
        format!("change the Armageddon points by {:+}", self.0)
    }
}
