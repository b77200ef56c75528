//! What the AI has to say.

use rayon::prelude::*;
use serde_json::{Value, json};
use spellwright_ai::{Advice, Advisor, Order, reach};
use spellwright_core::{Pos, World};

use super::play::{Play, find_unit};
use crate::failure::Failure;
use crate::report::advice::advice_json;
use crate::report::json::{joined, pos};
use crate::situation::Situation;
use crate::{report, weights};

/// How far from the caster the heat map reaches. Each tile takes a preview.
const HEAT_RANGE: i32 = 12;
/// Each batch of tiles sizes up the world anew.
const TILES_PER_BATCH: usize = 40;

pub fn advice(situation: &Situation, unit: u32) -> Result<Value, Failure> {
    let (unit, weights) = (
        find_unit(situation, unit)?.id,
        weights::of_mod(&situation.game_mod)?,
    );
    let advice =
        Advisor::new(situation.game_mod.engine(), &weights).for_unit(&situation.world, unit);
    let named = |it: &Advice| {
        joined(
            advice_json(situation, it),
            json!({ "name": situation.names().name(it.spell) }),
        )
    };
    Ok(advice.iter().map(named).collect())
}

/// What a spell is worth from each tile around the caster, the best first.
pub fn heat(situation: &Situation, unit: u32, spell: &str) -> Result<Value, Failure> {
    let (game_mod, world) = (&situation.game_mod, &situation.world);
    let (unit, spell) = (find_unit(situation, unit)?, situation.spell(spell)?);
    let weights = weights::of_mod(game_mod)?;
    let tiles: Vec<Pos> = world.map().square(unit.at, HEAT_RANGE).collect();
    let survey =
        |tiles| Advisor::new(game_mod.engine(), &weights).survey(world, unit.id, spell, tiles);
    let mut places: Vec<Advice> = tiles
        .par_chunks(TILES_PER_BATCH)
        .flat_map_iter(survey)
        .collect();
    let distance = |it: &Advice| {
        let (across, up) = world.map().separation(it.at, unit.at);
        across.abs() + up.abs()
    };
    places.sort_by(|a, b| {
        b.value
            .total_cmp(&a.value)
            .then(distance(a).cmp(&distance(b)))
    });
    Ok(json!({
        "range": HEAT_RANGE,
        "places": Value::from_iter(places.iter().map(|it| advice_json(situation, it))),
        "reach": Value::from_iter(reach(situation.catalog(), world, &unit).into_iter().map(pos)),
    }))
}

pub fn plan(situation: &Situation, player: u8, spell: &str) -> Result<Value, Failure> {
    let (player, spell) = (situation.player(player)?.id, situation.spell(spell)?);
    let plan = spellwright_ai::plan(situation.game_mod.rules(), &situation.world, player, spell);
    let name = json!({ "name": situation.names().name(spell) });
    Ok(joined(report::plan::json(situation, spell, &plan), name))
}

/// The orders for a terraforming mission's next turn.
pub fn mission(play: &Play, player: u8) -> Result<Value, Failure> {
    let (situation, names) = (&play.situation, play.situation.names());
    let (player, weights) = (
        situation.player(player)?.id,
        weights::of_mod(&situation.game_mod)?,
    );
    let mut mission = play.mission_of(player);
    let casters = situation.casters_for(&mission, player);
    let orders = mission.orders(
        situation.game_mod.engine(),
        &weights,
        &situation.world,
        &casters,
    );
    let order = |it: &Order| {
        json!({
            "unit": it.unit.0,
            "to": pos(it.at),
            "cast": it.cast.map(|it| names.name(it)),
            "goal": pos(it.goal.at),
            "spells": Value::from_iter(it.goal.spells.iter().map(|&it| names.name(it))),
            "value": it.goal.value,
            "because": it.goal.because,
        })
    };
    Ok(json!({ "casters": casters.len(), "orders": Value::from_iter(orders.iter().map(order)) }))
}
