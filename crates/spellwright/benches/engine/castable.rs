//! All castable spells of each unit, against scanning every spell.

use std::time::Duration;

use spellwright_core::language::SpellDefinition;
use spellwright_core::*;

use crate::stopwatch::{Times, at_least, at_most};

const COPIES: usize = 10;

/// Leaves the scripts aside: each requirement is false at once.
struct Declining;

impl Scripts for Declining {
    fn requirement(&self, _: ScriptCall, _: &mut Casting) -> Result<bool, ScriptError> {
        Ok(false)
    }
}

/// The fields of the game's `CvSpellInfo` that it tests before anything dear.
struct SpellInfo {
    id: SpellId,
    promotions: [Option<PromotionId>; 2],
    class: Option<UnitClassId>,
    unit: Option<UnitTypeId>,
    combat: Option<UnitCombatId>,
    civilization: Option<CivilizationId>,
    religion: Option<ReligionId>,
    level: i32,
    building: Option<BuildingId>,
    improvement: Option<ImprovementId>,
    tech: Option<TechId>,
    promotion_in_stack: Option<PromotionId>,
    unit_in_stack: Option<UnitTypeId>,
}

impl SpellInfo {
    fn of((id, spell): (SpellId, &Spell)) -> Self {
        fn one<I: Id>(tags: &Written, name: &str) -> Option<I> {
            let in_list = tags.ids(&name.replace("Prereq", "OrPrereqs"));
            tags.ids(name)
                .first()
                .copied()
                .or(in_list.first().copied().filter(|_| in_list.len() == 1))
        }
        let tags = &spell.written(None);
        let promotions = [
            "PromotionPrereq1",
            "PromotionPrereq2",
            "PromotionAndPrereqs",
        ]
        .map(|it| tags.ids(it))
        .concat();
        Self {
            id,
            promotions: [0, 1].map(|it| promotions.get(it).copied()),
            class: one(tags, "UnitClassPrereq"),
            unit: one(tags, "UnitPrereq"),
            combat: one(tags, "UnitCombatPrereq"),
            civilization: one(tags, "CivilizationPrereq"),
            religion: one(tags, "ReligionPrereq"),
            level: tags.number("iCasterMinLevel").unwrap_or(0),
            building: one(tags, "BuildingPrereq"),
            improvement: one(tags, "ImprovementPrereq"),
            tech: one(tags, "TechPrereq"),
            promotion_in_stack: one(tags, "PromotionInStackPrereq"),
            unit_in_stack: one(tags, "UnitInStackPrereq"),
        }
    }

    /// In the order of `CvUnit::canCast`.
    fn admits(&self, world: &MemoryWorld, unit: &Unit, info: &UnitInfo, player: &Player) -> bool {
        let in_stack = |test: &dyn Fn(&Unit) -> bool| {
            let mut found = false;
            world.units_at(unit.at, &mut |id| {
                found |= world.unit(id).is_some_and(|it| test(&it))
            });
            found
        };
        self.promotions
            .iter()
            .flatten()
            .all(|&it| unit.promotions.contains(it))
            && self.class.is_none_or(|it| info.class == Some(it))
            && self.unit.is_none_or(|it| unit.unit_type == it)
            && self.combat.is_none_or(|it| info.combat == Some(it))
            && self
                .civilization
                .is_none_or(|it| player.civilization == Some(it))
            && self.religion.is_none_or(|it| unit.religion == Some(it))
            && unit.level >= self.level
            && self.building.is_none_or(|it| {
                world
                    .city(unit.at)
                    .is_some_and(|city| city.buildings.contains(it))
            })
            && self
                .improvement
                .is_none_or(|it| world.tile(unit.at).improvement == Some(it))
            && self.tech.is_none_or(|it| world.knows(player.team, it))
            && self
                .promotion_in_stack
                .is_none_or(|it| in_stack(&|other| other.promotions.contains(it)))
            && self
                .unit_in_stack
                .is_none_or(|it| in_stack(&|other| other.unit_type == it))
    }
}

/// Nine more of each spell, each of which also needs a promotion of its own that no unit has.
fn tenfold(rules: &Ruleset) -> Ruleset {
    let mut more = Ruleset::new(rules.catalog().clone());
    for (copy, (id, spell)) in (0..COPIES).flat_map(|copy| rules.spells().map(move |it| (copy, it)))
    {
        let (mut key, mut definition) =
            (rules.names().key(id).to_owned(), spell.definition().clone());
        if copy > 0 {
            key += &format!("_COPY{copy}");
            let (catalog, promotion) = (more.catalog_mut(), format!("PROMOTION_FOR_{key}"));
            catalog.add::<PromotionId>(&promotion);
            let gate = SpellDefinition::from_tags(
                &mut catalog.names,
                &[("PromotionPrereq2", &promotion)],
                &[],
            );
            definition
                .settings
                .retain(|it| it.tag.name != "PromotionPrereq2");
            definition
                .settings
                .extend(gate.expect("it has just been added").settings);
        }
        more.define_spell(&key, definition).expect("it was valid");
    }
    more
}

pub fn run(rules: &Ruleset, world: &MemoryWorld) -> bool {
    let more = tenfold(rules);
    let [engine, larger] = [rules, &more].map(|it| Engine::new(it).with_scripts(&Declining));
    let table: Vec<SpellInfo> = rules.spells().map(SpellInfo::of).collect();
    let list = |engine: Engine| {
        let mut count = 0;
        world
            .units()
            .for_each(|unit| engine.castable(world, unit.id, |_| count += 1));
        count
    };
    let ask_each = |unit: &Unit| {
        table
            .iter()
            .filter(|it| engine.can_cast(world, unit.id, it.id))
            .count()
    };
    let scan = |unit: &Unit| {
        let (info, player) = (
            &rules.catalog().units[unit.unit_type],
            world.player(unit.owner).expect("it lives"),
        );
        let admitted = table
            .iter()
            .filter(|it| it.admits(world, unit, info, &player));
        admitted
            .filter(|it| engine.can_cast(world, unit.id, it.id))
            .count()
    };
    let mut pieces: [&mut dyn FnMut() -> usize; 4] = [
        &mut || list(engine),
        &mut || list(larger),
        &mut || world.units().map(ask_each).sum(),
        &mut || world.units().map(scan).sum(),
    ];
    let counts = pieces.each_mut().map(|it| it());
    assert_eq!(counts, [counts[0]; 4]);

    let (times, units) = (
        Times::of(Duration::from_millis(20), pieces),
        world.units().count(),
    );
    let [ours, tenfold, each, scan] = [0, 1, 2, 3].map(|it| times.seconds(it) * 1e6 / units as f64);
    println!(
        "{} castable spells of {units} units: {ours:.2} µs a unit",
        counts[0]
    );
    println!(
        "  asking about each {each:.2} µs, the game's scan {scan:.2} µs, ten times the spells {tenfold:.2} µs"
    );
    at_least(
        "times faster than asking about each",
        times.ratio(2, 0),
        5.0,
    ) & at_least("than the game's scan", times.ratio(3, 0), 5.0)
        & at_most("with ten times the spells", times.ratio(1, 0), 2.0)
}
