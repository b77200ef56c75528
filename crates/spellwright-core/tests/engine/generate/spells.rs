//! Random spells. Any tag of the language can turn up; those that tie entities together often do.

use spellwright_core::language::{EntityKind, Scope, Tag, ValueType};
use spellwright_core::{Family, Names};

use super::{Choices, Style};

const UNIT_DEEDS: &[&str] = &[
    "bKill",
    "bKill",
    "iDamage=2",
    "iDamage=3; DamageType=DAMAGE_FIRE",
    "iDamage=3; iDamageLimit=2",
    "AddPromotion=PROMOTION_SLOW",
    "AddPromotion=PROMOTION_HASTE PROMOTION_IMMORTAL",
    "AddPromotion=PROMOTION_HIDDEN",
    "RemovePromotion=PROMOTION_SWORD; bDispel",
    "PromotionAndPrereqs=PROMOTION_SLOW; bKill",
    "ConvertUnitType=UNIT_WOLF",
    "ConvertUnitType=UNIT_KNIGHT",
    "ConvertUnitType=UNIT_DRAGON",
    "bAdjacentToWater; iImmobileTurns=2",
    "bFlammableFeature; bKill",
    "bCasterOnly; bSetHasCasted=0",
    "bCasterOnly; bKill",
    "iDamage=2; bDamageCausesWar",
    "ConvertUnitType=UNIT_KNIGHT; bUpgrade",
    "bPush",
    "PyUnitEffect=one(pUnit)",
    "PyUnitEffect=all(lpUnits)",
];
const TILE_DEEDS: &[&str] = &[
    "ConvertPlot=PLOT_OCEAN",
    "ConvertPlot=PLOT_OCEAN; bAdjacentToWater",
    "ConvertPlot=PLOT_HILLS",
    "ConvertTerrain=TERRAIN_COAST",
    "ConvertFeature=FEATURE_FOREST",
    "bFlammableFeature; ConvertFeature=NONE",
    "bAdjacentToWater; ConvertBonus=BONUS_MANA",
    "ConvertImprovement=IMPROVEMENT_MONOLITH",
    "ConvertImprovement=IMPROVEMENT_MONOLITH",
    "ConvertImprovement=IMPROVEMENT_FARM; bImprovementUnique",
    "CreateUnitType=UNIT_WARRIOR",
    "CreateUnitType=UNIT_WOLF",
    "CreateUnitType=UNIT_KNIGHT",
    "CreateUnitType=UNIT_DRAGON",
    "CreateUnitType=UNIT_WOLF; bSummon",
    "ConvertFeature=FEATURE_FOREST; bEnforcePlacement",
    "ConvertImprovement=IMPROVEMENT_FARM; bEnforcePlacement",
    "PyTileEffect=one(pPlot)",
    "PyTileEffect=all(lpPlots)",
];
const CITY_DEEDS: &[&str] = &[
    "CreateBuildingType=BUILDING_WALLS",
    "CreateBuildingType=BUILDING_ACADEMY",
    "CreateBuildingType=BUILDING_WONDER",
    "CreateBuildingType=BUILDING_WONDER; bCreateWorldWonder",
    "RemoveBuildingType=BUILDING_WONDER",
    "SpreadReligion=RELIGION_ORDER",
    "iChangePopulation=-1",
    "PyCityEffect=one(pCity)",
];
const PLAYER_DEEDS: &[&str] = &["iChangeDisableProduction=3", "iChangeDisableResearch=-2"];

/// The tags of a spell and of its effects.
pub fn spell(style: Style, names: &Names, choose: &mut Choices) -> (String, Vec<String>) {
    let mut writer = Writer {
        style,
        names,
        choose,
    };
    let count = writer.choose.one(&[1, 2, 2, 3, 3, 4]);
    let effects = (0..count).map(|_| writer.effect()).collect();
    (writer.heading(), effects)
}

struct Writer<'a> {
    style: Style,
    names: &'a Names,
    choose: &'a mut Choices,
}

