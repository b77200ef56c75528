//! The game's units and spells. No file is read.

use std::error::Error;

use spellwright_core::language::SpellDefinition;
use spellwright_core::{Catalog, FeatureId, Id, PromotionId, Ruleset, TerrainId, UnitTypeId};

use crate::field::Kind;

type Tags = &'static [(&'static str, &'static str)];

const ON_UNITS: (&str, &str) = ("TargetEntity", "ENTITY_UNIT");
const ON_TILES: (&str, &str) = ("TargetEntity", "ENTITY_TILE");

/// Each spell's key, its own tags and those of its effects.
const SPELLS: [(&str, Tags, &[Tags]); 6] = [
    (
        "SPELL_BLAZE",
        &[
            ("UnitPrereq", "UNIT_MAGE"),
            ("TargetType", "SPELLTARGET_RING"),
            ("iRange", "2"),
        ],
        &[
            &[ON_UNITS, ("bResistable", "1"), ("iDamage", "40")],
            &[
                ON_TILES,
                ("bNotRequired", "1"),
                ("ConvertFeature", "NONE"),
                ("iSuccessChance", "30"),
            ],
        ],
    ),
    (
        "SPELL_WARD",
        &[("UnitPrereq", "UNIT_MAGE"), ("iRange", "1")],
        &[&[
            ON_UNITS,
            ("bImmuneEnemy", "1"),
            ("AddPromotion", "PROMOTION_WARDED"),
        ]],
    ),
    (
        "SPELL_MEND",
        &[("UnitPrereq", "UNIT_WITCH"), ("iRange", "1")],
        &[&[ON_UNITS, ("bImmuneEnemy", "1"), ("iHeal", "20")]],
    ),
    (
        "SPELL_CALL_WOLF",
        &[
            ("UnitPrereq", "UNIT_WITCH"),
            ("FeatureOrPrereq1", "FEATURE_WOOD"),
        ],
        &[&[ON_TILES, ("CreateUnitType", "UNIT_WOLF")]],
    ),
    (
        "SPELL_DRAIN",
        &[
            ("UnitPrereq", "UNIT_WITCH"),
            ("iRange", "2"),
            ("PyRequirement", "is_night()"),
        ],
        &[&[
            ON_UNITS,
            ("bImmunePlayer", "1"),
            ("iMaxTargets", "1"),
            ("PyUnitEffect", "drain(pUnit)"),
        ]],
    ),
    (
        "SPELL_STRIKE",
        &[("bAbility", "1"), ("iRange", "1")],
        &[&[
            ON_UNITS,
            ("bImmunePlayer", "1"),
            ("iMaxTargets", "1"),
            ("iDamage", "30"),
        ]],
    ),
];

/// The rules, and the ids that the game's own things have in them.
pub struct Book {
    pub rules: Ruleset,
    pub meadow: TerrainId,
    pub wood: FeatureId,
    pub warded: PromotionId,
}

impl Book {
    pub fn new() -> Result<Self, Box<dyn Error>> {
        let mut catalog = Catalog::default();
        let (meadow, wood): (TerrainId, FeatureId) =
            (catalog.add("TERRAIN_MEADOW"), catalog.add("FEATURE_WOOD"));
        catalog.terrains[meadow].movement = 1;
        catalog.features[wood].movement = 2;
        let warded: PromotionId = catalog.add("PROMOTION_WARDED");
        catalog.promotions[warded].defence = 5;
        catalog.promotions[warded].resist_magic = 30;
        for kind in Kind::ALL {
            let id: UnitTypeId = catalog.add(&format!("UNIT_{kind:?}").to_uppercase());
            let info = &mut catalog.units[id];
            (info.strength, info.moves) = match kind {
                Kind::Mage | Kind::Witch => (3, 1),
                Kind::Guard => (6, 1),
                Kind::Wolf => (3, 2),
            };
            info.defence = info.strength;
        }

        let mut rules = Ruleset::new(catalog);
        for (key, tags, effects) in SPELLS {
            let definition =
                SpellDefinition::from_tags(&mut rules.catalog_mut().names, tags, effects)?;
            let defined = rules.define_spell(key, definition);
            defined.map_err(|errors| format!("{key}: {}", errors[0].message))?;
        }
        Ok(Self {
            rules,
            meadow,
            wood,
            warded,
        })
    }
}

/// The kinds were added in order, so each has its place as its id.
impl Kind {
    pub fn id(self) -> UnitTypeId {
        UnitTypeId::from_index(self as u32)
    }

    pub fn of(id: UnitTypeId) -> Self {
        Self::ALL[id.index() as usize]
    }
}
