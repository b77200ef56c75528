//! `spellwright diff`.

use std::path::PathBuf;

use clap::Args;

use super::Answer;
use crate::arguments::{Format, ModArgs};
use crate::console::Console;
use crate::failure::Failure;
use crate::report::changed_spells::{ChangedSpells, Verdict};

#[derive(Args)]
#[command(mut_arg("folder", |it| it.index(1).value_name("OLD_MOD").help("The earlier version's folder")))]
pub struct Diff {
    #[command(flatten)]
    old: ModArgs,
    /// The later version's folder. --base lies under both, and --with over this one alone
    #[arg(index = 2, value_name = "NEW_MOD")]
    new: PathBuf,
    /// Exit with status 1 if anything differs
    #[arg(long)]
    exit_code: bool,
}

impl Diff {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let old = self.old.without_overlays().load(console)?;
        let new = self.old.for_folder(&self.new).load(console)?;
        let changes = ChangedSpells::between(&old, &new);
        match self.old.format {
            Format::Text => console.print(&changes.text())?,
            Format::Json => console.print_json(&changes.json())?,
        }
        let is_broken = |verdict: &Verdict| matches!(verdict, Verdict::Broken(_));
        let is_no = changes
            .spells
            .iter()
            .any(|it| self.exit_code || is_broken(&it.verdict));
        Ok(if is_no { Answer::No } else { Answer::Yes })
    }
}
