use spellwright_core::words::and_list;
use spellwright_source::Diagnostic;

use crate::check::view::SpellView;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// Python decides what this spell asks or does, so the game's own AI cannot tell, and ours has to run it.
    ///
    /// Switch it on to find the spells that are worth rewriting in XML. Spells that the AI may not use
    /// are left out.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <PyRequirement>isAshore(pCaster)</PyRequirement>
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
    /// <bInBordersOnly>1</bInBordersOnly>
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bCasterOnly>1</bCasterOnly>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "opaque-to-ai", Off, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let report = |spell: &SpellView| {
        let first = spell.entry.python.first()?;
        let holder = spell
            .effects
            .iter()
            .find(|it| it.has(first))
            .unwrap_or(&spell.tags);
        let tags = and_list(spell.entry.python.iter().map(|it| format!("`{it}`")));
        let message = format!(
            "the AI cannot see into the {tags} of `{}`",
            context.names().key(spell.entry.id)
        );
        Some(
            LINT.at(holder.place_of(first), message)
                .with_help("say it with prerequisites and effects, where they can"),
        )
    };
    let for_the_ai = context
        .spells
        .iter()
        .filter(|it| !it.tags.has("bHiddenFromAI") && !it.tags.has("bAllowAI"));
    for_the_ai.filter_map(report).collect()
}
