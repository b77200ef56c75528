//! `ReplaceUnitType` and `bCapture`: a new unit takes over from an old one.

use super::{Act, Part, PartKind};
use crate::conditions::Scene;
use crate::language::Tag;
use crate::words::with_article;
use crate::{Casting, Family, Names, Unit, UnitTypeId};

const NEW_TYPE: Tag = Tag::id(
    "ReplaceUnitType",
    Family::UnitType,
    "A new unit of this type takes the unit's place, with what suits it of the old one's. No limit holds it back, and it can act at once.",
).ours();
const CAPTURE: Tag = Tag::flag(
    "bCapture",
    "Likewise, but the new unit is the caster's player's and stands with the caster.",
)
.ours();

pub const KIND: PartKind = PartKind {
    tags: &[&NEW_TYPE, &CAPTURE],
    build: |settings| {
        let (new_type, captures) = (settings.id(&NEW_TYPE), settings.flag(&CAPTURE));
        (new_type.is_some() || captures)
            .then(|| Part::ActOnUnit(Box::new(Replace { new_type, captures })))
    },
};

#[derive(Debug)]
struct Replace {
    new_type: Option<UnitTypeId>,
    captures: bool,
}

impl Act<Unit> for Replace {
    fn would_change(&self, _: Scene, _: &Unit) -> bool {
        true
    }

    fn act(&self, casting: &mut Casting, old: &Unit) {
        let model = if self.captures { casting.caster() } else { old };
        let Some(owner) = casting.world().player(model.owner) else {
            return;
        };
        let new =
            casting
                .catalog()
                .new_unit(self.new_type.unwrap_or(old.unit_type), &owner, model.at);
        let new = casting.create(new);
        casting.convert(new, old);
    }

    fn describe(&self, names: &Names) -> String {
        match (
            self.captures,
            self.new_type.map(|it| with_article(names.name(it))),
        ) {
            (true, None) => "capture it".to_owned(),
            (true, Some(new)) => format!("capture it as {new}"),
            (false, new) => format!("replace it with {}", new.unwrap_or_default()),
        }
    }
}
