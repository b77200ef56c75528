//! A whole spell in plain words, sorted by what a reader wants to know.

use super::{Area, Difference, Effect, Rule, Spell, interface};
use crate::conditions::{Check, Condition, NounPhrase};
use crate::language::{EntityKind, Settings, ValueType};
use crate::words::{and_list, or_list, with_article};
use crate::{HandicapId, Names, difficulty};

/// What a part of an explanation is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// Who can cast the spell.
    Caster,
    /// Where the caster must stand.
    Place,
    /// What else must be so before it may be cast.
    Conditions,
    /// What casting costs, and how it goes.
    Casting,
    /// Which tiles it reaches, if more than the caster's.
    Area,
    /// What happens to whom: a line for each effect, in order.
    Effects,
    /// Its Python and the mod's own tags.
    NotUnderstood,
    /// The keys that cast it.
    Keyboard,
    /// How the game presents it, and how the AI takes it.
    Interface,
}

impl Topic {
    /// Every topic, in reading order.
    pub const ALL: &[Self] = &[
        Self::Caster,
        Self::Place,
        Self::Conditions,
        Self::Casting,
        Self::Area,
        Self::Effects,
        Self::NotUnderstood,
        Self::Keyboard,
        Self::Interface,
    ];

    /// Its heading.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Caster => "Who",
            Self::Place => "Where",
            Self::Conditions => "When",
            Self::Casting => "Casting",
            Self::Area => "Area",
            Self::Effects => "Effects",
            Self::NotUnderstood => "Not understood",
            Self::Keyboard => "Keyboard",
            Self::Interface => "Interface",
        }
    }
}

impl Spell {
    /// All that its tags say on a topic at a difficulty level, as sentences of plain English.
    /// Python calls stand in backticks.
    pub fn explain(&self, topic: Topic, names: &Names, level: Option<HandicapId>) -> Vec<String> {
        let rule = self.rule(level);
        let settings = || Settings::at(&self.definition.settings, level);
        let terms = rule.terms().into_iter().filter(|(it, _)| *it == topic);
        let terms = terms.filter_map(|(_, text)| text);
        // The effects of such a spell name the tile themselves.
        let is_local = rule.area == Area::Radius(0);
        match topic {
            Topic::Caster => vec![rule.caster(names)],
            Topic::Place => rule.place(names).into_iter().collect(),
            Topic::Conditions => rule.conditions().chain(terms).collect(),
            Topic::Area if is_local => Vec::new(),
            Topic::Casting | Topic::Area => terms.collect(),
            Topic::Effects => {
                Vec::from_iter(rule.effects.iter().map(|it| it.sentences(names, is_local)))
            }
            Topic::NotUnderstood => self.not_understood(level),
            Topic::Keyboard => interface::keyboard(&settings()),
            Topic::Interface => interface::presentation(&settings()),
        }
    }

    /// How [`explain`](Self::explain) differs on a topic at the levels that override anything.
    pub fn explain_levels(&self, topic: Topic, names: &Names) -> Vec<Difference> {
        let lines = |level| {
            let mut lines = self.explain(topic, names, level);
            if topic == Topic::Effects {
                let numbered = lines.iter_mut().zip(1..);
                numbered.for_each(|(line, number)| *line = format!("{number}. {line}"));
            }
            lines
        };
        let mut differences = Vec::new();
        for level in self.definition.levels() {
            let (usual, special) = (lines(None), lines(Some(level)));
            let mut gone = usual.iter().filter(|it| !special.contains(it)).cloned();
            let mut new = special.iter().filter(|it| !usual.contains(it)).cloned();
            differences.extend(std::iter::from_fn(|| {
                let (before, after) = (gone.next(), new.next());
                (before.is_some() || after.is_some()).then(|| Difference {
                    level: Some(names.key(level).to_owned()),
                    subject: topic.title().to_owned(),
                    before,
                    after,
                })
            }));
        }
        differences
    }

