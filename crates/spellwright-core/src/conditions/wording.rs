//! Conditions in words. Each phrase lacks its subject: "has Fire II", "is next to water".

use super::properties::{Attribute, Collection, Measure, Wording};
use super::{Condition, Subject};
use crate::language::{EntityKind, ValueType};
use crate::words::{and_list, or_list, with_article};
use crate::{Family, Names, Standing};

/// Puts conditions into words for one kind of entity.
#[derive(Clone, Copy)]
struct Speaker<'a> {
    names: &'a Names,
    kind: EntityKind,
}

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Yes,
    No,
    Needs,
}

impl Condition {
    /// What the condition demands.
    pub fn describe(&self, names: &Names, kind: EntityKind) -> String {
        let speaker = Speaker { names, kind };
        match self {
            Self::Is(fact, wanted) => if *wanted { fact.yes } else { fact.no }.to_owned(),
            Self::OneOf(attribute, ids) => speaker.attribute(attribute, Mood::Yes, ids),
            Self::NoneOf(attribute, ids) => speaker.attribute(attribute, Mood::No, ids),
            Self::Has(collection, array) => {
                and_list(speaker.entries(collection, array.iter(), [Mood::Yes, Mood::No]))
            }
            Self::HasAny(collection, ids) => speaker.any(collection, Mood::Yes, ids),
            Self::AtLeast(quantity, least) => {
                format!("has at least {}", fill(quantity.amount, least))
            }
            Self::Within(measure, item, bounds) => {
                let amount = match (*bounds.start(), *bounds.end()) {
                    (i32::MIN, most) => format!("at most {most}"),
                    (least, i32::MAX) => format!("at least {least}"),
                    (least, most) if least == most => format!("exactly {least}"),
                    (least, most) => format!("{least} to {most}"),
                };
                speaker.measure(measure, *item, &amount)
            }
            Self::Labelled(label, id, wanted) => {
                fill(if *wanted { label.yes } else { label.no }, id)
            }
            Self::Spares(spared)
                if *spared == [Some(Standing::Enemy)] && kind != EntityKind::Player =>
            {
                "does not belong to an enemy".to_owned()
            }
            Self::Spares(spared) => speaker.owned_by(&open_owners(spared, kind)),
        }
    }

    /// What it demands of a unit, as one phrase for each thing that can change on its own.
    pub fn clauses(&self, names: &Names) -> Vec<String> {
        let kind = EntityKind::Unit;
        let Self::Has(collection, array) = self else {
            return vec![self.describe(names, kind)];
        };
        let speaker = Speaker { names, kind };
        let phrase =
            |entry| speaker.entries(collection, std::iter::once(entry), [Mood::Yes, Mood::No]);
        array.iter().flat_map(phrase).collect()
    }

    /// Why a caster fails the condition: "needs Fire II".
    pub fn why_caster_fails(&self, caster: &Subject) -> Vec<String> {
        self.why_not(caster, EntityKind::Unit, Mood::Needs)
    }

    /// Why the target of an effect fails the condition: "lacks Fire II".
    pub fn why_target_fails(&self, target: &Subject, kind: EntityKind) -> Vec<String> {
        self.why_not(target, kind, Mood::No)
    }

    fn why_not(&self, subject: &Subject, kind: EntityKind, lacking: Mood) -> Vec<String> {
        let speaker = Speaker {
            names: &subject.scene.catalog.names,
            kind,
        };
        let phrase = match self {
            Self::Is(fact, wanted) => if *wanted { fact.no } else { fact.yes }.to_owned(),
            Self::OneOf(attribute, ids) => speaker.attribute(attribute, lacking, ids),
            Self::NoneOf(attribute, _) => {
                speaker.attribute(attribute, Mood::Yes, &[(attribute.read)(subject)])
            }
            Self::Has(collection, array) => {
                let unmet = array
                    .iter()
                    .filter(|&(id, must)| (collection.has)(subject, id) != must);
                return speaker.entries(collection, unmet, [lacking, Mood::Yes]);
            }
            Self::HasAny(collection, ids) => speaker.any(collection, lacking, ids),
            Self::AtLeast(quantity, least) => {
                let needed = fill(quantity.amount, (quantity.scale)(&subject.scene, *least));
                format!(
                    "needs {needed} but has {}",
                    fill(quantity.amount, (quantity.read)(subject))
                )
            }
            Self::Within(measure, item, _) => {
                speaker.measure(measure, *item, &(measure.read)(subject, *item).to_string())
            }
            Self::Labelled(label, id, wanted) => {
                fill(if *wanted { label.no } else { label.yes }, id)
            }
            Self::Spares(_) => speaker.owned_by(&[subject.standing()]),
        };
        vec![phrase]
    }
}

