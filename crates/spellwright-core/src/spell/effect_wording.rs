//! An effect in plain words: to whom it does what.

use super::{Area, Effect, Order};
use crate::Names;
use crate::conditions::{Check, NounPhrase};
use crate::language::EntityKind;
use crate::words::{and_list, counted, with_article};

impl Effect {
    /// All that it does, and what it means for whether the spell may be cast.
    pub fn describe(&self, names: &Names) -> String {
        let text = self.sentences(names, false);
        match (self.required, self.is_side_effect) {
            _ if self.is_forbidden || self.created_only => text,
            (true, false) => text,
            (false, false) => text + " [optional]",
            (true, true) => text + " [no reason to cast]",
            (false, true) => text + " [optional, no reason to cast]",
        }
    }

    /// All that it does. A spell that `is_local` reaches only the caster's tile.
    pub fn sentences(&self, names: &Names, is_local: bool) -> String {
        let is_here = self.caster_tile_only
            || (is_local && self.uses_area() && self.kind != EntityKind::Player);
        let main = match (self.deeds(names), &self.result) {
            (_, Some(script)) if self.is_only_a_result() => {
                let run = format!("Run the script `{}`", script.expression);
                match self.targets(names, false) {
                    targets if targets.is_bare() => run,
                    targets => format!("{run}, which may target any {}", targets.text()),
                }
            }
            (Some(deeds), _) => format!("{}: {deeds}", self.whom(names, is_here)),
            (None, _) => self.prerequisite(names, is_here),
        };
        let sentences = [main].into_iter().chain(self.remarks());
        Vec::from_iter(sentences).join(". ") + "."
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
        let deeds = parts.chain(callback).chain(result);
        (!self.is_prerequisite()).then(|| Vec::from_iter(deeds).join(", then "))
    }

    fn whom(&self, names: &Names, is_here: bool) -> String {
        if let Some(only_one) = self.only_target(is_here) {
            return match self.demands(names) {
                Some(demands) => format!("The {only_one}, if it {demands}"),
                None => format!("The {only_one}"),
            };
        }
        let (targets, first) = (self.targets(names, is_here).text(), self.first());
        match self.max_targets {
            None if self.order.is_some() => format!("Each {targets} (the {first} first)"),
            None => format!("Each {targets}"),
            Some(1) => format!("The {first} {targets}"),
            Some(most) => format!("Each {targets} (the {first} {most} only)"),
        }
    }

    fn prerequisite(&self, names: &Names, is_here: bool) -> String {
        let verb = match (self.is_forbidden, self.required) {
            (true, _) => "Forbids",
            (_, true) => "Needs",
            _ => "Looks for",
        };
        match (self.only_target(is_here), self.demands(names)) {
            (Some(only_one), Some(demands)) => format!("{verb} a {only_one} that {demands}"),
            (Some(only_one), None) => format!("{verb} a {only_one}"),
            (None, _) => {
                let target = with_article(&self.targets(names, is_here).text());
                let most = self
                    .max_targets
                    .map(|it| format!(" (the {} {it} only)", self.first()));
                format!("{verb} {target}{}", most.unwrap_or_default())
            }
        }
    }

    fn first(&self) -> &'static str {
        match self.order {
            None => "first",
            Some(Order::Last) => "last",
            Some(Order::Strongest) => "strongest",
            Some(Order::Weakest) => "weakest",
        }
    }

    /// The one entity that it can address, if there can be no second.
    fn only_target(&self, is_here: bool) -> Option<&'static str> {
        match self.kind {
            _ if self.caster_only => Some("caster"),
            EntityKind::Tile if is_here => Some("caster's tile"),
            EntityKind::City if is_here => Some("city on the caster's tile"),
            _ => None,
        }
    }

    fn targets(&self, names: &Names, is_here: bool) -> NounPhrase {
        let targets = NounPhrase::new(self.kind, Check::written(&self.filters), names);
        match &self.own_area {
            _ if self.created_only => targets.placed("just created".to_owned()),
            _ if is_here => targets.with_caster(),
            Some(Area::Radius(range)) => {
                targets.placed(format!("within {} of the caster", counted(*range, "tile")))
            }
            Some(_) => targets.placed("in the world".to_owned()),
            None => targets,
        }
    }

    fn demands(&self, names: &Names) -> Option<String> {
        let demands = Check::written(&self.filters).map(|it| it.describe(names, self.kind));
        Some(and_list(demands)).filter(|it| !it.is_empty())
    }

    fn remarks(&self) -> impl Iterator<Item = String> {
        let noun = self.kind.noun();
        let links = and_list(self.links.iter().map(|it| it.describe()));
        let remarks = [
            (!links.is_empty()).then(|| format!("Only if {links}")),
            (self.min_targets > 1).then(|| format!("It counts only from {} on", self.min_targets)),
            (self.is_forbidden && !self.is_prerequisite())
                .then(|| "If it would affect any, the spell cannot be cast".to_owned()),
            (self.ignores_immunity && !self.created_only).then(|| "No immunity counts".to_owned()),
            (self.chance < 100).then(|| format!("The chance is {}% for each {noun}", self.chance)),
            self.resistable.then(|| "It can be resisted".to_owned()),
            self.causes_war.then(|| "It is an act of war".to_owned()),
            self.is_final
                .then(|| format!("Later effects then skip that {noun}")),
        ];
        remarks.into_iter().flatten()
    }
}
