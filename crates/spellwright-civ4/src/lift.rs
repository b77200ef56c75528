//! Lifts the Python of legacy spells into effects, where a comparison finds no difference.

mod shared;
mod splice;

use rayon::prelude::*;
use spellwright_core::generate::Generator;
use spellwright_core::language::{SpellDefinition, Value};
use spellwright_core::{Names, Ruleset, Spell, SpellId};
use spellwright_scripts::Library;
use spellwright_scripts::lift::{Draft, Lifter, Piece, Stop, Task, unused_functions};
use spellwright_source::Location;

use crate::Mod;
use crate::smoke::ScriptHints;
use crate::spells::{Dialect, SpellEntry, messages};
use crate::verify::{Difference, Verdict, Verifier};
pub(crate) use shared::{is_deed, is_link};

/// The tags that can be lifted. Everything here comes in pairs in this order.
pub(crate) const TAGS: [&str; 2] = ["PyRequirement", "PyResult"];

/// What became of one spell's Python.
#[derive(Debug)]
#[non_exhaustive]
pub struct Lift {
    /// The spell.
    pub id: SpellId,
    /// Its `PyRequirement` and its `PyResult`, as far as it has them.
    pub tags: Vec<(&'static str, Fate)>,
    /// In how many worlds what is lifted was compared with the script.
    pub worlds: u32,
    /// The lifted statements that none of those worlds reached.
    pub unreached: Vec<Location>,
    drafts: [Option<Draft>; 2],
}

/// What became of one tag.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Fate {
    /// It is lifted, and no world showed a difference.
    Lifted,
    /// It could be lifted, but would then differ.
    NearMiss(Difference),
    /// It is lifted all the same, as was asked.
    Accepted(Difference),
    /// It stays, because of a construct at this place.
    Stopped(Location, String),
}

impl Fate {
    /// Whether the tag is gone from the rule.
    pub fn is_lifted(&self) -> bool {
        matches!(self, Self::Lifted | Self::Accepted(_))
    }
}

impl Lift {
    /// Whether any tag is lifted.
    pub fn changes_the_spell(&self) -> bool {
        self.drafts.iter().any(Option::is_some)
    }

    /// Whether the requirement stays on as `PyAIAdvice`.
    pub fn keeps_ai_advice(&self) -> bool {
        self.drafts[0].as_ref().is_some_and(|it| it.has_ai_advice)
    }

    /// The translation of the legacy spell, with what is lifted in the place of its Python.
    pub fn applied_to(
        &self,
        translation: &SpellDefinition,
        names: &mut Names,
    ) -> Option<SpellDefinition> {
        splice::splice(
            translation,
            self.drafts.each_ref().map(Option::as_ref),
            names,
        )
        .ok()
    }
}

/// A spell with its drafts, before they are compared.
struct Attempt<'a> {
    entry: &'a SpellEntry,
    halves: [Option<Result<Half, Fate>>; 2],
    /// The spell with each half that has a draft, and with both.
    candidates: [Option<Spell>; 3],
}

struct Half {
    draft: Draft,
    /// What stops an exact draft, if this one takes all terrain as lasting.
    shortcut: Option<Fate>,
}

const BOTH: usize = 2;

#[doc(hidden)]
impl Mod {
    /// The spells that [`Mod::lift`] would look at: the legacy ones with Python in their rule.
    pub fn liftable(&self) -> Vec<SpellId> {
        let is_scripted = |it: &&SpellEntry| it.python.iter().any(|tag| TAGS.contains(&&**tag));
        let legacy = self.spells().iter().filter(|it| {
            it.dialect == Dialect::Legacy && !it.left_out && self.script_library().is_some()
        });
        legacy.filter(is_scripted).map(|it| it.id).collect()
    }

