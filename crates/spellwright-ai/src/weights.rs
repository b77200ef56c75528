//! All that the AI takes on trust, in one table. A point is worth about one gold.

use std::collections::BTreeMap;

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_core::{Detail, Stats};

macro_rules! weights {
    ($($name:ident = $default:literal, $meaning:literal;)*) => {
        /// What things are worth to the AI.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Weights {
            $(pub(crate) $name: f64,)*
            by_tag: BTreeMap<&'static str, BTreeMap<String, f64>>,
        }

        const NAMED: &[(&str, f64, &str)] = &[$((stringify!($name), $default, $meaning),)*];

        impl Weights {
            fn without_tags() -> Self {
                Self { $($name: $default,)* by_tag: BTreeMap::new() }
            }

            fn named(&mut self, name: &str) -> Option<&mut f64> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

weights! {
    least_gain = 1.0, "A cast that gains less is not advised.";
    teammate = 0.9, "A teammate's gain or loss, as a share of one's own.";
    enemy = 1.0, "An enemy's loss, as a share of one's own gain.";
    neutral = 1.0, "A neutral's loss, as a share of one's own. Its gain counts for nothing.";
    war = 10000.0, "Any chance of starting a war.";
    gold = 1.0, "One gold.";
    world_spell = 1500.0, "Using up the one world spell, which could later decide a war.";
    delay = 0.05, "The share of its gain that a cast loses for each turn of delay.";
    step = 0.25, "Each tile that the caster walks first.";
    spell_weight = 0.1, "Each point of a spell's `iAIWeight`. It never turns a loss into a gain.";
    horizon = 20.0, "The turns after which a passing state is as good as a lasting one.";

    body = 20.0, "A unit, whatever its strength.";
    strength = 25.0, "Each point of a unit's strength, the mean of attack and defence.";
    level = 0.1, "The share by which each level past the first raises a unit's worth.";
    experience = 3.0, "Each point of experience.";
    hero = 3.0, "How many times more a unit is worth if the world can have only one.";
    spell_known = 40.0, "A promotion that some spell asks of its caster.";
    extra_life = 0.5, "The share by which an extra life raises a unit's worth.";
    wound = 0.7, "The share of its worth that a unit has lost just before it dies.";
    in_action = 0.5, "The least share that a passing promotion counts for while an enemy is near.";
    summon = 0.3, "A unit's share of its worth if it lasts one turn and has an enemy in reach.";
    idle = 0.25, "The share that counts of a passing unit with no enemy in reach.";
    immobile = 0.06, "The share of its worth that a unit near an enemy loses for each immobile turn.";
    fresh_cast = 10.0, "Being able to cast again this turn.";
    exposure = 0.05, "The risk that even an unhurt unit runs beside overwhelming enemies.";
    absence = 0.15, "The share of its worth that an unhurt unit loses by being sent away.";

    food = 30.0, "One food on a tile that a city can work.";
    production = 22.0, "One production, likewise.";
    commerce = 14.0, "One commerce, likewise.";
    unworked = 0.1, "The share that counts of a tile that no city can work.";
    improved = 30.0, "The work that an improvement took, beside what it yields.";
    road = 5.0, "A route.";
    first_copy = 40.0, "A player's first copy of a bonus, beside what it gives each city.";
    strategic = 80.0, "More for the first copy, if a promotion, unit or building needs it.";
    copy = 5.0, "Each further copy.";
    surplus = 25.0, "More for each further copy, while there is another player who lacks it.";
    unconnected = 0.3, "The share that counts of a bonus without its improvement.";

    city = 400.0, "A city, whatever its size.";
    population = 60.0, "One citizen.";
    held_by_caster = 0.4, "The share that counts of a building with `bRequiresCaster`.";
    state_religion = 60.0, "The state religion in one more city.";
    religion = 15.0, "Another religion in a city.";
    leader_trait = 400.0, "A trait.";
    beaker = 0.7, "Each point of a technology's cost.";
    no_production = 12.0, "Each turn without production, for each city.";
    no_research = 8.0, "Each turn without research, for each city.";
    no_spells = 15.0, "Each turn without spells.";
}

/// The weights of the tags of one kind of entry. A mod can add any other tag.
struct Group {
    name: &'static str,
    meaning: &'static str,
    tags: &'static [(&'static str, f64)],
}

