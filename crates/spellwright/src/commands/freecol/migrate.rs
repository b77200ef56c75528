//! `spellwright freecol migrate`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use spellwright_freecol::{Migration, is_mod_without_rules, migrate};
use spellwright_source::{Record, Severity};

use crate::arguments::Format;
use crate::commands::Answer;
use crate::console::{Console, plain};
use crate::failure::Failure;
use crate::out_folder::OutFolder;
use crate::writing::write_file;

#[derive(Args)]
pub struct Migrate {
    /// A mod's or rule set's folder, or its specification.xml
    path: PathBuf,
    /// Today's rule set, with which the mod will be played [default: the installation's, if the mod lies in one]
    #[arg(long, value_name = "RULES")]
    rules: Option<PathBuf>,
    /// Write a migrated copy to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Rewrite the file where it is
    #[arg(long, conflicts_with = "out")]
    in_place: bool,
    /// Write into a folder that is not empty, replacing files of the same name
    #[arg(long, requires = "out")]
    force: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Migrate {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        console.enter_mod(Path::new(""), true);
        if is_mod_without_rules(&self.path) {
            return self.pass_through(console);
        }
        let rule_set = self.rules.clone().or_else(|| installed_rules(&self.path));
        let migration = migrate(&self.path, rule_set.as_deref())?;
        let written = self.write(&migration, console)?;

        match self.format {
            Format::Text => {
                console.problems(&migration.findings);
                console.print(&text(&migration, rule_set.as_deref(), written.as_deref()))?;
            }
            Format::Json => console.print_json(&as_json(&migration, written.as_deref()))?,
        }
        let is_exact = migration
            .findings
            .iter()
            .all(|it| it.severity == Severity::Note);
        Ok(if is_exact { Answer::Yes } else { Answer::No })
    }

    /// Copies a mod that has no rules, so that a script can treat all mods alike.
    fn pass_through(&self, console: &mut Console) -> Result<Answer, Failure> {
        if let Some(out) = &self.out {
            console.problems(&OutFolder::claim(out, self.force)?.write_copy(
                &self.path,
                &[],
                &[],
            )?);
        }
        let written = self.out.as_ref().map(|it| it.display().to_string());
        match self.format {
            Format::Text => {
                let path = self.path.display();
                let mut lines = vec![plain(format!(
                    "{path} has no specification.xml, so there is nothing to do."
                ))];
                lines.extend(written.map(|it| plain(format!("Copied it to {it}."))));
                console.print(&lines)?;
            }
            Format::Json => console
                .print_json(&json!({ "changes": [], "diagnostics": [], "written": written }))?,
        }
        Ok(Answer::Yes)
    }

    /// Writes what was asked for, and says where.
    fn write(
        &self,
        Migration { file, changes, .. }: &Migration,
        console: &mut Console,
    ) -> Result<Option<PathBuf>, Failure> {
        if let Some(out) = &self.out {
            let folder = OutFolder::claim(out, self.force)?;
            let name = PathBuf::from(file.path().file_name().unwrap_or_default());
            let changed = [(name, file.to_bytes())];
            if self.path.is_dir() {
                console.problems(&folder.write_copy(&self.path, &changed, &[])?);
            } else {
                folder.write(&changed)?;
            }
            return Ok(Some(out.clone()));
        }
        if !self.in_place || changes.is_empty() {
            return Ok(None);
        }
        write_file(file.path(), &file.to_bytes())?;
        Ok(Some(file.path().to_owned()))
    }
}

/// The default rule set of the FreeCol whose `data/mods` holds this mod.
fn installed_rules(path: &Path) -> Option<PathBuf> {
    let folder = if path.is_dir() { path } else { path.parent()? };
    // The path stays as it was typed, unless that is too short to tell.
    let whole = std::path::absolute(folder.join(".")).ok()?;
    let mods = [folder, &whole]
        .into_iter()
        .filter_map(Path::parent)
        .find(|it| it.ends_with("mods"))?;
    Some(mods.with_file_name("rules").join("freecol")).filter(|it| it.is_dir())
}

fn text(migration: &Migration, rule_set: Option<&Path>, written: Option<&Path>) -> Vec<String> {
    let file = migration.file.path().display();
    let mut lines = vec![match rule_set {
        _ if migration.changes.is_empty() => format!("{file} is in today's dialect already."),
        Some(rules) => format!("{file}, as a mod for {}:", rules.display()),
        None => format!("{file}:"),
    }];
    let changes = migration.changes.iter();
    lines.extend(changes.map(|(what, count)| format!("  {what}: {count}")));
    match written {
        Some(path) => lines.push(format!("Wrote {}.", path.display())),
        None if migration.changes.is_empty() => {}
        None => lines.push("Nothing was written. Add --out DIR or --in-place.".to_owned()),
    }
    if rule_set.is_none() && !migration.changes.is_empty() {
        lines.push("To try a mod out on the game's rules as well, add --rules RULES.".to_owned());
    }
    lines.into_iter().map(plain).collect()
}

fn as_json(migration: &Migration, written: Option<&Path>) -> serde_json::Value {
    let changes = migration.changes.iter();
    let findings = migration.findings.iter();
    json!({
        "changes": changes.map(|(what, count)| json!({ "what": what, "count": count })).collect::<Vec<_>>(),
        "diagnostics": findings.map(|it| it.record(Path::new(""))).collect::<Vec<Record>>(),
        "written": written.map(|path| path.display().to_string()),
    })
}
