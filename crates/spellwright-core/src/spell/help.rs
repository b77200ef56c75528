//! A rule in plain words.

use super::{Effect, Rule};
use crate::Names;
use crate::conditions::Check;
use crate::conditions::properties::place;
use crate::language::EntityKind;
use crate::words::{and_list, counted, with_article};

impl Rule {
    pub fn describe(&self, names: &Names) -> Vec<String> {
        let mut lines = Vec::new();
        let mut demands = demands(&self.prerequisites, names, EntityKind::Unit);
        demands.extend(
            self.requirement
                .iter()
                .map(|it| format!("passes `{}`", it.expression)),
        );
        if !demands.is_empty() {
            lines.push(format!("Needs a caster that {}.", and_list(demands)));
        }
        lines.extend(self.terms().into_iter().flatten());
        let numbered = self.effects.iter().zip(1..);
        lines.extend(
            numbered.map(|(effect, number)| format!("{number}. {}", effect.describe(names))),
        );
        lines
    }

    /// All that is neither a prerequisite nor an effect. Each subject has a place of its own.
    pub fn terms(&self) -> Vec<Option<String>> {
        let when = |holds: bool, text: &str| holds.then(|| text.to_owned());
        let gold = self.cost.unsigned_abs();
        let delay = counted(self.delay, "turn");
        vec![
            self.alternate_requirement.as_ref().map(|it| {
                format!(
                    "If `{}` is true, it needs no place, gold or target.",
                    it.expression
                )
            }),
            when(
                self.world_spell,
                "World spell: a player casts one per game.",
            ),
            when(self.ability, "It is an ability, not magic."),
            match self.cost.signum() {
                1 => Some(format!("Costs {gold} gold at normal speed.")),
                -1 => Some(format!("Earns {gold} gold at normal speed.")),
                _ => None,
            },
            (self.delay > 0).then(|| {
                let regardless = if self.is_rechecked {
                    ""
                } else {
                    ", and then lands whatever has changed"
                };
                format!("Takes {delay} to cast{regardless}.")
            }),
            when(
                self.ignores_has_cast,
                "The caster may have cast already this turn.",
            ),
            when(
                !self.marks_caster,
                "Does not use up the caster's spell for the turn.",
            ),
            (self.miscast_chance != 0).then(|| {
                format!(
                    "Changes the chance of a miscast by {:+}%.",
                    self.miscast_chance
                )
            }),
            self.on_miscast
                .as_ref()
                .map(|it| format!("A miscast runs `{}`.", it.expression)),
            (self.resist_modifier != 0).then(|| {
                format!(
                    "Changes the chance to resist by {:+}%.",
                    self.resist_modifier
                )
            }),
            when(
                self.resists_each_effect,
                "Each effect is resisted with a roll of its own.",
            ),
            when(
                self.hidden_are_enemies,
                "Units that hide their nationality count as enemies.",
            ),
            when(!self.needs_a_target, "It may be cast without a target."),
            self.area.describe().map(|area| format!("Reaches {area}.")),
            when(
                self.first_effect_only,
                "Only the first effect that affects something happens.",
            ),
        ]
    }
}

impl Effect {
    pub fn describe(&self, names: &Names) -> String {
        let demands = demands(&self.filters, names, self.kind);
        let mut text = match self.deeds(names) {
            Some(deeds) if self.is_only_a_result() && demands.is_empty() => {
                format!("Once: {deeds}")
            }
            Some(deeds) if self.is_only_a_result() => {
                format!(
                    "Once: {deeds}, to which {} is open if it {}",
                    with_article(self.kind.noun()),
                    and_list(demands)
                )
            }
            Some(deeds) => format!("{}: {deeds}", self.whom(demands)),
            None => self.whom(demands),
        };
        let remarks = self.remarks();
        if !remarks.is_empty() {
            text += &format!(" [{}]", remarks.join(", "));
        }
        text + "."
    }

    fn whom(&self, mut demands: Vec<String>) -> String {
        if self.caster_tile_only {
            demands.insert(0, place::WITH_CASTER.yes.to_owned());
        }
        let noun = self.kind.noun();
        let (who, joint) = match (self.caster_only, self.is_prerequisite(), self.max_targets) {
            (true, true, _) => ("Needs a caster".to_owned(), " that "),
            (true, false, _) => ("The caster".to_owned(), ", if it "),
            (false, true, _) => (format!("Needs {}", with_article(noun)), " that "),
            (false, false, None) => (format!("Each {noun}"), " that "),
            (false, false, Some(1)) => (format!("The first {noun}"), " that "),
            (false, false, Some(most)) => {
                (format!("Up to {}", counted(most, noun)), ", each if it ")
            }
        };
        if demands.is_empty() {
            who
        } else {
            who + joint + &and_list(demands)
        }
    }

    /// What it does, unless it is only a prerequisite.
    pub fn deeds(&self, names: &Names) -> Option<String> {
        let parts = self.parts.iter().map(|part| part.describe(names));
        let callback = self
            .callback
            .iter()
            .map(|it| format!("run `{}`", it.expression));
        let result = self.result.iter().map(|it| {
            let once = if self.is_only_a_result() { "" } else { " once" };
            format!("run `{}`{once}", it.expression)
        });
        (!self.is_prerequisite()).then(|| {
            parts
                .chain(callback)
                .chain(result)
                .collect::<Vec<_>>()
                .join(", then ")
        })
    }

    fn remarks(&self) -> Vec<String> {
        let flags = [
            (self.resistable, "can be resisted"),
            (self.causes_war, "causes war"),
            (self.is_final, "later effects skip it"),
            (!self.required, "optional"),
            (self.is_side_effect, "no reason to cast"),
        ];
        let flags = flags
            .into_iter()
            .filter(|(set, _)| *set)
            .map(|(_, remark)| remark.to_owned());
        let chance = (self.chance < 100).then(|| format!("{}% chance", self.chance));
        chance.into_iter().chain(flags).collect()
    }
}

fn demands(checks: &[Check], names: &Names, kind: EntityKind) -> Vec<String> {
    let written = checks.iter().filter(|check| !check.weight.implied);
    written
        .map(|check| check.condition.describe(names, kind))
        .collect()
}
