use crate::check::lint::lint;

lint! {
    /// A spell has more effects than `NUM_SPELL_EFFECTS` allows.
    ///
    /// The limit is 32 unless the mod defines another.
    ///
    /// Wrong, in `XML/GlobalDefinesAlt.xml`:
    ///
    /// ```xml
    /// <Civ4Defines><Define>
    ///   <DefineName>NUM_SPELL_EFFECTS</DefineName><iDefineIntVal>2</iDefineIntVal>
    /// </Define></Civ4Defines>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <Civ4Defines><Define>
    ///   <DefineName>NUM_SPELL_EFFECTS</DefineName><iDefineIntVal>32</iDefineIntVal>
    /// </Define></Civ4Defines>
    /// ```
    "too-many-effects", Error
}
