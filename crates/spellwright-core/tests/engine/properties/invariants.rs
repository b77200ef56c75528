//! What holds for every spell in every world.

use spellwright_core::*;

use crate::fixture::{CASTER, Trial};
use crate::generate::{Mischief, Style, trials};
use crate::hosts::Minimal;

#[test]
fn a_preview_changes_nothing_and_repeats_itself() {
    for (trial, label) in trials(Style::Castable, 0..300) {
        let before = trial.world.clone();
        let preview = trial.preview(&Mischief);
        assert_eq!(trial.world, before, "{label}");
        assert_eq!(trial.preview(&Mischief), preview, "{label}");
    }
}

#[test]
fn every_way_to_ask_gives_the_same_answer() {
    let mut states = Vec::new();
    for (trial, label) in trials(Style::Demanding, 0..2000) {
        let engine = trial.engine().with_scripts(&Mischief);
        let verdict = trial.verdict(&Mischief);
        let castable = verdict.state == Castability::Castable;
        let state = engine.castability(&trial.world, CASTER, trial.spell);
        let can_cast = engine.can_cast(&trial.world, CASTER, trial.spell);
        assert_eq!((state, can_cast), (verdict.state, castable), "{label}");
        assert_eq!(verdict.reasons.is_empty(), castable, "{label}");
        assert_eq!(trial.preview(&Mischief).verdict, verdict, "{label}");

        let refusal = trial.changes(&Mischief, &mut GameRandom::new(1)).err();
        let expected = (!castable).then_some(CastError::NotCastable(verdict));
        assert_eq!(refusal, expected, "{label}");
        states.push(state);
    }
    let seen = |state| states.iter().filter(|&&it| it == state).count();
    let known = [
        Castability::Castable,
        Castability::Disabled,
        Castability::Hidden,
    ];
    assert!(known.map(seen).iter().all(|&count| count > 200));
    assert!(seen(Castability::Unknown) > 0);
}

#[test]
fn a_world_keeps_its_counts_and_stacks_true_through_casts_and_turns() {
    let mut casts = 0;
    for (mut trial, label) in trials(Style::Castable, 0..500) {
        let mut dice = GameRandom::new(1);
        for _ in 0..2 {
            if let Ok(changes) = trial.changes(&Mischief, &mut dice) {
                trial.world.apply(&changes);
                casts += 1;
            }
            assert_books_balance(&trial, &label);
            let changes = trial.engine().end_turn(&trial.world, &mut dice).unwrap();
            trial.world.apply(&changes);
        }
        assert_books_balance(&trial, &label);
    }
    assert!(casts > 500, "{casts}");
}

fn assert_books_balance(trial: &Trial, label: &str) {
    let (world, names) = (&trial.world, trial.rules.names());
    let recount = Minimal(world);
    let mut present: Vec<Tally> = names.all().map(Tally::Improvements).collect();
    for player in <dyn World>::player_ids(world) {
        present.extend(names.all().map(|it| Tally::Units(player, it)));
        present.extend(names.all().map(|it| Tally::Buildings(player, it)));
        assert_eq!(world.capital(player), recount.capital(player), "{label}");
    }
    for it in present {
        assert_eq!(world.count(it), recount.count(it), "{it:?}, {label}");
    }
    let ever = names.all().map(Tally::UnitsEver);
    for it in ever.chain(names.all().map(Tally::BuildingsEver)) {
        assert!(world.count(it) >= recount.count(it), "{it:?}, {label}");
    }

    let stack = |at| trial.stack(at).into_iter().map(move |id| (id, at));
    let mut stacked: Vec<_> = world.map().tiles().flat_map(stack).collect();
    stacked.sort();
    let placed: Vec<_> = world.units().map(|unit| (unit.id, unit.at)).collect();
    assert_eq!(stacked, placed, "{label}");
}

#[test]
fn a_host_with_only_the_required_methods_gets_the_same_results() {
    for (trial, label) in trials(Style::Castable, 0..400) {
        let engine = trial.engine().with_scripts(&Mischief);
        let results = |world: &dyn World| {
            let cast = engine.cast(world, CASTER, trial.spell, &mut GameRandom::new(1));
            (cast, engine.preview(world, CASTER, trial.spell))
        };
        let minimal = results(&Minimal(&trial.world));
        assert_eq!(minimal, results(&trial.world), "{label}");
    }
}

#[test]
fn extreme_numbers_give_sane_odds_and_a_sane_world() {
    let mut casts = 0;
    for (mut trial, label) in trials(Style::Extreme, 0..1500) {
        let engine = trial.engine().with_scripts(&Mischief);
        assert!(!engine.help(&trial.world, CASTER, trial.spell).is_empty());
        for outcome in trial.preview(&Mischief).outcomes {
            let sum: f64 = outcome.possibilities.iter().map(|it| it.chance).sum();
            assert!((0.0..1.0 + 1e-9).contains(&sum), "{label}");
        }
        let mut dice = ForcedDice::default();
        if let Ok(changes) = trial.changes(&Mischief, &mut dice) {
            trial.world.apply(&changes);
            casts += 1;
        }
        let engine = trial.engine().with_scripts(&Mischief);
        let changes = engine.end_turn(&trial.world, &mut dice).unwrap();
        trial.world.apply(&changes);
        let is_sane = |unit: &Unit| (0..MAX_HIT_POINTS).contains(&unit.damage);
        assert!(trial.world.units().all(is_sane), "{label}");
    }
    assert!(casts > 300, "{casts}");
}
