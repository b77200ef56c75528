//! From a survey to a mod, and the proof that the mod does what was planned.

use spellwright_source::Diagnostic;

use super::questions::{Values, values_at};
use super::tile_plan::TilePlan;
use super::unit_plan::UnitPlan;
use super::{Cell, Survey, Verdict, mod_files};
use crate::model::dropped_inputs;
use crate::{Difference, Key, Kind, Level, Rules};

/// A level's rows as they are and as they are to be.
#[derive(Clone, Debug)]
pub struct Target<'a> {
    pub level: &'a Level,
    pub before: Values,
    pub wanted: Values,
}

/// A mod for FreeCol 1.0.0, to be loaded after the rules and mods that were surveyed.
#[derive(Clone, Debug)]
pub struct SurveyMod<'a> {
    files: [(&'static str, String); 3],
    /// With only what the mod can give as wanted.
    planned: Vec<Target<'a>>,
    inexpressible: Vec<Cell<'a>>,
    side_effects: Vec<(&'a Level, Difference)>,
    warnings: Vec<Diagnostic>,
}

impl<'a> SurveyMod<'a> {
    pub(super) fn plan(survey: &Survey<'a>, name: &str) -> Self {
        let rules = survey.rules;
        let different = |level: &'a Level| {
            let cells = survey.cells.iter();
            cells.filter(move |it| it.level == level && it.verdict() == Verdict::Different)
        };
        let target = |level| {
            let before = values_at(rules, level);
            let mut wanted = before.clone();
            for cell in different(level) {
                match &cell.observations[0].value {
                    Some(value) => wanted.insert(cell.key.clone(), value.clone()),
                    None => wanted.remove(&cell.key),
                };
            }
            Target {
                level,
                before,
                wanted,
            }
        };
        let mut targets: Vec<Target> = rules.levels().iter().map(target).collect();
        let (tiles, units) = (
            TilePlan::new(rules, &targets),
            UnitPlan::new(rules, &targets),
        );
        let files = mod_files::write(name, &tiles, &units);

        let (mut inexpressible, mut side_effects) = (Vec::new(), Vec::new());
        for (target, result) in targets.iter_mut().zip(units.results) {
            target.wanted.retain(|key, _| key.kind != Kind::Unit);
            target.wanted.extend(result);
            let is_missed = |it: &&Cell| target.wanted.get(&it.key) == it.in_rules.as_ref();
            inexpressible.extend(different(target.level).filter(is_missed).cloned());
            let mut changes = differing(target.level, &target.before, &target.wanted);
            changes.retain(|(_, change)| different(target.level).all(|it| it.key != change.key));
            side_effects.extend(changes);
        }
        inexpressible.sort_by(|a, b| a.key.cmp(&b.key));
        let replaced = tiles.edits.iter().filter(|(_, edit)| edit.replaces);
        let warnings = replaced.flat_map(|(tile, _)| dropped_inputs(&rules.tables, tile));
        Self {
            warnings: warnings.collect(),
            files,
            planned: targets,
            inexpressible,
            side_effects,
        }
    }

    /// The name and text of each file.
    pub fn files(&self) -> &[(&'static str, String)] {
        &self.files
    }

    /// The observed starting units that the mod leaves as they were: a slot cannot be emptied, and
    /// all levels together have only two sets of units.
    pub fn inexpressible(&self) -> &[Cell<'a>] {
        &self.inexpressible
    }

    /// Each row that the mod changes.
    pub fn changes(&self) -> Vec<(&'a Level, Difference)> {
        let at_level = |it: &Target<'a>| differing(it.level, &it.before, &it.wanted);
        self.planned.iter().flat_map(at_level).collect()
    }

    /// The [changes](Self::changes) that nobody observed: starting units of the custom level or of
    /// the nation type `optionOnly`, which share a table with observed ones.
    pub fn side_effects(&self) -> &[(&'a Level, Difference)] {
        &self.side_effects
    }

    /// What the mod takes from the rules although no row shows it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Compares the plan with the same rules loaded with this mod last. Each result has the planned
    /// value before and the real one after, and there is none if the mod works.
    pub fn deviations(&self, modded: &Rules) -> Vec<(&'a Level, Difference)> {
        let at_level = |target: &Target<'a>| {
            let level = modded.levels().iter().find(|it| it.id == target.level.id);
            let real = level.map(|level| values_at(modded, level));
            differing(target.level, &target.wanted, &real.unwrap_or_default())
        };
        self.planned.iter().flat_map(at_level).collect()
    }
}

fn differing<'a>(
    level: &'a Level,
    before: &Values,
    after: &Values,
) -> Vec<(&'a Level, Difference)> {
    let new = after.keys().filter(|key| !before.contains_key(key));
    let difference = |key: &Key| Difference {
        key: key.clone(),
        before: before.get(key).cloned(),
        after: after.get(key).cloned(),
    };
    let all = before.keys().chain(new).map(difference);
    all.filter(|it| it.before != it.after)
        .map(|it| (level, it))
        .collect()
}
