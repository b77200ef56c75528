use crate::check::lint::lint;

lint! {
    /// The file is not well-formed XML.
    ///
    /// The game stops at such a file with a message box that names no line. The finding points at the
    /// tag that is wrong, not at where a parser gives up. `--fix` makes the repair where there is only
    /// one. In a text file this is a warning, since no rule depends on it.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <iCost>10<iCost>
    /// <iAIWeight>5</iAIWeight>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <iCost>10</iCost>
    /// <iAIWeight>5</iAIWeight>
    /// ```
    "malformed-xml", Error
}
