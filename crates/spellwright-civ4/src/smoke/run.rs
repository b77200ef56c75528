//! One spell: find a world that suits it, try it in that world's variations, and sum up.

use spellwright_core::generate::{Generator, Progress, Sample, Sketch};
use spellwright_core::language::Value;
use spellwright_core::{Castability, Engine, GameRandom, SpellId, World};

use super::trial::{Luck, Passage, Trial};
use super::watcher::Watcher;
use super::{Fault, FaultKind, Outcome, ScriptHints, SpellReport};
use crate::Mod;

/// How many worlds are searched for one in which the spell can be cast.
const SEARCH_TRIES: u32 = 2000;
/// The search ends when a script has failed in so many worlds in a row.
const MOST_UNANSWERED: u32 = 50;
/// How many variations of that world are made from the hints, and how many at random.
const HINTED_WORLDS: usize = 32;
const RANDOM_WORLDS: usize = 12;
/// The script steps after which a spell is tried no further, so that an endless loop is met only
/// a few times.
const MOST_WORK: u64 = 100_000_000;
/// The part of them that one search may use.
const MOST_SEARCH_WORK: u64 = MOST_WORK / 3;

pub(super) fn report(
    game_mod: &Mod,
    hints: &ScriptHints,
    spell: SpellId,
    seed: u32,
) -> SpellReport {
    let rules = game_mod.rules();
    // What only the effects mention would distract the search.
    let decides = |tag: &str| matches!(tag, "PyRequirement" | "PyAlternateReq" | "PyTargetTiles");
    let seeker = Generator::new(rules, spell, &hints.of(spell, decides));
    let generator = Generator::new(rules, spell, &hints.of(spell, |_| true));
    let mut report = SpellReport {
        spell,
        outcome: Outcome::NotReached,
        worlds: 0,
        casts: 0,
        faults: Vec::new(),
        reasons: Vec::new(),
    };
    let (Some(seeker), Some(generator)) = (seeker, generator) else {
        report
            .reasons
            .push("it has an error and is left out".to_owned());
        return report;
    };
    let watcher = Watcher::new(game_mod);
    let mut run = Run {
        game_mod,
        watcher: &watcher,
        generator: &generator,
        // Adding a spell to the mod must not change the worlds of the others.
        random: GameRandom::new(rules.names().key(spell).bytes().fold(seed, mix)),
        report,
    };
    let starts = generator.starts();
    for start in &starts {
        let found = run.search(&seeker, start);
        run.try_around(found.as_ref().unwrap_or(start));
        if found.is_some_and(|it| it != *start) {
            run.try_in(start);
        }
    }
    run.conclude(starts.first())
}

fn mix(hash: u32, byte: u8) -> u32 {
    (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
}

struct Run<'a> {
    game_mod: &'a Mod,
    watcher: &'a Watcher<'a>,
    generator: &'a Generator<'a>,
    random: GameRandom,
    report: SpellReport,
}

