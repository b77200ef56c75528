use crate::check::lint::lint;

lint! {
    /// The mod has modules, but its `.ini` does not switch them on.
    ///
    /// The game then ignores them, and so does spellwright.
    ///
    /// Wrong, in `Mod.ini`:
    ///
    /// ```text
    /// [CONFIG]
    /// ModularLoading = 0
    /// ```
    ///
    /// Right:
    ///
    /// ```text
    /// [CONFIG]
    /// ModularLoading = 1
    /// ```
    "modules-not-loaded", Note
}
