use crate::check::lint::lint;

lint! {
    /// A comment that should silence a lint cannot.
    ///
    /// It names no lint or is not written as `spellwright: allow(code)`. One that finds nothing to
    /// silence gets a note.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <!-- spellwright: allow(mising-text) -->
    /// <Help>TXT_KEY_SPELL_TO_DO</Help>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <!-- spellwright: allow(missing-text) -->
    /// <Help>TXT_KEY_SPELL_TO_DO</Help>
    /// ```
    "bad-suppression", Warning
}
