//! Translates a `SpellInfo` of the shipped game into the definition that does the same.
//!
//! Loading runs the result, and migration prints it. So it holds no tag that makes no difference.

mod caveats;
mod reasons;
mod source;
mod steps;
pub(crate) mod tags;

use spellwright_core::language::{Scope, Setting, SpellDefinition, Value};
use spellwright_core::{Catalog, UnitTypeId};
use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::foreign;
use source::{Draft, Source};
use steps::Step;

/// The `origin` of a setting that stands for no tag. Any other is an index into the tags.
pub const NOWHERE: usize = usize::MAX;

pub struct Translation {
    pub definition: SpellDefinition,
    /// What the game does not read as it is written: undefined ids, bad numbers.
    pub warnings: Vec<Diagnostic>,
    /// Where the definition may not behave as the game does, or cannot be what its author meant.
    pub caveats: Vec<Diagnostic>,
    /// The tags that say something and change nothing, by index, each with the reason.
    pub idle: Vec<(usize, &'static str)>,
}

pub fn translate(tags: &[Element], catalog: &mut Catalog) -> Translation {
    let source = Source::read(tags, &mut catalog.names);
    let mut steps = steps::in_order(&source, catalog);
    let needs_no_target = reasons::settle(&source, &mut steps);

    let mut spell = Draft::new(&source, Scope::Spell);
    carry_unchanged_tags(&mut spell, &steps);
    flip_defaults(&mut spell);
    add_prerequisites(&mut spell, &steps, catalog);
    add_casting_rules(&mut spell, &steps);
    spell.flag_if(needs_no_target, "bNoTargetNeeded");
    steps::choose_area(&mut spell, &mut steps);

    let caveats = caveats::of(&source, &steps, needs_no_target, catalog);
    let mut definition = SpellDefinition::default();
    definition.settings = spell.settings;
    definition.effects = steps.into_iter().map(Step::into_effect).collect();
    let own_tags = tags.iter().filter(|it| !tags::is_legacy(it.name()));
    definition.foreign_tags = foreign::summarise(own_tags.copied());
    Translation {
        definition,
        caveats,
        idle: source.idle(),
        warnings: source.warnings,
    }
}

fn carry_unchanged_tags(spell: &mut Draft, steps: &[Step]) {
    let source = spell.source;
    for &name in tags::UNCHANGED {
        let counts = match name {
            "FeatureOrPrereq2" => source.has("FeatureOrPrereq1"),
            "iDelay" => source.number(name) > 0,
            "bAllowAutomateTerrain" => steps.iter().all(Step::may_be_automated),
            _ => true,
        };
        if counts {
            spell.carry(name, name);
        }
    }
}

/// The tags whose absence, or whose name, means something else now.
fn flip_defaults(spell: &mut Draft) {
    let source = spell.source;
    spell.carry("BuildingClassOwnedPrereq", "TeamBuildingClassPrereq");
    spell.carry("bCausesWar", "bConfirmWar");
    if !source.take("bAllowAI") {
        spell.put("bAllowAI", "bHiddenFromAI", Value::Number(1));
    }
    // A spell that frees its caster needs one that has cast before, so it must not set the mark.
    if !source.take("bHasCasted") || source.has("bRemoveHasCasted") {
        spell.put("bHasCasted", "bHasCasted", Value::Number(0));
    }
}

fn add_prerequisites(spell: &mut Draft, steps: &[Step], catalog: &Catalog) {
    let source = spell.source;
    let summoned = source.id::<UnitTypeId>("CreateUnitType");
    let capped = summoned.and_then(|it| catalog.units[it].class);
    let capped = capped.filter(|_| source.take("bPermanentUnitCreate"));
    if let Some(class) = capped {
        spell.put_id("bPermanentUnitCreate", "OnePerCasterPrereq", class);
    }

    // The conversion rules its own type out as well, but leaves the spell on display.
    if let Some(new_type) = source.id::<UnitTypeId>("ConvertUnitType") {
        let new = &catalog.units[new_type];
        let is_ruled_out = source.has("UnitPrereq")
            || source
                .id("UnitClassPrereq")
                .is_some_and(|it| new.class != Some(it))
            || source
                .id("UnitCombatPrereq")
                .is_some_and(|it| new.combat != Some(it));
        if !is_ruled_out && (source.has("bDisplayWhenDisabled") || capped.is_some()) {
            spell.put_id("", "UnitAndBlocks", new_type);
        }
    }
    let only_reason = reasons::only_one(steps);
    spell.flag_if(
        only_reason.is_some_and(|it| it.unmasks(catalog)),
        "bNoEnemyOnTile",
    );
}

fn add_casting_rules(spell: &mut Draft, steps: &[Step]) {
    let source = spell.source;
    let on = Value::Number(1);
    if source.number("iDelay") > 0 {
        spell.put("iDelay", "bNoRecheck", on.clone());
    }
    if source.number("iCost") > 0 && !source.has("bDisplayWhenDisabled") {
        spell.put("iCost", "bDisplayWhenUnaffordable", on);
    }

    let rolls: Vec<&Step> = steps.iter().filter(|it| it.rolls_resistance()).collect();
    let caster_rolls = rolls.iter().any(|it| it.reaches_the_caster());
    // A new building can change the chance, and a single roll would use the one from before.
    let chance_may_change = !rolls.is_empty() && source.has("CreateBuildingType");
    spell.flag_if(
        rolls.len() > 1 || caster_rolls || chance_may_change,
        "bResistEachEffect",
    );
    let takes_sides = |step: &Step| step.has("bImmuneNeutral") != step.has("bImmuneEnemy");
    spell.flag_if(steps.iter().any(takes_sides), "bHiddenAreEnemies");
}

/// Whether two definitions say the same, wherever and in whatever order their tags were written.
pub fn is_same(a: &SpellDefinition, b: &SpellDefinition) -> bool {
    let same_tags = |a: &[Setting], b: &[Setting]| {
        let is_in_b = |it: &Setting| {
            b.iter().any(|other| {
                (other.tag, &other.value, other.level) == (it.tag, &it.value, it.level)
            })
        };
        a.len() == b.len() && a.iter().all(is_in_b)
    };
    let mut effects = a.effects.iter().zip(&b.effects);
    same_tags(&a.settings, &b.settings)
        && a.foreign_tags == b.foreign_tags
        && a.effects.len() == b.effects.len()
        && effects.all(|(a, b)| a.id == b.id && same_tags(&a.settings, &b.settings))
}
