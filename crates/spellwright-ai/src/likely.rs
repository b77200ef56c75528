//! One likely result of a cast, to plan the next cast on.

use spellwright_core::{
    Change, Entity, MAX_HIT_POINTS, Overlay, Pos, Preview, Shift, UnitChange, UnitId, World,
};

/// What has this chance is counted on.
pub(crate) const LIKELY: f64 = 0.5;

/// Applies the payment, each likely change, and the mean damage of those who are likely to live.
pub(crate) fn assume(world: &mut Overlay, preview: &Preview) {
    preview
        .payment
        .iter()
        .for_each(|change| world.apply(change.clone()));
    for outcome in &preview.outcomes {
        for (change, _) in outcome.changes().into_iter().filter(|it| it.1 >= LIKELY) {
            world.apply(change.clone());
        }
        if let (Entity::Unit(id), Some(odds)) = (outcome.entity, outcome.damage()) {
            let from = world.unit(id).map_or(0, |unit| unit.damage);
            let to = from
                .saturating_add(odds.mean.round() as i32)
                .min(MAX_HIT_POINTS - 1);
            let fate = if odds.death >= LIKELY {
                UnitChange::Dies
            } else {
                UnitChange::Damage(Shift { from, to })
            };
            world.apply(Change::Unit(id, fate));
        }
    }
    for (unit, _) in preview.creations.iter().filter(|it| it.1 >= LIKELY) {
        world.create(unit.clone());
    }
    for (event, _) in preview.events.iter().filter(|it| it.1 >= LIKELY) {
        world.apply(event.clone());
    }
}

/// The change that puts a unit on a tile, unless it is there.
pub(crate) fn walk(world: &dyn World, unit: UnitId, to: Pos) -> Option<Change> {
    let step = Shift::between(world.unit(unit)?.at, to)?;
    Some(Change::Unit(unit, UnitChange::Moves(step)))
}

/// A world in which a unit has gone to a tile.
pub(crate) fn with_unit_at(world: &dyn World, unit: UnitId, at: Pos) -> Overlay<'_> {
    let mut moved = Overlay::new(world);
    walk(world, unit, at)
        .into_iter()
        .for_each(|change| moved.apply(change));
    moved
}
