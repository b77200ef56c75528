//! The tags that are neither a condition nor a part.

use super::{EntityKind, Tag, ValueType};
use crate::parts::adjust::RANDOM_AMOUNT;

pub const DESCRIPTION: &[&Tag] = &[
    &Tag::text("Description", "The text key of the spell's name."),
    &Tag::text("Civilopedia", "The text key of its flavour text."),
    &Tag::text("Strategy", "The text key of its strategy text."),
    &Tag::text("Help", "The text key of its help text."),
    &PY_HELP,
    &Tag::text("Effect", "The visual effect that plays when it is cast."),
    &Tag::text("Sound", "The sound that plays when it is cast."),
    &Tag::text("Button", "The path of its icon."),
    &Tag::flag("bGraphicalOnly", "It is left out of the Civilopedia."),
    &DISPLAY_WHEN_DISABLED,
    &AUTOMATE_TERRAIN,
    &Tag::number("iAIWeight", "Added to the value that the AI gives it."),
    &Tag::flag("bAllowAuto", "Accepted and without effect, as in the game."),
    &DISPLAY_WHEN_UNAFFORDABLE,
    &Tag::flag(
        "bHiddenFromAI",
        "The AI never chooses it. Unlike `bAllowAI`, this stops no script from casting it.",
    )
    .ours(),
    &Tag::flag(
        "bAIExploreLair",
        "The AI casts it only where it dares to explore a lair.",
    )
    .ours(),
    &Tag::python(
        "PyAIAdvice",
        "When the game's own AI should cast it. Ours does not ask; `export` hands it back.",
    )
    .ours(),
    &Tag::text(
        "LiftedFrom",
        "The Python that `migrate` made its tags from, each piece with a hash for `check`.",
    )
    .ours(),
    &Tag::flag(
        "bConfirmWar",
        "A human player is warned that it may start a war.",
    )
    .ours(),
    &Tag::flag(
        "bNoInterruptUnitCycling",
        "Being able to cast it does not keep a unit awake.",
    )
    .ours(),
];

pub const KEYBOARD: &[&Tag] = &[
    &Tag::text("HotKey", "The key that casts it.").ours(),
    &Tag::flag("bAltDown", "With Alt.").ours(),
    &Tag::flag("bShiftDown", "With Shift.").ours(),
    &Tag::flag("bCtrlDown", "With Ctrl.").ours(),
    &Tag::number(
        "iHotKeyPriority",
        "Of several actions on one key, the highest wins.",
    )
    .ours(),
    &Tag::text("HotKeyAlt", "A second key.").ours(),
    &Tag::flag("bAltDownAlt", "The second key goes with Alt.").ours(),
    &Tag::flag("bShiftDownAlt", "The second key goes with Shift.").ours(),
    &Tag::flag("bCtrlDownAlt", "The second key goes with Ctrl.").ours(),
    &Tag::number("iHotKeyPriorityAlt", "The second key's priority.").ours(),
    &Tag::number("iOrderPriority", "Its place among a unit's buttons.").ours(),
];
pub const DISPLAY_WHEN_UNAFFORDABLE: Tag = Tag::flag(
    "bDisplayWhenUnaffordable",
    "It is shown as disabled, not hidden, while only its cost is in the way.",
)
.ours()
.modifying(&["iCost"]);
pub const PY_HELP: Tag = Tag::python("PyHelp", "Returns more help text.");
pub const DISPLAY_WHEN_DISABLED: Tag = Tag::flag(
    "bDisplayWhenDisabled",
    "It is shown as disabled, not hidden, while only passing obstacles are in its way.",
);
pub const AUTOMATE_TERRAIN: Tag = Tag::flag(
    "bAllowAutomateTerrain",
    "A player may automate it. It must change tiles and nothing else.",
);

