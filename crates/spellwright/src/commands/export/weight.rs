//! An `iAIWeight` for the spells whose effects the game's AI cannot see.

use spellwright_ai::{Advisor, Weights};
use spellwright_civ4::Mod;
use spellwright_civ4::export::Export;
use spellwright_core::generate::{Generator, Hints, Sketch};
use spellwright_core::{GameRandom, SpellId};

const WORLDS: usize = 200;

/// Each such spell, with a weight unless our AI would never cast it.
pub fn suggestions(
    game_mod: &Mod,
    export: &Export,
    weights: &Weights,
) -> Vec<(SpellId, Option<i32>)> {
    // In worlds this small nothing is worth using up a world spell.
    let mut weights = weights.clone();
    _ = weights.set("world_spell", 0.0);
    let lost = export
        .spells
        .iter()
        .filter(|it| it.result.as_ref().is_ok_and(|it| it.is_lost_on_ai));
    lost.map(|it| (it.id, suggestion(game_mod, it.id, &weights)))
        .collect()
}

/// The median of what it gains in the generated worlds in which it gains anything.
fn suggestion(game_mod: &Mod, spell: SpellId, weights: &Weights) -> Option<i32> {
    let generator = Generator::for_comparing(
        game_mod.rules(),
        game_mod.rules().spell(spell)?,
        &Hints::default(),
    );
    let bases = [
        generator.lone_caster(None),
        generator.starts().into_iter().next()?,
    ];
    let mut sketches: Vec<Sketch> = bases
        .iter()
        .flat_map(|it| generator.hinted(it, WORLDS))
        .collect();
    // A spell that also harms friends gains only where several things come together.
    let (start, mut random) = (&bases[1], GameRandom::new(1));
    sketches.extend((0..WORLDS).map(|_| generator.vary(start, &mut random)));
    let advisor = Advisor::new(game_mod.engine(), weights).standing_still();
    let samples = sketches.iter().map(|it| generator.build(it));
    let advice = samples.flat_map(|it| advisor.places(&it.world, it.caster, spell));
    let mut gains: Vec<f64> = advice.map(|it| it.value).filter(|&it| it > 0.0).collect();
    gains.sort_by(f64::total_cmp);
    gains
        .get(gains.len() / 2)
        .map(|&it| weights.as_ai_weight(it))
}
