//! Which blocks the hooks lead to.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use spellwright_py2::ast::ExprKind;

use super::block::BlockId;
use super::meaning::Meaning;
use super::program::Program;
use super::{Hook, Role};

/// Why a block runs: for a hook's role, or (`None`) when a script that a hook needs is loaded.
type Purpose = Option<Role>;

pub struct Reach<'a> {
    blocks: FxHashMap<(BlockId, Purpose), &'a Hook>,
    /// The scripts that must load for a hook to run, used by it or not.
    imported: FxHashMap<usize, &'a Hook>,
}

impl<'a> Reach<'a> {
    pub fn trace(program: &Program<'a>) -> Self {
        let mut reach = Self {
            blocks: FxHashMap::default(),
            imported: FxHashMap::default(),
        };
        for (unit, setting) in program.units.iter().map(|it| it.setting).enumerate() {
            let Some(setting) = setting else { continue };
            let mut pending = vec![(BlockId::top(unit), Some(setting.hook.role))];
            pending.extend(setting.within.map(|it| (it, None)));
            while let Some(step) = pending.pop() {
                if let Entry::Vacant(first_visit) = reach.blocks.entry(step) {
                    first_visit.insert(setting.hook);
                    reach.import(program, step.0, setting.hook);
                    follow(program, step, &mut pending);
                }
            }
        }
        reach
    }

    /// A hook that leads to the block for any reason.
    pub fn hook(&self, block: BlockId) -> Option<&'a Hook> {
        let purposes = [Some(Role::Rule), Some(Role::Help), None];
        purposes
            .iter()
            .find_map(|&it| self.blocks.get(&(block, it)).copied())
    }

    pub fn hook_for(&self, block: BlockId, role: Role) -> Option<&'a Hook> {
        self.blocks.get(&(block, Some(role))).copied()
    }

    /// A hook that fails if the unit does not load.
    pub fn importer(&self, unit: usize) -> Option<&'a Hook> {
        self.hook(BlockId::top(unit))
            .or(self.imported.get(&unit).copied())
    }

    fn import(&mut self, program: &Program, block: BlockId, hook: &'a Hook) {
        let mut pending = vec![block];
        while let Some(block) = pending.pop() {
            for module in program
                .block(block)
                .imports
                .iter()
                .filter_map(|it| program.module(it))
            {
                self.imported.entry(module).or_insert_with(|| {
                    pending.push(BlockId::top(module));
                    hook
                });
            }
        }
    }
}

/// A function that is mentioned counts as called, since it may be passed on or kept in a table.
fn follow(
    program: &Program,
    (id, purpose): (BlockId, Purpose),
    next: &mut Vec<(BlockId, Purpose)>,
) {
    let block = program.block(id);
    next.push((BlockId::top(id.unit), None));
    next.extend(block.inline.iter().map(|&it| (id.sibling(it), purpose)));
    for found in &block.uses {
        match &found.expr.kind {
            ExprKind::Call(call) => {
                let called = program.meanings(&call.function, id).into_iter();
                next.extend(called.filter_map(|it| Some((program.callee(it)?.0, purpose))));
            }
            _ => next.extend(
                program
                    .meanings(found.expr, id)
                    .iter()
                    .filter_map(|it| match *it {
                        Meaning::Function { block, .. } => Some((block, purpose)),
                        Meaning::Module(module) => Some((BlockId::top(module), None)),
                        _ => None,
                    }),
            ),
        }
    }
}
