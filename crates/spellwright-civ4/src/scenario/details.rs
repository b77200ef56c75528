//! Which keys of a scenario hold which details, for both reading and writing.

use spellwright_core::Detail;

use super::document::Kind;

/// The details that a block's key holds. One with items has a line for each, and the number of
/// equal lines is its value.
pub(super) fn of(kind: Kind) -> &'static [(&'static str, Detail)] {
    match kind {
        Kind::Game => &[
            ("Era", Detail::Era),
            ("GameTurn", Detail::Turn),
            ("iGlobalCounter", Detail::ArmageddonPoints),
            ("iGlobalLimitCounter", Detail::ArmageddonLimit),
            ("iGameScenarioCounter", Detail::ScenarioCounter),
        ],
        Kind::Map => &[("world size", Detail::WorldSize)],
        Kind::Team => &[
            ("ContactWithTeam", Detail::Contact),
            ("OpenBordersWithTeam", Detail::OpenBorders),
            ("VassalOfTeam", Detail::VassalOf),
            ("ProjectType", Detail::Projects),
            ("RevealMap", Detail::MapRevealed),
        ],
        Kind::Player => &[
            ("LeaderName", Detail::Name),
            ("LeaderType", Detail::Leader),
            ("StartingEra", Detail::Era),
            ("Alignment", Detail::Alignment),
            ("GoldenAge", Detail::GoldenAgeTurns),
            ("Anarchy", Detail::AnarchyTurns),
            ("CombatXP", Detail::CombatExperience),
            ("ScriptData", Detail::ScriptData),
        ],
        Kind::Plot => &[
            ("ScriptData", Detail::ScriptData),
            ("PlotPythonActive", Detail::ScriptsActive),
            ("PlotMinLevel", Detail::LeastLevel),
            ("PlotCounter", Detail::HellCounter),
            ("PortalExitX", Detail::PortalExitX),
            ("PortalExitY", Detail::PortalExitY),
            ("RealTerrainType", Detail::RealTerrain),
            ("TempTerrainTimer", Detail::TemporaryTerrainTurns),
            ("RealFeatureType", Detail::RealFeature),
            ("TempFeatureTimer", Detail::TemporaryFeatureTurns),
            ("RealImprovementType", Detail::RealImprovement),
            ("TempImprovementTimer", Detail::TemporaryImprovementTurns),
            ("RealBonusType", Detail::RealBonus),
            ("TempBonusTimer", Detail::TemporaryBonusTurns),
        ],
        Kind::Unit => &[
            ("UnitName", Detail::Name),
            ("UnitAIType", Detail::Role),
            ("ScriptData", Detail::ScriptData),
            ("PermanentSummon", Detail::PermanentSummon),
            ("UnitAvatar", Detail::Avatar),
            ("MadeAttack", Detail::MadeAttack),
        ],
        Kind::City => &[
            ("CityName", Detail::Name),
            ("HolyCityReligionType", Detail::HolyCity),
            ("FreeSpecialistType", Detail::FreeSpecialists),
            ("ScriptData", Detail::ScriptData),
            ("Occupation", Detail::OccupationTurns),
            ("ExtraHappiness", Detail::ExtraHappiness),
            ("ExtraHealth", Detail::ExtraHealth),
            ("RevolutionIndex", Detail::RevolutionIndex),
        ],
        Kind::Sign => &[],
    }
}

/// The player whose culture a key such as `Player3Culture` holds.
pub(super) fn culture_of(key: &str) -> Option<u8> {
    key.strip_prefix("Player")?
        .strip_suffix("Culture")?
        .parse()
        .ok()
}
