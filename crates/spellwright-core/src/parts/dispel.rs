//! `bDispel`.

use super::{Edit, Part, PartKind};
use crate::conditions::Subject;
use crate::language::Tag;
use crate::{Names, PromotionInfo, Unit};

const DISPEL: Tag = Tag::flag(
    "bDispel",
    "Removes every dispellable promotion, helpful or not.",
);

const HELPFUL: Tag = Tag::flag(
    "bDispelHelpful",
    "Removes the dispellable promotions whose `iAIWeight` is above 0.",
)
.ours();
const HARMFUL: Tag = Tag::flag(
    "bDispelHarmful",
    "Removes the dispellable promotions whose `iAIWeight` is below 0.",
)
.ours();

pub const KIND: PartKind = PartKind {
    tags: &[&DISPEL, &HELPFUL, &HARMFUL],
    build: |settings| {
        let [all, helpful, harmful] = [&DISPEL, &HELPFUL, &HARMFUL].map(|it| settings.flag(it));
        let dispel = Dispel {
            all,
            helpful,
            harmful,
        };
        (all || helpful || harmful).then(|| Part::EditUnit(Box::new(dispel)))
    },
};

#[derive(Debug)]
struct Dispel {
    all: bool,
    helpful: bool,
    harmful: bool,
}

impl Edit<Unit> for Dispel {
    fn edit(&self, subject: &Subject, unit: &mut Unit) {
        let goes = |it: &PromotionInfo| {
            let is_meant = (self.helpful && it.ai_weight > 0) || (self.harmful && it.ai_weight < 0);
            it.dispellable && (self.all || is_meant)
        };
        let promotions = &subject.scene.catalog.promotions;
        unit.promotions = unit
            .promotions
            .iter()
            .filter(|&it| !goes(&promotions[it]))
            .collect();
    }

    fn describe(&self, _: &Names) -> String {
        match (self.all, self.helpful, self.harmful) {
            (true, ..) => "remove every dispellable promotion",
            (_, true, true) => "dispel its helpful and its harmful promotions",
            (_, true, false) => "dispel its helpful promotions",
            _ => "dispel its harmful promotions",
        }
        .to_owned()
    }
}
