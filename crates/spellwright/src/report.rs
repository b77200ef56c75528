//! Results in words, tables and JSON.

pub mod advice;
pub mod changed_spells;
mod changes;
pub mod explanation;
pub mod export;
pub mod findings;
pub mod foreign_tags;
pub mod freecol;
pub mod json;
mod labels;
pub mod lifts;
pub mod migration;
pub mod plan;
pub mod preview;
pub mod smoke;
pub mod table;
mod terminal_map;
pub mod terraform;

use std::path::Path;

/// A chance for people to read. Only what is impossible or certain reads as 0% or 100%.
pub fn percent(chance: f64) -> String {
    const ROUNDING: f64 = 1e-9;
    match chance * 100.0 {
        ..=0.0 => "0%".to_owned(),
        ..0.05 => "<0.1%".to_owned(),
        value if (99.95..100.0 - ROUNDING).contains(&value) => ">99.9%".to_owned(),
        value => format!("{}%", format!("{value:.1}").trim_end_matches(".0")),
    }
}

/// The game knows a mod by the name of its folder.
pub fn folder_name(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folders = whole.ancestors().filter(|it| !it.is_file());
    let name = folders
        .filter_map(Path::file_name)
        .find(|it| !it.eq_ignore_ascii_case("Assets"));
    name.unwrap_or_default().display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_chance_never_reads_as_none() {
        let chances = [0.0, 0.0001, 0.25, 0.7214, 0.9999, 1.0 - 1e-15];
        assert_eq!(
            chances.map(percent),
            ["0%", "<0.1%", "25%", "72.1%", ">99.9%", "100%"]
        );
    }
}
