use crate::check::lint::lint;

lint! {
    /// A spell with `bAllowAutomateTerrain` does more than change tiles.
    ///
    /// A player who automates a caster expects it to improve land and nothing else.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <bAllowAutomateTerrain>1</bAllowAutomateTerrain>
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
    /// <bAllowAutomateTerrain>1</bAllowAutomateTerrain>
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <ConvertTerrain>TERRAIN_DESERT</ConvertTerrain>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "automation-beyond-tiles", Error
}
