use crate::check::lint::lint;

lint! {
    /// An effect has no `TargetEntity`, or a Python area has no `PyTargetTiles`.
    ///
    /// Neither has a default.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect><bKill>1</bKill></SpellEffect>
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
    "missing-tag", Error
}
