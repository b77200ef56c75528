//! The verifier must reject lifted spells that are then made wrong.

use rayon::prelude::*;
use spellwright_civ4::Mod;
use spellwright_civ4::verify::{Pair, Verifier};
use spellwright_core::generate::{Generator, Hints};
use spellwright_core::language::{EffectDefinition, SpellDefinition, Value, ValueType};
use spellwright_core::*;

use super::real_mods::open;
use crate::corpus::{checkout, migrated_checkout};

const MUTANTS: usize = 400;
const SECOND_OPINION: usize = 3000;
/// A message is compared by its text alone.
const UNSEEN: [&str; 3] = ["MessageSound", "MessageButton", "iMessageColor"];

fn is_same(a: &EffectDefinition, b: &EffectDefinition) -> bool {
    let tags = |it: &EffectDefinition| {
        Vec::from_iter(it.settings.iter().map(|it| (it.tag.name, it.value.clone())))
    };
    tags(a) == tags(b)
}

/// Drops a lifted effect, or drops or changes one of its tags, and says which.
fn mutate(
    spell: &mut SpellDefinition,
    old: &SpellDefinition,
    names: &Names,
    random: &mut GameRandom,
) -> Option<String> {
    let mut pick = |count: usize| random.below(count as u16) as usize;
    let place = pick(spell.effects.len());
    let effect = spell
        .effects
        .get_mut(place)
        .filter(|it| !old.effects.iter().any(|old| is_same(it, old)))?;
    let index = pick(effect.settings.len() + 1);
    let Some(setting) = effect.settings.get_mut(index) else {
        spell.effects.remove(place);
        return Some(format!("without effect {}", place + 1));
    };
    let name = Some(setting.tag.name).filter(|it| !UNSEEN.contains(it))?;
    match (&mut setting.value, setting.tag.value_type, pick(2)) {
        (Value::Number(number), ValueType::Number { .. }, 0) => *number += [-1, 1][pick(2)],
        (
            Value::Ids(ids),
            ValueType::Id(family) | ValueType::IdOrNone(family) | ValueType::Ids { family, .. },
            0,
        ) => {
            let other = Some(pick(names.count(family) as usize) as u32);
            ids[0] = Some(other).filter(|it| !ids.contains(it))?;
        }
        _ => {
            effect.settings.remove(index);
            return Some(format!("effect {} without {name}", place + 1));
        }
    }
    Some(format!("effect {} with another {name}", place + 1))
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_wrong_lifts_are_rejected() {
    let (mut old, new) = (open(&checkout("mnai")), open(migrated_checkout("mnai")));
    // With the texts of the lifted messages.
    *old.rules_mut().catalog_mut() = new.rules().catalog().clone();
    let (names, mut random) = (new.rules().names(), GameRandom::new(8));
    let is_lifted = |it: &(SpellId, &Spell)| it.1.text("LiftedFrom", None).is_some();
    let lifted: Vec<_> = new.rules().spells().filter(is_lifted).collect();

    let mut mutants = Vec::new();
    while mutants.len() < MUTANTS {
        let (id, spell) = lifted[random.below(lifted.len() as u16) as usize];
        let (mut definition, original) =
            (spell.definition().clone(), old.rules().spell(id).unwrap());
        let change = mutate(&mut definition, original.definition(), names, &mut random);
        mutants.extend(
            change
                .zip(old.rules().compile(definition).ok())
                .map(|it| (id, it.0, it.1)),
        );
    }
    let passes = |id, spell| Verifier::new(&old, id).compare(spell).is_verified();
    assert!(
        lifted
            .par_iter()
            .step_by(10)
            .all(|&(id, spell)| passes(id, spell))
    );
    let passed: Vec<_> = mutants
        .par_iter()
        .filter(|(id, _, spell)| passes(*id, spell))
        .collect();
    let missed: Vec<String> = (passed.par_iter())
        .filter(|(id, _, mutant)| is_known_to_differ(&new, *id, mutant))
        .map(|(id, change, _)| format!("{}: {change}", names.key(*id)))
        .collect();
    let (rejected, harmless) = (MUTANTS - passed.len(), passed.len() - missed.len());
    println!(
        "{rejected} are rejected, {harmless} seem to change nothing, and these are missed: {missed:#?}"
    );
    assert!(rejected * 100 >= (rejected + missed.len()) * 95);
    assert!(rejected * 100 >= MUTANTS * 75);
}

/// Many mutants are no wrong lift: another tag implies the one that they lack. This search knows
/// that tag, as the verifier does not, and tries many more worlds.
fn is_known_to_differ(lifted: &Mod, id: SpellId, mutant: &Spell) -> bool {
    let (rules, engine) = (lifted.rules(), lifted.engine());
    let generator = Generator::for_comparing(rules, rules.spell(id).unwrap(), &Hints::default());
    let pair = Pair::new([engine, engine.replacing(id, mutant)], id);
    let mut random = GameRandom::new(2);
    let bases = [generator.starts(), vec![generator.lone_caster(None)]].concat();
    bases.iter().any(|base| {
        let mut sketches = [generator.hinted(base, usize::MAX), generator.hindered(base)].concat();
        sketches.extend((0..SECOND_OPINION).map(|_| generator.vary(base, &mut random)));
        let mut samples = sketches.iter().map(|it| generator.build(it));
        samples.any(|it| pair.contrast(&it.world, it.caster).is_some())
    })
}
