//! The panel beside the map: wars, a summary of the outcomes, and the legend.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use spellwright_core::words::counted;
use spellwright_core::{Castability, Pos, Standing};

use super::badges::{Badges, Kind, amounts, other_changes};
use super::{PreviewPicture, noun, outline_strokes, whole_percent};
use crate::picture::board::{Canvas, Look};
use crate::picture::sheet::{Entry, Section, Swatch};
use crate::picture::svg::INK;
use crate::picture::viewport::Detail;

/// The most lines of the summary. The tables of the text output have all the rest.
const MOST_LINES: usize = 8;

impl PreviewPicture<'_> {
    pub(super) fn panel(&self, map: &Canvas, badges: &BTreeMap<Pos, Badges>) -> Vec<Section> {
        let wars = self.preview.wars.iter().map(|&(team, chance)| {
            Entry::new(
                Swatch::Symbol("war", "#b3321f"),
                self.board.labels.team(team),
            )
            .with_note(whole_percent(chance))
        });
        let kinds: BTreeSet<Kind> = badges.values().flat_map(|it| it.keys().copied()).collect();
        let kinds = kinds
            .iter()
            .map(|kind| Entry::new(kind.swatch(), kind.meaning()));
        let mut pieces = vec![
            Entry::new(Swatch::Symbol("caster", INK), "Caster"),
            Entry::new(Swatch::Line(outline_strokes(5.0).into()), "Area")
                .with_note(counted(self.preview.area.len(), "tile")),
        ];
        if map
            .view
            .tiles()
            .any(|(at, _)| self.board.world.city(at).is_some())
        {
            pieces.push(Entry::new(
                Swatch::Symbol("city", Standing::Own.colour()),
                "City, in its owner's colour",
            ));
        }
        let badge_heading = match map.view.detail() {
            Detail::Full => "Badges: the highest on each tile",
            Detail::Symbols => "Squares: larger is higher",
            Detail::Colours => "Tinted tiles",
        };
        let sections = [
            ("Chance of war", wars.collect()),
            ("Outcomes", self.summary()),
            (badge_heading, kinds.collect()),
            ("Units and borders", self.board.owner_entries(map)),
            ("On the map", pieces),
        ];
        sections
            .map(|(heading, entries)| Section { heading, entries })
            .into()
    }

    /// Like outcomes in one line each, the most common of a kind first.
    fn summary(&self) -> Vec<Entry> {
        let mut groups = Vec::from_iter(self.groups());
        if groups.is_empty() {
            let is_unknown = self.preview.verdict.state == Castability::Unknown
                || !self.preview.gaps.is_empty()
                || !self.preview.omitted_tags.is_empty();
            return vec![Entry::new(
                Swatch::Blank,
                if is_unknown { "Not known" } else { "None" },
            )];
        }
        groups.sort_by_key(|((kind, ..), values)| (*kind, Reverse(values.len())));
        let rest = groups.split_off(groups.len().min(MOST_LINES));
        let lines = groups.iter().map(|((kind, noun, what), values)| {
            let text = format!("{}: {what}", counted(values.len(), noun));
            Entry::new(kind.swatch(), text).with_note(range(*kind, values))
        });
        let more = (!rest.is_empty())
            .then(|| Entry::new(Swatch::Blank, format!("and {} more", rest.len())));
        lines.chain(more).collect()
    }

    /// The chances or amounts of each thing that may happen, by its kind, subject and wording.
    fn groups(&self) -> BTreeMap<(Kind, &'static str, String), Vec<f64>> {
        let mut groups: BTreeMap<_, Vec<f64>> = BTreeMap::new();
        let mut add = |kind, noun, what: &str, value: f64| {
            groups
                .entry((kind, noun, what.to_owned()))
                .or_default()
                .push(value);
        };
        for outcome in &self.preview.outcomes {
            let noun = noun(outcome.entity);
            for (kind, amount) in amounts(outcome) {
                add(kind, noun, &kind.meaning().to_lowercase(), amount);
            }
            for (change, chance) in other_changes(outcome) {
                // The font has no arrow.
                let what = self.board.labels.change(change).replace('→', "to");
                add(Kind::Change, noun, &what, chance);
            }
        }
        for (unit, chance) in &self.preview.creations {
            add(
                Kind::Summons,
                "new unit",
                self.board.names.name(unit.unit_type),
                *chance,
            );
        }
        groups
    }
}

/// "30%", or "12 to 31".
fn range(kind: Kind, values: &[f64]) -> String {
    let label = |value| match kind {
        Kind::Summons => whole_percent(value),
        _ => kind.label(value),
    };
    let least = label(values.iter().copied().fold(f64::INFINITY, f64::min));
    let most = label(values.iter().copied().fold(0.0, f64::max));
    if least == most {
        most
    } else {
        format!("{} to {most}", least.trim_end_matches('%'))
    }
}
