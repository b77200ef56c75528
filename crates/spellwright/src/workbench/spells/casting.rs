//! Who can cast what, and what it would do.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde_json::{Value, json};
use spellwright_ai::Advisor;
use spellwright_civ4::Mod;
use spellwright_core::generate::{Generator, Hints};
use spellwright_core::{Castability, Entity, SpellId, UnitId, World};

use super::play::find_unit;
use crate::arguments::find_spell;
use crate::failure::Failure;
use crate::picture::badges_of;
use crate::report::json::{key, keys, pos};
use crate::report::preview::PreviewReport;
use crate::situation::Situation;
use crate::weights;

/// Among so many casters, the AI picks the cast that the page opens with.
const OPENING_CANDIDATES: usize = 12;

/// The units that can cast something, those with the most spells first and barbarians last, and a cast worth showing.
pub fn casters(situation: &Situation) -> Result<Value, Failure> {
    let (game_mod, world) = (&situation.game_mod, &situation.world);
    let castable = |unit: UnitId| {
        let mut spells = Vec::new();
        game_mod
            .engine()
            .castable(world, unit, |it| spells.push(it));
        (unit, spells)
    };
    let units = Vec::from_iter(world.units().map(|it| it.id));
    let mut casters: Vec<(UnitId, Vec<SpellId>)> = units.into_par_iter().map(castable).collect();
    casters.retain(|it| !it.1.is_empty());
    let is_wild =
        |unit| situation.owner(Entity::Unit(unit)) == Some(situation.scenario.barbarians());
    casters.sort_by_key(|it| (is_wild(it.0), Reverse(it.1.len())));

    let weights = weights::of_mod(game_mod).unwrap_or_default();
    let advisor = Advisor::new(game_mod.engine(), &weights).standing_still();
    let advice = casters
        .iter()
        .take(OPENING_CANDIDATES)
        .flat_map(|it| advisor.for_unit(world, it.0));
    let best = advice
        .max_by(|a, b| a.value.total_cmp(&b.value))
        .map(|it| (it.unit, it.spell));
    let opening = best.or(casters.first().map(|it| (it.0, it.1[0])));
    Ok(json!({
        "casters": Value::from_iter(casters.iter().map(|(unit, spells)| json!({ "unit": unit.0, "spells": Value::from_iter(spells.iter().map(|&it| situation.names().key(it))) }))),
        "opening": opening.map(|(unit, spell)| json!({ "unit": unit.0, "spell": situation.names().key(spell) })),
    }))
}

/// Every spell with its state. A hidden one has its reasons in its preview.
pub fn spells(situation: &Situation, unit: u32) -> Result<Value, Failure> {
    let (unit, world) = (find_unit(situation, unit)?.id, &situation.world);
    let (engine, names) = (situation.game_mod.engine(), situation.names());
    let spell = |id: SpellId| {
        let state = engine.castability(world, unit, id);
        let reasons = match state {
            Castability::Castable | Castability::Hidden => Vec::new(),
            _ => engine.verdict(world, unit, id).reasons,
        };
        json!({ "id": names.key(id), "name": names.name(id), "state": state.to_string(), "reasons": reasons })
    };
    Ok(engine.rules().spells().map(|it| spell(it.0)).collect())
}

/// What `preview --format json` prints, and the badges of `--map`.
pub fn preview(situation: &Situation, unit: u32, spell: &str) -> Result<Value, Failure> {
    let (caster, spell) = (find_unit(situation, unit)?.id, situation.spell(spell)?);
    let preview = situation
        .game_mod
        .engine()
        .preview(&situation.world, caster, spell);
    let tiles = badges_of(&situation.world, &preview).into_iter().map(|(at, badges)| {
        let badges = badges.into_iter().map(|(kind, value)| {
            let (symbol, colour) = kind.look();
            json!({ "symbol": symbol, "colour": colour, "label": kind.label(value), "meaning": kind.meaning() })
        });
        json!({ "at": pos(at), "badges": Value::from_iter(badges) })
    });
    let report = PreviewReport {
        situation,
        caster,
        spell,
        preview: &preview,
    };
    let mut answer = report.json();
    answer["name"] = situation.names().name(spell).into();
    answer["tiles"] = tiles.collect();
    Ok(answer)
}

/// A type and promotions that meet a spell's prerequisites.
pub fn fit_caster(game_mod: &Mod, spell: &str) -> Result<Value, Failure> {
    let (rules, id) = (game_mod.rules(), find_spell(game_mod, spell)?);
    let caster = rules.spell(id).and_then(|spell| {
        let generator = Generator::for_comparing(rules, spell, &Hints::default());
        let sample = generator.build(&generator.lone_caster(None));
        sample.world.unit(sample.caster).map(|it| it.into_owned())
    });
    Ok(json!({
        "unit_type": key(rules.names(), caster.as_ref().map(|it| it.unit_type)),
        "promotions": keys(rules.names(), &caster.unwrap_or_default().promotions),
    }))
}
