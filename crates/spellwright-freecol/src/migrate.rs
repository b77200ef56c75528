//! Rewrites the units, production and levels of an old file in today's dialect.

mod encoding;
mod levels;
mod remaining;
mod sections;
mod tiles;
mod units;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use spellwright_source::xml::{Element, Rewrite};
use spellwright_source::{Diagnostic, Location, Severity, SourceFile};

use crate::load::attributes::Attributes;
use crate::load::files::Specification;
use crate::load::sections::{NATIONS, TILES};
use crate::model::Production;
use crate::{Game, Level, Rules};

/// The last format version whose game is lenient about the rest of an old rule set.
const VERSION_WITH_OUTPUTS: &str = "0.83";

/// A specification in today's dialect. Nothing has been written yet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Migration {
    /// The new content, under the old path. It is UTF-8, which is all that the game reads.
    pub file: Arc<SourceFile>,
    /// Each kind of change in words, and how often it was made.
    pub changes: Vec<(&'static str, usize)>,
    /// Warnings where the meaning could not be kept, and notes on what was left as it is.
    pub findings: Vec<Diagnostic>,
}

/// Migrates a rule set or a mod, given by its folder or its `specification.xml`.
///
/// `rule_set` holds today's rules, with which a mod is to be played. The result is tried out on
/// them. Without them the levels are taken to be FreeCol's own.
///
/// # Errors
/// Malformed XML, a number that is none, an undefined level, or a tile that adds to the
/// `rule_set` when there is none, or a `rule_set` that is old itself.
pub fn migrate(path: &Path, rule_set: Option<&Path>) -> Result<Migration, Vec<Diagnostic>> {
    let base = rule_set.map(rules_of_today).transpose()?;
    let base = base.as_ref();
    let specification = Specification::open(path)?;
    let root = specification.root();
    levels::check_count(root).map_err(|error| vec![error])?;
    let is_rule_set = base.is_none() && levels::stands_alone(root);
    let mut migrator = Migrator {
        rewrite: Rewrite::new(root.document()),
        base,
        is_rule_set,
        levels: levels::in_force(root, base, is_rule_set),
        tiles: HashMap::new(),
        modern_entries: HashMap::new(),
        nations: HashMap::new(),
        changes: Vec::new(),
        findings: Vec::new(),
    };
    migrator.migrate_root(root);

    let Migrator {
        rewrite,
        mut changes,
        mut findings,
        ..
    } = migrator;
    if findings.iter().any(|it| it.severity == Severity::Error) {
        findings.retain(|it| it.severity == Severity::Error);
        return Err(findings);
    }
    let mut file = rewrite.finish().map_err(|error| vec![error])?;
    if let Some(converted) = encoding::as_utf_8(&file) {
        file = converted;
        changes.push(("files saved as UTF-8, since the game reads nothing else", 1));
    }
    let result = Specification::parse(file.clone())?;
    if let Some(rule_set) = rule_set {
        findings.extend(remaining::obstacles(rule_set, result));
    }
    Ok(Migration {
        file,
        changes,
        findings,
    })
}

fn rules_of_today(rule_set: &Path) -> Result<Rules, Vec<Diagnostic>> {
    let rules = Rules::load(rule_set, &[])?;
    if !rules.game().has_flat_production() {
        return Ok(rules);
    }
    let message = format!("these are rules for the {}", rules.game());
    let error = Diagnostic::error("old-rules", rule_set, message);
    Err(vec![error.with_help(
        "name the rules that the mod will be played with, such as data/rules/freecol in the game's folder",
    )])
}

struct Migrator<'a> {
    rewrite: Rewrite<'a>,
    base: Option<&'a Rules>,
    /// The file is a whole rule set, with goods and levels of its own.
    is_rule_set: bool,
    /// The levels that the result will be played at, without the custom one.
    levels: Vec<Level>,
    /// What the file has said of each tile so far, in the flat form.
    tiles: HashMap<String, Vec<Production>>,
    /// By tile, an entry of today's shape, which `tiles` does not account for.
    modern_entries: HashMap<String, Location>,
    /// What the file has said of each nation type so far.
    nations: HashMap<String, units::SoFar>,
    changes: Vec<(&'static str, usize)>,
    findings: Vec<Diagnostic>,
}

impl Migrator<'_> {
    fn migrate_root(&mut self, root: Element) {
        for section in root.children() {
            match section.name() {
                TILES => section.children().for_each(|it| self.migrate_tile(it)),
                NATIONS => section.children().for_each(|it| self.migrate_nation(it)),
                "nation-types" => {
                    self.split_nation_types(section);
                    section.children().for_each(|it| self.migrate_nation(it));
                }
                "difficultyLevels" => self.migrate_levels(section),
                _ => {}
            }
        }
        if !self.is_rule_set {
            return self.silence_art(root);
        }
        if self.changes.is_empty() {
            return;
        }
        // The version chooses the dialect in which a rule set is read.
        if root.get("version").is_some() && Game::of(root).has_flat_production() {
            self.rewrite
                .set_attribute(root, "version", VERSION_WITH_OUTPUTS);
        }
        let message = "only units, production and levels are rewritten; FreeCol 1.0.0 may still refuse the other sections of an old rule set";
        let note = Diagnostic::note("whole-rule-set", root.name_location(), message);
        self.findings.push(note.with_help(
            "to play these values, move the tile types and nation types into a mod, and migrate that",
        ));
    }

    fn count(&mut self, change: &'static str) {
        match self.changes.iter_mut().find(|(known, _)| *known == change) {
            Some((_, count)) => *count += 1,
            None => self.changes.push((change, 1)),
        }
    }

    fn require<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.findings.push(error)).ok()
    }
}
