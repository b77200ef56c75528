use spellwright_core::words::or_list;
use spellwright_source::{Diagnostic, Location};

use crate::check::view::SpellView;
use crate::infos::value;
use crate::spells::Dialect;
use crate::spells::legacy_dialect::tags;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A tag does nothing, because what it modifies is not there.
    ///
    /// Either the other tag is missing or this one is left over. Nothing is said of a legacy spell with
    /// Python or with tags of the mod's own, which may give it a use.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bCasterOnly>1</bCasterOnly>
    ///     <iDamageLimit>50</iDamageLimit>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bCasterOnly>1</bCasterOnly>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "idle-tag", Warning, find
}

/// In a legacy spell, each with the tag that it needs.
const LEGACY: [(&str, &str); 8] = [
    ("iDamageLimit", "iDamage"),
    ("DamageType", "iDamage"),
    ("iCreateUnitNum", "CreateUnitType"),
    ("CreateUnitPromotion", "CreateUnitType"),
    ("bCopyCastersPromotions", "CreateUnitType"),
    ("bPermanentUnitCreate", "CreateUnitType"),
    ("CreateUnitType", "iCreateUnitNum"),
    ("iDamage", "iRange"),
];

fn find(context: &Context) -> Vec<Diagnostic> {
    let each = |spell: &SpellView| match spell.entry.dialect {
        Dialect::Legacy => in_legacy_spell(spell),
        Dialect::Effects => in_effect_spell(spell, context),
    };
    context.spells.iter().flat_map(each).collect()
}

fn report(place: Location, name: &str, needed: &str) -> Diagnostic {
    LINT.at(place, format!("`{name}` does nothing without {needed}"))
        .with_help("add that, or remove this tag")
}

fn in_legacy_spell(spell: &SpellView) -> Vec<Diagnostic> {
    let entry = &spell.entry.entry;
    let is_plain = !spell.has_python()
        && spell.entry.diagnostics.is_empty()
        && entry.tags().all(|it| tags::is_legacy(it.name()));
    let filled = |name| {
        entry
            .tag(name)
            .filter(|&it| is_plain && !value::is_default(it))
    };
    let idle = LEGACY.iter().filter(|(_, needed)| filled(needed).is_none());
    idle.filter_map(|(name, needed)| {
        Some(report(
            filled(name)?.name_location(),
            name,
            &format!("`{needed}`"),
        ))
    })
    .collect()
}

fn in_effect_spell(spell: &SpellView, context: &Context) -> Vec<Diagnostic> {
    // What a tag modifies may be there at another level only.
    let levels: Vec<&SpellView> = context
        .spells
        .iter()
        .filter(|it| it.entry.id == spell.entry.id)
        .collect();
    let mut found = Vec::new();
    for tags in spell.effects.iter().chain([&spell.tags]) {
        let is_at_any_level = |name: &&str| {
            let mut all = levels
                .iter()
                .flat_map(|it| it.effects.iter().chain([&it.tags]));
            all.any(|it| it.place() == tags.place() && it.has(name))
        };
        for tag in tags.settings.iter().map(|it| it.tag) {
            if !tag.modifies.is_empty() && !tag.modifies.iter().any(is_at_any_level) {
                let needed = or_list(tag.modifies.iter().map(|it| format!("`{it}`")));
                found.push(report(tags.place_of(tag.name), tag.name, &needed));
            }
        }
    }

    let area = |it: &&SpellView| it.tags.text("TargetType").unwrap_or_default().to_owned();
    let areas: Vec<String> = levels.iter().map(area).collect();
    let is_resistable = spell.has_python()
        || levels
            .iter()
            .flat_map(|it| &it.effects)
            .any(|it| it.has("bResistable"));
    for (name, has_a_use, needed) in [
        (
            "PyTargetTiles",
            areas.iter().any(|it| it == "SPELLTARGET_PYTHON"),
            "`SPELLTARGET_PYTHON`",
        ),
        (
            "iRange",
            spell.has_python()
                || areas
                    .iter()
                    .any(|it| it != "SPELLTARGET_WORLD" && it != "SPELLTARGET_NONE"),
            "a radius or a ring",
        ),
        ("iResistModify", is_resistable, "a `bResistable` effect"),
        ("bResistEachEffect", is_resistable, "a `bResistable` effect"),
    ] {
        if spell.tags.has(name) && !has_a_use {
            found.push(report(spell.tags.place_of(name), name, needed));
        }
    }
    found
}
