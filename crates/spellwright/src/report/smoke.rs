//! The results of `test --smoke`.

use std::path::Path;

use serde_json::{Map, Value, json};
use spellwright_civ4::smoke::{Fault, FaultKind, Outcome, SpellReport};
use spellwright_core::Names;
use spellwright_core::words::counted;
use spellwright_source::display_path;

use crate::console::{BAD, BOLD, CAUTION, DIM, GOOD, paint, plain};

/// Every spell about which there is something to say, then the totals.
pub fn text(reports: &[SpellReport], names: &Names, root: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for report in reports {
        let style = match report.outcome {
            Outcome::Ok if report.faults.is_empty() => continue,
            Outcome::Ok => GOOD,
            Outcome::Raised => BAD,
            Outcome::Unsupported | Outcome::NotReached => CAUTION,
        };
        let casts = format!("(cast in {} of {} worlds)", report.casts, report.worlds);
        lines.push(format!(
            "{} {} {}",
            paint(style, report.outcome.to_string()),
            paint(BOLD, names.key(report.spell)),
            paint(DIM, casts)
        ));
        lines.extend(report.faults.iter().flat_map(|it| fault_lines(it, root)));
        lines.extend(report.reasons.iter().map(|it| plain(format!("  {it}"))));
        lines.push(String::new());
    }
    let totals = Outcome::ALL.map(|it| format!("{} {it}", count(reports, it)));
    let style = match count(reports, Outcome::Ok) {
        _ if count(reports, Outcome::Raised) > 0 => BAD,
        ok if ok < reports.len() => CAUTION,
        _ => GOOD,
    };
    let spells = counted(reports.len(), "spell");
    lines.push(paint(style, format!("{spells}: {}", totals.join(", "))));
    lines
}

fn fault_lines(fault: &Fault, root: &Path) -> Vec<String> {
    let verb = match fault.kind {
        FaultKind::Raised => "failed",
        FaultKind::Unsupported => "cannot be run",
    };
    let mut lines = vec![plain(format!("  {} {verb}: {}", fault.tag, fault.message))];
    if let Some((file, line)) = &fault.place {
        lines.push(plain(format!(
            "    --> {}:{line}",
            display_path(file, root)
        )));
    }
    if !fault.world.is_empty() && (fault.place.is_some() || fault.kind == FaultKind::Raised) {
        lines.push(plain(format!("    when {}", fault.world.join("; "))));
    }
    lines
}

pub fn json(reports: &[SpellReport], names: &Names, root: &Path) -> Value {
    let fault = |it: &Fault| {
        json!({
            "kind": match it.kind {
                FaultKind::Raised => "raised",
                FaultKind::Unsupported => "unsupported",
            },
            "tag": it.tag,
            "message": it.message,
            "file": it.place.as_ref().map(|(file, _)| display_path(file, root)),
            "line": it.place.as_ref().map(|(_, line)| line),
            "world": it.world,
            "computer_only": it.computer_only,
        })
    };
    let spell = |it: &SpellReport| {
        json!({
            "id": names.key(it.spell),
            "result": it.outcome.to_string(),
            "worlds": it.worlds,
            "casts": it.casts,
            "faults": Value::from_iter(it.faults.iter().map(fault)),
            "reasons": it.reasons,
        })
    };
    let totals = Outcome::ALL.map(|it| (it.to_string(), count(reports, it).into()));
    json!({
        "totals": Map::from_iter(totals),
        "spells": Value::from_iter(reports.iter().map(spell)),
    })
}

fn count(reports: &[SpellReport], outcome: Outcome) -> usize {
    reports.iter().filter(|it| it.outcome == outcome).count()
}
