//! Casts a spell and a rewriting of it side by side, in generated worlds.

mod aftermath;
mod pair;

use std::collections::BTreeSet;

use spellwright_core::generate::{Generator, Hints, Sample, Sketch};
use spellwright_core::{Engine, GameRandom, Ruleset, Spell, SpellId};
use spellwright_scripts::Coverage;

use crate::Mod;
use crate::lift::TAGS;
use crate::smoke::ScriptHints;
use pair::{Agreement, WHOLE};
pub use pair::{Contrast, Pair};

/// The most worlds among which the suggestions of the filters and the script are dealt out.
const HINTED: usize = 500;
/// Random variations, and at most how many while a statement or a cast has not been reached.
const VARIATIONS: u32 = 400;
const MOST_VARIATIONS: u32 = 1600;
/// In this many worlds with rolls, the dice also fall just on either side of each chance.
const FINELY_ROLLED: u32 = 60;

/// Compares one of a mod's spells with others that are meant to do the same.
pub struct Verifier<'a> {
    game_mod: &'a Mod,
    rules: &'a Ruleset,
    id: SpellId,
    hints: Hints,
}

/// What a comparison found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// In how many worlds the two were compared.
    pub worlds: u32,
    /// In how many of those they were cast.
    pub casts: u32,
    /// The first difference.
    pub difference: Option<Difference>,
    pub(crate) unreached: BTreeSet<(String, u32)>,
}

/// The smallest world that was found to tell two spells apart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// How it differs from the plain generated world.
    pub world: Vec<String>,
    /// What is so only with the original.
    pub before: Vec<String>,
    /// What is so only with its rewriting.
    pub after: Vec<String>,
}

impl Verdict {
    /// Whether they were cast at all, and never differed.
    pub fn is_verified(&self) -> bool {
        self.difference.is_none() && self.casts > 0
    }
}

impl<'a> Verifier<'a> {
    /// A verifier for a spell of the mod.
    pub fn new(game_mod: &'a Mod, id: SpellId) -> Self {
        let hints = ScriptHints::new(game_mod).of(id, |tag| TAGS.contains(&tag));
        Self::with(game_mod, game_mod.rules(), id, hints)
    }

    pub(crate) fn with(game_mod: &'a Mod, rules: &'a Ruleset, id: SpellId, hints: Hints) -> Self {
        Self {
            game_mod,
            rules,
            id,
            hints,
        }
    }

    /// Looks for a world in which another spell is castable otherwise, or ends otherwise.
    pub fn compare(&self, other: &Spell) -> Verdict {
        self.compare_covering(other, BTreeSet::new())
    }

    /// The same, looking further while some statements have not run.
    pub(crate) fn compare_covering(
        &self,
        other: &Spell,
        unreached: BTreeSet<(String, u32)>,
    ) -> Verdict {
        let coverage = Coverage::default();
        let scripts = self.game_mod.python().ok().map(|it| it.covering(&coverage));
        let plain = Engine::new(self.rules).with_scripts(self.game_mod);
        let engines = [
            scripts.as_ref().map_or(plain, |it| plain.with_scripts(it)),
            plain.replacing(self.id, other),
        ];
        let pair = Pair {
            has_advice: other.text("PyAIAdvice", None).is_some(),
            ..Pair::new(engines, self.id)
        };
        search(
            pair,
            &Generator::for_comparing(self.rules, other, &self.hints),
            &coverage,
            unreached,
        )
    }
}

/// Looks for a world that tells a pair apart. It looks further while some statements have not run.
pub(crate) fn search(
    pair: Pair,
    generator: &Generator,
    coverage: &Coverage,
    unreached: BTreeSet<(String, u32)>,
) -> Verdict {
    let mut trial = Trial {
        pair,
        generator,
        coverage,
        random: GameRandom::new(1),
        promising: Vec::new(),
        first_cast: None,
        rolled: 0,
        verdict: Verdict {
            worlds: 0,
            casts: 0,
            difference: None,
            unreached,
        },
    };
    trial.verdict.difference = trial.run().err();
    trial.verdict
}

struct Trial<'a> {
    pair: Pair<'a>,
    generator: &'a Generator<'a>,
    coverage: &'a Coverage,
    random: GameRandom,
    /// The sketches that reached a new statement.
    promising: Vec<Sketch>,
    first_cast: Option<Sketch>,
    rolled: u32,
    verdict: Verdict,
}

impl Trial<'_> {
    fn run(&mut self) -> Result<(), Difference> {
        let generator = self.generator;
        self.promising = generator.starts();
        let starts = self.promising.clone();
        for start in &starts {
            self.try_sketch(start)?;
            self.try_around(start)?;
        }
        // A target that is there already would hide whether another one counts.
        let alone = generator.lone_caster(None);
        if !starts.contains(&alone) {
            let hinted = generator.hinted(&alone, HINTED);
            hinted.iter().try_for_each(|it| self.try_sketch(it))?;
        }
        self.vary(VARIATIONS, |_| false)?;
        self.vary(MOST_VARIATIONS, |it| it.first_cast.is_some())?;
        if let Some(castable) = self.first_cast.clone().filter(|it| !starts.contains(it)) {
            self.try_around(&castable)?;
        }
        self.vary(MOST_VARIATIONS - VARIATIONS, |it| {
            it.verdict.unreached.is_empty()
        })
    }

    fn try_around(&mut self, sketch: &Sketch) -> Result<(), Difference> {
        let sketches = [
            self.generator.hinted(sketch, HINTED),
            self.generator.awkward(sketch),
            self.generator.hindered(sketch),
        ]
        .concat();
        sketches.iter().try_for_each(|it| self.try_sketch(it))
    }

    fn vary(&mut self, most: u32, is_done: fn(&Self) -> bool) -> Result<(), Difference> {
        for _ in 0..most {
            if is_done(self) {
                break;
            }
            let base = &self.promising[self.random.below(self.promising.len() as u16) as usize];
            let sketch = self.generator.vary(base, &mut self.random);
            self.try_sketch(&sketch)?;
        }
        Ok(())
    }

    fn try_sketch(&mut self, sketch: &Sketch) -> Result<(), Difference> {
        let covered = self.coverage.count();
        self.verdict.worlds += 1;
        let (pair, generator) = (self.pair, self.generator);
        let (between, finely) = (self.random.below(WHOLE as u16), self.rolled < FINELY_ROLLED);
        let compare = |it: &Sample| pair.compare(&it.world, it.caster, between, finely);
        let agreement = compare(&generator.build(sketch)).map_err(|contrast| {
            let smallest = generator.shrink(sketch, |it| compare(it).is_err());
            let [before, after] = compare(&generator.build(&smallest))
                .err()
                .unwrap_or(contrast);
            Difference {
                world: generator.describe(&smallest),
                before,
                after,
            }
        })?;
        self.verdict.casts += u32::from(agreement != Agreement::NotCast);
        self.rolled += u32::from(agreement == Agreement::CastWithRolls);

        let is_first_cast = agreement != Agreement::NotCast && self.first_cast.is_none();
        if is_first_cast {
            self.first_cast = Some(sketch.clone());
        }
        if is_first_cast || self.coverage.count() > covered {
            self.promising.push(sketch.clone());
            for statement in self.coverage.statements() {
                self.verdict
                    .unreached
                    .remove(&(statement.module.to_string(), statement.offset));
            }
        }
        Ok(())
    }
}
