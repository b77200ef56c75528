use crate::check::lint::lint;

lint! {
    /// A scenario lists more tiles than its `num plots written` says.
    ///
    /// The game reads only that many.
    ///
    /// Wrong, in `XML/Scenarios/Islet.CivBeyondSwordWBSave`:
    ///
    /// ```text
    /// Version=11
    /// BeginGame
    /// EndGame
    /// BeginMap
    ///   grid width=1
    ///   grid height=1
    ///   num plots written=0
    /// EndMap
    /// BeginPlot
    ///   x=0,y=0
    /// EndPlot
    /// ```
    ///
    /// Right:
    ///
    /// ```text
    /// Version=11
    /// BeginGame
    /// EndGame
    /// BeginMap
    ///   grid width=1
    ///   grid height=1
    ///   num plots written=1
    /// EndMap
    /// BeginPlot
    ///   x=0,y=0
    /// EndPlot
    /// ```
    "unread-plots", Warning
}
