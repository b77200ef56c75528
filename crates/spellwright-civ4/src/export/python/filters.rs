//! Prerequisites and filters as Python, about a target called `it`.

use spellwright_core::language::Scope;
use spellwright_core::{Catalog, VoteId};

use super::code::{id, ids, text};
use crate::export::tags::{Entry, Tags};

/// What `bX` asks, and `bNoX` denies.
#[rustfmt::skip]
const STATES: &[(&str, &str)] = &[
    ("Caster", "it.isCaster()"),
    ("Cast", "it.unit.isHasCasted()"),
    ("Attacked", "it.unit.isMadeAttack()"),
    ("Immortal", "it.unit.isImmortal()"),
    ("MagicImmune", "it.unit.isImmuneToMagic()"),
    ("FearImmune", "it.unit.isImmuneToFear()"),
    ("HiddenNationality", "it.unit.isHiddenNationality()"),
    ("IgnoreHide", "it.unit.isIgnoreHide()"),
    ("OnlyDefensive", "it.unit.isOnlyDefensive()"),
    ("Aboard", "it.unit.isCargo()"),
    ("WorldUnit", "it.unit.getUnitType() in tables.WORLD_UNITS"),
    ("SpellUnit", "it.unit.getUnitType() in tables.SPELL_UNITS"),
    ("Illusionary", "it.hasAnyPromotion(tables.ILLUSIONS)"),
    ("UnitCombat", "it.unit.getUnitCombatType() != -1"),
    ("UnitReligion", "it.unit.getReligion() != -1"),
    ("ImmuneFlying", "not it.unit.isFlying()"),
    ("ImmuneNotAlive", "it.unit.isAlive()"),
    ("ImmuneAlive", "not it.unit.isAlive()"),
    ("ImmuneUnhurt", "it.unit.getDamage() > 0"),
    ("ImmuneImmobile", "it.unit.getImmobileTimer() == 0"),
    ("ImmuneTemporary", "it.unit.getDuration() == 0"),
    ("CasterMustBeAlive", "it.unit.isAlive()"),
    ("CasterNoDuration", "it.unit.getDuration() == 0"),
    ("EnemyOnTile", "it.meetsEnemy()"),
    ("ImmuneCasterTile", "not it.isWithCaster()"),
    ("ImmuneInCity", "not it.plot.isCity()"),
    ("InCity", "it.plot.isCity()"),
    ("InCityOnly", "it.plot.isCity()"),
    ("InBordersOnly", "it.plot.getOwner() == it.owner()"),
    ("River", "it.plot.isRiver()"),
    ("AdjacentToWater", "it.plot.isAdjacentToWater()"),
    ("AdjacentToWaterOnly", "it.plot.isAdjacentToWater()"),
    ("AdjacentToLand", "it.plot.isAdjacentToLand()"),
    ("FreshWater", "it.plot.isFreshWater()"),
    ("FlammableFeature", "it.plot.getFeatureType() in tables.FLAMMABLE"),
    ("PermanentImprovement", "it.plot.getImprovementType() in tables.PERMANENT_IMPROVEMENTS"),
    ("UniqueImprovement", "it.plot.getImprovementType() in tables.UNIQUE_IMPROVEMENTS"),
    ("VisibleEnemy", "it.plot.isVisibleEnemyUnit(it.cast.iOwner)"),
    ("PythonActive", "it.plot.isPythonActive()"),
    ("Capital", "it.city.isCapital()"),
    ("Settlement", "it.city.isSettlement()"),
    ("Human", "it.player.isHuman()"),
    // The tag is there only if it is 0.
    ("AllowAI", "it.player.isHuman()"),
    ("Barbarian", "it.player.isBarbarian()"),
    ("BarbarianWar", "it.team.isAtWar(gc.getBARBARIAN_TEAM())"),
    ("OwnerCapital", "it.hasCapital()"),
    ("StateReligion", "it.player.getStateReligion() != -1"),
];

