use crate::check::lint::lint;

lint! {
    /// An allow list and a block list of the same kind stand side by side.
    ///
    /// A tile has one plot type and one feature, and a unit one type and one unit combat, so the block
    /// list could add nothing. Lists of promotions combine freely.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <UnitCombatOrPrereqs>UNITCOMBAT_MELEE</UnitCombatOrPrereqs>
    /// <UnitCombatsAndBlocks>UNITCOMBAT_NAVAL</UnitCombatsAndBlocks>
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
    /// <UnitCombatOrPrereqs>UNITCOMBAT_MELEE</UnitCombatOrPrereqs>
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <bCasterOnly>1</bCasterOnly>
    ///     <bKill>1</bKill>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "conflicting-lists", Error
}
