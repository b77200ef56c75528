use crate::check::lint::lint;

lint! {
    /// An effect has a `difficulty` and no `id`.
    ///
    /// The id says which effect it replaces at that level, if any.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect difficulty="HANDICAP_DEITY">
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
    /// <SpellEffects>
    ///   <SpellEffect id="end" difficulty="HANDICAP_DEITY">
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bCasterOnly>1</bCasterOnly>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "missing-effect-id", Error
}
