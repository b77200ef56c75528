//! Legacy spells that combine tags at random.

use super::Random;

/// Tags that go together: the chance of the first, and then that of each of the others.
/// After a tag come its values, or the prefix of the ids that it takes; a flag has neither.
const PREREQUISITES: &[&str] = &[
    "15 PromotionPrereq1 PROMOTION_",
    "6 PromotionPrereq2 PROMOTION_",
    "6 UnitPrereq UNIT_",
    "4 UnitClassPrereq UNITCLASS_",
    "4 UnitCombatPrereq UNITCOMBAT_",
    "4 CivilizationPrereq CIVILIZATION_",
    "4 ReligionPrereq RELIGION_",
    "4 StateReligionPrereq RELIGION_",
    "4 TechPrereq TECH_",
    "4 VotePrereq VOTE_",
    "4 BuildingPrereq BUILDING_",
    "4 BuildingClassOwnedPrereq BUILDINGCLASS_",
    "4 CorporationPrereq CORPORATION_",
    "4 ImprovementPrereq IMPROVEMENT_",
    "5 FeatureOrPrereq1 FEATURE_, 60 FeatureOrPrereq2 FEATURE_",
    "1 FeatureOrPrereq2 FEATURE_",
    "5 PromotionInStackPrereq PROMOTION_",
    "5 UnitInStackPrereq UNIT_",
    "4 iCasterMinLevel 2 5",
    "5 bCasterMustBeAlive",
    "5 bCasterNoDuration",
    "5 bAdjacentToWaterOnly",
    "5 bInBordersOnly",
    "5 bInCityOnly",
    "12 PyRequirement may()",
    "6 PyAlternateReq mayAnyway()",
];

const MANNERS: &[&str] = &[
    "70 iRange 1 1 1 2",
    "80 bHasCasted",
    "15 bIgnoreHasCasted",
    "50 bDisplayWhenDisabled",
    "30 bAbility",
    "6 bGlobal",
    "20 iCost -25 -1 1 35 60",
    "10 iDelay 1 2",
    "8 iMiscastChance -30 20 100",
    "8 PyMiscast fumble()",
    "45 bResistable, 50 iResistModify -20 20 50",
    "20 bBuffCasterOnly",
    "25 bImmuneTeam",
    "20 bImmuneNeutral",
    "15 bImmuneEnemy",
    "15 bImmuneFlying",
    "15 bImmuneNotAlive",
];

const EFFECTS: &[&str] = &[
    "25 AddPromotionType1 PROMOTION_, 40 AddPromotionType2 PROMOTION_, 30 AddPromotionType3 PROMOTION_",
    "2 AddPromotionType2 PROMOTION_",
    "20 RemovePromotionType1 PROMOTION_, 40 RemovePromotionType2 PROMOTION_, 30 RemovePromotionType3 PROMOTION_",
    "2 RemovePromotionType3 PROMOTION_",
    "20 iDamage 1 15 40 90, 90 iDamageLimit 40 100 100 150, 80 DamageType DAMAGE_",
    "20 CreateUnitType UNIT_, 90 iCreateUnitNum 1 1 2, 40 bPermanentUnitCreate, 30 bImmobileUnitCreate, \
     30 bCopyCastersPromotions, 30 CreateUnitPromotion PROMOTION_",
    "12 ConvertUnitType UNIT_",
    "7 CreateBuildingType BUILDING_",
    "10 CreateFeatureType FEATURE_",
    "12 CreateImprovementType IMPROVEMENT_",
    "7 SpreadReligion RELIGION_",
    "7 iChangePopulation -2 -1 1 3",
    "12 iImmobileTurns -1 1 3 3",
    "10 bPush",
    "12 bDispel",
    "5 bRemoveHasCasted, 80 bIgnoreHasCasted",
    "10 bSacrificeCaster",
    "10 PyResult finish()",
];

/// Tags that the game's rules for casting never read, and so the engine must not either.
const INERT: &[&str] = &["50 bAllowAI", "30 bCausesWar"];

struct Choice {
    chance: usize,
    tag: &'static str,
    values: Vec<&'static str>,
}

fn choices(group: &'static str) -> impl Iterator<Item = Choice> {
    group.split(", ").map(|choice| {
        let words: Vec<&str> = choice.split(' ').collect();
        Choice {
            chance: words[0].parse().expect(choice),
            tag: words[1],
            values: words[2..].to_vec(),
        }
    })
}

/// Every legacy tag that bears on whether a spell can be cast or on what it does.
pub fn rule_tags() -> Vec<&'static str> {
    let groups = [PREREQUISITES, MANNERS, EFFECTS].concat();
    let mut tags: Vec<_> = groups
        .into_iter()
        .flat_map(choices)
        .map(|it| it.tag)
        .collect();
    tags.sort();
    tags.dedup();
    tags
}

/// The tags of one spell, which may name any of `ids`.
pub fn random_spell(
    random: &mut Random,
    ids: &[&'static str],
) -> Vec<(&'static str, &'static str)> {
    let mut tags: Vec<(&str, &str)> = Vec::new();
    for group in [PREREQUISITES, MANNERS, EFFECTS, INERT].concat() {
        for (
            index,
            Choice {
                chance,
                tag,
                values,
            },
        ) in choices(group).enumerate()
        {
            if !random.percent(chance) {
                if index == 0 {
                    break;
                }
                continue;
            }
            let value = match values[..] {
                [] => "1",
                [prefix] if prefix.ends_with('_') => {
                    let family = ids.iter().copied().filter(|id| id.starts_with(prefix));
                    random.pick(&family.collect::<Vec<_>>())
                }
                _ => random.pick(&values),
            };
            tags.retain(|&(earlier, _)| earlier != tag);
            tags.push((tag, value));
        }
    }
    tags
}
