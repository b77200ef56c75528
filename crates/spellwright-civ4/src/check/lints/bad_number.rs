use crate::check::lint::lint;

lint! {
    /// A number is not a whole number.
    ///
    /// The game reads the digits at its start, so `0.5` and an id are both 0.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <iCost>1O</iCost>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <iCost>10</iCost>
    /// ```
    "bad-number", Warning
}
