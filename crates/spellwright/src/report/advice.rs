//! A cast that the AI has valued, as JSON.

use serde_json::{Value, json};
use spellwright_ai::Advice;

use super::json::pos;
use crate::situation::Situation;

pub fn advice_json(situation: &Situation, advice: &Advice) -> Value {
    let rounded = |points: f64| (points * 1e3).round() / 1e3;
    json!({
        "unit": situation.address(advice.unit),
        "spell": situation.names().key(advice.spell),
        "at": pos(advice.at),
        "value": rounded(advice.value),
        "because": Value::from_iter(advice.because.iter().map(ToString::to_string)),
        "points": Value::from_iter(advice.because.iter().map(|it| rounded(it.points))),
    })
}
