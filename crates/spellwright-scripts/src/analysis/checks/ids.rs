//! Ids that are looked up and do not exist.

mod probes;
mod strings;

use rustc_hash::{FxHashMap, FxHashSet};
use spellwright_py2::ast::Expr;

use super::arguments::{self, Signature};
use super::{CallSite, Report};
use crate::analysis::block::{BlockId, Bound, encloses};
use crate::analysis::collect::is_never;
use crate::analysis::meaning::Meaning;
use crate::analysis::program::{Origin, Program};
use crate::analysis::{Mistake, game};
use probes::Probes;
use strings::{Literal, Sources};

/// An argument that ends up in the game's lookup.
struct Lookup<'s, 'a> {
    site: &'s CallSite<'a>,
    literals: Vec<Literal<'a>>,
    /// Whether the code allows for the id's absence.
    is_probe: bool,
}

pub fn check<'a>(
    report: &mut Report<'_, 'a>,
    sites: &[&CallSite<'a>],
    lacks_id: &dyn Fn(&str) -> bool,
) {
    let program = report.program;
    let probes = Probes::find(program);
    let mut lookups = lookups(program, sites, &probes);
    lookups.retain_mut(|lookup| {
        lookup.literals.retain(|it| lacks_id(it.text));
        !lookup.literals.is_empty() && (lookup.is_probe || !is_switched(program, lookup.site))
    });
    let (failing_probes, mut plain): (Vec<_>, Vec<_>) =
        lookups.into_iter().partition(|it| it.is_probe);
    // A literal that several lookups share is reported once, as reached if any of them is.
    plain.sort_by_key(|it| report.reach.hook(it.site.block).is_none());
    let mut reported = FxHashSet::default();
    for lookup in plain {
        for literal in &lookup.literals {
            let is_guarded = failing_probes
                .iter()
                .any(|it| guards(program, &probes, it, lookup.site, literal.text));
            if !is_guarded && reported.insert((literal.block, literal.span)) {
                let location = program.units[literal.block.unit].locate(literal.span);
                let mistake = Mistake::UndefinedId {
                    id: literal.text.into(),
                };
                report.push(
                    mistake,
                    location,
                    report.reach.hook(lookup.site.block),
                    true,
                );
            }
        }
    }
}

/// Whether it runs only under a bare global, as the parts of a shared script for other mods do.
fn is_switched(program: &Program, site: &CallSite) -> bool {
    let top = BlockId::top(site.block.unit);
    let is_global =
        |name| site.block != top && program.origin(name, site.block) == Origin::Block(top);
    let mut conditions = program.block(site.block).conditions.iter();
    conditions
        .any(|it| encloses(it.branch, site.expr.span) && it.test.as_name().is_some_and(is_global))
}

/// Whether a probe that fails keeps `site` from running, or shows that `id` is known to be optional.
fn guards(program: &Program, probes: &Probes, probe: &Lookup, site: &CallSite, id: &str) -> bool {
    if probe.site.block == site.block && probe.literals.iter().any(|it| it.text == id) {
        return true;
    }
    let mut tests = probes.tests_of(probe.site).to_vec();
    tests.push((probe.site.block, probe.site.expr.span));
    let holds_a_test = |expr: &Expr, block: BlockId| {
        tests
            .iter()
            .any(|it| it.0 == block && encloses(expr.span, it.1))
    };
    // The answer may be kept in a flag first.
    let is_flag = |test| {
        let mut definitions = program.definitions(test, site.block).into_iter();
        definitions
            .any(|(bound, block)| matches!(bound, Bound::Value(it) if holds_a_test(it, block)))
    };
    let conditions = program.block(site.block).conditions.iter();
    conditions
        .filter(|it| encloses(it.rest, site.expr.span))
        .any(|it| holds_a_test(it.test, site.block) || is_flag(it.test))
}

/// The direct lookups, and then the calls of each function that passes a parameter on to one.
fn lookups<'s, 'a>(
    program: &Program<'a>,
    sites: &[&'s CallSite<'a>],
    probes: &Probes,
) -> Vec<Lookup<'s, 'a>> {
    let mut callers: FxHashMap<BlockId, Vec<(&CallSite, Signature)>> = FxHashMap::default();
    let mut pending: Vec<(&CallSite, &Expr, bool)> = Vec::new();
    for &site in sites {
        if let Meaning::Outside { name, .. } = site.callee
            && let Some(variant) = name.strip_prefix(game::ID_LOOKUP)
            && let [id, rest @ ..] = &site.call.arguments[..]
        {
            let hides_assertion = !variant.is_empty() || rest.iter().any(|it| !is_never(it));
            pending.push((site, id, hides_assertion));
        } else if let Meaning::Outside {
            name: game::STOCK_ID_WRAPPER,
            ..
        } = site.callee
        {
            pending.extend(site.call.arguments.get(2).map(|id| (site, id, false)));
        } else if let Some(signature) = Signature::of(program, site.callee) {
            callers
                .entry(signature.block)
                .or_default()
                .push((site, signature));
        }
    }
    let mut found = Vec::new();
    let mut followed = FxHashSet::default();
    while let Some((site, argument, is_probe)) = pending.pop() {
        let is_probe = is_probe || !probes.tests_of(site).is_empty();
        let sources = Sources::of(program, argument, site.block);
        for (function, index) in sources.parameters {
            if followed.insert((function, index, is_probe)) {
                let calls = callers.get(&function).into_iter().flatten();
                pending.extend(calls.filter_map(|(site, signature)| {
                    Some((*site, argument_for(site, signature, index)?, is_probe))
                }));
            }
        }
        found.push(Lookup {
            site,
            literals: sources.literals,
            is_probe,
        });
    }
    found
}

fn argument_for<'a>(
    site: &CallSite<'a>,
    signature: &Signature,
    parameter: usize,
) -> Option<&'a Expr> {
    let index = parameter.checked_sub(signature.implied)?;
    let name = arguments::name(signature.parameters().get(index)?);
    let mut keywords = site.call.keywords.iter();
    let named = keywords.find(|(keyword, _)| &*keyword.name == name);
    site.call
        .arguments
        .get(index)
        .or(named.map(|(_, value)| value))
}
