//! A preview as JSON.

use serde_json::{Value, json};
use spellwright_core::{Change, DamageOdds, Outcome, TeamId};

use super::PreviewReport;
use crate::report::json::{joined, pos};

impl PreviewReport<'_> {
    pub fn json(&self) -> Value {
        let (situation, preview) = (self.situation, self.preview);
        let changed = self
            .outcomes()
            .into_iter()
            .map(|outcome| self.outcome_json(outcome));
        let created = preview.creations.iter().map(|(unit, chance)| {
            joined(
                situation.new_unit_json(unit),
                json!({ "chance": rounded(*chance) }),
            )
        });
        let war = |&(team, chance): &(TeamId, f64)| json!({ "team": team.0, "name": situation.team_name(team), "chance": rounded(chance) });
        let event = |(change, chance): &(Change, f64)| {
            joined(
                situation.change_json(change),
                json!({ "chance": rounded(*chance) }),
            )
        };
        let mut report = json!({
            "spell": situation.names().key(self.spell),
            "caster": situation.address(self.caster),
            "state": preview.verdict.state.to_string(),
            "reasons": preview.verdict.reasons,
            "exact": preview.is_exact(),
            "samples": preview.samples,
            "gaps": Value::from_iter(preview.gaps.iter().map(ToString::to_string)),
            "omitted_tags": preview.omitted_tags,
            "miscast": rounded(preview.miscast),
            "help": situation.game_mod.help(&situation.world, self.caster, self.spell),
            "delay": preview.delay,
            "payment": Value::from_iter(preview.payment.iter().map(|change| situation.change_json(change))),
            "outcomes": null,
            "wars": Value::from_iter(preview.wars.iter().map(war)),
            "events": null,
            "area": null,
        });
        // These grow with the map, and `json!` would copy them.
        report["outcomes"] = changed.chain(created).collect();
        report["events"] = preview.events.iter().map(event).collect();
        report["area"] = preview.area.iter().copied().map(pos).collect();
        report
    }

    fn outcome_json(&self, outcome: &Outcome) -> Value {
        let change = |(change, chance)| {
            joined(
                self.situation.tell(change).json(),
                json!({ "chance": rounded(chance) }),
            )
        };
        let odds = json!({
            "chance": rounded(outcome.chance()),
            "resists": rounded(outcome.resists),
            "damage": outcome.damage().as_ref().map(damage_json),
            "changes": Value::from_iter(outcome.changes().into_iter().map(change)),
        });
        joined(self.situation.entity_json(outcome.entity), odds)
    }
}

fn damage_json(damage: &DamageOdds) -> Value {
    let amount =
        |&(amount, chance): &(i32, f64)| json!({ "damage": amount, "chance": rounded(chance) });
    json!({
        "min": damage.min,
        "mean": rounded(damage.mean),
        "max": damage.max,
        "death": rounded(damage.death),
        "distribution": Value::from_iter(damage.distribution.iter().map(amount)),
    })
}

/// Drops the last digits, where sums of floating-point numbers leave noise.
fn rounded(number: f64) -> f64 {
    (number * 1e12).round() / 1e12
}
