//! The steps that concern the units in range.

use spellwright_core::language::{EntityKind, Value};
use spellwright_core::{Catalog, Id, PromotionId};

use super::{Reach, Role, Source, Step};
use crate::spells::legacy_dialect::{reasons, tags};

const IMMUNITIES: [&str; 5] = [
    "bImmuneTeam",
    "bImmuneEnemy",
    "bImmuneNeutral",
    "bImmuneFlying",
    "bImmuneNotAlive",
];
const OWN_TEAM: [&str; 2] = ["bImmunePlayer", "bImmuneTeam"];

/// A step on the units that are not immune to the spell.
fn on_open_units<'s>(source: &'s Source<'s>, reach: Reach, role: Role) -> Step<'s> {
    let mut step = Step::new(source, EntityKind::Unit, reach, role);
    step.draft.carry("bImmuneTeam", "bImmunePlayer");
    for name in IMMUNITIES {
        step.draft.carry(name, name);
    }
    step
}

fn resistable<'s>(source: &'s Source<'s>, reach: Reach, role: Role) -> Step<'s> {
    let mut step = on_open_units(source, reach, role);
    step.draft.carry("bResistable", "bResistable");
    step
}

/// The filled slots. The game looks at none without the first.
fn slots(source: &Source, names: [&'static str; 3]) -> Vec<(&'static str, PromotionId)> {
    let filled = names
        .into_iter()
        .filter_map(|name| Some((name, source.id(name)?)));
    filled.filter(|_| source.has(names[0])).collect()
}

fn on_promotions<'s>(
    source: &'s Source<'s>,
    list: &str,
    slots: &[(&str, PromotionId)],
) -> Option<Step<'s>> {
    let &(first, _) = slots.first()?;
    let mut step = if source.take("bBuffCasterOnly") {
        Step::new(source, EntityKind::Unit, Reach::Caster, Role::Reason)
    } else {
        resistable(source, Reach::Square, Role::Reason)
    };
    let used = slots.iter().filter(|(name, _)| source.take(name));
    let ids = used.map(|(_, promotion)| Some(promotion.index())).collect();
    step.draft.put(first, list, Value::Ids(ids));
    Some(step)
}

/// A promotion that healing removes is given only to the hurt, so it needs a step of its own.
pub fn add_promotions<'s>(source: &'s Source<'s>, catalog: &Catalog) -> Vec<Step<'s>> {
    let needs_a_wound =
        |&(_, promotion): &(&str, PromotionId)| catalog.promotions[promotion].removed_when_healed;
    let add = |alike: &[(&str, PromotionId)]| {
        let mut step = on_promotions(source, "AddPromotion", alike)?;
        step.draft
            .flag_if(alike.iter().all(needs_a_wound), "bImmuneUnhurt")
            .flag_if(step.reach == Reach::Square, "bEnforceAddPromotionCombats");
        Some(step)
    };
    let slots = slots(source, tags::ADDED);
    slots
        .chunk_by(|a, b| needs_a_wound(a) == needs_a_wound(b))
        .filter_map(add)
        .collect()
}

pub fn remove_promotions<'s>(source: &'s Source<'s>) -> Option<Step<'s>> {
    on_promotions(source, "RemovePromotion", &slots(source, tags::REMOVED))
}

pub fn damage<'s>(source: &'s Source<'s>, catalog: &Catalog) -> Option<Step<'s>> {
    (source.number("iDamage") > 0).then(|| {
        // Whoever else counts as an enemy is at war already, or hides who it is.
        let is_openly_hostile =
            |(_, it): (_, &spellwright_core::UnitInfo)| it.always_hostile && !it.hidden_nationality;
        let may_start_a_war =
            !source.has("bImmuneNeutral") || catalog.units.iter().any(is_openly_hostile);
        let limit = source.number("iDamageLimit").clamp(0, 100);
        let mut step = resistable(source, Reach::Ring, Role::Aside);
        step.draft
            .carry("iDamage", "iDamage")
            .carry("DamageType", "DamageType")
            .put("iDamageLimit", "iDamageLimit", Value::Number(limit))
            .flag_if(may_start_a_war, "bDamageCausesWar");
        step
    })
}

/// For these two the game asks only for an open unit in the square, but then acts on the ring.
fn tested_apart<'s>(
    source: &'s Source<'s>,
    name: &str,
    [in_test, in_step]: [&[&str]; 2],
) -> Vec<Step<'s>> {
    let mut steps = Vec::new();
    if !reasons::has_one_anyway(source) {
        let mut test = on_open_units(source, Reach::Square, Role::Reason);
        test.draft.flags(in_test);
        steps.push(test);
    }
    let mut step = resistable(source, Reach::Ring, Role::Sequel);
    step.draft.flags(in_step).carry(name, name);
    steps.push(step);
    steps
}

pub fn immobilise<'s>(source: &'s Source<'s>) -> Vec<Step<'s>> {
    if source.number("iImmobileTurns") <= 0 {
        return Vec::new();
    }
    tested_apart(source, "iImmobileTurns", [&[], &["bImmuneImmobile"]])
}

pub fn push<'s>(source: &'s Source<'s>) -> Vec<Step<'s>> {
    if !source.has("bPush") {
        return Vec::new();
    }
    tested_apart(source, "bPush", [&["bImmuneInCity"]; 2])
}

/// Enemies lose what helps them and all others what harms them, but a neutral is no reason to cast.
pub fn dispel<'s>(source: &'s Source<'s>) -> Vec<Step<'s>> {
    if !source.take("bDispel") {
        return Vec::new();
    }
    let sparing = |mut step: Step<'s>, spared: &[&str], part| {
        step.draft
            .flags(spared)
            .put("bDispel", part, Value::Number(1));
        step
    };
    let freeing = |role, spared: &[&str]| {
        sparing(
            on_open_units(source, Reach::Square, role),
            spared,
            "bDispelHarmful",
        )
    };
    let [player, team] = OWN_TEAM;
    let on_enemies = resistable(source, Reach::Square, Role::Reason);
    let mut steps = vec![sparing(
        on_enemies,
        &[player, team, "bImmuneNeutral"],
        "bDispelHelpful",
    )];
    if reasons::has_one_anyway(source) {
        steps.push(freeing(Role::Reason, &["bImmuneEnemy"]));
    } else {
        steps.push(freeing(Role::Reason, &["bImmuneEnemy", "bImmuneNeutral"]));
        steps.push(freeing(Role::Aside, &[player, team, "bImmuneEnemy"]));
    }
    steps.retain(|step| {
        ![team, "bImmuneEnemy", "bImmuneNeutral"]
            .iter()
            .all(|it| step.has(it))
    });
    steps
}

/// A script can ask who is immune to its spell, so it keeps the filters.
pub fn script<'s>(source: &'s Source<'s>) -> Option<Step<'s>> {
    source.has("PyResult").then(|| {
        let role = if source.has("PyAlternateReq") {
            Role::Price
        } else {
            Role::Gate
        };
        let has_filters = source.has("bResistable") || IMMUNITIES.iter().any(|it| source.has(it));
        let mut step = if has_filters {
            resistable(source, Reach::Script, role)
        } else {
            Step::new(source, EntityKind::Player, Reach::Script, role)
        };
        step.draft.carry("PyResult", "PyResult");
        step
    })
}
