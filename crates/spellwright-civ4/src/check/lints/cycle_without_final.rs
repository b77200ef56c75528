use spellwright_source::Diagnostic;

use crate::check::conversions::chains;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// Effects turn things into one another in a circle, and one lacks `bFinal`.
    ///
    /// No order can keep such steps apart: somewhere a later effect undoes or continues an earlier one.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <TerrainOrPrereqs>TERRAIN_GRASS</TerrainOrPrereqs>
    ///     <ConvertTerrain>TERRAIN_PLAINS</ConvertTerrain>
    ///     <bNotRequired>1</bNotRequired>
    ///   </SpellEffect>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <TerrainOrPrereqs>TERRAIN_PLAINS</TerrainOrPrereqs>
    ///     <ConvertTerrain>TERRAIN_GRASS</ConvertTerrain>
    ///     <bNotRequired>1</bNotRequired>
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
    ///     <TerrainOrPrereqs>TERRAIN_GRASS</TerrainOrPrereqs>
    ///     <ConvertTerrain>TERRAIN_PLAINS</ConvertTerrain>
    ///     <bNotRequired>1</bNotRequired>
    ///     <bFinal>1</bFinal>
    ///   </SpellEffect>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <TerrainOrPrereqs>TERRAIN_PLAINS</TerrainOrPrereqs>
    ///     <ConvertTerrain>TERRAIN_GRASS</ConvertTerrain>
    ///     <bNotRequired>1</bNotRequired>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "cycle-without-final", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let chains = context
        .effect_spells()
        .flat_map(|it| chains(it, context.names()));
    chains
        .filter(|it| it.is_in_a_cycle)
        .map(|it| {
            it.report(
                &LINT,
                "add `bFinal` to the earlier effect; in a circle, no order will do",
            )
        })
        .collect()
}