pub const CASTING: &[&Tag] = &[
    &HAS_CASTED,
    &DELAY,
    &NO_RECHECK,
    &RESIST_MODIFY,
    &RESIST_EACH_EFFECT,
    &HIDDEN_ARE_ENEMIES,
    &FIRST_EFFECT_ONLY,
    &NO_TARGET_NEEDED,
    &MISCAST_CHANCE,
    &PY_MISCAST,
];
pub const HAS_CASTED: Tag = Tag::flag(
    "bHasCasted",
    "Casting marks the caster as having cast this turn.",
)
.by_default(Some(1));
pub const DELAY: Tag = Tag::number(
    "iDelay",
    "The caster stands still for this many turns before the spell lands.",
)
.at_least(0);
pub const RESIST_MODIFY: Tag = Tag::number(
    "iResistModify",
    "Added to each unit's percent chance to resist.",
);
pub const FIRST_EFFECT_ONLY: Tag = Tag::flag(
    "bFirstEffectOnly",
    "Every effect is optional, and the first that affects something is the last to run.",
)
.ours();
pub const NO_RECHECK: Tag = Tag::flag(
    "bNoRecheck",
    "After its delay it lands and is paid for, whatever has changed.",
)
.ours()
.modifying(&["iDelay"]);
pub const RESIST_EACH_EFFECT: Tag = Tag::flag(
    "bResistEachEffect",
    "Every unit, the caster too, rolls its resistance afresh for each resistable effect.",
)
.ours();
pub const HIDDEN_ARE_ENEMIES: Tag = Tag::flag(
    "bHiddenAreEnemies",
    "Other teams' units count as enemies while they hide their nationality or are hostile to all.",
)
.ours();
pub const NO_TARGET_NEEDED: Tag = Tag::flag(
    "bNoTargetNeeded",
    "It may be cast even if none of its optional effects would affect anything.",
)
.ours();
pub const MISCAST_CHANCE: Tag = Tag::number(
    "iMiscastChance",
    "Added to the caster's percent chance to fumble it: then no gold is paid and no effect runs.",
)
.ours();
pub const PY_MISCAST: Tag = Tag::python("PyMiscast", "Runs when it is fumbled.").ours();

pub const PY_REQUIREMENT: Tag = Tag::python(
    "PyRequirement",
    "Must be true. It is the last caster check, and opaque to the AI.",
);

pub const PY_ALTERNATE_REQUIREMENT: Tag = Tag::python(
    "PyAlternateReq",
    "If it is true, no passing obstacle counts, except that the caster has cast already.",
)
.ours();

pub const AREA: &[&Tag] = &[&TARGET_TYPE, &RANGE, &PY_TARGET_TILES];
pub const RADIUS: &str = "SPELLTARGET_RADIUS";
pub const RING: &str = "SPELLTARGET_RING";
pub const WORLD: &str = "SPELLTARGET_WORLD";
pub const PYTHON: &str = "SPELLTARGET_PYTHON";
pub const NO_TILES: &str = "SPELLTARGET_NONE";
pub const TARGET_TYPE: Tag = Tag::new(
    "TargetType",
    ValueType::Word(&[RADIUS, RING, WORLD, PYTHON, NO_TILES]),
    "Which tiles the spell reaches; a radius when absent.",
);
pub const RANGE: Tag = Tag::number(
    "iRange",
    "How far a radius or ring reaches. When absent it is 1, or 0 if `TargetType` is absent too.",
)
.at_least(0)
.by_default(None);
pub const PY_TARGET_TILES: Tag = Tag::python(
    "PyTargetTiles",
    "Returns the tiles of a `SPELLTARGET_PYTHON` area.",
);

