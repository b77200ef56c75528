//! `bPush`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::{Names, Unit};

const PUSH: Tag = Tag::flag(
    "bPush",
    "Moves the unit to twice its distance from the caster, if it can enter that tile.",
)
.ours();

pub const KIND: PartKind = PartKind {
    tags: &[&PUSH],
    build: |settings| settings.flag(&PUSH).then(|| Part::EditUnit(Box::new(Push))),
};

#[derive(Debug)]
struct Push;

impl Edit<Unit> for Push {
    fn edit(&self, subject: &Subject, unit: &mut Unit) {
        let scene = subject.scene;
        let map = scene.world.map();
        let (dx, dy) = map.shortest_way(scene.caster.unit.at, unit.at);
        let target = map.offset(unit.at, dx, dy);
        if let Some(target) = target.filter(|&it| scene.mechanics().can_enter(unit, it)) {
            unit.at = target;
        }
    }

    fn describe(&self, _: &Names) -> String {
        "push it twice as far away".to_owned()
    }
}