/// What `iMinX` and `iMaxX` bound, and `iSetX` and `iChangeX` turn. `{}` is what is counted.
#[rustfmt::skip]
const NUMBERS: &[(&str, &str)] = &[
    ("Damage", "it.unit.getDamage()"),
    ("Level", "it.unit.getLevel()"),
    ("Experience", "it.unit.getExperience()"),
    ("Duration", "it.unit.getDuration()"),
    ("ImmobileTimer", "it.unit.getImmobileTimer()"),
    ("Strength", "it.unit.baseCombatStr()"),
    ("Defence", "it.unit.baseCombatStrDefense()"),
    ("Moves", "it.unit.baseMoves()"),
    ("FortifyTurns", "it.unit.getFortifyTurns()"),
    ("FreePromotionPicks", "it.unit.getFreePromotionPick()"),
    ("Cargo", "it.unit.getCargo()"),
    ("FreeCargoSpace", "max(0, it.unit.cargoSpace() - it.unit.getCargo())"),
    ("UnitsOnTile", "len(it.stack())"),
    ("TerrainTurns", "it.plot.getTempTerrainTimer()"),
    ("PlotCounter", "it.plot.getPlotCounter()"),
    ("Population", "it.city.getPopulation()"),
    ("AngerTurns", "it.city.getHurryAngerTimer()"),
    ("HappinessTurns", "it.city.getHappinessTimer()"),
    ("DisorderTurns", "it.city.getOccupationTimer()"),
    ("Food", "it.city.getFood()"),
    ("Production", "it.city.getProduction()"),
    ("Culture", "it.city.getCulture(it.owner())"),
    ("Gold", "it.player.getGold()"),
    ("Cities", "it.player.getNumCities()"),
    ("Units", "it.player.getNumUnits()"),
    ("Wars", "it.team.getAtWarCount(True)"),
    ("GoldenAgeTurns", "it.player.getGoldenAgeTurns()"),
    ("Sanctuary", "it.player.getSanctuaryTimer()"),
    ("DisableProduction", "it.player.getDisableProduction()"),
    ("DisableResearch", "it.player.getDisableResearch()"),
    ("DisableSpellcasting", "it.player.getDisableSpellcasting()"),
    ("GreatPeople", "it.player.getGreatPeopleCreated()"),
    ("GreatPeopleCost", "it.player.getGreatPeopleThresholdModifier()"),
    ("CivCounter", "it.player.getCivCounter()"),
    ("ClassUnits", "it.player.getUnitClassCount({})"),
    ("BonusCopies", "it.player.getNumAvailableBonuses({})"),
    ("Armageddon", "CyGame().getGlobalCounter()"),
    ("Turn", "CyGame().getGameTurn()"),
];

/// What is one id.
#[rustfmt::skip]
const CHOICES: &[(&str, &str)] = &[
    ("Unit", "it.unit.getUnitType()"),
    ("UnitClass", "it.unit.getUnitClassType()"),
    ("UnitCombat", "it.unit.getUnitCombatType()"),
    ("UnitCombats", "it.unit.getUnitCombatType()"),
    ("UnitReligion", "it.unit.getReligion()"),
    ("PlotType", "it.plot.getPlotType()"),
    ("Terrain", "it.plot.getTerrainType()"),
    ("Feature", "it.plot.getFeatureType()"),
    ("Improvement", "it.plot.getImprovementType()"),
    ("Bonus", "it.plot.getBonusType(-1)"),
    ("Route", "it.plot.getRouteType()"),
    ("Civilization", "it.player.getCivilizationType()"),
    ("StateReligion", "it.player.getStateReligion()"),
    ("Alignment", "it.player.getAlignment()"),
];