    fn not_understood(&self, level: Option<HandicapId>) -> Vec<String> {
        let effects = difficulty::resolve(&self.definition.effects, level.as_ref());
        let written = effects.iter().map(|effect| &effect.settings);
        let mut python = Vec::new();
        for settings in [&self.definition.settings].into_iter().chain(written) {
            for tag in Settings::at(settings, level).iter().map(|it| it.tag) {
                let is_read = tag.value_type == ValueType::Python && tag.name != "PyAIAdvice";
                if is_read && !python.contains(&tag.name) {
                    python.push(tag.name);
                }
            }
        }
        let python = python
            .first()
            .map(|_| format!("What the Python does ({}).", python.join(", ")));
        let own_tags = self.definition.foreign_tags.iter();
        let own_tags = own_tags.map(|(tag, text)| format!("The mod's own tag {tag} ({text})."));
        python.into_iter().chain(own_tags).collect()
    }
}

impl Rule {
    fn caster(&self, names: &Names) -> String {
        let (of_player, of_unit): (Vec<_>, Vec<_>) = Check::written(&self.prerequisites)
            .filter(|it| !it.is_about_place())
            .partition(|it| it.is_about_player());
        let unit = NounPhrase::new(EntityKind::Unit, of_unit, names).text();
        let player = and_list(
            of_player
                .iter()
                .map(|it| it.describe(names, EntityKind::Player)),
        );
        if player.is_empty() {
            format!("Any {unit}.")
        } else {
            format!("Any {unit}, if its player {player}.")
        }
    }

    fn place(&self, names: &Names) -> Option<String> {
        let demands = Check::written(&self.prerequisites).filter(|it| it.is_about_place());
        let word = |it: &Condition| it.describe(names, EntityKind::Unit);
        let demands = and_list(demands.map(word));
        (!demands.is_empty()).then(|| format!("The caster {demands}."))
    }

    fn conditions(&self) -> impl Iterator<Item = String> {
        let fresh =
            (!self.ignores_has_cast).then(|| "The caster has not cast yet this turn.".to_owned());
        let script = self.requirement.as_ref();
        let script = script.map(|it| format!("The script `{}` allows it.", it.expression));
        [
            fresh,
            script,
            self.required_effects(),
            self.reasons_to_cast(),
        ]
        .into_iter()
        .flatten()
    }

    fn required_effects(&self) -> Option<String> {
        // A `PyResult` always counts as affecting something.
        match &*self.numbers(|it| it.required && it.result.is_none()) {
            [] => None,
            [one] => Some(self.affects_something(one)),
            many => Some(format!(
                "Effects {} each have something to affect.",
                and_list(many)
            )),
        }
    }

    /// The effects of which one must affect something, unless that follows from the rest.
    fn reasons_to_cast(&self) -> Option<String> {
        let is_certain = |it: &Effect| !it.is_side_effect && (it.required || it.result.is_some());
        if !self.needs_a_target || self.effects.iter().any(is_certain) {
            return None;
        }
        Some(match &*self.numbers(|it| !it.is_side_effect) {
            [] if self.foreign_tags.is_empty() => {
                "Never: it has no effect that is a reason to cast it.".to_owned()
            }
            [] => "The mod's own tags give a reason to cast it.".to_owned(),
            [one] => self.affects_something(one),
            many => self.affects_something(&or_list(many)),
        })
    }

    fn affects_something(&self, numbers: &str) -> String {
        match &*self.effects {
            [only] if only.caster_only => "Its effect can apply to the caster.".to_owned(),
            [only] => format!("There is {} to affect.", with_article(only.kind.noun())),
            _ => format!("Effect {numbers} has something to affect."),
        }
    }

    fn numbers(&self, test: impl Fn(&Effect) -> bool) -> Vec<String> {
        let numbered = self.effects.iter().zip(1..);
        let chosen = numbered.filter(|(effect, _)| test(effect));
        chosen.map(|(_, number)| number.to_string()).collect()
    }
}
