//! What is known of the game's side. Part of it is closed and every mod's DLL adds to it, so its
//! names are recognised by their form.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

/// The module that the game builds in.
pub const EXTENSIONS: &str = "CvPythonExtensions";
/// Turns an id into its index, or -1. A second argument hides the game's assertion.
pub const ID_LOOKUP: &str = "getInfoTypeForString";
/// The base game's wrapper of it in `CvUtil`, which takes the id third and asserts that it exists.
pub const STOCK_ID_WRAPPER: &str = "findInfoTypeNum";
/// The generator of which each computer has its own.
pub const PRIVATE_GENERATOR: &str = "getASyncRand";

const CLASS_PREFIXES: [&str; 4] = ["Cy", "Cv", "Ni", "PB"];
const CLASS_SUFFIXES: &str = "Types Type Styles States Layers Bits Sizes Speeds Categories Symbols Tags Data Info Items Code Flags";
const OTHER_NAMES: &str = "true false POINT XYCoords AudioTag CombatDetails EventMessage FOWVis GameMode \
    InterfaceVisibility LeaderheadAction PopupControlLayout DirectionType \
    atWar calculateExperience calculateLevel cardinalDirectionToDirection cyFloatRange cyIntRange \
    directionXY directionXYFromPlot dxWrap dyWrap estimateDirection finalImprovementUpgrade getCity \
    getCombatOdds getEspionageModifier getLandPlotsAsset getLandPlotsScore getOppositeCardinalDirection \
    getPopulationAsset getPopulationPower getPopulationScore getTechScore getUnit getWonderScore \
    getWorldSizeMaxConscript isCardinalDirection isCorporationTech isLimitedProject isLimitedUnitClass \
    isLimitedWonderClass isNationalUnitClass isNationalWonderClass isPotentialEnemy isPromotionValid \
    isReligionTech isTeamProject isTeamUnitClass isTeamWonderClass isTechRequiredForBuilding \
    isTechRequiredForProject isTechRequiredForUnit isWorldProject isWorldUnitClass isWorldWonderClass \
    plotCardinalDirection plotCity plotCityXY plotCityXYFromCity plotDirection plotDistance plotXY \
    splotCardinalDirection splotXY stepDistance \
    getChtLvl getClockText isMaxScoreLines shuffleList";

const CHANGING_VERBS: [&str; 4] = ["set", "change", "AI_set", "AI_change"];
const CHANGING_METHODS: &str = "acquireCity applyBuildEffects attack cast convert createSpawn declareWar \
    doDamage doDamageCity doDamageNoCaster doEscape finishMoves found initCity initTriggeredData initUnit \
    jumpToNearestValidPlot kill makePeace meet promote pushMission pushOrder receiveGoody";
/// These have setters too, but belong to one player's screen.
const INTERFACE_CLASSES: &str = "CyInterface CyGInterfaceScreen CyPopupInfo CyPopup CyEngine CyCamera \
    CyUserProfile CyTranslator CyGameTextMgr";
const SHARED_ROLLS: &str = "getSorenRandNum getSorenRand getMapRandNum getMapRand";

fn lists(words: &str, name: &str) -> bool {
    words.split(' ').any(|it| it == name)
}

/// Whether `name` is `word` followed by a capital, as `setDamage` is and `setdefault` is not.
fn starts_with_word(name: &str, word: &str) -> bool {
    name.strip_prefix(word).is_some_and(is_capitalised)
}

fn is_constant(name: &str) -> bool {
    !name.contains(|it: char| it.is_ascii_lowercase())
}

pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_uppercase())
}

/// Whether [`EXTENSIONS`] has this name, to all appearances.
pub fn exports(name: &str) -> bool {
    static OTHERS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| OTHER_NAMES.split(' ').collect());
    CLASS_PREFIXES.iter().any(|it| starts_with_word(name, it))
        || (is_capitalised(name) && CLASS_SUFFIXES.split(' ').any(|it| name.ends_with(it)))
        || OTHERS.contains(name)
}

/// Whether the executable or a mod's DLL might have added this name to [`EXTENSIONS`].
pub fn might_export(name: &str) -> bool {
    (is_capitalised(name) && !is_constant(name))
        || ["is", "get", "set", "add", "init", "plot"]
            .iter()
            .any(|it| starts_with_word(name, it))
}

/// Whether a module that the mod lacks is named like one of the base game's scripts.
pub fn is_base_script(module: &str) -> bool {
    ["Cv", "Py"].iter().any(|it| starts_with_word(module, it))
}

/// Whether one of the base game's scripts has this name, to all appearances.
pub fn base_script_exports(name: &str) -> bool {
    exports(name)
        || is_constant(name)
        || starts_with_word(name, "Py")
        || matches!(name, "gc" | "localText")
}

/// Whether a method changes the game. `origin` is the call that gave its object, if known.
pub fn changes_state(method: &str, origin: Option<&str>) -> bool {
    let changes = CHANGING_VERBS.iter().any(|it| starts_with_word(method, it))
        || lists(CHANGING_METHODS, method);
    changes && !origin.is_some_and(|it| lists(INTERFACE_CLASSES, it))
}

/// Whether a method draws from, or gives, a generator that all players share.
pub fn is_shared_roll(method: &str) -> bool {
    lists(SHARED_ROLLS, method)
}
