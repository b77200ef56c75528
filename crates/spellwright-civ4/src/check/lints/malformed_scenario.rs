use crate::check::lint::lint;

lint! {
    /// The game could not get through this scenario.
    ///
    /// It is cut short, or a number is none, or a tile is off the map.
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
    ///   PlotType=2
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
    "malformed-scenario", Error
}
