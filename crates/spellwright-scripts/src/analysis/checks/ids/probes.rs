//! Calls whose result is tested for "no such id".

use rustc_hash::FxHashMap;
use spellwright_py2::ast::{CompareOp, Expr, ExprKind, Span, UnaryOp};

use crate::analysis::block::{BlockId, Bound};
use crate::analysis::checks::CallSite;
use crate::analysis::program::Program;

type Place = (BlockId, Span);

/// For each such call, the comparisons that test it.
pub struct Probes(FxHashMap<Place, Vec<Place>>);

impl Probes {
    pub fn find(program: &Program) -> Self {
        let mut tests: FxHashMap<Place, Vec<Place>> = FxHashMap::default();
        for (id, block) in (0..program.units.len()).flat_map(|it| program.blocks_of(it)) {
            for comparison in &block.comparisons {
                let values = tested(comparison).map(|it| values(program, it, id));
                for value in values.into_iter().flatten() {
                    tests.entry(value).or_default().push((id, comparison.span));
                }
            }
        }
        Self(tests)
    }

    pub(super) fn tests_of(&self, site: &CallSite) -> &[Place] {
        self.0
            .get(&(site.block, site.expr.span))
            .map_or(&[], Vec::as_slice)
    }
}

/// The `x` of `x != -1`, `x >= 0` and the like.
fn tested(comparison: &Expr) -> Option<&Expr> {
    let ExprKind::Compare { left, rest } = &comparison.kind else {
        return None;
    };
    let (operator, right) = rest.first()?;
    let is_order = !matches!(operator, CompareOp::Equal | CompareOp::NotEqual);
    let is_bound = |it: &Expr| means_none(it) || (is_order && matches!(it.kind, ExprKind::Int(0)));
    [(&**left, right), (right, &**left)]
        .into_iter()
        .find_map(|(value, bound)| is_bound(bound).then_some(value))
}

/// -1, or a constant such as `UnitTypes.NO_UNIT`.
fn means_none(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Unary {
            op: UnaryOp::Negate,
            operand,
        } => matches!(operand.kind, ExprKind::Int(1)),
        ExprKind::Attribute { name, .. } => name.name.starts_with("NO_"),
        _ => false,
    }
}

/// The expression itself, and what it was assigned.
fn values<'a>(program: &Program<'a>, expr: &'a Expr, block: BlockId) -> Vec<Place> {
    let mut found = vec![(block, expr.span)];
    for (bound, site) in program.definitions(expr, block) {
        match bound {
            // The test asks whether anything was chosen, not whether it exists.
            Bound::Value(value) if means_none(value) => return Vec::new(),
            // A fallback, assigned once the test has failed.
            Bound::Value(value) if site == block && value.span.start > expr.span.start => {}
            Bound::Value(value) => found.push((site, value.span)),
            _ => {}
        }
    }
    found
}
