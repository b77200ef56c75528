//! Plans, carried out step by step by the game's rules.

use spellwright_ai::{Step, Way, plan};
use spellwright_core::*;

use crate::fixture::*;

const CHARM: &[&str] = &["ENTITY_UNIT; bCasterOnly; AddPromotion=PROMOTION_STRONG"];

fn pick<T: Copy>(dice: &mut GameRandom, options: &[T]) -> Option<T> {
    options
        .get(dice.below(2 * options.len() as u16) as usize)
        .copied()
}

/// A mod with a random tree of technologies, buildings, ranks and arts, and a spell that needs some.
fn generate(seed: u32) -> (Board, SpellId) {
    let (mut board, dice) = (Board::new(), &mut GameRandom::new(seed * 7919 + 1));
    board.city(OWN, at(5, 5));
    let (bonuses, combat) = (
        ["corn", "fire"].map(|it| board.id::<BonusId>(it)),
        board.id("any"),
    );
    let it = board.rules.catalog_mut();
    let (mut techs, mut buildings, mut arts, mut ranks) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::<UnitTypeId>::new());
    let faiths: [ReligionId; 2] = ["RELIGION_A", "RELIGION_B"].map(|key| it.add(key));
    for number in 0..6 {
        let tech: TechId = it.add(&format!("TECH_{number}"));
        it.techs[tech].cost = (dice.below(15) > 0).then_some(50 + dice.below(200) as i32);
        it.techs[tech].all_of.extend(pick(dice, &techs));
        it.techs[tech].one_of.extend(
            [pick(dice, &techs), pick(dice, &techs)]
                .into_iter()
                .flatten(),
        );
        techs.push(tech);

        let building: BuildingId = it.add(&format!("BUILDING_{number}"));
        it.buildings[building].recipe = recipe(dice, &techs, &buildings, &bonuses, &faiths);
        buildings.push(building);

        let art: PromotionId = it.add(&format!("PROMOTION_ART{number}"));
        let needs = &mut it.promotions[art].prereqs;
        needs.combats.extend((dice.below(6) > 0).then_some(combat));
        needs.all_of.extend(pick(dice, &arts));
        needs.one_of.extend(pick(dice, &arts));
        (needs.tech, needs.bonus) = (pick(dice, &techs), pick(dice, &bonuses));
        (needs.min_level, needs.state_religion) = (dice.below(4) as i32, pick(dice, &faiths));
        arts.push(art);
    }
    for number in 0..4 {
        let (rank, class): (UnitTypeId, UnitClassId) = (
            it.add(&format!("UNIT_RANK{number}")),
            it.add(&format!("UNITCLASS_RANK{number}")),
        );
        it.usual_units[class] = Some(rank);
        ranks
            .last()
            .into_iter()
            .for_each(|&lower| it.units[lower].upgrades.insert(class));
        let info = &mut it.units[rank];
        (info.class, info.combat) = (Some(class), Some(combat));
        info.recipe = recipe(dice, &techs, &buildings, &bonuses, &faiths);
        info.free_promotions.extend(pick(dice, &arts));
        info.stats = [
            ("iMinLevel", number * dice.below(3) as i32),
            ("iFreePromotionPick", dice.below(2) as i32),
        ]
        .into_iter()
        .collect();
        ranks.push(rank);
    }
    let tags = [
        Some(format!("PromotionPrereq1=PROMOTION_ART{}", dice.below(6))),
        pick(dice, &[0, 1, 2, 3]).map(|it| format!("UnitPrereq=UNIT_RANK{it}")),
        pick(dice, &[3, 4, 5]).map(|it| format!("TechPrereq=TECH_{it}; iCasterMinLevel={it}")),
        pick(dice, &[2, 5]).map(|it| format!("BuildingPrereq=BUILDING_{it}")),
        pick(dice, &["A", "B"]).map(|it| format!("StateReligionPrereq=RELIGION_{it}")),
    ];
    let spell = board.spell_for_anyone(
        &tags.into_iter().flatten().collect::<Vec<_>>().join(";"),
        CHARM,
    );
    (board, spell)
}

fn recipe(
    dice: &mut GameRandom,
    techs: &[TechId],
    buildings: &[BuildingId],
    bonuses: &[BonusId],
    faiths: &[ReligionId],
) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.cost = Some(20 + dice.below(100) as i32);
    recipe.techs.extend(pick(dice, techs));
    (recipe.building, recipe.bonus) = (pick(dice, buildings), pick(dice, bonuses));
    (recipe.religion, recipe.state_religion) = (pick(dice, faiths), pick(dice, faiths));
    recipe
}

