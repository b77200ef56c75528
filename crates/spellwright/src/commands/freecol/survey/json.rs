//! A survey's report for programs.

use std::path::Path;

use serde_json::{Value, json};
use spellwright_freecol::survey::{Cell, Observation, Survey, Verdict};
use spellwright_freecol::{Difference, Level};
use spellwright_source::display_path;

use super::Written;
use crate::report::freecol::{key_json, place_json, value_json};
use crate::report::json::joined;

pub fn report(survey: &Survey, written: Option<&Written>) -> Value {
    let cells = |verdict| {
        let cells = survey.cells().iter().filter(|it| it.verdict() == verdict);
        cells.map(cell).collect::<Value>()
    };
    json!({
        "conflicts": cells(Verdict::Conflict),
        "differences": cells(Verdict::Different),
        "matches": cells(Verdict::Same),
        "gaps": cells(Verdict::Gap),
        "mod": written.map(|(planned, folder)| json!({
            "folder": display_path(folder, Path::new("")),
            "changes": Value::from_iter(planned.changes().iter().map(change)),
            "side_effects": Value::from_iter(planned.side_effects().iter().map(change)),
            "inexpressible": Value::from_iter(planned.inexpressible().iter().map(cell)),
            "diagnostics": Vec::from_iter(planned.warnings().iter().map(|it| it.record(Path::new("")))),
        })),
    })
}

fn cell(cell: &Cell) -> Value {
    let fields = json!({
        "level": cell.level.id,
        "rules": cell.in_rules.as_ref().map(value_json),
        "observations": Value::from_iter(cell.observations.iter().map(observation)),
        "agreed": cell.is_agreed(),
    });
    joined(key_json(&cell.key), fields)
}

fn observation(observation: &Observation) -> Value {
    let value = json!({ "value": observation.value.as_ref().map(value_json) });
    let mut fields = joined(value, place_json(&observation.source));
    fields["column"] = observation.source.position().column.into();
    fields
}

fn change((level, difference): &(&Level, Difference)) -> Value {
    let fields = json!({
        "level": level.id,
        "before": difference.before.as_ref().map(value_json),
        "after": difference.after.as_ref().map(value_json),
    });
    joined(key_json(&difference.key), fields)
}
