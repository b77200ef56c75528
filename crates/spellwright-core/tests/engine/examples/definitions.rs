//! Each mistake that makes a definition no spell.

use spellwright_core::language::{SpellDefinition, Value};
use spellwright_core::*;

use crate::fixture::{catalog, definition};

const KILL: &str = "ENTITY_UNIT; bKill";

fn errors(spell: &str, effects: &[&str]) -> Vec<String> {
    errors_after(spell, effects, |_, _| {})
}

/// `edit` sets what tags alone cannot say, and is given a difficulty level for it.
fn errors_after(
    spell: &str,
    effects: &[&str],
    edit: impl FnOnce(&mut SpellDefinition, Option<HandicapId>),
) -> Vec<String> {
    let mut catalog = catalog();
    let mut written = match definition(&mut catalog.names, spell, effects) {
        Ok(written) => written,
        Err(error) => return vec![format!("{}: {error}", error.code)],
    };
    edit(&mut written, catalog.names.get("HANDICAP_DEITY"));
    let mut rules = Ruleset::new(catalog);
    let errors = rules.define_spell("SPELL_BAD", written).unwrap_err();
    assert_eq!(rules.spells().count(), 0);
    let lines = errors.iter().map(|it| format!("{}: {it}", it.code));
    lines.collect()
}

#[test]
fn mistakes_in_the_tags_are_named() {
    let cases = [
        ("bKil", KILL, "unknown-tag: `SpellInfo` has no tag `bKil`"),
        (
            "iRange=-1",
            KILL,
            "bad-value: `iRange` must be a whole number of 0 or more, not `-1`",
        ),
        (
            "TechPrereq=TECH_LAW",
            KILL,
            "undefined-id: there is no technology `TECH_LAW`",
        ),
        (
            "",
            "bKill",
            "missing-tag: this effect has no `TargetEntity`",
        ),
        (
            "SPELLTARGET_PYTHON",
            KILL,
            "missing-tag: `SPELLTARGET_PYTHON` needs a `PyTargetTiles`",
        ),
        (
            "bNoIllusion; bNoIllusionary",
            KILL,
            "duplicate-tag: `bNoIllusionary` is given twice",
        ),
        (
            "",
            "ENTITY_TILE; bKill",
            "wrong-entity: `bKill` cannot be used with `ENTITY_TILE`",
        ),
        (
            "",
            "ENTITY_TILE; PlotTypeOrPrereqs=PLOT_LAND; PlotTypeAndBlocks=PLOT_PEAK",
            "conflicting-lists: `PlotTypeAndBlocks` cannot be used beside `PlotTypeOrPrereqs`",
        ),
        (
            "UnitCombatPrereq=UNITCOMBAT_ADEPT; UnitCombatAndBlocks=UNITCOMBAT_MELEE",
            KILL,
            "conflicting-lists: `UnitCombatsAndBlocks` cannot be used beside `UnitCombatPrereq`",
        ),
        (
            "SPELLTARGET_NONE",
            KILL,
            "effect-without-area: a spell with `SPELLTARGET_NONE` cannot have an effect on `ENTITY_UNIT`",
        ),
        (
            "bAllowAutomateTerrain",
            "ENTITY_TILE; CreateUnitType=UNIT_WOLF",
            "automation-beyond-tiles: `bAllowAutomateTerrain` is set, but the spell reaches beyond tiles",
        ),
    ];
    for (spell, effect, expected) in cases {
        assert_eq!(errors(spell, &[effect]), [expected]);
    }
}

#[test]
fn a_spell_may_have_32_effects_and_no_more() {
    let expected = "too-many-effects: the spell has 33 effects, but 32 is the most";
    assert_eq!(errors("", &[KILL; 33]), [expected]);
}

#[test]
fn an_effect_for_one_level_needs_an_id_of_its_own() {
    let unnamed = errors_after("", &[KILL], |it, deity| it.effects[0].level = deity);
    let expected = "missing-effect-id: an effect with a `difficulty` needs an `id`";
    assert_eq!(unnamed, [expected]);

    let twice = errors_after("", &[KILL, KILL], |it, deity| {
        for effect in &mut it.effects {
            (effect.id, effect.level) = (Some("slay".to_owned()), deity);
        }
    });
    let expected = "duplicate-effect: the effect `slay` is given twice for `HANDICAP_DEITY`";
    assert_eq!(twice, [expected]);
}

#[test]
fn every_level_is_checked_and_each_mistake_told_once() {
    let errors = errors_after("", &["ENTITY_TILE; bKill; bDispel"], |it, deity| {
        it.effects[0].settings[1].level = deity;
    });
    let expected = [
        "wrong-entity: `bDispel` cannot be used with `ENTITY_TILE`",
        "wrong-entity: `bKill` cannot be used with `ENTITY_TILE`",
    ];
    assert_eq!(errors, expected);
}

#[test]
fn a_number_that_a_host_sets_directly_is_held_to_the_tags_bounds() {
    let effect = "ENTITY_TILE; CreateUnitType=UNIT_WARRIOR; iCreateUnitNum=1";
    let errors = errors_after("", &[effect], |it, _| {
        it.effects[0].settings[2].value = Value::Number(i32::MAX);
    });
    let expected =
        "bad-value: `iCreateUnitNum` must be a whole number from 0 to 1000, not `2147483647`";
    assert_eq!(errors, [expected]);
}
