//! The filters that ask what earlier effects have done. They give the language "or", "else" and
//! "the same one".

use crate::language::{DefinitionError, Settings, Tag};
use crate::words::{and_list, or_list};

const fn link(name: &'static str, help: &'static str) -> Tag {
    Tag::text(name, help).ours()
}

pub const TAGS: &[&Tag] = &[
    &link(
        "AffectedByAll",
        "Each of these earlier effects affected the entity. They are named by their `id`s, with spaces between.",
    ),
    &link("AffectedByAny", "At least one of them did."),
    &link("AffectedByNone", "None of them did."),
    &link(
        "OnlyIfAll",
        "Each of these earlier effects affected something.",
    ),
    &link("OnlyIfAny", "At least one of them did."),
    &link("OnlyIfNone", "None of them did."),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Quorum {
    All,
    Any,
    None,
}

/// One such filter.
#[derive(Debug)]
pub(crate) struct Link {
    /// Whether it asks about the entity at hand, and not about any.
    pub is_of_entity: bool,
    pub quorum: Quorum,
    /// The effects, by index.
    pub effects: Vec<usize>,
}

impl Link {
    /// An effect's links, given the ids of the effects before it.
    pub fn all_of(
        settings: &Settings,
        earlier: &[Option<&str>],
    ) -> Result<Vec<Self>, DefinitionError> {
        let quorums = [Quorum::All, Quorum::Any, Quorum::None];
        let mut links = Vec::new();
        for (place, tag) in TAGS.iter().enumerate() {
            let Some(ids) = settings.text(tag) else {
                continue;
            };
            let index = |id| {
                earlier
                    .iter()
                    .position(|it| *it == Some(id))
                    .ok_or_else(|| DefinitionError {
                        code: "bad-value",
                        message: format!(
                            "`{}` names `{id}`, but no earlier effect has that `id`",
                            tag.name
                        ),
                        help: format!(
                            "write <SpellEffect id=\"{id}\"> on an effect above this one"
                        ),
                        origin: settings.get(tag).map_or(0, |it| it.origin),
                    })
            };
            links.push(Self {
                is_of_entity: place < quorums.len(),
                quorum: quorums[place % quorums.len()],
                effects: ids
                    .split_whitespace()
                    .map(index)
                    .collect::<Result<_, _>>()?,
            });
        }
        Ok(links)
    }

    pub fn holds(&self, has_affected: impl Fn(usize) -> bool) -> bool {
        let mut effects = self.effects.iter().copied();
        match self.quorum {
            Quorum::All => effects.all(has_affected),
            Quorum::Any => effects.any(has_affected),
            Quorum::None => !effects.any(has_affected),
        }
    }

    /// "effect 1 or 2 affected it".
    pub fn describe(&self) -> String {
        let numbers = self.effects.iter().map(|it| (it + 1).to_string());
        let noun = if self.effects.len() > 1 && self.quorum != Quorum::Any {
            "effects"
        } else {
            "effect"
        };
        let effects = match self.quorum {
            Quorum::Any => or_list(numbers),
            _ => and_list(numbers),
        };
        let deed = match (self.quorum, self.is_of_entity) {
            (Quorum::None, true) => "did not affect it",
            (Quorum::None, false) => "affected nothing",
            (_, true) => "affected it",
            (_, false) => "affected something",
        };
        format!("{noun} {effects} {deed}")
    }
}
