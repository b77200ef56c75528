use crate::check::lint::lint;

lint! {
    /// Loose text stands among the items of a list.
    ///
    /// It would be ignored, and is usually what is left of a tag or a comment.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects> the caster dies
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
    /// <SpellEffects> <!-- the caster dies -->
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bCasterOnly>1</bCasterOnly>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "unexpected-text", Error
}
