//! Several conditions as one phrase: "living enemy unit that lacks Haste".

use std::ptr;

use super::properties::{Attribute, Fact, Wording, owner, place, stack, unit};
use super::wording::open_owners;
use super::{Check, Condition};
use crate::language::EntityKind;
use crate::words::{and_list, or_list};
use crate::{Names, Standing};

/// The facts that go before the noun: when they hold, and when they do not.
static ADJECTIVES: [(&Fact, &str, &str); 5] = [
    (&unit::HURT, "wounded", "unhurt"),
    (&unit::TEMPORARY, "temporary", "permanent"),
    (&unit::ALIVE, "living", "non-living"),
    (&unit::FLYING, "flying", "non-flying"),
    (&place::CAPITAL, "capital", "non-capital"),
];

/// The attributes that follow the noun directly.
static SORTS: [(&Attribute, &str); 3] = [
    (&unit::TYPE, "of type"),
    (&unit::CLASS, "of class"),
    (&unit::COMBAT, "of the kind"),
];

/// An entity that passes some conditions, without an article.
pub(crate) struct NounPhrase {
    kind: EntityKind,
    adjectives: Vec<String>,
    /// The adjective for its owner, which stands closest to the noun.
    side: Option<String>,
    complements: Vec<String>,
    place: Option<&'static str>,
    clauses: Vec<String>,
}

impl NounPhrase {
    pub fn new<'a>(
        kind: EntityKind,
        conditions: impl IntoIterator<Item = &'a Condition>,
        names: &Names,
    ) -> Self {
        let mut phrase = Self {
            kind,
            adjectives: Vec::new(),
            side: None,
            complements: Vec::new(),
            place: None,
            clauses: Vec::new(),
        };
        for condition in conditions {
            if phrase.add_briefly(condition, names).is_none() {
                phrase.clauses.push(condition.describe(names, kind));
            }
        }
        phrase
    }

    /// The same entity, where the caster stands.
    pub fn with_caster(mut self) -> Self {
        // A spell may ask for both, and then reaches nothing.
        let elsewhere = self.place.replace("on the caster's tile");
        self.clauses.extend(elsewhere.map(|it| format!("is {it}")));
        self
    }

    /// The same entity, with words on where it is.
    pub fn placed(mut self, place: String) -> Self {
        self.complements.push(place);
        self
    }

    /// Whether it says no more than its noun.
    pub fn is_bare(&self) -> bool {
        self.text() == self.kind.noun()
    }

    pub fn text(&self) -> String {
        let before = self.adjectives.iter().chain(&self.side).cloned();
        let relative =
            (!self.clauses.is_empty()).then(|| format!("that {}", and_list(&self.clauses)));
        let words = before
            .chain([self.kind.noun().to_owned()])
            .chain(self.complements.iter().cloned())
            .chain(self.place.map(str::to_owned))
            .chain(relative);
        Vec::from_iter(words).join(" ")
    }

    /// Adds a condition that needs no clause of its own.
    fn add_briefly(&mut self, condition: &Condition, names: &Names) -> Option<()> {
        match condition {
            Condition::Is(fact, false) if ptr::eq(*fact, &place::WITH_CASTER) => {
                let elsewhere = match self.kind {
                    EntityKind::Tile => "other than the caster's",
                    _ => "outside the caster's tile",
                };
                self.place = Some(elsewhere);
            }
            Condition::Is(fact, wanted) => {
                let (_, yes, no) = ADJECTIVES.iter().find(|it| ptr::eq(it.0, *fact))?;
                self.adjectives
                    .push(if *wanted { yes } else { no }.to_string());
            }
            Condition::OneOf(attribute, ids) => {
                let (_, sort) = SORTS.iter().find(|it| ptr::eq(it.0, *attribute))?;
                let ids = ids.iter().flatten();
                let sorts = or_list(ids.map(|&id| names.name_at(attribute.family, id)));
                self.complements.push(format!("{sort} {sorts}"));
            }
            Condition::Spares(spared) => self.add_owners(spared)?,
            _ => return None,
        }
        Some(())
    }

    fn add_owners(&mut self, spared: &[Option<Standing>]) -> Option<()> {
        use Standing::{Enemy, Neutral, Own, Teammate};

        let is_player = self.kind == EntityKind::Player;
        let open = open_owners(spared, self.kind);
        let mut closed = open_owners(&[], self.kind);
        closed.retain(|it| !open.contains(it));
        let adjective = |owner: &Option<Standing>| match owner {
            Some(Enemy) => Some("enemy"),
            Some(Neutral) => Some("neutral"),
            Some(Own | Teammate) => None,
            None => Some("unowned"),
        };
        let mut belongs = |whose: &str| self.complements.push(whose.to_owned());
        match (&*open, &*closed) {
            (_, []) => {}
            ([], _) => return None,
            (_, [None]) => self.side = Some("owned".to_owned()),
            (_, [Some(Enemy)]) => self.side = Some("non-enemy".to_owned()),
            (_, [Some(Neutral)]) => self.side = Some("non-neutral".to_owned()),
            (_, [Some(Own)]) if is_player => belongs("other than the caster's"),
            (_, [Some(Own)]) if !open.contains(&None) => belongs("owned by another player"),
            ([Some(Own)], _) if !is_player => belongs("owned by the caster's player"),
            ([Some(Own), Some(Teammate)], _) => self.side = Some("friendly".to_owned()),
            _ => {
                let sides: Option<Vec<_>> = open.iter().map(adjective).collect();
                self.side = Some(or_list(sides?));
            }
        }
        Some(())
    }
}

impl Check {
    /// The conditions that a spell's tags ask for, without those that hold for every spell.
    pub fn written(checks: &[Self]) -> impl Iterator<Item = &Condition> {
        let written = checks.iter().filter(|check| !check.weight.implied);
        written.map(|check| &check.condition)
    }
}

impl Condition {
    /// Whether it asks about a unit's player, in words that can have the player as their subject.
    pub fn is_about_player(&self) -> bool {
        match self {
            Self::OneOf(attribute, _) => [&owner::CIVILIZATION, &owner::STATE_RELIGION]
                .iter()
                .any(|it| ptr::eq(*it, *attribute)),
            Self::Has(collection, _) => {
                [&owner::TECHS, &owner::VOTES, &owner::TEAM_BUILDING_CLASSES]
                    .iter()
                    .any(|it| ptr::eq(*it, *collection))
            }
            _ => false,
        }
    }

    /// Whether it asks where a unit stands, and not what it is or whose.
    pub fn is_about_place(&self) -> bool {
        let facts = [
            &place::IN_CITY,
            &place::IN_OWN_BORDERS,
            &place::NEXT_TO_WATER,
            &stack::HAS_ENEMY,
        ];
        match self {
            Self::Is(fact, _) => facts.iter().any(|it| ptr::eq(*it, *fact)),
            Self::OneOf(attribute, _) | Self::NoneOf(attribute, _) => {
                matches!(attribute.wording, Wording::OfTile)
            }
            Self::Has(collection, _) | Self::HasAny(collection, _) => {
                matches!(collection.wording, Wording::OfTile)
                    || [&stack::PROMOTIONS, &stack::TYPES]
                        .iter()
                        .any(|it| ptr::eq(*it, *collection))
            }
            Self::AtLeast(..) | Self::Within(..) | Self::Labelled(..) | Self::Spares(_) => false,
        }
    }
}
