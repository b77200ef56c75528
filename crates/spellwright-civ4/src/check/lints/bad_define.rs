use crate::check::lint::lint;

lint! {
    /// A global define lacks its name or its value.
    ///
    /// It is skipped, and the default stays in force.
    ///
    /// Wrong, in `XML/GlobalDefinesAlt.xml`:
    ///
    /// ```xml
    /// <Civ4Defines><Define><iDefineIntVal>8</iDefineIntVal></Define></Civ4Defines>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <Civ4Defines><Define>
    ///   <DefineName>NUM_SPELL_EFFECTS</DefineName><iDefineIntVal>8</iDefineIntVal>
    /// </Define></Civ4Defines>
    /// ```
    "bad-define", Warning
}
