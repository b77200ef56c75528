use crate::check::lint::lint;

lint! {
    /// A unit in a scenario has 100 damage or more.
    ///
    /// It is left out.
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
    ///     UnitType=UNIT_COG, UnitOwner=0
    ///     Damage=100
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
    ///     Damage=99
    ///   EndUnit
    /// EndPlot
    /// ```
    "dead-unit", Warning
}
