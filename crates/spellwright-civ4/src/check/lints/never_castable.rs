use spellwright_source::{Diagnostic, Location};

use crate::check::grants::Grants;
use crate::check::view::{SpellView, Tags};

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// No unit can ever cast this spell.
    ///
    /// Its prerequisites contradict one another, or fit no unit of the mod, or ask for a promotion that
    /// no fitting unit can earn, inherit through an upgrade or be given; or the spell has nothing that
    /// could be a reason to cast it. A promotion that any script, event or other file mentions counts
    /// as obtainable.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <UnitPrereq>UNIT_SLINGER</UnitPrereq>
    /// <UnitCombatPrereq>UNITCOMBAT_NAVAL</UnitCombatPrereq>
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bCasterOnly>1</bCasterOnly>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <UnitPrereq>UNIT_COG</UnitPrereq>
    /// <UnitCombatPrereq>UNITCOMBAT_NAVAL</UnitCombatPrereq>
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bCasterOnly>1</bCasterOnly>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "never-castable", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let grants = Grants::new(context.game_mod);
    let report = |spell: &SpellView| {
        let (place, why, help) = match spell.analysis.why_no_caster(&|it| grants.may_give(it)) {
            Some(why) => (
                spell.tags.place(),
                why,
                "correct or remove one of its prerequisites",
            ),
            None => without_a_reason(spell, context)?,
        };
        let message = format!(
            "no unit can ever cast `{}`: {why}",
            context.names().key(spell.entry.id)
        );
        Some(LINT.at(place, message).with_help(help))
    };
    context.spells.iter().filter_map(report).collect()
}

fn without_a_reason(
    spell: &SpellView,
    context: &Context,
) -> Option<(Location, String, &'static str)> {
    let (tags, definition) = (
        &spell.tags,
        context.game_mod.rules().spell(spell.entry.id)?.definition(),
    );
    if tags.has("PyAlternateReq") || !definition.foreign_tags.is_empty() {
        return None;
    }
    if tags.text("TargetType") == Some("SPELLTARGET_RING") && tags.number("iRange") == Some(0) {
        return Some((
            tags.place_of("iRange"),
            "a ring of range 0 has no tile".to_owned(),
            "give it a range of 1 or more",
        ));
    }
    let frees_the_caster = |it: &&Tags| {
        it.has("bCasterOnly")
            && it.number("bSetHasCasted") == Some(0)
            && it.deeds().count() == 1
            && spell.is_required(it)
    };
    if let Some(effect) = spell
        .effects
        .iter()
        .find(frees_the_caster)
        .filter(|_| tags.has("bHasCasted") && !tags.has("bIgnoreHasCasted"))
    {
        let why = "it needs a caster that has cast already, and allows none".to_owned();
        return Some((
            effect.place_of("bSetHasCasted"),
            why,
            "add `bIgnoreHasCasted`",
        ));
    }
    // A spell may have effects at some levels only, and a tag that could not be read is reported.
    let is_inert = !tags.has("bNoTargetNeeded")
        && spell.effects.iter().all(|it| it.has("bSideEffect"))
        && definition.levels().is_empty()
        && spell.entry.diagnostics.is_empty();
    is_inert.then(|| {
        (
            tags.place(),
            "nothing that it does is a reason to cast it".to_owned(),
            "give it an effect",
        )
    })
}