/// Takes each step, insisting that the game would allow it. Gives the caster.
fn carry_out(board: &mut Board, way: &Way) -> UnitId {
    let (catalog, world, home) = (board.rules.catalog(), &mut board.world, at(5, 5));
    let (mut caster, mut picks) = (UnitId(u32::MAX), 0);
    for (index, (step, _)) in way.steps.iter().enumerate() {
        let (mut city, player) = (
            world.city(home).unwrap().into_owned(),
            world.player(OWN).unwrap().into_owned(),
        );
        let mut unit = world.unit(caster).unwrap_or_default().into_owned();
        let knows = |tech: &TechId| world.knows(player.team, *tech);
        let can_make = |it: &Recipe| {
            it.techs.iter().all(knows)
                && it.building.is_none_or(|it| city.buildings.contains(it))
                && it
                    .bonus
                    .is_none_or(|it| world.count(Tally::Bonuses(OWN, it)) > 0)
                && it.religion.is_none_or(|it| city.religions.contains(it))
                && it
                    .state_religion
                    .is_none_or(|it| player.state_religion == Some(it))
        };
        let least_level = |it: UnitTypeId| catalog.units[it].stats.get("iMinLevel");
        let is_allowed = match *step {
            Step::Research(it) => {
                let info = &catalog.techs[it];
                info.cost.is_some()
                    && info.all_of.iter().all(knows)
                    && (info.one_of.is_empty() || info.one_of.iter().any(knows))
            }
            Step::Build(it) => can_make(&catalog.buildings[it].recipe),
            Step::Convert(it) => city.religions.contains(it),
            Step::Train(it) => can_make(&catalog.units[it].recipe) && least_level(it) <= 1,
            Step::Upgrade(it) => {
                let is_next = catalog.units[unit.unit_type]
                    .upgrades
                    .contains(catalog.units[it].class.unwrap());
                is_next && can_make(&catalog.units[it].recipe) && least_level(it) <= unit.level
            }
            Step::Promote(it) => {
                let follows_a_level = matches!(way.steps[index - 1].0, Step::Level(_));
                picks -= i32::from(!follows_a_level);
                picks >= 0 && Mechanics::new(catalog, world).can_earn(&unit, it)
            }
            Step::Level(level) => level > unit.level,
            _ => matches!(step, Step::Connect(..) | Step::Spread(_)),
        };
        assert!(is_allowed, "{step:?} in {way:#?}");

        match *step {
            Step::Research(it) => world.teach(player.team, it),
            Step::Build(it) => city.buildings.insert(it),
            Step::Connect(it, _) => world.add_to_count(Tally::Bonuses(OWN, it), 1),
            Step::Spread(it) => city.religions.insert(it),
            Step::Convert(it) => world.player_mut(OWN).unwrap().state_religion = Some(it),
            Step::Train(it) => caster = world.add_unit(catalog.new_unit(it, &player, home)),
            Step::Upgrade(it) => unit = Mechanics::new(catalog, world).upgraded(&unit, it),
            Step::Promote(it) => unit.promotions.insert(it),
            Step::Level(level) => unit.level = level,
            _ => unreachable!(),
        }
        if let Step::Train(it) | Step::Upgrade(it) = *step {
            picks += catalog.units[it].stats.get("iFreePromotionPick");
        }
        world.set_city(city);
        if unit.id == caster && !matches!(step, Step::Train(_)) {
            unit.immobile = 0;
            world.set_unit(unit);
        }
    }
    caster
}

#[test]
fn carrying_out_a_plan_makes_the_spell_castable() {
    let (mut carried_out, mut upgrades) = (0, 0);
    for seed in 0..400 {
        let (board, spell) = generate(seed);
        let found = plan(&board.rules, &board.world, OWN, spell);
        assert_ne!(
            found.ways.is_empty(),
            found.obstacles.is_empty(),
            "seed {seed}"
        );
        assert!(found.ways.is_sorted_by_key(Way::cost));
        for way in found.ways.iter().filter(|it| it.is_certain()) {
            let (mut board, _) = generate(seed);
            let caster = carry_out(&mut board, way);
            let verdict = Engine::new(&board.rules).verdict(&board.world, caster, spell);
            assert_eq!(
                verdict.state,
                Castability::Castable,
                "seed {seed}: {verdict:?} {way:#?}"
            );
            carried_out += 1;
            upgrades += way
                .steps
                .iter()
                .filter(|it| matches!(it.0, Step::Upgrade(_)))
                .count();
        }
    }
    assert!(
        carried_out > 300 && upgrades > 100,
        "{carried_out} {upgrades}"
    );
}

#[test]
fn a_unit_that_is_there_is_the_cheapest_way() {
    let mut board = Board::new();
    let spell = board.spell("bInCityOnly; PyRequirement=may()", CHARM);
    let mage = board.unit("mage", OWN, at(1, 1));
    let found = plan(&board.rules, &board.world, OWN, spell);
    assert_eq!(found.ways[0].steps, [(Step::Use(mage), 0.0)]);
    assert_eq!(
        (found.circumstances, found.scripts),
        (vec!["is in a city".to_owned()], vec!["may()".to_owned()])
    );
}

#[test]
fn what_can_never_be_is_told_from_what_is_unknown() {
    let mut board = Board::new();
    board
        .rules
        .catalog_mut()
        .add::<CivilizationId>("CIVILIZATION_ELVES");
    board.unit("mage", OWN, at(1, 1));
    let theirs = board.spell("CivilizationPrereq=CIVILIZATION_ELVES", CHARM);
    assert_eq!(
        plan(&board.rules, &board.world, OWN, theirs).obstacles,
        ["only Elves can cast it"]
    );

    let gifted = board.spell("PromotionPrereq1=PROMOTION_PAINTED", CHARM);
    assert!(!plan(&board.rules, &board.world, OWN, gifted).ways[0].is_certain());
    let gift = board.spell("", &["ENTITY_UNIT; AddPromotion=PROMOTION_PAINTED"]);
    let way = &plan(&board.rules, &board.world, OWN, gifted).ways[0];
    assert_eq!(way.steps[1].0, Step::Receive(board.id("painted"), gift));
}

#[test]
fn an_endless_chain_of_prerequisites_is_given_up() {
    let mut board = Board::new();
    board.unit("mage", OWN, at(1, 1));
    let catalog = board.rules.catalog_mut();
    let mut earlier: Option<TechId> = None;
    for number in 0..=5000 {
        let tech: TechId = catalog.add(&format!("TECH_{number}"));
        catalog.techs[tech].cost = Some(1);
        catalog.techs[tech].all_of.extend(earlier.replace(tech));
    }
    let spell = board.spell("TechPrereq=TECH_5000", CHARM);
    let found = plan(&board.rules, &board.world, OWN, spell);
    assert!(found.obstacles[0].contains("too many"), "{found:?}");
}
