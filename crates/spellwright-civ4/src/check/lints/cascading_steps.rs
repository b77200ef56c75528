use spellwright_source::Diagnostic;

use crate::check::conversions::chains;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// One effect turns something into what a later effect then turns further.
    ///
    /// Each effect sees what the earlier ones did, so steps that are meant to go one at a time must be
    /// written from the last to the first. This holds for terrain, features, improvements, bonuses,
    /// plot types, unit types and ladders of promotions.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <TerrainOrPrereqs>TERRAIN_SNOW</TerrainOrPrereqs>
    ///     <ConvertTerrain>TERRAIN_TUNDRA</ConvertTerrain>
    ///     <bNotRequired>1</bNotRequired>
    ///   </SpellEffect>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <TerrainOrPrereqs>TERRAIN_TUNDRA</TerrainOrPrereqs>
    ///     <ConvertTerrain>TERRAIN_PLAINS</ConvertTerrain>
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
    ///     <TerrainOrPrereqs>TERRAIN_TUNDRA</TerrainOrPrereqs>
    ///     <ConvertTerrain>TERRAIN_PLAINS</ConvertTerrain>
    ///     <bNotRequired>1</bNotRequired>
    ///   </SpellEffect>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_TILE</TargetEntity>
    ///     <TerrainOrPrereqs>TERRAIN_SNOW</TerrainOrPrereqs>
    ///     <ConvertTerrain>TERRAIN_TUNDRA</ConvertTerrain>
    ///     <bNotRequired>1</bNotRequired>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "cascading-steps", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let chains = context
        .effect_spells()
        .flat_map(|it| chains(it, context.names()));
    chains
        .filter(|it| !it.is_in_a_cycle)
        .map(|it| {
            it.report(
                &LINT,
                "swap the two effects, or add `bFinal` to the earlier one",
            )
        })
        .collect()
}
