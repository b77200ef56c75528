use spellwright_core::language::EntityKind;
use spellwright_source::Diagnostic;

use crate::check::view::Tags;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// An effect that only happens by chance is required, beside one that is certain.
    ///
    /// Every effect must find a target unless it has `bNotRequired`. So a wave that may also wash away
    /// a farm cannot be cast at all where there is no farm.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <TargetType>SPELLTARGET_RING</TargetType>
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <iDamage>20</iDamage>
    ///   </SpellEffect>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <iSuccessChance>25</iSuccessChance>
    ///     <ConvertImprovement>NONE</ConvertImprovement>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <TargetType>SPELLTARGET_RING</TargetType>
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <iDamage>20</iDamage>
    ///   </SpellEffect>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <iSuccessChance>25</iSuccessChance>
    ///     <ConvertImprovement>NONE</ConvertImprovement>
    ///     <bNotRequired>1</bNotRequired>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "required-side-effect", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for spell in context.effect_spells() {
        let acts = |it: &&Tags| it.deeds().next().is_some();
        let is_certain = |it: &&Tags| !it.has("iSuccessChance") && !it.has("bCasterOnly");
        let Some(main) = spell.effects.iter().filter(acts).find(is_certain) else {
            continue;
        };
        // What may befall the caster, or any unit, always has a target where the main effect does.
        let always_finds_one =
            |it: &Tags| it.has("bKill") && (it.has("bCasterOnly") || main.is_on(EntityKind::Unit));
        for effect in spell
            .effects
            .iter()
            .filter(acts)
            .filter(|it| spell.is_required(it) && !always_finds_one(it))
        {
            if let Some(chance) = effect.number("iSuccessChance").filter(|&it| it > 0) {
                let message = format!(
                    "this effect has only a {chance}% chance, but without a target for it the spell cannot be cast"
                );
                found.push(
                    LINT.at(effect.place(), message)
                        .with_help("add `bNotRequired`"),
                );
            }
        }
    }
    found
}
