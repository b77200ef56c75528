use crate::check::lint::lint;

lint! {
    /// A tag of an effect spell holds a value that it cannot take.
    ///
    /// Numbers are whole and within the tag's bounds, flags are 0 or 1, and fixed words are spelt
    /// exactly.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <iSuccessChance>0.5</iSuccessChance>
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
    ///     <iSuccessChance>50</iSuccessChance>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "bad-value", Error
}
