//! Finds the mistakes in a mod's spells. Each kind is a [`Lint`], in a file of its own under `lints/`.

mod context;
mod conversions;
mod grants;
mod levels;
mod lint;
mod lints;
mod python;
mod suppression;
mod view;

use std::collections::HashSet;

use rayon::prelude::*;
use spellwright_core::Catalog;
use spellwright_source::Diagnostic;

pub use levels::{Level, Levels};
pub use lint::Lint;
pub(crate) use python::all_hooks;

use crate::Mod;
use crate::folder::ModFile;
use crate::scenario::Scenario;
use context::Context;
use suppression::Suppressions;

/// A mistake, or something that looks like one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// What and where it is.
    pub diagnostic: Diagnostic,
    /// The id of the spell that it lies in.
    pub spell: Option<String>,
}

#[doc(hidden)]
impl Mod {
    /// Everything that loading found and that the lints find, in the order of files and lines.
    /// `levels` overrides the mod's own `spellwright.toml`.
    pub fn check(&self, levels: &Levels) -> Vec<Finding> {
        let levels = self.folder().lint_levels().overridden_by(levels);
        let (context, in_scenarios) = rayon::join(|| Context::new(self), || self.check_scenarios());
        let active = Lint::all()
            .par_iter()
            .with_max_len(1)
            .filter(|lint| levels.runs(lint));
        let found: Vec<Diagnostic> = active.flat_map_iter(|lint| lint.run(&context)).collect();

        let mut all = [self.diagnostics(), &found, &in_scenarios].concat();
        let mut suppressions = Suppressions::read(self, &all);
        all.retain(|it| !suppressions.cover(it));
        all.extend(suppressions.faults(&levels));

        let mut findings: Vec<Finding> = all
            .into_iter()
            .filter_map(|it| context.finding(it, &levels))
            .collect();
        findings.sort_by_cached_key(Finding::place);
        // A mistake that no difficulty override touches is found once per level.
        let mut seen = HashSet::new();
        findings.retain(|it| {
            seen.insert((
                it.place(),
                it.diagnostic.code,
                it.diagnostic.message.clone(),
            ))
        });
        findings
    }

    fn check_scenarios(&self) -> Vec<Diagnostic> {
        let read = |catalog: &mut Catalog, file: &ModFile| {
            let read = file
                .source()
                .and_then(|it| Scenario::faults(&it, catalog, self.defines()));
            read.unwrap_or_else(|error| vec![error])
        };
        let files = self.scenario_files();
        let found = files
            .par_iter()
            .map_init(|| self.rules().catalog().clone(), read);
        found.flatten_iter().collect()
    }
}

impl Finding {
    fn place(&self) -> (std::path::PathBuf, Option<usize>) {
        let place = &self.diagnostic.place;
        (
            place.path().to_owned(),
            place.location().map(|it| it.span.start),
        )
    }
}
