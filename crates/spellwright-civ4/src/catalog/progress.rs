//! What it takes to research, build and adopt things.

use spellwright_core::{BuildingClassId, CivicInfo, Recipe, ReligionInfo, TechId, TechInfo};

use super::tags::Tags;

/// Units and buildings spell some of these tags differently; neither has the other's.
pub(super) fn recipe(tags: &mut Tags, recipe: &mut Recipe) {
    recipe.cost = tags.cost();
    recipe.techs = tags.ids(&["PrereqTech"]);
    recipe.techs.extend(tags.sequence::<TechId>("TechTypes"));
    recipe.bonus = tags.id("BonusType").or_else(|| tags.id("Bonus"));
    recipe.one_bonus_of = tags.sequence("PrereqBonuses");
    recipe.building = tags.id("PrereqBuilding");
    let needed = tags.ticked::<BuildingClassId>(
        "BuildingClassNeededs",
        "BuildingClassType",
        "bNeededInCity",
    );
    recipe.building_classes = needed
        .iter()
        .chain(tags.id("PrereqBuildingClass"))
        .collect();
    recipe.religion = tags.id("PrereqReligion");
    recipe.holy_city = tags.id("HolyCity");
    recipe.state_religion = tags.id("StateReligion");
    recipe.civilization = tags.id("PrereqCiv");
    recipe.civic = tags.id("PrereqCivic");
    recipe.alignment = tags.key("PrereqAlignment").map(String::from);
}

pub(super) fn tech(tags: &mut Tags, tech: &mut TechInfo) {
    tech.cost = tags.cost().filter(|_| !tags.flag("bDisable"));
    tech.all_of = tags.sequence("AndPreReqs");
    tech.one_of = tags.sequence("OrPreReqs");
    tech.state_religion = tags.id("PrereqReligion");
    tech.stats = tags.stats();
}

pub(super) fn civic(tags: &mut Tags, civic: &mut CivicInfo) {
    civic.option = tags.key("CivicOptionType").unwrap_or_default().into();
    civic.tech = tags.id("TechPrereq");
    civic.improvement_yields = tags.yields_of_each("ImprovementYieldChanges", "ImprovementYields");
}

pub(super) fn religion(tags: &mut Tags, religion: &mut ReligionInfo) {
    religion.tech = tags.id("TechPrereq");
}
