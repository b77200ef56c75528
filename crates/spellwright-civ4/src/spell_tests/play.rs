//! Runs one test: build, ask, cast, let turns pass, compare.

use spellwright_core::{Castability, Change, ForcedDice, SpellId, UnitId, Verdict};
use spellwright_source::Diagnostic;

use super::TestResult;
use super::expect::Judge;
use super::format::{ChanceRoll, DamageRoll, ResistRoll, Test};
use super::source::Source;
use super::stage::Stage;
use crate::Mod;

pub fn play(
    game_mod: &mut Mod,
    source: Source,
    test: &Test,
    result: &mut TestResult,
) -> Result<(), Diagnostic> {
    let expect = test.expect.get_ref();
    if expect.is_empty() {
        return Err(source.error(
            test.expect.span(),
            "this test expects nothing, so it could never fail",
        ));
    }
    if let Some(late) = test
        .steps
        .iter()
        .find(|step| step.get_ref().after_turns > test.end_turns)
    {
        return Err(source.error(
            late.span(),
            "this step comes after the last of the `end_turns`",
        ));
    }
    let spell = find_spell(game_mod, source, test)?;
    let (mut stage, caster) = Stage::build(game_mod, source, test)?;

    let verdict = stage.game_mod.engine().verdict(&stage.world, caster, spell);
    if verdict.state != Castability::Castable {
        result.notes.push(format!(
            "nothing was cast, as the spell is {}: {}",
            verdict.state,
            verdict.reasons.join("; ")
        ));
    }
    Judge {
        stage: &mut stage,
        result,
    }
    .before_the_cast(expect, caster, spell, &verdict)?;
    let changes = cast_and_wait(&mut stage, test, caster, spell, &verdict)?;
    Judge {
        stage: &mut stage,
        result,
    }
    .afterwards(expect, &changes)
}

fn find_spell(game_mod: &mut Mod, source: Source, test: &Test) -> Result<SpellId, Diagnostic> {
    let spell = source.id(&mut game_mod.rules_mut().catalog_mut().names, &test.spell)?;
    match game_mod.spell(spell).filter(|entry| entry.left_out) {
        Some(entry) => {
            let message = format!("`{}` has an error and is left out", test.spell);
            Err(source
                .error(test.spell.span(), message)
                .with_related(entry.location.clone(), "it is defined here"))
        }
        None => Ok(spell),
    }
}

fn cast_and_wait(
    stage: &mut Stage,
    test: &Test,
    caster: UnitId,
    spell: SpellId,
    verdict: &Verdict,
) -> Result<Vec<Change>, Diagnostic> {
    let source = stage.source;
    let failed = |error: &dyn std::error::Error| {
        source.error(test.spell.span(), format!("the cast failed: {error}"))
    };
    let mut dice = ForcedDice {
        chances_succeed: test.rolls.chance == ChanceRoll::Succeed,
        units_resist: test.rolls.resist == ResistRoll::All,
        high_numbers: test.rolls.damage == DamageRoll::Max,
    };
    let mut all_changes = Vec::new();
    for turn in 0..=test.end_turns {
        let engine = stage.game_mod.engine();
        let changes = match (turn, verdict.state) {
            (0, Castability::Castable) => engine
                .cast(&stage.world, caster, spell, &mut dice)
                .map_err(|it| failed(&it))?,
            (0, _) => Vec::new(),
            _ => engine
                .end_turn(&stage.world, &mut dice)
                .map_err(|it| failed(&it))?,
        };
        stage.world.apply(&changes);
        all_changes.extend(changes);
        let mut due = test
            .steps
            .iter()
            .filter(|step| step.get_ref().after_turns == turn);
        due.try_for_each(|step| stage.take_step(step.get_ref()))?;
    }
    Ok(all_changes)
}