    /// Lifts what it can of some spells, on all cores. A near miss is taken only if its spell is
    /// `accepted`. `progress` is told of each spell that is done.
    pub fn lift(
        &self,
        spells: &[SpellId],
        accepted: &[SpellId],
        progress: &(dyn Fn() + Sync),
    ) -> Vec<Lift> {
        let Some(library) = self.script_library() else {
            return Vec::new();
        };
        let hints = ScriptHints::new(self);
        let entries: Vec<&SpellEntry> = self
            .liftable()
            .into_iter()
            .filter(|it| spells.contains(it))
            .filter_map(|it| self.spell(it))
            .collect();
        let mut attempts: Vec<Attempt> = entries
            .into_par_iter()
            .map(|it| self.draft(library, it))
            .collect();

        let mut rules = Ruleset::new(self.rules().catalog().clone());
        for (id, spell) in self.rules().spells() {
            let _ = rules.define_spell(self.rules().names().key(id), spell.definition().clone());
        }
        attempts
            .iter_mut()
            .for_each(|it| self.compile(it, &mut rules));
        let settle = |attempt: Attempt| {
            let id = attempt.entry.id;
            let verifier =
                Verifier::with(self, &rules, id, hints.of(id, |tag| TAGS.contains(&tag)));
            let lift = attempt.settle(&verifier, accepted.contains(&id), library);
            progress();
            lift
        };
        attempts
            .into_par_iter()
            .with_max_len(1)
            .map(settle)
            .collect()
    }

    /// The lifted functions that no tag and no other function needs any more.
    pub fn unused_after(&self, lifts: &[Lift]) -> Vec<(String, Location)> {
        let Some(library) = self.script_library() else {
            return Vec::new();
        };
        let mut gone: Vec<Location> = Vec::new();
        let mut pieces: Vec<&Piece> = Vec::new();
        for lift in lifts {
            for (tag, draft) in TAGS
                .iter()
                .zip(&lift.drafts)
                .filter_map(|(tag, it)| Some((tag, it.as_ref()?)))
            {
                pieces.extend(&draft.pieces);
                let written = self
                    .spell(lift.id)
                    .and_then(|it| it.entry.tag(tag))
                    .filter(|_| !draft.has_ai_advice);
                gone.extend(written.map(|it| it.text_location()));
            }
        }
        let hooks = crate::check::all_hooks(self).into_iter();
        let kept: Vec<String> = hooks
            .filter(|it| !gone.contains(&it.location))
            .map(|it| it.code)
            .collect();
        let unused = unused_functions(library, &pieces, &kept).into_iter();
        unused
            .filter_map(|it| {
                Some((
                    it.name.clone(),
                    locate(library, &it.module, it.span.clone())?,
                ))
            })
            .collect()
    }

    fn draft<'a>(&self, library: &Library, entry: &'a SpellEntry) -> Attempt<'a> {
        let generator = Generator::new(self.rules(), entry.id, &Default::default());
        let sample = generator.map(|it| it.build(&Default::default()));
        let definition = self.rules().spell(entry.id).map(Spell::definition);
        let half = |tag: &str| {
            let (sample, definition, written) =
                (sample.as_ref()?, definition?, entry.entry.tag(tag)?);
            let Value::Text(code) = &definition
                .all_settings()
                .find(|it| it.tag.name == tag)?
                .value
            else {
                return None;
            };
            let stopped = |stop: Stop| {
                let place = stop.module.and_then(|it| locate(library, &it, stop.span));
                Fate::Stopped(
                    place.unwrap_or_else(|| written.text_location()),
                    stop.construct,
                )
            };
            if entry.python.iter().any(|it| it == "PyAlternateReq") {
                return Some(Err(Fate::Stopped(
                    written.text_location(),
                    "a `PyAlternateReq` beside it".to_owned(),
                )));
            }
            let lifter = Lifter {
                library,
                data: self,
                engine: self.engine(),
                world: &sample.world,
                unit: sample.caster,
            };
            let task = Task {
                spell: entry.id,
                code,
                is_requirement: tag == TAGS[0],
                immunities: &splice::immunities(definition),
                prerequisites: &definition.settings,
                ignores_temporary_terrain: false,
            };
            Some(match lifter.lift(task).map_err(stopped) {
                Ok(draft) => Ok(Half {
                    draft,
                    shortcut: None,
                }),
                Err(fate) => match lifter.lift(Task {
                    ignores_temporary_terrain: true,
                    ..task
                }) {
                    Ok(draft) => Ok(Half {
                        draft,
                        shortcut: Some(fate),
                    }),
                    Err(_) => Err(fate),
                },
            })
        };
        Attempt {
            entry,
            halves: TAGS.map(half),
            candidates: Default::default(),
        }
    }

    fn compile(&self, attempt: &mut Attempt, rules: &mut Ruleset) {
        let Some(original) = self.rules().spell(attempt.entry.id) else {
            return;
        };
        let mut compile = |drafts: [Option<&Draft>; 2]| {
            let names = &mut rules.catalog_mut().names;
            let definition = splice::splice(original.definition(), drafts, names)?;
            messages::define(&definition, names, self.translator());
            rules
                .compile(definition)
                .map_err(|mut errors| errors.swap_remove(0).message)
        };
        for index in 0..TAGS.len() {
            let Some(draft) = attempt.draft(index) else {
                continue;
            };
            match compile([0, 1].map(|it| Some(draft).filter(|_| it == index))) {
                Ok(spell) => attempt.candidates[index] = Some(spell),
                Err(message) => {
                    attempt.halves[index] = Some(Err(attempt.stopped_in_tag(
                        index,
                        format!("effects that make no valid spell: {message}"),
                    )))
                }
            }
        }
        if let drafts @ [Some(_), Some(_)] = [0, 1].map(|it| attempt.draft(it)) {
            attempt.candidates[BOTH] = compile(drafts).ok();
        }
    }
}

