use crate::check::lint::lint;

lint! {
    /// A tag stands inside one that cannot hold it.
    ///
    /// A list holds one kind of item, and any other tag holds a single value. In a legacy spell the
    /// game reads past it, so this is a warning there.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_UNIT</TargetEntity>
    ///     <AddPromotion><Unit>PROMOTION_FLEET</Unit></AddPromotion>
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
    ///     <AddPromotion><Promotion>PROMOTION_FLEET</Promotion></AddPromotion>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "unexpected-element", Error
}
