use crate::check::lint::lint;

lint! {
    /// A spell with `SPELLTARGET_NONE` has an effect on units, tiles or cities.
    ///
    /// Without an area there is nothing for it to reach.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <TargetType>SPELLTARGET_NONE</TargetType>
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
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bCasterOnly>1</bCasterOnly>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "effect-without-area", Error
}
