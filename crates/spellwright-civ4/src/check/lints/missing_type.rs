use crate::check::lint::lint;

lint! {
    /// An entry has no `Type`.
    ///
    /// Without its id it is skipped as a whole.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellInfo><iCost>-5</iCost></SpellInfo>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <SpellInfo><Type>SPELL_ALMS</Type><iCost>-5</iCost></SpellInfo>
    /// ```
    "missing-type", Error
}
