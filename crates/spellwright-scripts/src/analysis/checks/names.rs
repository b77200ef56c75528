//! Names and members that nothing defines.

use std::cell::LazyCell;
use std::ops::Range;

use rustc_hash::FxHashSet;
use spellwright_core::suggest::{is_within_slips, nearest};
use spellwright_py2::ast::ExprKind;

use super::{CallSite, Report};
use crate::analysis::block::{Block, BlockId, BlockKind, Shelter};
use crate::analysis::dispatch::{Form, Setting};
use crate::analysis::meaning::Meaning;
use crate::analysis::program::{Origin, Program};
use crate::analysis::{Mistake, game};

pub fn check(report: &mut Report, id: BlockId) {
    let program = report.program;
    let block = program.block(id);
    let setting = program.units[id.unit].setting;
    // One finding for each name is enough, since one repair mends them all.
    let mut reported = FxHashSet::default();
    let called = LazyCell::new(|| called_in(block));
    for found in &block.uses {
        let Some(name) = found.expr.as_name() else {
            continue;
        };
        let origin = program.origin(name, id);
        if matches!(origin, Origin::Block(_) | Origin::Outside(_)) || reported.contains(&name) {
            continue;
        }
        let is_called = called.contains(&found.expr.span.range());
        let is_unclear = setting.is_some_and(|it| it.form == Form::Unknown);
        if (is_called && origin == Origin::IfCalled) || (is_unclear && !is_called) {
            continue;
        }
        let is_module = program.module(name).is_some();
        let mistake = match setting {
            _ if is_module && !is_called => Mistake::NotImported {
                module: name.into(),
            },
            Some(setting) => in_tag(report, setting, name, is_called),
            None => Mistake::UndefinedName {
                name: name.into(),
                nearest: spelt_like(report, name, program.visible_from(id)),
            },
        };
        // The game defines no script, no plain variable and no function for a tag.
        let is_variable = !is_called && !game::is_capitalised(name);
        let is_sure = origin == Origin::Nowhere
            || (origin == Origin::Doubtful && (is_module || is_variable || setting.is_some()));
        // The screens use many names of the executable, of which there is no list.
        let has_no_lookalike =
            matches!(&mistake, Mistake::UndefinedName { nearest, .. } if nearest.is_empty());
        if !is_sure
            && origin == Origin::Doubtful
            && has_no_lookalike
            && report.reach.hook(id).is_none()
        {
            continue;
        }
        let doubt = if is_sure && !is_unclear {
            Shelter::None
        } else {
            Shelter::Blanket
        };
        report.add(mistake, id, found.expr.span, found.shelter.max(doubt));
        reported.insert(name);
    }
}

/// Checks that the module or class has the function in `module.function()` or `instance.method()`.
pub fn check_member<'a>(report: &mut Report<'_, 'a>, site: &CallSite<'a>) {
    let program = report.program;
    let ExprKind::Attribute { object, name } = &site.call.function.kind else {
        return;
    };
    let (span, name) = (name.span, &*name.name);
    if site.callee != Meaning::Unknown || program.is_loose(name) {
        return;
    }
    let (origin, owner) = match program.meaning(object, site.block) {
        Meaning::Module(module) => (program.member_origin(name, module), BlockId::top(module)),
        // `self` may be of a subclass that has the method.
        Meaning::Instance { is_self: true, .. } if is_a_method(program, name) => return,
        Meaning::Instance { class, .. } => (program.inherited_origin(name, class), class),
        _ => return,
    };
    if matches!(origin, Origin::Nowhere | Origin::Doubtful) {
        let mistake = missing(report, name, owner);
        report.add(mistake, site.block, span, site.shelter);
    }
}

fn is_a_method(program: &Program, name: &str) -> bool {
    let mut blocks = program.units.iter().flat_map(|it| &it.blocks);
    blocks.any(|it| it.class().is_some() && it.bindings.contains_key(name))
}

/// Where the expressions stand that are called. A tag that is one bare name is taken to mean a function.
fn called_in(block: &Block) -> FxHashSet<Range<usize>> {
    let whole_tag = match block.kind {
        BlockKind::Tag(whole) => Some(whole.span),
        _ => None,
    };
    let callees = block.calls().map(|(_, call)| call.function.span);
    callees.chain(whole_tag).map(|it| it.range()).collect()
}

fn in_tag(report: &mut Report, setting: Setting, name: &str, is_called: bool) -> Mistake {
    let program = report.program;
    if let Some(within) = setting.within.filter(|_| is_called) {
        return missing(report, name, BlockId::top(within.unit));
    }
    let dispatcher = setting.within.filter(|it| it.index > 0);
    let own = dispatcher.and_then(|it| program.block(it).function());
    let own = own.iter().flat_map(|it| it.scope.locals()).map(|it| &**it);
    Mistake::NotSupplied {
        name: name.into(),
        tag: setting.hook.tag.clone(),
        supplied: own
            .chain(setting.locals.iter().copied())
            .map(Into::into)
            .collect(),
    }
}

fn missing(report: &mut Report, name: &str, owner: BlockId) -> Mistake {
    let program = report.program;
    let class = program.block(owner).class();
    Mistake::MissingFunction {
        name: name.into(),
        owner: class
            .map_or(program.units[owner.unit].name, |it| &it.name.name)
            .into(),
        nearest: spelt_like(report, name, [owner].into_iter()),
    }
}

fn spelt_like(
    report: &mut Report,
    name: &str,
    blocks: impl Iterator<Item = BlockId>,
) -> Vec<String> {
    let program = report.program;
    let most_slips = (name.len() / 4).clamp(1, 3);
    let bound = blocks.flat_map(|it| program.block(it).bindings.keys().copied());
    let mut near: Vec<&str> = bound
        .take(report.comparisons_left)
        .inspect(|_| report.comparisons_left -= 1)
        .filter(|it| is_within_slips(it, name, most_slips))
        .collect();
    near.sort_unstable();
    near.dedup();
    match nearest(name, near.iter().copied(), "") {
        none if none.is_empty() => near.into_iter().take(2).map(Into::into).collect(),
        some => some,
    }
}
