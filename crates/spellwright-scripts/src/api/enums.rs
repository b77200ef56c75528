//! The enum classes. Most mirror an info file; a few are fixed in the game's code.

use spellwright_py2::Error;

use super::Game;

/// The enums whose members the game's code numbers from 0.
const FIXED: &[(&str, &[&str])] = &[
    (
        "PlotTypes",
        &["PLOT_PEAK", "PLOT_HILLS", "PLOT_LAND", "PLOT_OCEAN"],
    ),
    (
        "DomainTypes",
        &["DOMAIN_SEA", "DOMAIN_AIR", "DOMAIN_LAND", "DOMAIN_IMMOBILE"],
    ),
    (
        "YieldTypes",
        &["YIELD_FOOD", "YIELD_PRODUCTION", "YIELD_COMMERCE"],
    ),
    (
        "CommerceTypes",
        &[
            "COMMERCE_GOLD",
            "COMMERCE_RESEARCH",
            "COMMERCE_CULTURE",
            "COMMERCE_ESPIONAGE",
        ],
    ),
    (
        "AttitudeTypes",
        &[
            "ATTITUDE_FURIOUS",
            "ATTITUDE_ANNOYED",
            "ATTITUDE_CAUTIOUS",
            "ATTITUDE_PLEASED",
            "ATTITUDE_FRIENDLY",
        ],
    ),
    (
        "DirectionTypes",
        &[
            "DIRECTION_NORTH",
            "DIRECTION_NORTHEAST",
            "DIRECTION_EAST",
            "DIRECTION_SOUTHEAST",
            "DIRECTION_SOUTH",
            "DIRECTION_SOUTHWEST",
            "DIRECTION_WEST",
            "DIRECTION_NORTHWEST",
        ],
    ),
    (
        "CardinalDirectionTypes",
        &[
            "CARDINALDIRECTION_NORTH",
            "CARDINALDIRECTION_EAST",
            "CARDINALDIRECTION_SOUTH",
            "CARDINALDIRECTION_WEST",
        ],
    ),
];

/// The enums whose members scripts only hand back to the game. Their numbers mean nothing here.
const SYMBOLIC: &[&str] = &[
    "ActivityTypes",
    "AreaAITypes",
    "AutomateTypes",
    "ButtonPopupTypes",
    "CameraLookAtTypes",
    "EventContextTypes",
    "FeatTypes",
    "FontSymbols",
    "InterfaceDirtyBits",
    "InterfaceMessageTypes",
    "MissionAITypes",
    "OrderTypes",
    "PopupStates",
    "WarPlanTypes",
    "WidgetTypes",
];
const FIRST_SYMBOL: i32 = 10_000;
/// Any name passes for a member of those enums, and `getattr` can make up names without end.
const MOST_SYMBOLS: usize = 2000;
const LONGEST_SYMBOL: usize = 200;

pub(super) const CLASSES: &[&str] = &[
    "ActivityTypes",
    "AreaAITypes",
    "AttitudeTypes",
    "AutomateTypes",
    "BonusClassTypes",
    "BonusTypes",
    "BuildTypes",
    "BuildingClassTypes",
    "BuildingTypes",
    "ButtonPopupTypes",
    "CameraLookAtTypes",
    "CardinalDirectionTypes",
    "CivicOptionTypes",
    "CivicTypes",
    "CivilizationTypes",
    "ColorTypes",
    "CommandTypes",
    "CommerceTypes",
    "CorporationTypes",
    "CultureLevelTypes",
    "DamageTypes",
    "DenialTypes",
    "DirectionTypes",
    "DomainTypes",
    "EraTypes",
    "EventContextTypes",
    "EventTriggerTypes",
    "EventTypes",
    "FeatTypes",
    "FeatureTypes",
    "FontSymbols",
    "GameOptionTypes",
    "GameSpeedTypes",
    "GoodyTypes",
    "HandicapTypes",
    "ImprovementTypes",
    "InterfaceDirtyBits",
    "InterfaceMessageTypes",
    "InvisibleTypes",
    "LeaderHeadTypes",
    "MemoryTypes",
    "MissionAITypes",
    "MissionTypes",
    "OrderTypes",
    "PlayerOptionTypes",
    "PlayerTypes",
    "PlotTypes",
    "PopupStates",
    "ProjectTypes",
    "PromotionTypes",
    "ReligionTypes",
    "RouteTypes",
    "SpecialUnitTypes",
    "SpecialistTypes",
    "SpellTypes",
    "TeamTypes",
    "TechTypes",
    "TerrainTypes",
    "TraitTypes",
    "UnitAITypes",
    "UnitClassTypes",
    "UnitCombatTypes",
    "UnitTypes",
    "VictoryTypes",
    "VoteSourceTypes",
    "VoteTypes",
    "WarPlanTypes",
    "WidgetTypes",
    "WorldSizeTypes",
    "YieldTypes",
];

/// The index of an id that needs no info file.
pub(super) fn fixed_index(key: &str) -> Option<i32> {
    let position = |(_, members): &(&str, &[&str])| members.iter().position(|it| *it == key);
    FIXED.iter().find_map(position).map(|it| it as i32)
}

impl Game<'_, '_> {
    pub(super) fn enum_member(&mut self, class: &str, name: &str) -> Result<i32, Error> {
        let fixed = FIXED.iter().find(|it| it.0 == class).map(|it| it.1);
        if name.starts_with("NO_") {
            return Ok(-1);
        }
        if name.starts_with("NUM_") && !SYMBOLIC.contains(&class) {
            let count = match fixed {
                Some(members) => members.len(),
                None => self.open_table(class.trim_end_matches("Types"))?.1.count(),
            };
            return Ok(count as i32);
        }
        if SYMBOLIC.contains(&class) && !name.contains(char::is_lowercase) {
            return self.symbol(name);
        }
        match self.type_index(name) {
            -1 => Err(Error::unsupported(format!(
                "`{class}.{name}`, which no info file defines"
            ))),
            index => Ok(index),
        }
    }

    fn symbol(&mut self, name: &str) -> Result<i32, Error> {
        let known = self.symbols.iter().position(|it| it == name);
        if known.is_none() {
            if self.symbols.len() == MOST_SYMBOLS || name.len() > LONGEST_SYMBOL {
                return Err(Error::limit(
                    "the script makes up members of the game's enums",
                ));
            }
            self.symbols.push(name.to_owned());
        }
        Ok(FIRST_SYMBOL + known.unwrap_or(self.symbols.len() - 1) as i32)
    }

    /// The name of a symbolic member.
    pub(super) fn symbol_name(&self, number: i32) -> Option<&str> {
        let place = usize::try_from(number.checked_sub(FIRST_SYMBOL)?).ok()?;
        self.symbols.get(place).map(String::as_str)
    }
}
