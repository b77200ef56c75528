//! `RemovePromotion` and `AddPromotion`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::words::and_list;
use crate::{Family, Names, PromotionId, Unit};

const REMOVED: Tag = Tag::ids(
    "RemovePromotion",
    Family::Promotion,
    "Promotion",
    "Removes these promotions.",
);
const ADDED: Tag = Tag::ids(
    "AddPromotion",
    Family::Promotion,
    "Promotion",
    "Adds these promotions one by one, except those that the unit is immune to.",
);
const ENFORCE_PREREQS: Tag = Tag::flag(
    "bEnforceAddPromotionPrereqs",
    "A promotion is added only if the unit meets its prerequisites and unit combats.",
)
.modifying(&["AddPromotion"]);

const ENFORCE_COMBATS: Tag = Tag::flag(
    "bEnforceAddPromotionCombats",
    "A promotion is added only if it lists the unit's unit combat.",
)
.ours()
.modifying(&["AddPromotion"]);

pub const REMOVE: PartKind = PartKind {
    tags: &[&REMOVED],
    build: |settings| Some(Part::EditUnit(Box::new(Remove(settings.ids(&REMOVED)?)))),
};

pub const ADD: PartKind = PartKind {
    tags: &[&ADDED, &ENFORCE_PREREQS, &ENFORCE_COMBATS],
    build: |settings| {
        Some(Part::EditUnit(Box::new(Add {
            promotions: settings.ids(&ADDED)?,
            enforce_prereqs: settings.flag(&ENFORCE_PREREQS),
            enforce_combats: settings.flag(&ENFORCE_COMBATS),
        })))
    },
};

#[derive(Debug)]
struct Remove(Vec<PromotionId>);

impl Edit<Unit> for Remove {
    fn edit(&self, _: &Subject, unit: &mut Unit) {
        self.0
            .iter()
            .for_each(|&promotion| unit.promotions.remove(promotion));
    }

    fn describe(&self, names: &Names) -> String {
        format!(
            "remove {}",
            and_list(self.0.iter().map(|&it| names.name(it)))
        )
    }
}

#[derive(Debug)]
struct Add {
    promotions: Vec<PromotionId>,
    enforce_prereqs: bool,
    enforce_combats: bool,
}

impl Edit<Unit> for Add {
    fn edit(&self, subject: &Subject, unit: &mut Unit) {
        let scene = subject.scene;
        for &promotion in &self.promotions {
            let view = scene.catalog.view(unit);
            if (!self.enforce_combats || view.is_listed_by(promotion))
                && (!self.enforce_prereqs || view.can_earn(promotion, scene.world))
            {
                scene.catalog.grant_all(unit, [promotion]);
            }
        }
    }

    fn describe(&self, names: &Names) -> String {
        let added = and_list(self.promotions.iter().map(|&it| names.name(it)));
        let condition = match (self.enforce_prereqs, self.enforce_combats) {
            (true, true) => " if it qualifies and its kind of unit can have that",
            (true, false) => " if it qualifies",
            (false, true) => " if its kind of unit can have that",
            (false, false) => "",
        };
        format!("add {added}{condition}")
    }
}