impl Attempt<'_> {
    fn draft(&self, index: usize) -> Option<&Draft> {
        Some(&self.halves[index].as_ref()?.as_ref().ok()?.draft)
    }

    fn stopped_in_tag(&self, index: usize, reason: String) -> Fate {
        let written = self.entry.entry.tag(TAGS[index]);
        Fate::Stopped(
            written.map_or_else(|| self.entry.location.clone(), |it| it.text_location()),
            reason,
        )
    }

    fn verdict(&self, verifier: &Verifier, candidate: usize) -> Option<Verdict> {
        let drafts = [0, 1].map(|it| {
            self.draft(it)
                .filter(|_| candidate == BOTH || candidate == it)
        });
        let statements = drafts
            .iter()
            .flatten()
            .flat_map(|it| it.statements.iter().cloned());
        Some(verifier.compare_covering(self.candidates[candidate].as_ref()?, statements.collect()))
    }

    /// Both halves if they pass together, and else whichever passes alone.
    fn settle(self, verifier: &Verifier, is_accepted: bool, library: &Library) -> Lift {
        let is_exact = self
            .halves
            .iter()
            .flatten()
            .flatten()
            .all(|it| it.shortcut.is_none());
        let together = self.verdict(verifier, BOTH).filter(|_| is_exact);
        let verdicts = match &together {
            Some(verdict) if verdict.is_verified() => [together.clone(), together.clone()],
            _ => [0, 1].map(|it| self.verdict(verifier, it)),
        };
        let mut lift = Lift {
            id: self.entry.id,
            tags: Vec::new(),
            worlds: 0,
            unreached: Vec::new(),
            drafts: [None, None],
        };
        for (index, mut verdict) in verdicts.into_iter().enumerate() {
            let is_second = lift.changes_the_spell();
            if is_second && verdict.as_ref().is_some_and(Verdict::is_verified) && is_exact {
                verdict.clone_from(&together);
            }
            let fate = match (&self.halves[index], &verdict) {
                (None, _) => continue,
                (Some(Err(fate)), _) => fate.clone(),
                _ if is_second && self.candidates[BOTH].is_none() => {
                    self.stopped_in_tag(index, "more effects than a spell may have".to_owned())
                }
                (
                    _,
                    Some(Verdict {
                        difference: Some(it),
                        ..
                    }),
                ) if is_accepted => Fate::Accepted(it.clone()),
                (
                    _,
                    Some(Verdict {
                        difference: Some(it),
                        ..
                    }),
                ) => Fate::NearMiss(it.clone()),
                (
                    Some(Ok(Half {
                        shortcut: Some(fate),
                        ..
                    })),
                    _,
                ) => fate.clone(),
                (_, Some(verdict)) if verdict.is_verified() => Fate::Lifted,
                _ => self.stopped_in_tag(
                    index,
                    "no generated world lets it be cast, so nothing could be compared".to_owned(),
                ),
            };
            if let (Fate::Lifted, Some(verdict)) = (&fate, verdict) {
                lift.worlds = verdict.worlds;
                lift.unreached = Vec::from_iter(
                    verdict
                        .unreached
                        .iter()
                        .map(|(module, at)| (module, *at as usize))
                        .filter_map(|(module, at)| locate(library, module, at..at)),
                );
            }
            lift.drafts[index] = self.draft(index).filter(|_| fate.is_lifted()).cloned();
            lift.tags.push((TAGS[index], fate));
        }
        lift
    }
}

fn locate(library: &Library, module: &str, span: std::ops::Range<usize>) -> Option<Location> {
    Some(Location::new(&library.get(module)?.file, span))
}
