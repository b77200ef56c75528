//! Compares expected odds with the preview.

use spellwright_core::{DamageOdds, Entity, Outcome, Preview};
use spellwright_source::Diagnostic;
use toml::Spanned;

use super::expect::Judge;
use super::format::OddsFields;

const TOLERANCE: f64 = 1e-6;

/// What the preview says about the subject of an entry, under the keys that apply to it.
struct Figures {
    subject: String,
    actual: Vec<(&'static str, f64)>,
}

impl Judge<'_, '_> {
    pub fn odds(
        &mut self,
        entries: &[Spanned<OddsFields>],
        preview: &Preview,
    ) -> Result<(), Diagnostic> {
        if let Some(samples) = preview.samples {
            let note =
                format!("the odds were sampled from {samples} casts; allow for that with `within`");
            self.result.notes.push(note);
        }
        entries
            .iter()
            .try_for_each(|entry| self.odds_entry(entry, preview))
    }

    fn odds_entry(
        &mut self,
        entry: &Spanned<OddsFields>,
        preview: &Preview,
    ) -> Result<(), Diagnostic> {
        let fields = entry.get_ref();
        let Figures { subject, actual } = self.figures(entry, preview)?;
        let keys = [
            ("dies", fields.dies),
            ("mean_damage", fields.mean_damage),
            ("changes", fields.changes),
            ("p", fields.p),
        ];
        let given: Vec<_> = keys
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
            .collect();
        let figure = |key| {
            actual
                .iter()
                .find(|(known, _)| *known == key)
                .map(|&(_, figure)| figure)
        };
        if given.is_empty() || given.iter().any(|&(key, _)| figure(key).is_none()) {
            let keys: Vec<String> = actual.iter().map(|(key, _)| format!("`{key}`")).collect();
            let message = format!("the odds of {subject} are given as {}", keys.join(" or "));
            return Err(self.stage.source.error(entry.span(), message));
        }
        for (key, expected) in given {
            let actual = figure(key).unwrap_or_default();
            let close = (expected - actual).abs() <= fields.within.unwrap_or(TOLERANCE);
            if !close {
                self.compare(
                    &format!("odds of {subject}: {key}"),
                    expected,
                    (actual * 1e9).round() / 1e9,
                );
            }
        }
        Ok(())
    }

    fn figures(
        &mut self,
        entry: &Spanned<OddsFields>,
        preview: &Preview,
    ) -> Result<Figures, Diagnostic> {
        let changes = |entity| {
            (
                "changes",
                preview.outcome(entity).map_or(0.0, Outcome::chance),
            )
        };
        let fields = entry.get_ref();
        let (subject, actual) = match (&fields.unit, &fields.tile, &fields.city, &fields.war) {
            (Some(name), None, None, None) => {
                let unit = Entity::Unit(self.stage.find_unit(name)?);
                let damage = preview.outcome(unit).and_then(Outcome::damage);
                let of_damage =
                    |figure: fn(&DamageOdds) -> f64| damage.as_ref().map_or(0.0, figure);
                let figures = vec![
                    ("dies", of_damage(|it| it.death)),
                    ("mean_damage", of_damage(|it| it.mean)),
                    changes(unit),
                ];
                (format!("unit `{name}`"), figures)
            }
            (None, Some(at), None, None) => {
                let at = self.stage.reader().pos(at)?;
                (format!("tile {at}"), vec![changes(Entity::Tile(at))])
            }
            (None, None, Some(name), None) => (
                format!("city `{name}`"),
                vec![changes(Entity::City(self.stage.find_city(name)?))],
            ),
            (None, None, None, Some(number)) => {
                let team = self.stage.reader().team(*number.get_ref(), number)?;
                let war = preview.wars.iter().find(|(other, _)| *other == team);
                (
                    format!("war with team {team}"),
                    vec![("p", war.map_or(0.0, |&(_, chance)| chance))],
                )
            }
            _ => {
                let message =
                    "an entry of `odds` needs exactly one of `unit`, `tile`, `city` and `war`";
                return Err(self.stage.source.error(entry.span(), message));
            }
        };
        Ok(Figures { subject, actual })
    }
}
