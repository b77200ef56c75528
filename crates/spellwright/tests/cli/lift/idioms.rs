//! The ways in which scripts say things, each with the tags that it must come to.

use super::*;

#[track_caller]
fn lifts_to(python: &str, tags: &[&str]) {
    let starter = legacy(python);
    let lift = migrate(&starter, "");
    let mut results = lift["tags"].as_array().unwrap().iter();
    assert!(results.all(|it| it["result"] == "lifted"), "{lift:#}");
    assert!(lift["worlds"].as_u64().unwrap() > 400);
    let text = written(&starter);
    for tag in tags {
        assert!(text.contains(tag), "no {tag} in {text}");
    }
}

#[test]
fn loops_over_coordinates_are_an_area() {
    lifts_to(
        "def go(caster):
    x, y = caster.getX(), caster.getY()
    for i in range(x - 2, x + 3):
        for j in range(y - 2, y + 3):
            plot = CyMap().plot(i, j)
            if plot.isNone() or (i == x and j == y):
                continue
            for k in range(plot.getNumUnits()):
                unit = plot.getUnit(k)
                if gc.getTeam(caster.getTeam()).isAtWar(unit.getTeam()):
                    unit.doDamage(20, 60, caster, typeOf('DAMAGE_FIRE'), False)
",
        &[
            "<iRange>2<",
            "<bImmuneCasterTile>",
            "<bImmuneNeutral>",
            "<iDamage>20<",
            "<iDamageLimit>60<",
        ],
    );
}

#[test]
fn a_loop_that_breaks_takes_one_target() {
    lifts_to(
        "def go(caster):
    plot = caster.plot()
    for i in range(plot.getNumUnits()):
        unit = plot.getUnit(i)
        if unit.isHasPromotion(typeOf('PROMOTION_DROWSY')):
            unit.setHasPromotion(typeOf('PROMOTION_DROWSY'), False)
            break
",
        &["<iMaxTargets>1<", "<RemovePromotion>PROMOTION_DROWSY<"],
    );
}

#[test]
fn a_roll_is_a_chance_and_its_else_an_alternative() {
    lifts_to(
        "def go(caster):
    if CyGame().getSorenRandNum(100, 'luck') < 30:
        caster.changeLevel(1)
    else:
        gc.getPlayer(caster.getOwner()).changeGold(10 + CyGame().getSorenRandNum(5, 'gold'))
",
        &[
            "<iSuccessChance>30<",
            "<iChangeGold>10<",
            "<iRandomAmount>5<",
            "None>",
        ],
    );
}

#[test]
fn a_loop_over_a_players_cities_is_world_wide() {
    lifts_to(
        "def go(caster):
    player = gc.getPlayer(caster.getOwner())
    city, place = player.firstCity(False)
    while city:
        if city.getPopulation() < 6:
            city.changeHappinessTimer(7)
        city, place = player.nextCity(place, False)
",
        &[
            "SPELLTARGET_WORLD",
            "<iMaxPopulation>5<",
            "<iChangeHappinessTurns>7<",
        ],
    );
}

#[test]
fn a_test_that_refuses_is_forbidden_and_a_count_is_a_minimum() {
    lifts_to(
        "def req(caster):
    plot, count = caster.plot(), 0
    for i in range(plot.getNumUnits()):
        if plot.getUnit(i).getUnitType() == typeOf('UNIT_SLINGER'):
            count += 1
    for i in range(plot.getNumUnits()):
        if plot.getUnit(i).isHasPromotion(typeOf('PROMOTION_FETTERED')):
            return False
    return count >= 2
def go(caster):
    caster.finishMoves()
",
        &["<iMinTargets>2<", "<bForbidden>1<", "<bFinishMoves>1<"],
    );
}

#[test]
fn a_new_unit_gets_what_the_script_gives_it() {
    lifts_to(
        "def go(caster):
    player = gc.getPlayer(caster.getOwner())
    unit = player.initUnit(typeOf('UNIT_SPEARMAN'), caster.getX(), caster.getY(), UnitAITypes.NO_UNITAI, DirectionTypes.DIRECTION_SOUTH)
    unit.setDuration(3)
",
        &["<CreateUnitType>UNIT_SPEARMAN<", "<bCreatedUnitsOnly>", "<iSetDuration>3<"],
    );
}

#[test]
fn messages_and_sounds_are_kept() {
    lifts_to(
        "def go(caster):
    caster.doEscape()
    text = CyTranslator().getText('TXT_KEY_SPELL_EBB_HOME', ())
    CyInterface().addMessage(caster.getOwner(), True, 25, text, 'AS2D_GULL', 1, '', ColorTypes(8), -1, -1, True, True)
",
        &["<MoveTo>MOVE_CAPITAL<", "<Message>TXT_KEY_SPELL_EBB_HOME<", "<MessageSound>AS2D_GULL<"],
    );
}

#[test]
fn temporary_terrain_keeps_its_turns() {
    lifts_to(
        "def go(caster):
    plot = caster.plot()
    if not plot.isWater() and plot.getTerrainType() != typeOf('TERRAIN_SNOW'):
        plot.setTempTerrainType(typeOf('TERRAIN_SNOW'), 4)
",
        &["<ConvertTerrain>TERRAIN_SNOW<", "<iTerrainTurns>4<"],
    );
}

#[test]
fn tables_of_offsets_and_the_eight_directions_are_areas() {
    let table = "AROUND = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if x or y]
def go(caster):
    for dx, dy in AROUND:
        plot = CyMap().plot(caster.getX() + dx, caster.getY() + dy)
        if not plot.isNone():
            plot.setFeatureType(-1, -1)
";
    lifts_to(table, &["<iRange>2<", "<bImmuneCasterTile>"]);
    let directions = "def go(caster):
    for way in range(DirectionTypes.NUM_DIRECTION_TYPES):
        plot = plotDirection(caster.getX(), caster.getY(), DirectionTypes(way))
        if not plot.isNone():
            plot.setFeatureType(-1, -1)
";
    lifts_to(directions, &["<iRange>1<", "<bImmuneCasterTile>"]);
}