const GROUPS: &[Group] = &[
    Group {
        name: "promotion",
        meaning: "The percent that each point adds to its holder's worth.",
        tags: &[
            ("iCombatPercent", 1.0),
            ("iCombatPercentDefense", 0.5),
            ("iCombatPercentInBorders", 0.5),
            ("iCombatPercentGlobalCounter", 0.3),
            ("iCityAttack", 0.25),
            ("iCityDefense", 0.25),
            ("iHillsAttack", 0.1),
            ("iHillsDefense", 0.1),
            ("TerrainAttacks", 0.04),
            ("TerrainDefenses", 0.04),
            ("FeatureAttacks", 0.04),
            ("FeatureDefenses", 0.04),
            ("UnitCombatMods", 0.2),
            ("iPromotionCombatMod", 0.1),
            ("iFirstStrikesChange", 6.0),
            ("iChanceFirstStrikesChange", 3.0),
            ("iDefensiveStrikeChance", 0.1),
            ("iDefensiveStrikeDamage", 0.2),
            ("iWithdrawalChange", 0.3),
            ("iCollateralDamageChange", 0.1),
            ("iBombardRateChange", 0.2),
            ("iMovesChange", 10.0),
            ("iMoveDiscountChange", 4.0),
            ("iVisibilityChange", 2.0),
            ("iCargoChange", 5.0),
            ("iEnemyHealChange", 0.3),
            ("iNeutralHealChange", 0.2),
            ("iFriendlyHealChange", 0.2),
            ("iSameTileHealChange", 0.4),
            ("iResistMagic", 0.15),
            ("DamageTypeResists", 0.04),
            ("iSpellDamageModify", 0.3),
            ("iCasterResistModify", -0.2),
            ("iMiscastChance", -0.3),
            ("iFreeXPPerTurn", 30.0),
            ("iSpellCasterXP", 0.3),
            ("iExperiencePercent", 0.1),
            ("iBetrayalChance", -2.0),
            ("iAIWeight", 0.05),
            ("bBlitz", 15.0),
            ("bAlwaysHeal", 8.0),
            ("bFear", 15.0),
            ("bImmuneToFear", 2.0),
            ("bImmuneToFirstStrikes", 5.0),
            ("bImmuneToMagic", 15.0),
            ("bImmortal", 50.0),
            ("bInvisible", 10.0),
            ("bSeeInvisible", 4.0),
            ("bHiddenNationality", 5.0),
            ("bFlying", 15.0),
            ("bWaterWalking", 6.0),
            ("bAmphib", 2.0),
            ("bTwincast", 30.0),
            ("bTargetWeakestUnit", 10.0),
            ("bOnlyDefensive", -30.0),
            ("bHeld", -40.0),
            ("bCastingBlocked", -15.0),
            ("bAIControl", -25.0),
        ],
    },
    Group {
        name: "unit",
        meaning: "The points that each point adds to a unit of the type.",
        tags: &[
            ("iCost", 0.1),
            ("iMoves", 5.0),
            ("iFirstStrikes", 5.0),
            ("iCollateralDamage", 0.5),
            ("iBombardRate", 1.0),
            ("iCargo", 8.0),
            ("iWorkRate", 0.4),
            ("bFound", 250.0),
            ("bGoldenAge", 400.0),
        ],
    },
    Group {
        name: "building",
        meaning: "The points that each point adds to a building.",
        tags: &[
            ("iCost", 0.3),
            ("iHappiness", 40.0),
            ("iHealth", 20.0),
            ("iGlobalHappiness", 120.0),
            ("iGlobalHealth", 60.0),
            ("YieldChanges", 22.0),
            ("CommerceChanges", 12.0),
            ("ObsoleteSafeCommerceChanges", 12.0),
            ("YieldModifiers", 2.0),
            ("CommerceModifiers", 1.0),
            ("iGreatPeopleRateChange", 10.0),
            ("iDefense", 0.8),
            ("iAllCityDefense", 3.0),
            ("iHealRateChange", 0.5),
            ("iResistMagic", 0.3),
            ("iExperience", 20.0),
            ("iNumFreeBonuses", 60.0),
            ("iMaintenanceModifier", -0.5),
            ("iTradeRoutes", 20.0),
            ("iFoodKept", 1.0),
            ("bNoUnhappiness", 200.0),
            ("iAIWeight", 0.1),
        ],
    },
    Group {
        name: "bonus",
        meaning: "The points that each point adds to a bonus, for each city.",
        tags: &[
            ("iHappiness", 30.0),
            ("iHealth", 15.0),
            ("iResearchModifier", 3.0),
            ("iGreatPeopleRateModifier", 1.0),
            ("iMaintenanceModifier", -1.0),
            ("iHealChange", 0.5),
        ],
    },
    Group {
        name: "feature",
        meaning: "The points that each point adds to a tile that a city can work.",
        tags: &[("iHealthPercent", 0.15)],
    },
    Group {
        name: "improvement",
        meaning: "Likewise.",
        tags: &[
            ("iHappiness", 30.0),
            ("iDefenseModifier", 0.3),
            ("iHealRateChange", 0.3),
        ],
    },
    Group {
        name: "detail",
        meaning: "The points for each point by which a script raises a detail.",
        tags: &[
            ("golden_age_turns", 60.0),
            ("anarchy_turns", -60.0),
            ("sanctuary_turns", 10.0),
            ("culture", 0.3),
            ("research_progress", 0.7),
            ("free_specialists", 100.0),
            ("happiness_turns", 2.0),
            ("anger_turns", -3.0),
            ("occupation_turns", -25.0),
            ("extra_happiness", 40.0),
            ("extra_health", 20.0),
            ("stored_food", 1.5),
            ("stored_production", 1.5),
            ("great_people_progress", 0.7),
            ("great_people_threshold", -1.0),
            ("settlement", -200.0),
            ("crime", -1.0),
            ("base_strength", 12.0),
            ("free_promotion_picks", 25.0),
            ("fortify_turns", 1.0),
            ("hell_counter", -0.3),
        ],
    },
];

