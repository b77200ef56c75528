//! Loads the plans as the game would have them, and compares each with its spell.

use std::collections::BTreeSet;

use rayon::prelude::*;
use spellwright_core::SpellId;
use spellwright_core::generate::Generator;
use spellwright_scripts::Coverage;

use super::plan::{Plan, Plans};
use super::schema::Schema;
use super::{Compiled, Evidence, ExportedSpell, Refusal, entries, files};
use crate::Mod;
use crate::smoke::ScriptHints;
use crate::verify::{self, Pair};

pub(super) struct Settled {
    pub spell: ExportedSpell,
    /// The plan that passed, or that is to be tried next.
    pub plan: Option<Plan>,
    /// Those to fall back on, the next one last.
    others: Vec<Plan>,
}

/// Takes for each spell the first of its plans that passes.
pub(super) fn settle(
    game_mod: &Mod,
    schema: &Schema,
    plans: Vec<(SpellId, Plans)>,
    progress: &(dyn Fn() + Sync),
) -> Vec<Settled> {
    let start = |(id, plans): (SpellId, Plans)| {
        let reason = plans.as_ref().err().cloned().inspect(|_| progress());
        let mut others = plans.unwrap_or_default();
        others.reverse();
        Settled {
            spell: ExportedSpell {
                id,
                result: Err(Refusal::Impossible(reason.unwrap_or_default())),
            },
            plan: others.pop(),
            others,
        }
    };
    let mut all: Vec<Settled> = plans.into_iter().map(start).collect();
    let hints = ScriptHints::new(game_mod);
    let is_open = |it: &Settled| it.plan.is_some() && it.spell.result.is_err();
    while all.iter().any(is_open) {
        let plans: Vec<&Plan> = all.iter().flat_map(|it| &it.plan).collect();
        let exported = load(game_mod, schema, &plans);
        let open = all.par_iter_mut().with_max_len(1).filter(|it| is_open(it));
        open.for_each(|settled| {
            let Some(plan) = settled.plan.take() else {
                return;
            };
            settled.spell.result =
                compare(game_mod, &exported, &plan, &hints).map(|evidence| Compiled {
                    form: plan.form,
                    evidence,
                    notes: plan.notes.clone(),
                    is_lost_on_ai: plan.is_lost_on_ai,
                });
            settled.plan = if settled.spell.result.is_ok() {
                Some(plan)
            } else {
                settled.others.pop()
            };
            if !is_open(settled) {
                progress();
            }
        });
    }
    all
}

/// The mod with the plans laid over it.
fn load(game_mod: &Mod, schema: &Schema, plans: &[&Plan]) -> Mod {
    let lines = plans
        .iter()
        .flat_map(|it| entries::lines(game_mod, schema, it));
    let xml = format!("<SpellInfos>{}</SpellInfos>", String::from_iter(lines));
    let mut files = files::scripts(game_mod, plans);
    files.push(("exported.xml".to_owned(), xml));
    game_mod.overlaid(files)
}

fn compare(
    source: &Mod,
    exported: &Mod,
    plan: &Plan,
    hints: &ScriptHints,
) -> Result<Evidence, Refusal> {
    let spells = source
        .rules()
        .spell(plan.id)
        .zip(exported.rules().spell(plan.id));
    let Some((spell, _)) = spells else {
        return Err(Refusal::Impossible(
            "its legacy tags make no valid spell".to_owned(),
        ));
    };
    if plan.is_same_rule {
        return Ok(Evidence::SameRule);
    }
    let coverage = Coverage::default();
    let scripts = exported.python().ok().map(|it| it.covering(&coverage));
    let engine = scripts
        .as_ref()
        .map_or(exported.engine(), |it| exported.engine().with_scripts(it));
    let pair = Pair {
        has_advice: spell.text("PyAIAdvice", None).is_some(),
        ignores_display: plan.shows_otherwise,
        is_in_step: true,
        ..Pair::new([source.engine(), engine], plan.id)
    };
    let hints = hints.of(plan.id, |tag| !["PyHelp", "PyAIAdvice"].contains(&tag));
    let generator = Generator::for_comparing(source.rules(), spell, &hints);
    let verdict = verify::search(pair, &generator, &coverage, BTreeSet::new());
    match verdict.difference {
        Some(difference) => Err(Refusal::Differs(difference)),
        None if verdict.casts == 0 => Ok(Evidence::NeverCast),
        None => Ok(Evidence::Worlds(verdict.worlds)),
    }
}
