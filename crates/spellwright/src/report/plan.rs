//! How to come by a spell, as JSON.

use serde_json::{Value, json};
use spellwright_ai::{Plan, Step, Way};
use spellwright_core::SpellId;

use crate::situation::Situation;

pub fn json(situation: &Situation, spell: SpellId, plan: &Plan) -> Value {
    let state = match plan.ways.first() {
        None if plan.is_cut_short => "unknown",
        None => "never",
        Some(way) if way.is_certain() && plan.scripts.is_empty() => "possible",
        Some(_) => "unknown",
    };
    let way = |way: &Way| {
        json!({
            "caster": situation.names().key(way.caster),
            "cost": way.cost(),
            "certain": way.is_certain(),
            "steps": Value::from_iter(way.steps.iter().map(|(step, cost)| step_json(situation, step, *cost))),
        })
    };
    json!({
        "spell": situation.names().key(spell),
        "state": state,
        "ways": Value::from_iter(plan.ways.iter().map(way)),
        "reasons": plan.obstacles,
        "circumstances": plan.circumstances,
        "unknown": plan.scripts,
    })
}

fn step_json(situation: &Situation, step: &Step, cost: f64) -> Value {
    let names = situation.names();
    let (kind, what) = match *step {
        Step::Research(it) => ("research", json!(names.key(it))),
        Step::Build(it) => ("build", json!(names.key(it))),
        Step::Connect(it, _) => ("connect", json!(names.key(it))),
        Step::Spread(it) => ("spread", json!(names.key(it))),
        Step::Convert(it) => ("convert", json!(names.key(it))),
        Step::Adopt(it) => ("adopt", json!(names.key(it))),
        Step::Use(it) => ("use", json!(situation.address(it))),
        Step::Train(it) => ("train", json!(names.key(it))),
        Step::Summon(it, _) => ("summon", json!(names.key(it))),
        Step::Level(level) => ("level", json!(level)),
        Step::Promote(it) => ("promote", json!(names.key(it))),
        Step::Upgrade(it) => ("upgrade", json!(names.key(it))),
        Step::Receive(it, _) => ("receive", json!(names.key(it))),
        Step::FindUnit(it) => ("unknown", json!(names.key(it))),
        Step::FindPromotion(it) => ("unknown", json!(names.key(it))),
        _ => ("arrange", Value::Null),
    };
    json!({ "step": kind, "what": what, "cost": cost, "text": step.describe(names, &situation.world) })
}
