//! A rule in plain words.

use super::{Effect, Rule};
use crate::Names;
use crate::conditions::Check;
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
        lines.extend(self.terms());
        lines.extend(self.area.describe().map(|area| format!("Reaches {area}.")));
        if self.first_effect_only {
            lines.push("Only the first effect that affects something happens.".to_owned());
        }
        let numbered = self.effects.iter().zip(1..);
        lines.extend(
            numbered.map(|(effect, number)| format!("{number}. {}", effect.describe(names))),
        );
        lines
    }

    fn terms(&self) -> impl Iterator<Item = String> {
        let gold = self.cost.unsigned_abs();
        let terms = [
            self.world_spell
                .then(|| "World spell: a player casts one per game.".to_owned()),
            (self.cost > 0).then(|| format!("Costs {gold} gold at normal speed.")),
            (self.cost < 0).then(|| format!("Earns {gold} gold at normal speed.")),
            (self.delay > 0).then(|| format!("Takes {} to cast.", counted(self.delay, "turn"))),
            (!self.marks_caster)
                .then(|| "Does not use up the caster's spell for the turn.".to_owned()),
            (self.resist_modifier != 0).then(|| {
                format!(
                    "Changes the chance to resist by {:+}%.",
                    self.resist_modifier
                )
            }),
        ];
        terms.into_iter().flatten()
    }
}

impl Effect {
    fn describe(&self, names: &Names) -> String {
        let demands = demands(&self.filters, names, self.kind);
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
        let which = if demands.is_empty() {
            who
        } else {
            who + joint + &and_list(demands)
        };
        let mut text = match self.deeds(names) {
            Some(deeds) => format!("{which}: {deeds}"),
            None => which,
        };
        let remarks = self.remarks();
        if !remarks.is_empty() {
            text += &format!(" [{}]", remarks.join(", "));
        }
        text + "."
    }

    /// What it does, unless it is only a prerequisite.
    pub fn deeds(&self, names: &Names) -> Option<String> {
        let parts = self.parts.iter().map(|part| part.describe(names));
        let callback = self
            .callback
            .iter()
            .map(|it| format!("run `{}`", it.expression));
        (!self.is_prerequisite()).then(|| parts.chain(callback).collect::<Vec<_>>().join(", then "))
    }

    fn remarks(&self) -> Vec<String> {
        let flags = [
            (self.resistable, "can be resisted"),
            (self.causes_war, "causes war"),
            (self.is_final, "later effects skip it"),
            (!self.required, "optional"),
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
