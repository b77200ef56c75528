use crate::check::lint::lint;

lint! {
    /// A tag stands in an effect on a `TargetEntity` that it does not apply to.
    ///
    /// The finding says where it belongs.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <ConvertTerrain>TERRAIN_DESERT</ConvertTerrain>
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
    ///     <ConvertTerrain>TERRAIN_DESERT</ConvertTerrain>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "wrong-entity", Error
}
