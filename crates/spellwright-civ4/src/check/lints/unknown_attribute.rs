use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Severity};

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A tag has an attribute that means nothing there.
    ///
    /// Tags take `difficulty`, and a `SpellEffect` takes `id` as well. In a legacy spell the game
    /// ignores every attribute, so this is a warning there.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <iCost dificulty="HANDICAP_DEITY">5</iCost>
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
    /// <iCost difficulty="HANDICAP_DEITY">5</iCost>
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bCasterOnly>1</bCasterOnly>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "unknown-attribute", Error, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let report = |tag: Element| {
        let place = tag.locate(tag.attribute("difficulty")?.name_span());
        let found = LINT
            .at(place, "a legacy spell ignores `difficulty`")
            .with_severity(Severity::Warning);
        Some(
            found
                .with_help("`spellwright migrate --only` rewrites the spell in the effect dialect"),
        )
    };
    context
        .legacy_tags()
        .flat_map(|(_, tags)| tags)
        .filter_map(report)
        .collect()
}
