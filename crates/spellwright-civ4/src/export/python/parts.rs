//! What effects do, as Python: a call of the game's where that is all, and else a part of the runtime.

mod dials;

use spellwright_core::language::Scope;
use spellwright_core::{BuildingId, Catalog, FeatureId, Limits, UnitTypeId};

use super::code::{Code, Keywords, id, ids, text};
use super::filters;
use super::shore::{is_water, reshapes};
use crate::export::tags::Tags;

/// The flags that effects set, each with what its getter and setter are about.
const FLAGS: [(&str, &str, &str); 5] = [
    ("bSetHasCasted", "unit", "HasCasted"),
    ("bSetAttacked", "unit", "MadeAttack"),
    ("bSetIgnoreHide", "unit", "IgnoreHide"),
    ("bSetPythonActive", "plot", "PythonActive"),
    ("bSetSettlement", "city", "Settlement"),
];

/// The tags that set one id, each with its stem and its setter.
const CHOICES: [(&str, &str, &str); 6] = [
    ("SetUnitReligion", "UnitReligion", "it.unit.setReligion({})"),
    (
        "ConvertPlot",
        "PlotType",
        "it.plot.setPlotType({}, True, True)",
    ),
    (
        "ConvertTerrain",
        "Terrain",
        "it.plot.setTerrainType({}, True, True)",
    ),
    (
        "ConvertFeature",
        "Feature",
        "it.plot.setFeatureType({}, -1)",
    ),
    ("ConvertBonus", "Bonus", "it.plot.setBonusType({})"),
    ("ConvertRoute", "Route", "it.plot.setRouteType({})"),
];

/// The tags that add or remove an id, each with its stem, whether it adds, and its setter.
#[rustfmt::skip]
const MEMBERS: [(&str, &str, bool, &str); 6] = [
    ("RemoveBuildingType", "Building", false, "it.city.setNumRealBuilding({}, 0)"),
    ("CreateBuildingType", "Building", true, "it.city.setNumRealBuilding({}, 1)"),
    ("RemoveReligion", "Religion", false, "it.city.setHasReligion({}, False, True, True)"),
    ("SpreadReligion", "Religion", true, "it.city.setHasReligion({}, True, True, True)"),
    ("RemoveFeat", "Feat", false, "it.player.setFeatAccomplished({}, False)"),
    ("AddFeat", "Feat", true, "it.player.setFeatAccomplished({}, True)"),
];

const DISPELS: [&str; 3] = ["bDispel", "bDispelHelpful", "bDispelHarmful"];

/// An effect's parts, in the order in which they apply.
pub(super) fn of(tags: &Tags, catalog: &Catalog) -> Result<Vec<Code>, String> {
    let all = Scope::Effect.sections().flat_map(|it| it.tags());
    let deeds = all.filter(|it| tags.has(it.name) && it.is_a_deed() && !it.name.starts_with("Py"));
    let (writer, mut parts) = (Writer { tags, catalog }, Vec::new());
    for tag in deeds
        .map(|it| it.name)
        .filter(|it| !writer.is_part_of_another(it))
    {
        parts.push(writer.part(tag).ok_or_else(|| filters::unknown(tag))?);
    }
    Ok(parts)
}

fn deed(action: String, conditions: Vec<String>) -> Code {
    let mut keywords = Keywords::default();
    keywords.test("when", conditions);
    keywords.add("do", format!("lambda it: {action}"));
    keywords.call("Deed", &[])
}

fn show(action: String) -> Code {
    Code::call("Show", vec![format!("lambda it: {action}").into()])
}

struct Writer<'a> {
    tags: &'a Tags,
    catalog: &'a Catalog,
}

