//! The game's API: what scripts read, and what their calls do.

use serde_json::json;

use super::*;
use crate::support::find;

const ID: &str = "id = gc.getInfoTypeForString\n";

#[test]
fn null_objects_answer_as_the_games_do() {
    let lines = "plot = CyMap().plot(0, -1)
unit = pCaster.plot().getUnit(99)
print plot.isNone(), plot.getNumUnits(), plot.isWater(), plot.getPlotCity().isNone(),
print unit.isNone(), unit.getOwner(), gc.getUnitInfo(-1), gc.getInfoTypeForString('UNIT_X'),
print pCaster.plot() == pCaster.plot(), pCaster != -1, isinstance(pCaster, CyUnit), gc.getPlayer(40).isAlive()";
    assert_eq!(
        printed(lines),
        "True -1 False True True -1 None -1 False True True False"
    );
}

#[test]
fn info_getters_follow_the_mods_tags() {
    let lines = "info = gc.getUnitInfo(id('UNIT_BEE_SWARM'))
print info.getType(), info.getDescription(), info.getUnitClassType() == id('UNITCLASS_BEE_SWARM'),
print info.getFreePromotions(id('PROMOTION_WINGED')), info.getFreePromotions(id('PROMOTION_FLEET')),
print gc.getTerrainInfo(id('TERRAIN_GRASS')).getYield(YieldTypes.YIELD_FOOD),
print gc.getPromotionInfo(id('PROMOTION_WINGED')).isFlying(), gc.getDefineINT('MAX_HIT_POINTS')";
    assert_eq!(
        printed(&format!("{ID}{lines}")),
        "UNIT_BEE_SWARM Bee Swarm True True False 2 True 100"
    );

    let own_tag = with_result("pCaster.setLevel(gc.getTerrainInfo(0).getCharm())");
    own_tag.replace(
        "XML/Terrain/CIV4TerrainInfos.xml",
        "</Type>",
        "</Type><iCharm>7</iCharm>",
    );
    assert_eq!(find(&changes(&own_tag), "change", "level")["to"], 7);
}

#[test]
fn scripted_damage_is_the_same_as_declared_damage() {
    let declared = scripted(
        &effect(
            "UNIT",
            "<bCasterOnly>1</bCasterOnly><DamageType>DAMAGE_FIRE</DamageType><iDamage>60</iDamage><iDamageLimit>80</iDamageLimit>",
        ),
        "",
    );
    let script = with_result(&format!(
        "{ID}pCaster.doDamage(60, 80, pCaster, id('DAMAGE_FIRE'), False)"
    ));
    let damage = |starter| find(&changes(starter), "change", "damage")["to"].clone();
    assert_eq!(damage(&declared), damage(&script));
}

#[test]
fn a_killed_unit_keeps_its_place_until_the_script_ends() {
    let lines = "plot = CyMap().plot(1, 1)
for n in range(3):
    gc.getPlayer(0).initUnit(id('UNIT_SPEARMAN'), 1, 1, UnitAITypes.NO_UNITAI, DirectionTypes.DIRECTION_SOUTH).setLevel(n + 1)
plot.getUnit(0).setDamage(100, -1)
plot.getUnit(1).kill(True, -1)
print [(plot.getUnit(n).getLevel(), plot.getUnit(n).isDelayedDeath()) for n in range(plot.getNumUnits())],
plot.getUnit(2).kill(False, -1)
print plot.getNumUnits()";
    assert_eq!(
        printed(&format!("{ID}{lines}")),
        "[(1, True), (2, True), (3, False)] 2"
    );
}

#[test]
fn conversion_hands_on_the_old_unit_and_ends_it() {
    let lines = "pCaster.setLevel(6)
pCaster.setScenarioCounter(4)
new = gc.getPlayer(1).initUnit(id('UNIT_SPEARMAN'), 1, 1, -1, 0)
new.convert(pCaster)
print new.getOwner(), new.getLevel(), new.getScenarioCounter(), new.isHasPromotion(id('PROMOTION_TIDECRAFT2')),
print new.getX(), pCaster.isDelayedDeath()";
    assert_eq!(printed(&format!("{ID}{lines}")), "1 6 4 True 1 True");
}

#[test]
fn a_script_reads_its_own_writes_and_may_cast() {
    let lines = "team = gc.getTeam(pCaster.getTeam())
other = gc.getBARBARIAN_TEAM()
team.makePeace(other)
pCaster.setHasCasted(False)
print team.isAtWar(other), pCaster.canCast(id('SPELL_EBB_HOME'), False),
pCaster.cast(id('SPELL_EBB_HOME'))
print pCaster.plot().getPlotCity().isCapital(), pCaster.canCast(id('SPELL_EBB_HOME'), False)";
    assert_eq!(printed(&format!("{ID}{lines}")), "False True True False");
}

#[test]
fn temporary_terrain_remembers_the_first_and_a_lasting_one_ends_it() {
    let lines = "plot = pCaster.plot()
plot.setTerrainType(id('TERRAIN_GRASS'), True, True)
plot.setTempTerrainType(id('TERRAIN_SNOW'), 3)
plot.setTempTerrainType(id('TERRAIN_DESERT'), 2)
print plot.getRealTerrainType() == id('TERRAIN_GRASS'), plot.getTempTerrainTimer(),
plot.setTerrainType(id('TERRAIN_DESERT'), True, True)
print plot.isHasTempTerrain()";
    assert_eq!(printed(&format!("{ID}{lines}")), "True 5 False");
}

#[test]
fn interface_calls_become_messages_and_requests() {
    let starter = with_result(
        "text = CyTranslator().getText('TXT_KEY_SPELL_EBB_HOME_GOAL', ('TXT_KEY_SPELL_SEA_FRET',))
CyInterface().addMessage(0, True, 25, text, '', 1, '', ColorTypes(8), 1, 1, True, True)
pCaster.getGroup().setActivityType(ActivityTypes.ACTIVITY_SLEEP)",
    );
    let changes = changes(&starter);
    assert_eq!(
        find(&changes, "change", "message")["to"],
        "The way leads to Sea Fret."
    );
    assert_eq!(
        find(&changes, "change", "request")["to"],
        json!({ "method": "CySelectionGroup.setActivityType", "arguments": ["ACTIVITY_SLEEP"] })
    );
}

#[test]
fn details_are_saved_where_a_scenario_has_a_key_and_reported_where_not() {
    let starter = with_result(
        "player = gc.getPlayer(0)
print player.getGoldenAgeTurns(), player.isFeatAccomplished(FeatTypes.FEAT_TRUST), pCaster.getNameNoDesc(),
print pCaster.plot().getPlotCounter(), player.getCapitalCity().getCulture(1), CyGame().getScenarioCounter()
player.changeGoldenAgeTurns(4)
player.setFeatAccomplished(FeatTypes.FEAT_TRUST, True)
pCaster.setName('Issa the Drowned')
pCaster.plot().changePlotCounter(7)
player.getCapitalCity().changeCulture(1, 9, True)
CyGame().changeScenarioCounter(2)
player.changeSanctuaryTimer(3)
pCaster.setScriptData('a,b\\nEndUnit')
pCaster.setHasCasted(False)",
    );
    let first = run(&starter, "cast", &format!("--seed 1 --out {SCENARIO}")).exits(0);
    first
        .complains("cannot hold 1 change to turns of sanctuary")
        .complains("1 change to script data");
    run(&starter, "cast", "--seed 1").prints("4 True Issa the Drowned 7 9 2");
}
