//! The checks. Each reads the program and reports what it finds in one block.

mod arguments;
mod assignment;
mod ids;
mod multiplayer;
mod names;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use spellwright_py2::ast::{Call, Expr, ExprKind, Span};
use spellwright_source::Location;

use super::block::{BlockId, Shelter};
use super::dispatch::Form;
use super::meaning::Meaning;
use super::program::Program;
use super::reach::Reach;
use super::{Flaw, Hook, Mistake};

/// In all scripts together. Each takes far more memory than the name that it is about.
const MOST_FLAWS: usize = 20_000;

/// With how many names, for each script, misspelt ones are compared. Later ones get no guess.
const MOST_COMPARISONS: usize = 2_000_000;

/// A call, with what it calls.
struct CallSite<'a> {
    block: BlockId,
    expr: &'a Expr,
    call: &'a Call,
    shelter: Shelter,
    callee: Meaning<'a>,
}

struct Report<'p, 'a> {
    program: &'p Program<'a>,
    reach: &'p Reach<'a>,
    flaws: Vec<Flaw>,
    /// The flaws that all reports have found.
    total: &'p AtomicUsize,
    comparisons_left: usize,
}

pub fn run<'a>(
    program: &Program<'a>,
    reach: &Reach<'a>,
    lacks_id: &(dyn Fn(&str) -> bool + Sync),
) -> Vec<Flaw> {
    let total = AtomicUsize::new(0);
    let new_report = || Report {
        total: &total,
        comparisons_left: MOST_COMPARISONS,
        program,
        reach,
        flaws: Vec::new(),
    };
    let check_unit = |unit| {
        let mut report = new_report();
        let sites = report.check_unit(unit);
        (report.flaws, sites)
    };
    let units = (0..program.units.len()).into_par_iter().with_max_len(1);
    let (flaws, sites): (Vec<_>, Vec<_>) = units.map(check_unit).unzip();
    // Ids pass from one unit to the next, so they are followed in all at once.
    let mut report = new_report();
    ids::check(
        &mut report,
        &Vec::from_iter(sites.iter().flatten()),
        lacks_id,
    );
    let all = flaws.into_iter().flatten().chain(report.flaws);
    if total.into_inner() <= MOST_FLAWS {
        return all.collect();
    }
    // Which flaws were kept hangs on the threads' timing, so only the excess is told.
    let message =
        format!("the scripts are not checked: their mistakes pass the limit of {MOST_FLAWS}");
    let refusal = |first: Flaw| Flaw {
        mistake: Mistake::Syntax {
            message: message.clone(),
        },
        hook: Some(first.location.clone()),
        is_sure: true,
        ..first
    };
    all.take(1).map(refusal).collect()
}

impl<'a> Report<'_, 'a> {
    fn check_unit(&mut self, unit: usize) -> Vec<CallSite<'a>> {
        let program = self.program;
        self.check_syntax(unit);
        let setting = program.units[unit].setting;
        if setting.is_some_and(|it| it.within.is_none()) {
            return Vec::new();
        }
        let mut sites = Vec::new();
        for (block, contents) in program.blocks_of(unit) {
            names::check(self, block);
            assignment::check(self, block);
            for found in &contents.uses {
                if let ExprKind::Call(call) = &found.expr.kind {
                    let callee = program.meaning(&call.function, block);
                    sites.push(CallSite {
                        block,
                        expr: found.expr,
                        call,
                        shelter: found.shelter,
                        callee,
                    });
                }
            }
        }
        for site in &sites {
            names::check_member(self, site);
            arguments::check(self, site);
            multiplayer::check(self, site);
        }
        arguments::check_bare_tag(self, unit);
        sites
    }

    fn check_syntax(&mut self, index: usize) {
        let unit = &self.program.units[index];
        let importer = self.reach.importer(index);
        for newer in unit.newer_syntax {
            let (feature, version) = (newer.feature, newer.version);
            let message = format!("{feature} needs Python {version}, but the game has 2.4");
            self.push(
                Mistake::Syntax { message },
                unit.locate(newer.span),
                importer,
                true,
            );
        }
        let Some(error) = unit.error else { return };
        let location = match unit.setting {
            Some(setting) if setting.form == Form::Unknown => return,
            Some(setting) => setting.hook.location.clone(),
            None => {
                // The rest of the line tells one error from another in a baseline.
                let start = error.span.range().start.min(unit.file.text().len());
                Location::new(unit.file, start..unit.file.line_span(start).end.max(start))
            }
        };
        let message = error.message.clone();
        self.push(Mistake::Syntax { message }, location, importer, true);
    }

    /// Reports a mistake that raises an exception, unless the code is prepared for that.
    fn add(&mut self, mistake: Mistake, block: BlockId, span: Span, shelter: Shelter) {
        if shelter != Shelter::Expected {
            let location = self.program.units[block.unit].locate(span);
            self.push(
                mistake,
                location,
                self.reach.hook(block),
                shelter == Shelter::None,
            );
        }
    }

    fn push(&mut self, mistake: Mistake, location: Location, hook: Option<&Hook>, is_sure: bool) {
        if self.total.fetch_add(1, Ordering::Relaxed) > MOST_FLAWS {
            return;
        }
        let hook = hook.map(|it| it.location.clone());
        self.flaws.push(Flaw {
            mistake,
            location,
            hook,
            is_sure,
        });
    }
}

impl CallSite<'_> {
    /// The last name before the bracket.
    fn name_span(&self) -> Span {
        match &self.call.function.kind {
            ExprKind::Attribute { name, .. } => name.span,
            _ => self.call.function.span,
        }
    }
}