impl Writer<'_> {
    fn is_part_of_another(&self, tag: &str) -> bool {
        let earlier = DISPELS
            .iter()
            .position(|it| *it == tag)
            .map(|it| &DISPELS[..it]);
        earlier.is_some_and(|it| self.tags.has_any(it))
            || (tag == "bCapture" && self.tags.has("ReplaceUnitType"))
            || (tag == "ConvertTerrain" && reshapes(self.tags, self.catalog))
    }

    fn part(&self, tag: &str) -> Option<Code> {
        let (tags, word) = (self.tags, self.tags.word(tag)?);
        let mut keywords = Keywords::default();
        Some(match tag {
            "Message" => self.message("it.cast.iOwner", word),
            "OwnerMessage" => self.message("it.owner()", word),
            "PlayEffect" => show(format!("playEffect(it, {})", text(word))),
            "PlaySound" => show(format!("playSound(it, {})", text(word))),
            "iChangeArmageddon" => deed(format!("changeArmageddon(it, {word})"), Vec::new()),
            "iDamage" => {
                keywords.maybe("damageType", tags.word("DamageType").map(text));
                keywords.maybe(
                    "limit",
                    tags.number("iDamageLimit")
                        .filter(|&it| it < 100)
                        .map(|it| it.to_string()),
                );
                keywords.flags(
                    tags,
                    &[
                        ("bDamageCausesWar", "causesWar"),
                        ("bDamageWithoutCaster", "isUnaided"),
                    ],
                );
                keywords.call("Damage", &[word.to_owned()])
            }
            "bDispel" => Code::plain("Remove(tables.DISPELLABLE)"),
            "bDispelHelpful" if tags.has("bDispelHarmful") => {
                Code::plain("Remove(tables.HELPFUL + tables.HARMFUL)")
            }
            "bDispelHelpful" => Code::plain("Remove(tables.HELPFUL)"),
            "bDispelHarmful" => Code::plain("Remove(tables.HARMFUL)"),
            "RemovePromotion" => keywords.call("Remove", &[ids(tags.words(tag))]),
            "AddPromotion" => {
                keywords.flags(
                    tags,
                    &[
                        ("bEnforceAddPromotionPrereqs", "mustQualify"),
                        ("bEnforceAddPromotionCombats", "mustBeListed"),
                    ],
                );
                keywords.call("Add", &[ids(tags.words(tag))])
            }
            "ConvertUnitType" => self.conversion(word)?,
            "iImmobileTurns" => deed(
                format!("it.unit.setImmobileTimer({word})"),
                vec![format!("it.unit.getImmobileTimer() < {word}")],
            ),
            "bFinishMoves" => deed(
                "it.unit.setMoves(it.unit.maxMoves())".to_owned(),
                vec!["it.unit.getMoves() != it.unit.maxMoves()".to_owned()],
            ),
            "SetUnitAI" => deed(format!("it.unit.setUnitAIType({})", id(word)), Vec::new()),
            "bPush" => Code::plain("Move(twiceAsFar)"),
            "MoveTo" => Code::plain(match word {
                "MOVE_CAPITAL" => "Move(toCapital)",
                "MOVE_CASTER" => "Move(toCaster)",
                _ => "Move(toPortalExit)",
            }),
            "ReplaceUnitType" | "bCapture" => {
                let new_type = tags
                    .word("ReplaceUnitType")
                    .map(|it| format!(", {}", text(it)));
                let captures = if tags.has("bCapture") {
                    ", captures=True"
                } else {
                    ""
                };
                deed(
                    format!("replace(it{}{captures})", new_type.unwrap_or_default()),
                    Vec::new(),
                )
            }
            "bKill" => Code::plain("Deed(kill)"),
            "ConvertPlot" if reshapes(tags, self.catalog) => {
                keywords.call("Reshape", &[id(word), id(tags.word("ConvertTerrain")?)])
            }
            "ConvertImprovement" if tags.has("bForceImprovement") => deed(
                format!("it.plot.setImprovementType({})", id(word)),
                vec![format!("it.plot.getImprovementType() != {}", id(word))],
            ),
            "ConvertImprovement" => {
                keywords.flags(
                    tags,
                    &[
                        ("bImprovementUnique", "evenUnique"),
                        ("bEnforcePlacement", "mustSuit"),
                    ],
                );
                keywords.call("Improve", &[id(word)])
            }
            "CreateUnitType" => self.summon(word)?,
            "AddSpecialist" => {
                let count = tags.number("iSpecialists").unwrap_or(1);
                let action = format!("it.city.changeFreeSpecialistCount({}, {count})", id(word));
                deed(
                    action,
                    Vec::from_iter((count == 0).then(|| "False".to_owned())),
                )
            }
            _ => (self.flag(tag, word))
                .or_else(|| self.choice(tag, word))
                .or_else(|| self.member(tag, word))
                .or_else(|| self.dial(tag))?,
        })
    }

    fn message(&self, player: &str, key: &str) -> Code {
        let trimmings = [
            self.tags
                .word("MessageSound")
                .map(|it| format!(", szSound={}", text(it))),
            self.tags
                .word("MessageButton")
                .map(|it| format!(", szButton={}", text(it))),
            self.tags
                .word("iMessageColor")
                .map(|it| format!(", iColor={it}")),
        ];
        show(format!(
            "tell(it, {player}, {}{})",
            text(key),
            String::from_iter(trimmings.into_iter().flatten())
        ))
    }

    fn flag(&self, tag: &str, word: &str) -> Option<Code> {
        let (_, whose, noun) = FLAGS.iter().find(|it| it.0 == tag)?;
        let (value, lacks) = if word == "0" {
            ("False", "")
        } else {
            ("True", "not ")
        };
        Some(deed(
            format!("it.{whose}.set{noun}({value})"),
            vec![format!("{lacks}it.{whose}.is{noun}()")],
        ))
    }

    fn choice(&self, tag: &str, key: &str) -> Option<Code> {
        let (_, stem, setter) = CHOICES.iter().find(|it| it.0 == tag)?;
        let new = id(key);
        let mut conditions = vec![format!("{} != {new}", filters::choice(stem)?)];
        let mut action = setter.replace("{}", &new);
        if matches!(tag, "ConvertPlot" | "ConvertTerrain") {
            conditions.push(format!(
                "{}it.plot.isWater()",
                if is_water(key, self.catalog) {
                    ""
                } else {
                    "not "
                }
            ));
        }
        if let Some(turns) = self
            .tags
            .number("iTerrainTurns")
            .filter(|_| tag == "ConvertTerrain")
        {
            action = format!("it.plot.setTempTerrainType({new}, {})", self.rolled(turns));
        }
        if tag == "ConvertFeature"
            && self.tags.has("bEnforcePlacement")
            && let Some(feature) = self.catalog.names.get::<FeatureId>(key)
        {
            let keepers = self
                .catalog
                .civilizations
                .iter()
                .filter(|it| it.1.maintained_features.contains(feature));
            let keepers: Vec<&str> = keepers.map(|it| self.catalog.names.key(it.0)).collect();
            conditions.push(format!("it.plot.canHaveFeature({new})"));
            conditions.push(match keepers.is_empty() {
                true => "it.plot.getImprovementType() == -1".to_owned(),
                false => format!(
                    "(it.plot.getImprovementType() == -1 or pCaster.getCivilizationType() in {})",
                    ids(&keepers)
                ),
            });
        }
        Some(deed(action, conditions))
    }

    fn member(&self, tag: &str, key: &str) -> Option<Code> {
        let &(_, stem, adds, setter) = MEMBERS.iter().find(|it| it.0 == tag)?;
        let argument = if stem == "Feat" {
            filters::feat(key)
        } else {
            id(key)
        };
        let mut conditions = vec![format!(
            "{}{}",
            if adds { "not " } else { "" },
            filters::member(stem, key)?
        )];
        if tag == "CreateBuildingType" {
            conditions.extend(self.building_limits(self.catalog.names.get(key)?));
        }
        Some(deed(setter.replace("{}", &argument), conditions))
    }

    fn limits(&self, limits: Limits) -> Option<Keywords> {
        let mut keywords = Keywords::default();
        for (name, most) in [
            ("world", limits.world),
            ("team", limits.team),
            ("player", limits.player),
        ] {
            keywords.maybe(name, most.map(|it| it.to_string()));
        }
        (limits != Limits::default() && !self.tags.has("bIgnoreLimits")).then_some(keywords)
    }

    fn unit_limits(&self, unit_type: UnitTypeId) -> Option<Code> {
        let class = self.catalog.units[unit_type].class?;
        let mut limits = self.catalog.unit_limits[class];
        limits.world.take_if(|_| self.tags.has("bUpgrade"));
        Some(
            self.limits(limits)?
                .call("Limits", &[text(self.catalog.names.key(class))]),
        )
    }

    fn building_limits(&self, building: BuildingId) -> Option<String> {
        let (names, class) = (&self.catalog.names, self.catalog.buildings[building].class?);
        let mut keywords = self.limits(self.catalog.building_limits[class])?;
        let members = self
            .catalog
            .buildings
            .iter()
            .filter(|it| it.1.class == Some(class));
        keywords.add(
            "members",
            ids(&Vec::from_iter(members.map(|it| names.key(it.0)))),
        );
        keywords.off("countsFallen", self.tags.has("bCreateWorldWonder"));
        Some(format!(
            "{}.allowBuilding(it)",
            keywords.call("Limits", &[text(names.key(class))]).flat()?
        ))
    }

    fn conversion(&self, key: &str) -> Option<Code> {
        let (unit_type, mut keywords) = (
            self.catalog.names.get::<UnitTypeId>(key)?,
            Keywords::default(),
        );
        let free = self.catalog.units[unit_type].free_promotions.iter();
        let free: Vec<&str> = free.map(|it| self.catalog.names.key(it)).collect();
        keywords.on("isUpgrade", self.tags.has("bUpgrade"));
        keywords.maybe("gains", (!free.is_empty()).then(|| ids(&free)));
        keywords.maybe("limits", self.unit_limits(unit_type));
        Some(keywords.call("Convert", &[text(key)]))
    }

    fn summon(&self, key: &str) -> Option<Code> {
        let (tags, mut keywords) = (self.tags, Keywords::default());
        let is_plain = tags.has_any(&["bPlainUnitCreate", "bBarbarianUnitCreate"]);
        let given = |tag| tags.word(tag).filter(|it| *it != "0");
        keywords.maybe("count", given("iCreateUnitNum"));
        keywords.maybe(
            "turns",
            given("iUnitDuration").map(|it| if it == "-1" { "None" } else { it }),
        );
        keywords.maybe("promotion", tags.word("CreateUnitPromotion").map(text));
        keywords.flags(
            tags,
            &[
                ("bCopyCastersPromotions", "copiesPromotions"),
                ("bSummon", "isSummon"),
                ("bImmobileUnitCreate", "isImmobile"),
                ("bBarbarianUnitCreate", "isBarbarian"),
            ],
        );
        keywords.on("isPlain", is_plain);
        keywords.maybe(
            "limits",
            self.unit_limits(self.catalog.names.get(key)?)
                .filter(|_| !is_plain),
        );
        Some(keywords.call("Summon", &[text(key)]))
    }
}