/// What is a set of ids.
#[rustfmt::skip]
const MEMBERS: &[(&str, &str)] = &[
    ("Promotion", "it.unit.isHasPromotion({})"),
    ("Building", "it.city.getNumRealBuilding({})"),
    ("Religion", "it.city.isHasReligion({})"),
    ("Corporation", "it.city.isHasCorporation({})"),
    ("Tech", "it.team.isHasTech({})"),
    ("Trait", "it.player.hasTrait({})"),
    ("Civic", "it.player.isCivic({})"),
    ("Feat", "it.player.isFeatAccomplished({})"),
    ("BuildingClassOwned", "it.player.getBuildingClassCount({})"),
    ("TeamBuildingClass", "it.team.getBuildingClassCount({})"),
    ("GameOption", "CyGame().isOption({})"),
];

const STANDINGS: [(&str, &str); 5] = [
    ("bImmuneUnowned", "UNOWNED"),
    ("bImmunePlayer", "OWN"),
    ("bImmuneTeam", "TEAMMATE"),
    ("bImmuneEnemy", "ENEMY"),
    ("bImmuneNeutral", "NEUTRAL"),
];

/// The endings of the tags that list ids: whether one must be there, and whether all must.
const LISTS: [(&str, bool, bool); 7] = [
    ("OrPrereqs", true, false),
    ("AndPrereqs", true, true),
    ("AndBlocks", false, true),
    ("Prereq1", true, true),
    ("Prereq2", true, true),
    ("Prereq", true, true),
    ("Block", false, true),
];

