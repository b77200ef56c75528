use spellwright_source::Diagnostic;

use crate::check::conversions::{CONVERSIONS, Conversion};
use crate::check::view::{SpellView, Tags};

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// An effect can never change anything.
    ///
    /// Its chance is 0, or its filters let through only what it would leave as it is, or an earlier
    /// effect always takes away everything that it is for.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <TerrainOrPrereqs>TERRAIN_GRASS</TerrainOrPrereqs>
    ///     <ConvertTerrain>TERRAIN_GRASS</ConvertTerrain>
    ///     <bNotRequired>1</bNotRequired>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <TerrainOrPrereqs>TERRAIN_PLAINS</TerrainOrPrereqs>
    ///     <ConvertTerrain>TERRAIN_GRASS</ConvertTerrain>
    ///     <bNotRequired>1</bNotRequired>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "dead-effect", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for spell in context.effect_spells() {
        for (index, effect) in spell.effects.iter().enumerate() {
            if spell.analysis.why_no_target(index).is_none() {
                found.extend(by_itself(spell, effect).or_else(|| after_another(spell, index)));
            }
        }
    }
    found
}

fn by_itself(spell: &SpellView, effect: &Tags) -> Option<Diagnostic> {
    if effect.number("iSuccessChance") == Some(0) {
        let found = LINT.at(
            effect.place_of("iSuccessChance"),
            "this effect never works: its chance is 0",
        );
        return Some(found.with_help("the chance is in percent; without the tag it is 100"));
    }
    let first = effect.deeds().next()?;
    effect
        .deeds()
        .all(|it| changes_nothing(effect, it.tag.name))
        .then(|| {
            let message = format!(
                "this effect can change nothing{}: its filters let through only what is so already",
                spell.consequence(effect)
            );
            LINT.at(effect.place_of(first.tag.name), message)
                .with_help("correct the filter, or what the effect does")
        })
}

fn changes_nothing(effect: &Tags, deed: &str) -> bool {
    let values = effect.ids(deed);
    let are_all_in = |filter| values.iter().all(|it| effect.ids(filter).contains(it));
    match deed {
        "AddPromotion" => are_all_in("PromotionAndPrereqs"),
        "RemovePromotion" => are_all_in("PromotionAndBlocks"),
        "CreateBuildingType" => effect.ids("BuildingOrPrereqs") == values,
        _ => CONVERSIONS
            .iter()
            .any(|it| it.deed == deed && effect.ids(it.filter) == values),
    }
}

fn after_another(spell: &SpellView, index: usize) -> Option<Diagnostic> {
    let effect = &spell.effects[index];
    let takes_all = |&earlier: &usize| {
        let tags = &spell.effects[earlier];
        let is_certain = !["iSuccessChance", "iMaxTargets", "bResistable"]
            .iter()
            .any(|it| tags.has(it));
        let always_affects =
            tags.deeds().next().is_none() || tags.has("bKill") || always_converts(tags);
        let ends_it = tags.has("bKill") || tags.has("bFinal") || spell.tags.has("bFirstEffectOnly");
        is_certain
            && always_affects
            && ends_it
            && !effect.has("PyResult")
            && spell.analysis.covers(earlier, index)
    };
    let earlier = &spell.effects[(0..index).find(takes_all)?];
    let message = format!("this effect never applies{}", spell.consequence(effect));
    let found = LINT.at(effect.place(), message).with_related(
        earlier.place(),
        "this one is done with all its targets first",
    );
    Some(found.with_help("swap them, or narrow the filters of the earlier one"))
}

/// It sets a field to something that its filter does not let through.
fn always_converts(effect: &Tags) -> bool {
    let converts = |it: &Conversion| {
        let (from, to) = (effect.ids(it.filter), effect.ids(it.deed));
        !from.is_empty() && to.first().is_some_and(|it| !from.contains(it))
    };
    CONVERSIONS.iter().any(converts)
}