const OWNERS: [(Option<Standing>, &str); 5] = [
    (Some(Standing::Own), "the caster's player"),
    (Some(Standing::Teammate), "a teammate"),
    (Some(Standing::Enemy), "an enemy"),
    (Some(Standing::Neutral), "a neutral"),
    (None, "nobody"),
];

/// The owners that this kind of entity can have and that are not spared.
pub(super) fn open_owners(spared: &[Option<Standing>], kind: EntityKind) -> Vec<Option<Standing>> {
    let all = OWNERS.iter().map(|(standing, _)| *standing);
    all.filter(|it| !spared.contains(it) && (it.is_some() || kind == EntityKind::Tile))
        .collect()
}

impl Speaker<'_> {
    fn owned_by(self, standings: &[Option<Standing>]) -> String {
        let verb = if self.kind == EntityKind::Player {
            "is"
        } else {
            "belongs to"
        };
        let owners = OWNERS.iter().filter(|(it, _)| standings.contains(it));
        let owners = or_list(owners.map(|(_, owner)| owner));
        format!(
            "{verb} {}",
            if owners.is_empty() { "nobody" } else { &owners }
        )
    }

    fn attribute(self, attribute: &Attribute, mood: Mood, ids: &[Option<u32>]) -> String {
        let family = attribute.family;
        if ids == [None] && mood == Mood::No {
            // "Has an improvement" beats "does not have no improvement".
            return self.say(attribute.wording, Mood::Yes, &with_article(family.noun()));
        }
        let names = ids.iter().map(|&id| self.name(family, id));
        self.say(attribute.wording, mood, &or_list(names))
    }

    fn measure(self, measure: &Measure, item: u32, amount: &str) -> String {
        let phrase = fill(measure.phrase, amount);
        match measure.item.map(|it| it.value_type) {
            Some(ValueType::Id(family)) => {
                phrase.replace("{item}", self.names.name_at(family, item))
            }
            _ => phrase,
        }
    }

    fn any(self, collection: &Collection, mood: Mood, ids: &[u32]) -> String {
        let names = ids.iter().map(|&id| self.name(collection.family, Some(id)));
        let names = if mood == Mood::No {
            and_list(names)
        } else {
            or_list(names)
        };
        self.say(collection.wording, mood, &names)
    }

    /// One phrase for the required entries and one for the forbidden, each in its mood.
    fn entries(
        self,
        collection: &Collection,
        entries: impl Iterator<Item = (u32, bool)>,
        moods: [Mood; 2],
    ) -> Vec<String> {
        let (required, forbidden): (Vec<_>, Vec<_>) = entries.partition(|&(_, must)| must);
        let groups = [required, forbidden].into_iter().zip(moods);
        let phrase = |(group, mood): (Vec<(u32, bool)>, Mood)| {
            let names = group
                .iter()
                .map(|&(id, _)| self.name(collection.family, Some(id)));
            self.say(collection.wording, mood, &and_list(names))
        };
        groups
            .filter(|(group, _)| !group.is_empty())
            .map(phrase)
            .collect()
    }

    fn name(self, family: Family, id: Option<u32>) -> String {
        id.map_or_else(
            || format!("no {}", family.noun()),
            |id| self.names.name_at(family, id).to_owned(),
        )
    }

    fn say(self, wording: Wording, mood: Mood, what: &str) -> String {
        let is_tile = self.kind == EntityKind::Tile;
        let template = match (wording, mood) {
            (Wording::Phrases { yes, .. }, Mood::Yes) => yes,
            (Wording::Phrases { no, .. }, Mood::No) => no,
            (Wording::Phrases { needs, .. }, Mood::Needs) => needs,
            (Wording::OfTile, Mood::Yes) if is_tile => "has {}",
            (Wording::OfTile, Mood::No) if is_tile => "does not have {}",
            (Wording::OfTile, Mood::Yes) => "is on a tile with {}",
            (Wording::OfTile, Mood::No) => "is not on a tile with {}",
            (Wording::OfTile, Mood::Needs) => "needs a tile with {}",
        };
        fill(template, what)
    }
}

fn fill(template: &str, what: impl ToString) -> String {
    template.replacen("{}", &what.to_string(), 1)
}
