use crate::check::lint::lint;

lint! {
    /// A unit or city in a scenario belongs to a player slot that is not in use.
    ///
    /// Depending on the mod, the game drops it or raises an exception. This often follows a change in
    /// the number of players, which is also the barbarians' number.
    ///
    /// Wrong, in `XML/Scenarios/Islet.CivBeyondSwordWBSave`:
    ///
    /// ```text
    /// Version=11
    /// BeginGame
    /// EndGame
    /// BeginTeam
    /// EndTeam
    /// BeginPlayer
    ///   CivType=CIVILIZATION_HETHEL
    /// EndPlayer
    /// BeginMap
    ///   grid width=1
    ///   grid height=1
    ///   num plots written=1
    /// EndMap
    /// BeginPlot
    ///   x=0,y=0
    ///   BeginUnit
    ///     UnitType=UNIT_COG, UnitOwner=35
    ///   EndUnit
    /// EndPlot
    /// ```
    ///
    /// Right:
    ///
    /// ```text
    /// Version=11
    /// BeginGame
    /// EndGame
    /// BeginTeam
    /// EndTeam
    /// BeginPlayer
    ///   CivType=CIVILIZATION_HETHEL
    /// EndPlayer
    /// BeginMap
    ///   grid width=1
    ///   grid height=1
    ///   num plots written=1
    /// EndMap
    /// BeginPlot
    ///   x=0,y=0
    ///   BeginUnit
    ///     UnitType=UNIT_COG, UnitOwner=0
    ///   EndUnit
    /// EndPlot
    /// ```
    "absent-player", Warning
}
