//! A rule in a few lines of plain words.

use super::{Rule, Topic};
use crate::Names;
use crate::conditions::Check;
use crate::language::EntityKind;
use crate::words::{and_list, counted};

impl Rule {
    pub fn describe(&self, names: &Names) -> Vec<String> {
        let mut lines = Vec::new();
        let demands = Check::written(&self.prerequisites)
            .map(|it| it.describe(names, EntityKind::Unit))
            .chain(self.scripted_demand());
        let demands = and_list(demands);
        if !demands.is_empty() {
            lines.push(format!("Needs a caster that {demands}."));
        }
        lines.extend(self.terms().into_iter().filter_map(|(_, text)| text));
        let numbered = self.effects.iter().zip(1..);
        lines.extend(
            numbered.map(|(effect, number)| format!("{number}. {}", effect.describe(names))),
        );
        lines
    }

    pub fn scripted_demand(&self) -> Option<String> {
        let script = self.requirement.as_ref()?;
        Some(format!("passes `{}`", script.expression))
    }

    /// All that is neither a prerequisite nor an effect. Each subject has a place of its own.
    pub fn terms(&self) -> Vec<(Topic, Option<String>)> {
        let area = self.area.describe().map(|area| format!("Reaches {area}."));
        let waivers = self.waivers().map(|it| (Topic::Conditions, it));
        let procedure = self.procedure().map(|it| (Topic::Casting, it));
        procedure
            .chain(waivers)
            .chain([(Topic::Area, area)])
            .collect()
    }

    fn waivers(&self) -> impl Iterator<Item = Option<String>> {
        let script = self.alternate_requirement.as_ref().map(|it| &it.expression);
        [
            script.map(|it| format!("If `{it}` is true, it needs no place, gold or target.")),
            when(
                self.ignores_has_cast,
                "The caster may have cast already this turn.",
            ),
            when(!self.needs_a_target, "It may be cast without a target."),
        ]
        .into_iter()
    }

    fn procedure(&self) -> impl Iterator<Item = Option<String>> {
        let gold = self.cost.unsigned_abs();
        let delay = counted(self.delay, "turn");
        let shift = |by: i32, what: &str| {
            (by != 0).then(|| format!("Changes the chance {what} by {by:+}%."))
        };
        [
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
                    ", and lands even if it could no longer be cast by then"
                };
                format!("Takes {delay} to cast{regardless}.")
            }),
            when(
                !self.marks_caster,
                "Does not use up the caster's spell for the turn.",
            ),
            shift(self.miscast_chance, "of a miscast"),
            self.on_miscast
                .as_ref()
                .map(|it| format!("A miscast runs `{}`.", it.expression)),
            shift(self.resist_modifier, "to resist"),
            when(
                self.resists_each_effect,
                "Each effect is resisted with a roll of its own.",
            ),
            when(
                self.hidden_are_enemies,
                "Units that hide their nationality count as enemies.",
            ),
            when(
                self.first_effect_only,
                "Only the first effect that affects something happens.",
            ),
        ]
        .into_iter()
    }
}

fn when(holds: bool, text: &str) -> Option<String> {
    holds.then(|| text.to_owned())
}
