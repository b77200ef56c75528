//! The game's own conversion: a new unit takes over what suits it from the old one.

use super::Mechanics;
use crate::{Catalog, PromotionId, Unit, UnitTypeId};

/// `old` as a unit of another type, which has spent its turn.
pub fn upgraded(game: Mechanics, old: &Unit, new_type: UnitTypeId) -> Unit {
    let Some(owner) = game.world.player(old.owner) else {
        return old.clone();
    };
    let mut unit = heir(game, old, game.catalog.new_unit(new_type, &owner, old.at));
    if !game.catalog.view(&unit).any(|promotion| promotion.held) {
        unit.immobile = old.immobile.saturating_add(1);
    }
    unit
}

/// `old` with the type of `fresh`, and with what it may keep.
pub fn heir(game: Mechanics, old: &Unit, fresh: Unit) -> Unit {
    let (catalog, new_type) = (game.catalog, fresh.unit_type);
    let mut unit = Unit {
        unit_type: new_type,
        promotions: fresh.promotions,
        religion: fresh.religion.or(old.religion),
        extra_life: fresh.extra_life,
        base_defence: fresh.base_defence,
        ..old.clone()
    };

    // The type's own race wins over the old unit's, unless that is immune to it. The
    // civilization's race is dropped.
    let is_race = |promotion: PromotionId| catalog.promotions[promotion].race;
    let free = &catalog.units[new_type].free_promotions;
    unit.promotions = unit
        .promotions
        .iter()
        .filter(|&it| !is_race(it) || free.contains(it))
        .collect();
    let suits_the_old = |race| old.promotions.contains(race) || catalog.view(old).can_gain(race);
    let has_own_race = unit
        .promotions
        .iter()
        .any(|it| is_race(it) && suits_the_old(it));
    let among_strangers = game.world.any_unit_owner(fresh.at, &|it| {
        game.world.team_of(it) != game.world.team_of(fresh.owner)
    });
    for promotion in old.promotions.iter() {
        let is_given_away =
            among_strangers && Some(promotion) == catalog.defines.hidden_nationality_promotion;
        if is_given_away || (has_own_race && is_race(promotion)) {
            continue;
        }
        catalog.grant_all(&mut unit, [promotion]);
        if catalog.promotions[promotion].validated && !catalog.view(&unit).is_listed_by(promotion) {
            unit.promotions.remove(promotion);
        }
    }
    drop_unfit_weapons(catalog, &mut unit);
    // A held unit's timer cannot be set, so the new unit's stays as it was made.
    if catalog.view(&unit).any(|promotion| promotion.held) {
        unit.immobile = fresh.immobile;
    }
    unit
}

/// A unit keeps only its best weapons, and those only if its type can hold them.
fn drop_unfit_weapons(catalog: &Catalog, unit: &mut Unit) {
    let tiers = (1..).zip(catalog.defines.weapon_promotions);
    let held: Vec<(i32, PromotionId)> = tiers
        .filter_map(|(tier, weapon)| {
            Some((tier, weapon.filter(|&it| unit.promotions.contains(it))?))
        })
        .collect();
    for &(tier, weapon) in &held {
        if tier > catalog.units[unit.unit_type].weapon_tier || held.last() != Some(&(tier, weapon))
        {
            unit.promotions.remove(weapon);
        }
    }
}
