//! Random crowded worlds.

use spellwright_core::*;

use super::super::fixture::{ENEMY, NEUTRAL, OWN, TEAMMATE, Trial};
use super::{Choices, Style};

const OWNERS: &[PlayerId] = &[OWN, OWN, TEAMMATE, ENEMY, ENEMY, NEUTRAL, NEUTRAL];
const UNIT_TYPES: &[&str] = &[
    "warrior", "warrior", "warrior", "mage", "wolf", "knight", "dragon", "phoenix", "sword",
];

pub fn populate(trial: &mut Trial, style: Style, choose: &mut Choices) {
    set_politics(trial, style, choose);
    let tiles: Vec<Pos> = trial.world.map().tiles().collect();
    for &at in &tiles {
        furnish(trial, at, style, choose);
    }
    let caster = trial.add_unit("mage", OWN, choose.one(&tiles));
    train(trial, caster, style, choose);
    if style == Style::Demanding {
        trial.edit_unit(caster, |unit| {
            unit.has_cast = choose.percent(20);
            unit.immobile = choose.percent(5).into();
            unit.duration = choose.percent(20).into();
        });
    }
    for _ in 0..=choose.below(3) {
        let (unit_type, owner) = (choose.one(UNIT_TYPES), choose.one(OWNERS));
        let unit = trial.add_unit(unit_type, owner, choose.one(&tiles));
        train(trial, unit, style, choose);
    }
}

fn set_politics(trial: &mut Trial, style: Style, choose: &mut Choices) {
    let (names, world) = (trial.rules.names(), &mut trial.world);
    world.game_mut().speed = choose.maybe_id(30, names);
    let passed = choose.maybe_id(60, names);
    world.game_mut().votes_passed.extend(passed);
    world.relation_mut(TeamId(0), TeamId(1)).at_war = choose.percent(70);
    world.relation_mut(TeamId(0), TeamId(2)).vassalage = choose.percent(10);
    if let Some(tech) = choose.maybe_id(60, names) {
        world.teach(TeamId(0), tech);
    }
    for id in [OWN, TEAMMATE, ENEMY, NEUTRAL] {
        let player = world.player_mut(id).unwrap();
        player.civilization = choose.maybe_id(50, names);
        player.state_religion = choose.maybe_id(50, names);
        player.traits.extend(choose.maybe_id(30, names));
        player.councils.extend(choose.maybe_id(60, names));
        player.human = choose.percent(70);
        player.world_spell_used = choose.percent(20);
        player.gold = number(&[0, 2, 50], style, choose);
        player.disable_research = number(&[0, 3], style, choose);
    }
}

fn furnish(trial: &mut Trial, at: Pos, style: Style, choose: &mut Choices) {
    let names = trial.rules.names();
    let plot = choose.maybe_id(50, names).unwrap_or(PlotId::LAND);
    let mut tile = Tile::new(plot, choose.id(names));
    tile.feature = choose.maybe_id(40, names);
    tile.improvement = choose.maybe_id(20, names);
    tile.bonus = choose.maybe_id(20, names);
    tile.river = choose.percent(50);
    tile.owner = choose.percent(70).then(|| choose.one(OWNERS));
    trial.world.set_tile(at, tile);

    if let Some(owner) = tile.owner.filter(|_| choose.percent(45)) {
        let mut city = City::new(owner, at);
        city.capital = trial.world.capital(owner).is_none();
        city.population = number(&[1, 2, 3], style, choose);
        city.surrounding_defence = number(&[0, 40], style, choose);
        city.buildings.extend(choose.maybe_id(50, names));
        trial.world.set_city(city);
    }
}

fn train(trial: &mut Trial, id: UnitId, style: Style, choose: &mut Choices) {
    let any = choose.maybe_id(60, trial.rules.names());
    trial.edit_unit(id, |unit| {
        unit.promotions.extend(any);
        unit.level = number(&[1, 3], style, choose);
        // Close to death, even the few sides of an enumerable damage roll can kill.
        unit.damage = choose.one(&[0, 1, 98, 99]);
    });
    if choose.percent(40) {
        trial.promote(id, &[choose.one(&["sword", "immortal"])]);
    }
}

fn number(usual: &[i32], style: Style, choose: &mut Choices) -> i32 {
    if style == Style::Extreme && choose.percent(30) {
        choose.extreme()
    } else {
        choose.one(usual)
    }
}

/// Sets about half of the catalog's numbers to an extreme.
pub fn exaggerate_catalog(catalog: &mut Catalog, choose: &mut Choices) {
    let names = catalog.names.clone();
    let mut stretch = |numbers: &mut [&mut i32]| {
        for number in numbers {
            **number = choose.one(&[i32::MIN, i32::MAX, **number, **number]);
        }
    };
    let it = &mut catalog.defines;
    stretch(&mut [&mut it.resist_base, &mut it.resist_min, &mut it.resist_max]);
    for id in names.all() {
        let it = &mut catalog.promotions[id];
        stretch(&mut [
            &mut it.defence,
            &mut it.typed_strength,
            &mut it.resist_magic,
            &mut it.caster_resist_modifier,
            &mut it.spell_damage_modifier,
            &mut it.tactics.withdrawal,
        ]);
        for (_, percent) in &mut it.damage_resistances {
            stretch(&mut [percent]);
        }
    }
    for id in names.all() {
        let it = &mut catalog.units[id];
        stretch(&mut [&mut it.defence, &mut it.tactics.withdrawal]);
    }
    for id in names.all() {
        let it = &mut catalog.unit_limits[id];
        let limits = [&mut it.world, &mut it.team, &mut it.player];
        stretch(&mut limits.into_iter().flatten().collect::<Vec<_>>());
    }
    for id in names.all() {
        let it = &mut catalog.buildings[id];
        stretch(&mut [
            &mut it.defence,
            &mut it.all_city_defence,
            &mut it.resist_magic,
            &mut it.owner_resist_modifier,
            &mut it.target_resist_modifier,
        ]);
    }
    for id in names.all() {
        let it = &mut catalog.game_speeds[id];
        stretch(&mut [&mut it.cost_percent, &mut it.counter_percent]);
    }
    for id in names.all() {
        stretch(&mut [&mut catalog.traits[id].summon_duration]);
    }
}