fn find(table: &[(&str, &'static str)], stem: &str) -> Option<&'static str> {
    table.iter().find(|it| it.0 == stem).map(|it| it.1)
}

pub(super) fn number(stem: &str) -> Option<&'static str> {
    find(NUMBERS, stem)
}

pub(super) fn choice(stem: &str) -> Option<&'static str> {
    find(CHOICES, stem)
}

pub(super) fn member(stem: &str, key: &str) -> Option<String> {
    let argument = if stem == "Feat" { feat(key) } else { id(key) };
    Some(find(MEMBERS, stem)?.replace("{}", &argument))
}

pub(super) fn feat(key: &str) -> String {
    match key.starts_with("FEAT_")
        && key
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_')
    {
        true => format!("FeatTypes.{key}"),
        false => format!("getattr(FeatTypes, {})", text(key)),
    }
}

pub(super) fn unknown(tag: &str) -> String {
    format!("generated Python has no way to say `{tag}`")
}

/// Only for one of the `STATES`: an id may have an operator in it.
fn negated(condition: &str) -> String {
    match condition {
        _ if condition.contains(" in ") => condition.replacen(" in ", " not in ", 1),
        _ if condition.contains(" != ") => condition.replacen(" != ", " == ", 1),
        _ => format!("not {condition}"),
    }
}

fn any_of(conditions: Vec<String>) -> String {
    match &conditions[..] {
        [only] => only.clone(),
        _ => format!("({})", conditions.join(" or ")),
    }
}

/// The conditions of one tag, which must all hold.
fn conditions((tag, words): &Entry, siblings: &Tags) -> Option<Vec<String>> {
    if let Some(state) = tag.strip_prefix('b') {
        let denied = || find(STATES, state.strip_prefix("No")?).map(negated);
        return Some(vec![
            find(STATES, state).map(str::to_owned).or_else(denied)?,
        ]);
    }
    for (prefix, operator) in [("iMin", ">="), ("iMax", "<="), ("iCasterMin", ">=")] {
        if let Some(stem) = tag.strip_prefix(prefix) {
            let counted = siblings.word(if stem == "ClassUnits" {
                "CountedUnitClass"
            } else {
                "CountedBonus"
            });
            let number = number(stem)?.replace("{}", &id(counted.unwrap_or_default()));
            return Some(vec![format!("{number} {operator} {}", words[0])]);
        }
    }
    let (stem, is_wanted, is_each) = LISTS
        .iter()
        .find_map(|&(ending, wanted, each)| Some((tag.strip_suffix(ending)?, wanted, each)))?;
    if let Some(choice) = choice(stem) {
        return Some(vec![match (&words[..], is_wanted) {
            ([only], true) => format!("{choice} == {}", id(only)),
            ([only], false) => format!("{choice} != {}", id(only)),
            (_, true) => format!("{choice} in {}", ids(words)),
            (_, false) => format!("{choice} not in {}", ids(words)),
        }]);
    }
    let members: Vec<String> = words
        .iter()
        .map(|it| member(stem, it))
        .collect::<Option<_>>()?;
    Some(match (is_wanted, is_each) {
        (true, true) => members,
        (true, false) => vec![any_of(members)],
        (false, _) => members.iter().map(|it| format!("not {it}")).collect(),
    })
}

pub(super) fn of_caster(demand: &Entry, catalog: &Catalog) -> Result<String, String> {
    let (tag, words) = demand;
    let conditions = match *tag {
        "ReligionPrereq" => conditions(&("UnitReligionPrereq", words.clone()), &Tags::default()),
        "VotePrereq" => catalog.names.get::<VoteId>(&words[0]).map(|vote| {
            let seat = |it| format!("it.player.isFullMember({})", id(catalog.names.key(it)));
            let mut seats: Vec<String> = catalog.votes[vote].councils.iter().map(seat).collect();
            seats.extend(seats.is_empty().then(|| "False".to_owned()));
            vec![
                format!("CyGame().isVotePassed({})", id(&words[0])),
                any_of(seats),
            ]
        }),
        _ => conditions(demand, &Tags::default()),
    };
    let why_not =
        || format!("the game has `{tag}` only as a legacy tag that this spell cannot use");
    conditions.map(|it| it.join(" and ")).ok_or_else(why_not)
}

/// An effect's filters, but for its links. One that `is_ring` spares the caster's tile as it is.
pub(super) fn of_effect(tags: &Tags, is_ring: bool) -> Result<Vec<String>, String> {
    let mut all = Vec::new();
    let (spared, open): (Vec<_>, Vec<_>) = STANDINGS.iter().partition(|it| tags.has(it.0));
    let words =
        |standings: &[&(&str, &'static str)]| Vec::from_iter(standings.iter().map(|it| it.1));
    let (spared, mut open) = (words(&spared), words(&open));
    open.retain(|it| *it != "UNOWNED" || tags.word("TargetEntity") == Some("ENTITY_TILE"));
    all.extend(match (&spared[..], &open[..]) {
        ([], _) => None,
        (_, [only]) => Some(format!("it.standing() == {only}")),
        ([only], _) => Some(format!("it.standing() != {only}")),
        _ => Some(format!("it.standing() in [{}]", open.join(", "))),
    });

    for entry in &tags.0 {
        let is_filter = Scope::Effect.tag(entry.0).is_ok_and(|it| it.is_a_filter());
        match entry.0 {
            tag if !is_filter || STANDINGS.iter().any(|it| it.0 == tag) => {}
            "bImmuneCasterTile" if is_ring => {}
            "DamageType" => all.push(format!(
                "it.unit.getDamageTypeResist({}) < 100",
                id(&entry.1[0])
            )),
            tag => all.extend(conditions(entry, tags).ok_or_else(|| unknown(tag))?),
        }
    }
    Ok(all)
}

pub(super) fn link(tag: &str, places: impl Iterator<Item = usize>) -> String {
    let question = if tag.starts_with("OnlyIf") {
        "it.cast.hasHit"
    } else {
        "it.wasHitBy"
    };
    let each: Vec<String> = places.map(|it| format!("{question}({})", it + 1)).collect();
    match tag {
        _ if tag.ends_with("All") => each.join(" and "),
        _ if tag.ends_with("Any") => any_of(each),
        _ => format!("not {}", any_of(each)),
    }
}
