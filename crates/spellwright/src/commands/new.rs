//! `spellwright new`.

use std::path::PathBuf;

use clap::Args;

use super::Answer;
use crate::console::{Console, plain};
use crate::demo_mod::{self, SCENARIO};
use crate::failure::Failure;
use crate::out_folder::OutFolder;

#[derive(Args)]
pub struct New {
    /// The folder to create
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write into a folder that is not empty, replacing files of the same name
    #[arg(long)]
    force: bool,
}

impl New {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let files = demo_mod::files();
        OutFolder::claim(&self.folder, self.force)?.write(&files)?;
        let shown = self.folder.display().to_string();
        let argument = if shown.contains(' ') {
            format!("\"{shown}\"")
        } else {
            shown.clone()
        };
        console.print(&[
            plain(format!(
                "Wrote {} files to {shown}. The spells are in XML/Units/CIV4SpellInfos.xml. Try:",
                files.len()
            )),
            plain(format!(
                "  spellwright preview {argument} {SCENARIO} king_tide --unit 11,7"
            )),
            plain(format!("  spellwright test {argument}")),
        ])?;
        Ok(Answer::Yes)
    }
}
