//! `spellwright new`.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use spellwright_source::write_atomically;

use super::Answer;
use crate::console::{Console, plain};
use crate::demo_mod::{self, SCENARIO};
use crate::failure::Failure;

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
        // Joined to a dot, an empty path is the current folder here as it is when writing.
        let folder = self.folder.join(".");
        let shown = self.folder.display().to_string();
        if !self.force && fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_some()) {
            let help = "choose a new folder, or add --force to replace files of the same name";
            return Err(Failure::request(format!("`{shown}` is not empty"), help));
        }
        let files = demo_mod::files();
        for (relative, content) in &files {
            let path = self.folder.join(relative);
            let written = path
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| write_atomically(&path, content));
            written.map_err(|error| Failure::cannot_write(&path, &error))?;
        }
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
