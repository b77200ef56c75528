//! What happens when a unit is killed: immortality and dropped equipment.

use crate::engine::Overlay;
use crate::world::State;
use crate::{Catalog, Change, Unit, UnitChange, World};

/// The damage with which an immortal unit wakes up in its capital.
const DAMAGE_WHEN_REBORN: i32 = 75;

/// Kills a unit, unless it has a life to spend and a capital to be reborn in.
pub fn kill(overlay: &mut Overlay, catalog: &Catalog, unit: &Unit) {
    match reborn(overlay, catalog, unit) {
        Some(reborn) => overlay.replace(&State::Unit(unit.clone()), &State::Unit(reborn), catalog),
        None => remove(overlay, catalog, unit),
    }
}

/// Ends a unit whether or not it is immortal. Its equipment falls to the ground.
pub fn remove(overlay: &mut Overlay, catalog: &Catalog, unit: &Unit) {
    overlay.apply(Change::Unit(unit.id, UnitChange::Dies));
    if catalog.view(unit).any(|promotion| promotion.illusion) {
        return;
    }
    for carried in unit
        .promotions
        .iter()
        .filter(|&it| catalog.promotions[it].equipment)
    {
        let object = catalog
            .units
            .iter()
            .find(|(_, info)| info.equipment == Some(carried));
        if let Some(((object, _), owner)) = object.zip(overlay.player(unit.owner)) {
            let dropped = catalog.new_unit(object, &owner, unit.at);
            overlay.create(dropped);
        }
    }
}

fn reborn(world: &dyn World, catalog: &Catalog, unit: &Unit) -> Option<Unit> {
    let charm = unit
        .promotions
        .iter()
        .find(|&it| catalog.promotions[it].immortal);
    let immortal = charm.is_some() || unit.extra_life;
    if !immortal || catalog.view(unit).any(|promotion| promotion.illusion) {
        return None;
    }
    let mut reborn = unit.clone();
    reborn.at = world.capital(unit.owner)?;
    reborn.damage = DAMAGE_WHEN_REBORN;
    match charm {
        Some(charm) => reborn.promotions.remove(charm),
        None => reborn.extra_life = false,
    }
    Some(reborn)
}