pub const EVERY_EFFECT: &[&Tag] = &[
    &TARGET_ENTITY,
    &NOT_REQUIRED,
    &SIDE_EFFECT,
    &SUCCESS_CHANCE,
    &FORBIDDEN,
    &MIN_TARGETS,
    &MAX_TARGETS,
    &TARGET_ORDER,
    &RANDOM_AMOUNT,
    &FINAL,
    &CAUSES_WAR,
    &IGNORE_LIMITS,
    &PY_RESULT,
];
pub const TARGET_ENTITY: Tag = Tag::new(
    "TargetEntity",
    ValueType::Word(&EntityKind::WORDS),
    "What the effect addresses. Every effect needs it.",
);
pub const NOT_REQUIRED: Tag = Tag::flag(
    "bNotRequired",
    "The spell may be cast even if this effect would affect nothing.",
);
pub const SUCCESS_CHANCE: Tag = Tag::number(
    "iSuccessChance",
    "The percent chance that it works, rolled for each entity.",
)
.between(0, 100)
.by_default(Some(100));
pub const MAX_TARGETS: Tag = Tag::number(
    "iMaxTargets",
    "It stops after trying this many entities that it would affect; 0 is no limit.",
)
.at_least(0)
.ours();
pub const MIN_TARGETS: Tag = Tag::number(
    "iMinTargets",
    "It counts as having affected something only from this many entities on.",
)
.at_least(1)
.by_default(Some(1))
.ours();
pub const FORBIDDEN: Tag = Tag::flag(
    "bForbidden",
    "The spell may be cast only if this effect would affect nothing.",
)
.ours();
pub const ORDERS: [&str; 3] = ["ORDER_LAST", "ORDER_STRONGEST", "ORDER_WEAKEST"];
pub const TARGET_ORDER: Tag = Tag::new(
    "TargetOrder",
    ValueType::Word(&ORDERS),
    "Which entities come first: the last ones, or units by strength times health and cities by size.",
).ours();
pub const FINAL: Tag = Tag::flag(
    "bFinal",
    "Later effects skip the entities that this one affected.",
);
pub const CAUSES_WAR: Tag = Tag::flag(
    "bCausesWar",
    "The caster's team declares war on the owner of whatever is affected or resists.",
);

pub const SIDE_EFFECT: Tag = Tag::flag(
    "bSideEffect",
    "It is no reason to cast the spell: another effect must affect something.",
)
.ours();
pub const IGNORE_LIMITS: Tag = Tag::flag(
    "bIgnoreLimits",
    "No limit of a class holds back the units and buildings that it makes.",
)
.ours()
.modifying(&["CreateUnitType", "ConvertUnitType", "CreateBuildingType"]);
pub const PY_RESULT: Tag = Tag::python(
    "PyResult",
    "Runs last and exactly once, even without a target. In an effect without parts, the filters only tell the script who is immune.",
).ours();
pub const CASTER_TILE_ONLY: Tag = Tag::flag(
    "bCasterTileOnly",
    "It addresses the caster's tile alone, even outside the area.",
)
.ours();

pub const EFFECT_RANGE: Tag = Tag::number(
    "iEffectRange",
    "It addresses a radius of its own in place of the area.",
)
.at_least(0)
.by_default(None)
.ours();
pub const WHOLE_WORLD: Tag = Tag::flag(
    "bWholeWorld",
    "It addresses every tile in place of the area.",
)
.ours();
pub const IGNORE_IMMUNITY: Tag = Tag::flag(
    "bIgnoreImmunity",
    "It spares neither objects nor units that are immune to magic.",
)
.ours();
pub const CREATED_ONLY: Tag = Tag::flag(
    "bCreatedUnitsOnly",
    "It addresses the units that the effect before it creates, as they appear. It is never required.",
).ours();
pub const CASTER_ONLY: Tag = Tag::flag(
    "bCasterOnly",
    "It addresses the caster alone, even outside the area.",
);
pub const RESISTABLE: Tag = Tag::flag(
    "bResistable",
    "A unit that resists the spell is spared this effect.",
);
pub const PY_UNIT_EFFECT: Tag = Tag::python("PyUnitEffect", "Runs last, on the affected units.");
pub const PY_TILE_EFFECT: Tag = Tag::python("PyTileEffect", "Runs last, on the affected tiles.");
pub const PY_CITY_EFFECT: Tag = Tag::python("PyCityEffect", "Runs last, on the affected cities.");
