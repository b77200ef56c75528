//! A scratch folder with a small rule set, and the rows of every level as plain text.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use spellwright_freecol::Rules;

use crate::freecol::fixture::Data;
use crate::support::{Run, crate_folder, run_in};

pub const HEADER: &str =
    "Kind,Terrain or nation,Goods or slot,Discoverer,Explorer,Conquistador,Governor,Viceroy,Notes";

/// From "easy center meadow grain" to "3": ids are cut down to their last parts.
pub type Rows = BTreeMap<String, String>;

pub fn row<'a>(level: &str, fields: impl IntoIterator<Item = &'a str>) -> (String, String) {
    let short = fields.into_iter().map(|it| it.rsplit('.').next().unwrap());
    let fields: Vec<&str> = short.collect();
    let (key, value) = fields.split_at(3);
    (format!("{level} {}", key.join(" ")), value.join(" "))
}

pub fn rows(rule_set: &Path, mods: &[PathBuf]) -> Rows {
    let rules = Rules::load(rule_set, mods).unwrap();
    assert_eq!(rules.problems(), []);
    let mut rows = Rows::new();
    for level in rules.levels() {
        let fields = rules.resolve(level).into_iter().map(|it| it.fields());
        rows.extend(fields.map(|it| row(level.short_id(), it.iter().map(String::as_str))));
    }
    rows
}

/// "easy center meadow grain = 4" for each row that is new or other. No row may be lost.
pub fn changes(before: &Rows, after: &Rows) -> Vec<String> {
    assert!(before.keys().all(|key| after.contains_key(key)));
    let changed = after
        .iter()
        .filter(|(key, value)| before.get(*key) != Some(value));
    changed
        .map(|(key, value)| format!("{key} = {value}"))
        .collect()
}

pub fn example() -> String {
    let path = crate_folder().join("../../examples/freecol-survey/revolution-now.csv");
    fs::read_to_string(path).unwrap()
}

pub struct Desk {
    data: Data,
    pub rule_set: PathBuf,
}

impl Deref for Desk {
    type Target = Data;

    fn deref(&self) -> &Data {
        &self.data
    }
}

impl Desk {
    pub fn new() -> Self {
        let mut desk = Self::with_rules(PathBuf::new());
        desk.rule_set = desk.path("data/rules/tiny");
        desk.write(
            "data/rules/tiny/specification.xml",
            include_str!("rules.xml"),
        );
        desk
    }

    pub fn with_rules(rule_set: PathBuf) -> Self {
        Self {
            data: Data::empty(),
            rule_set,
        }
    }

    /// A form whose rows start on line 2.
    pub fn fill(&self, name: &str, rows: &str) {
        self.write(name, format!("{HEADER}\n{rows}\n"));
    }

    /// Runs `form …` or `read …` on the rule set.
    pub fn survey(&self, line: &str) -> Run {
        let mut arguments = vec!["freecol", "survey"];
        arguments.extend(line.split_whitespace());
        arguments.insert(3, self.rule_set.to_str().unwrap());
        run_in(&self.path(""), &arguments)
    }

    pub fn rows(&self, mods: &[&str]) -> Rows {
        let mods: Vec<PathBuf> = mods.iter().map(|it| self.path(it)).collect();
        rows(&self.rule_set, &mods)
    }

    /// What the mod in `out` changes.
    pub fn changes(&self) -> Vec<String> {
        changes(&self.rows(&[]), &self.rows(&["out"]))
    }
}