impl Run<'_> {
    fn engine(&self) -> Engine<'_> {
        self.game_mod.engine().with_scripts(self.watcher)
    }

    fn is_exhausted(&self) -> bool {
        self.watcher.work() > MOST_WORK
    }

    /// A small world in which the spell can be cast. A script that runs longer has got further.
    fn search(&mut self, seeker: &Generator, start: &Sketch) -> Option<Sketch> {
        let (mut random, mut unanswered) = (self.random.clone(), 0);
        let deadline = self.watcher.work().saturating_add(MOST_SEARCH_WORK);
        let found = seeker.search(start, SEARCH_TRIES, &mut random, |sketch, sample| {
            let before = self.watcher.work();
            let passage = self.attempt(Trial::Requirement, sketch, sample);
            let steps = self.watcher.work() - before;
            unanswered = if passage.script_failed {
                unanswered + 1
            } else {
                0
            };
            match passage.succeeded {
                true => Progress::Found,
                false if unanswered > MOST_UNANSWERED || before > deadline => Progress::Hopeless,
                // The steps that lead to a failure are no progress.
                false if passage.script_failed => Progress::Reached(0),
                false => Progress::Reached(steps),
            }
        })?;
        if found == *start {
            return Some(found);
        }
        let spell = self.report.spell;
        let small = seeker.shrink(&found, |it| {
            Trial::Requirement.run(self.engine(), it, spell).succeeded
        });
        self.watcher.take_failures();
        Some(small)
    }

    fn try_around(&mut self, base: &Sketch) {
        let generator = self.generator;
        if self.try_in(base)
            && self.sets("iDelay")
            && let Some(razed) = generator.razed(base)
        {
            self.attempt(Trial::Landing, &razed, &generator.build(&razed));
        }
        let mut sketches = generator.awkward(base);
        sketches.extend(generator.hinted(base, HINTED_WORLDS));
        for _ in 0..RANDOM_WORLDS {
            let varied = generator.vary(base, &mut self.random);
            sketches.push(generator.vary(&varied, &mut self.random));
        }
        for sketch in &sketches {
            self.try_in(sketch);
        }
    }

    fn sets(&self, tag: &str) -> bool {
        let spell = self.game_mod.rules().spell(self.report.spell);
        let mut settings = spell.iter().flat_map(|it| &it.definition().settings);
        settings
            .any(|it| it.tag.name == tag && matches!(it.value, Value::Number(1..) | Value::Text(_)))
    }

    /// Whether the spell was cast.
    fn try_in(&mut self, sketch: &Sketch) -> bool {
        if self.is_exhausted() {
            return false;
        }
        let sample = self.generator.build(sketch);
        self.report.worlds += 1;
        if self.sets("PyHelp") {
            self.attempt(Trial::Help, sketch, &sample);
        }
        let first = self.attempt(Trial::Cast(Luck::High), sketch, &sample);
        let mut was_cast = first.succeeded;
        if first.rolled {
            let seed = self.random.below(u16::MAX) << 16 | self.random.below(u16::MAX);
            for luck in [Luck::Low, Luck::Seeded(seed)] {
                was_cast |= self.attempt(Trial::Cast(luck), sketch, &sample).succeeded;
            }
        }
        self.report.casts += usize::from(was_cast);
        was_cast
    }

    /// Runs a trial and keeps its new faults.
    fn attempt(&mut self, trial: Trial, sketch: &Sketch, sample: &Sample) -> Passage {
        let (passage, faults) = self.observe(trial, sample);
        let owner = sample.world.unit(sample.caster).map(|it| it.owner);
        let by_human = owner
            .and_then(|it| sample.world.player(it))
            .is_some_and(|it| it.human);
        for mut fault in faults {
            if let Some(known) = self.report.faults.iter_mut().find(|it| it.is_like(&fault)) {
                known.computer_only &= !by_human;
                continue;
            }
            fault = self.with_smallest_world(fault, trial, sketch, passage);
            fault.computer_only &= !by_human;
            self.report.faults.push(fault);
        }
        passage
    }

    fn observe(&self, trial: Trial, sample: &Sample) -> (Passage, Vec<Fault>) {
        let mut passage = trial.run(self.engine(), sample, self.report.spell);
        let failures = self.watcher.take_failures();
        passage.script_failed = !failures.is_empty();
        let faults = failures.iter().map(|it| Fault::new(it, self.game_mod));
        (passage, faults.collect())
    }

    fn with_smallest_world(
        &self,
        mut fault: Fault,
        trial: Trial,
        sketch: &Sketch,
        mut passage: Passage,
    ) -> Fault {
        let fit = self.generator.build(sketch).fit;
        let smallest = self.generator.shrink(sketch, |sample| {
            if sample.fit > fit || self.is_exhausted() {
                return false;
            }
            let (simpler, faults) = self.observe(trial, sample);
            let same = faults.into_iter().find(|it| it.is_like(&fault));
            same.map(|same| (fault, passage) = (same, simpler))
                .is_some()
        });
        fault.world = self.generator.describe(&smallest);
        fault
            .world
            .extend(trial.circumstance(passage).map(str::to_owned));
        fault.computer_only = true;
        fault
    }

    fn conclude(mut self, start: Option<&Sketch>) -> SpellReport {
        let faults = &self.report.faults;
        let has_raised = faults.iter().any(|it| it.kind == FaultKind::Raised);
        let mut is_unsupported = faults.iter().any(|it| !it.computer_only);
        if let Some(start) = start.filter(|_| self.report.casts == 0 && faults.is_empty()) {
            let Sample { world, caster, .. } = self.generator.build(start);
            let verdict = self.engine().verdict(&world, caster, self.report.spell);
            is_unsupported = verdict.state == Castability::Unknown;
            self.report.reasons = verdict.reasons;
        }
        self.report.outcome = match self.report.casts {
            _ if has_raised => Outcome::Raised,
            _ if is_unsupported => Outcome::Unsupported,
            0 => Outcome::NotReached,
            _ => Outcome::Ok,
        };
        self.report
    }
}
