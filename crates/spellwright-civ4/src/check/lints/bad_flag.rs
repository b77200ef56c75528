use crate::check::lint::lint;

lint! {
    /// A flag is neither 0 nor 1.
    ///
    /// The finding says how it is read. `--fix` turns `true` and `false` into digits.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <bAbility>true</bAbility>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <bAbility>1</bAbility>
    /// ```
    "bad-flag", Warning
}
