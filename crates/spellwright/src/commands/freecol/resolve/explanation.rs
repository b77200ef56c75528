//! `--explain`: which line gave each value, and why the others lost.

use spellwright_freecol::{Key, Kind, Loser, Names, Row};
use spellwright_source::Location;

use super::{Resolved, value};
use crate::console::{BOLD, DIM, paint, plain};
use crate::report::freecol::{file_and_line, label, say, say_loser};

impl Resolved<'_> {
    pub(super) fn explanation(&self, names: &Names) -> Vec<String> {
        let level_names: Vec<String> = self.0.iter().map(|(it, _)| names.of(&it.id)).collect();
        let mut lines = Vec::new();
        for (key, rows) in self.by_key() {
            lines.push(paint(BOLD, heading(key, names)));
            let levels: Vec<_> = level_names.iter().map(String::as_str).zip(rows).collect();
            for alike in levels.chunk_by(|a, b| source(a.1) == source(b.1)) {
                let which: Vec<&str> = alike.iter().map(|(name, _)| *name).collect();
                let row = alike[0].1;
                let (said, from) = (
                    say(value(row), names),
                    source(row).map(origin).unwrap_or_default(),
                );
                lines.push(plain(format!("  {}: {said}{from}", which.join(", "))));
                let losers = row.iter().flat_map(|row| &row.losers);
                lines.extend(losers.map(|loser| paint(DIM, defeat(loser, key, names))));
            }
        }
        lines
    }
}

fn heading(key: &Key, names: &Names) -> String {
    let [subject, item] = label(key, names);
    let kind = match key.kind {
        Kind::Unit => "starting unit",
        Kind::Centre => "colony centre",
        Kind::Worked => "worked",
    };
    format!("{subject}, {kind}: {item}")
}

fn defeat(loser: &Loser, key: &Key, names: &Names) -> String {
    let said = say_loser(loser, key, names);
    format!("    not {said}{}: {}", origin(&loser.source), loser.why)
}

fn source(row: Option<&Row>) -> Option<&Location> {
    row.map(|row| &row.source)
}

fn origin(location: &Location) -> String {
    format!("  from {}", file_and_line(location))
}
