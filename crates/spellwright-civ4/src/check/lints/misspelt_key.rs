use crate::check::lint::lint;

lint! {
    /// A key in a scenario has another letter case than the game's, or a space before its `=`.
    ///
    /// The game passes over it, so the value is lost.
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
    ///   num plots written=1
    /// EndMap
    /// BeginPlot
    ///   x=0,y=0
    ///   plottype=2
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
    ///   PlotType=2
    /// EndPlot
    /// ```
    "misspelt-key", Warning
}
