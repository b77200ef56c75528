//! `MoveTo`.

use super::{Act, Part, PartKind};
use crate::conditions::Scene;
use crate::language::{Tag, ValueType};
use crate::{Casting, Detail, Holder, Names, Pos, Unit};

const WORDS: [&str; 3] = ["MOVE_CAPITAL", "MOVE_CASTER", "MOVE_PORTAL_EXIT"];
const GOALS: [Goal; 3] = [Goal::Capital, Goal::Caster, Goal::PortalExit];

const MOVE_TO: Tag = Tag::new(
    "MoveTo",
    ValueType::Word(&WORDS),
    "Puts the unit, with its cargo, in its owner's capital, on the caster's tile, or where its tile's portal leads. Nothing there can stop it.",
).ours();

pub const KIND: PartKind = PartKind {
    tags: &[&MOVE_TO],
    build: |settings| {
        let word = settings.text(&MOVE_TO)?;
        Some(Part::ActOnUnit(Box::new(
            GOALS[WORDS.iter().position(|it| *it == word)?],
        )))
    },
};

#[derive(Clone, Copy, Debug)]
enum Goal {
    Capital,
    Caster,
    PortalExit,
}

impl Goal {
    fn place(self, scene: Scene, unit: &Unit) -> Option<Pos> {
        let exit = |detail| scene.world.number(&Holder::tile(unit.at).key(detail));
        let place = match self {
            Self::Capital => scene.world.capital(unit.owner)?,
            Self::Caster => scene.caster.unit.at,
            Self::PortalExit => Pos::new(exit(Detail::PortalExitX), exit(Detail::PortalExitY)),
        };
        Some(place).filter(|&it| it != unit.at && scene.world.map().contains(it))
    }
}

impl Act<Unit> for Goal {
    fn would_change(&self, scene: Scene, unit: &Unit) -> bool {
        self.place(scene, unit).is_some()
    }

    fn act(&self, casting: &mut Casting, unit: &Unit) {
        if let Some(place) = self.place(casting.scene(), unit) {
            casting.relocate(unit, place);
        }
    }

    fn describe(&self, _: &Names) -> String {
        let place = match self {
            Self::Capital => "its owner's capital",
            Self::Caster => "the caster's tile",
            Self::PortalExit => "where the portal leads",
        };
        format!("move it to {place}")
    }
}