impl Writer<'_> {
    fn heading(&mut self) -> String {
        let area = self.choose.one(&[
            "SPELLTARGET_WORLD",
            "SPELLTARGET_WORLD",
            "SPELLTARGET_RADIUS",
            "SPELLTARGET_RING",
            "SPELLTARGET_PYTHON; PyTargetTiles=row(pCaster)",
        ]);
        let mut tags = vec![area.to_owned()];
        tags.extend(self.some_of(&[
            (15, "bFirstEffectOnly"),
            (50, "bDisplayWhenDisabled"),
            (20, "bResistEachEffect"),
            (20, "bHiddenAreEnemies"),
            (5, "iMiscastChance=30"),
        ]));
        let style = self.style;
        let fits = |tag: &&Tag| style != Style::Castable || tag.name != "iDelay";
        let pool = Scope::Spell.sections().flat_map(|it| it.tags());
        let pool: Vec<_> = pool.filter(fits).collect();
        let most = if style == Style::Castable { 1 } else { 6 };
        self.finish(tags, &pool, most)
    }

    fn effect(&mut self) -> String {
        let (kind, deeds) = match self.choose.below(12) {
            0..5 => (EntityKind::Unit, UNIT_DEEDS),
            5..9 => (EntityKind::Tile, TILE_DEEDS),
            9..11 => (EntityKind::City, CITY_DEEDS),
            _ => (EntityKind::Player, PLAYER_DEEDS),
        };
        let mut tags = vec![kind.word().to_owned()];
        for _ in 0..self.choose.one(&[0, 1, 1, 1, 1, 1, 2, 2]) {
            tags.push(self.choose.one(deeds).to_owned());
        }
        let optional = if self.style == Style::Demanding {
            40
        } else {
            85
        };
        tags.extend(self.some_of(&[
            (optional, "bNotRequired"),
            (35, "iSuccessChance=25"),
            (40, "iSuccessChance=60"),
            (30, "bCausesWar"),
            (20, "bFinal"),
            (10, "iMaxTargets=1"),
            (10, "iMaxTargets=2"),
            (if kind == EntityKind::Unit { 40 } else { 0 }, "bResistable"),
        ]));
        let sections = Scope::Effect.sections();
        let sections = sections.filter(|it| it.entities.contains(&kind));
        let pool: Vec<_> = sections.flat_map(|it| it.tags()).collect();
        let most = if self.style == Style::Castable { 2 } else { 5 };
        self.finish(tags, &pool, most)
    }

    fn some_of(&mut self, tags: &[(usize, &str)]) -> Vec<String> {
        let chosen = tags.iter().filter(|it| self.choose.percent(it.0));
        chosen.map(|it| it.1.to_owned()).collect()
    }

    /// Adds up to `most` tags of the pool, and keeps the first tag of each name.
    fn finish(&mut self, mut tags: Vec<String>, pool: &[&Tag], most: usize) -> String {
        for _ in 0..self.choose.below(most + 1) {
            let tag = self.choose.one(pool);
            let written = self.value(tag).map(|it| format!("{}={it}", tag.name));
            tags.extend(written);
        }
        let name = |tag: &str| tag.split('=').next().map(str::to_owned);
        let mut tags: Vec<&str> = tags.iter().flat_map(|it| it.split("; ")).collect();
        tags.sort_by_key(|it| name(it));
        tags.dedup_by_key(|it| name(it));
        tags.join("; ")
    }

    fn value(&mut self, tag: &Tag) -> Option<String> {
        Some(match tag.value_type {
            ValueType::Flag => self.choose.one(&["1", "1", "1", "0"]).to_owned(),
            // Thousands of summons would only make the tests slow.
            ValueType::Number { min, max }
                if self.style == Style::Extreme && tag.name != "iCreateUnitNum" =>
            {
                self.choose.one(&[min, max]).to_string()
            }
            ValueType::Number { min, .. } => self.choose.one(&[-1, 1, 2, 3]).max(min).to_string(),
            ValueType::Python => self.choose.one(&["yes()", "no()", "moot()"]).to_owned(),
            ValueType::IdOrNone(_) if self.choose.percent(30) => "NONE".to_owned(),
            ValueType::Id(family) | ValueType::IdOrNone(family) => self.key(family),
            ValueType::Ids { family, .. } => match self.choose.below(4) {
                0 => format!("{} NONE", self.key(family)),
                1 => self.key(family),
                _ => format!("{} {}", self.key(family), self.key(family)),
            },
            _ => return None,
        })
    }

    fn key(&mut self, family: Family) -> String {
        let index = self.choose.below(self.names.count(family) as usize);
        self.names.key_at(family, index as u32).to_owned()
    }
}
