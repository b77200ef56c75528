use spellwright_source::Diagnostic;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// Nothing can pass all the filters of an effect.
    ///
    /// The effect never applies. Unless it is optional, the spell can then never be cast.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bImmuneAlive>1</bImmuneAlive>
    ///     <bImmuneNotAlive>1</bImmuneNotAlive>
    ///     <bSetHasCasted>1</bSetHasCasted>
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
    ///     <bImmuneNotAlive>1</bImmuneNotAlive>
    ///     <bSetHasCasted>1</bSetHasCasted>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "contradictory-filters", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for spell in &context.spells {
        for (index, effect) in spell.effects.iter().enumerate() {
            let Some(why) = spell.analysis.why_no_target(index) else {
                continue;
            };
            let message = format!(
                "this effect can reach nothing{}: {why}",
                spell.consequence(effect)
            );
            found.push(
                LINT.at(effect.place(), message)
                    .with_help("remove one of the filters"),
            );
        }
    }
    found
}