/// A name that is no weight.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no weight `{name}`")]
#[non_exhaustive]
pub struct UnknownWeight {
    /// The name.
    pub name: String,
    /// The names that may have been meant, in words.
    pub help: Option<String>,
}

impl Default for Weights {
    fn default() -> Self {
        let tags = |group: &Group| {
            group
                .tags
                .iter()
                .map(|&(tag, weight)| (tag.to_owned(), weight))
                .collect()
        };
        Self {
            by_tag: GROUPS
                .iter()
                .map(|group| (group.name, tags(group)))
                .collect(),
            ..Self::without_tags()
        }
    }
}

impl Weights {
    /// The `iAIWeight` that is worth so many points, and at least 1.
    #[doc(hidden)]
    pub fn as_ai_weight(&self, points: f64) -> i32 {
        let per_point = if self.spell_weight > 0.0 {
            self.spell_weight
        } else {
            Self::default().spell_weight
        };
        ((points / per_point).round() as i32).max(1)
    }

    /// Changes a weight, such as `war` or `promotion.iCombatPercent`.
    ///
    /// # Errors
    /// If there is no such weight, group or detail. Any tag of an info file is allowed.
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), UnknownWeight> {
        let is_tag = |&(group, tag): &(&str, &str)| {
            group != "detail" || Detail::ALL.iter().any(|it| it.name() == tag)
        };
        if let Some((group, tag)) = name.split_once('.').filter(is_tag)
            && let Some(tags) = self.by_tag.get_mut(group)
        {
            tags.insert(tag.to_owned(), value);
            return Ok(());
        }
        *self.named(name).ok_or_else(|| {
            let known: Vec<String> = Self::table().map(|it| it.0).collect();
            UnknownWeight {
                name: name.to_owned(),
                help: did_you_mean(&nearest(name, known.iter().map(String::as_str), "")),
            }
        })? = value;
        Ok(())
    }

    /// Each weight's name, default and meaning. The tags of a group share its meaning.
    #[doc(hidden)]
    pub fn table() -> impl Iterator<Item = (String, f64, &'static str)> {
        let of_tags = GROUPS.iter().flat_map(|group| {
            let row = move |&(tag, weight): &(&str, f64)| {
                (format!("{}.{tag}", group.name), weight, group.meaning)
            };
            group.tags.iter().map(row)
        });
        NAMED
            .iter()
            .map(|&(name, weight, meaning)| (name.to_owned(), weight, meaning))
            .chain(of_tags)
    }

    pub(crate) fn of_tag(&self, group: &str, tag: &str) -> f64 {
        self.by_tag
            .get(group)
            .and_then(|it| it.get(tag))
            .copied()
            .unwrap_or(0.0)
    }

    pub(crate) fn of_stats(&self, group: &str, stats: &Stats) -> f64 {
        stats
            .iter()
            .map(|(tag, value)| self.of_tag(group, tag) * f64::from(value))
            .sum()
    }
}
