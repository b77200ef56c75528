//! A folder that a command was asked to write.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use spellwright_source::{Diagnostic, write_atomically};
use walkdir::WalkDir;

use crate::failure::Failure;

/// A copy of a mod is no second checkout.
const VERSION_CONTROL: [&str; 3] = [".git", ".hg", ".svn"];

pub struct OutFolder {
    path: PathBuf,
}

impl OutFolder {
    /// Refuses a folder that holds something, unless forced.
    pub fn claim(path: &Path, force: bool) -> Result<Self, Failure> {
        // Joined to a dot, an empty path is the current folder here as it is when writing.
        let is_in_use = fs::read_dir(path.join(".")).is_ok_and(|mut it| it.next().is_some());
        if is_in_use && !force {
            return Err(Failure::request(
                format!("`{}` is not empty", path.display()),
                "choose a new folder, or add --force to replace files of the same name",
            ));
        }
        Ok(Self {
            path: path.to_owned(),
        })
    }

    /// Writes files, given by their paths within the folder. Each is whole or not there.
    pub fn write(&self, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<(), Failure> {
        files.iter().try_for_each(|(relative, content)| {
            write_file(&self.path.join(relative), content.as_ref())
        })
    }

    /// Copies the folder `source`, with `changed` in place of the files of the same paths.
    pub fn write_copy(&self, source: &Path, changed: &[(PathBuf, Vec<u8>)]) -> Result<(), Failure> {
        let own = fs::canonicalize(&self.path).ok();
        let is_own = |path: &Path| own.is_some() && fs::canonicalize(path).ok() == own;
        if is_own(source) {
            return Err(Failure::request(
                format!("`{}` is the folder that is read", self.path.display()),
                "choose another folder for --out",
            ));
        }
        // Listed in full first, since the copy may lie inside the source.
        let entries: Vec<_> = WalkDir::new(source)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| {
                let is_history = VERSION_CONTROL.iter().any(|it| entry.file_name() == *it);
                !(is_history || (entry.file_type().is_dir() && is_own(entry.path())))
            })
            .collect::<Result<_, _>>()
            .map_err(|error| cannot_read(error.path().unwrap_or(source), &error))?;

        for entry in entries.iter().filter(|it| it.file_type().is_file()) {
            let relative = entry.path().strip_prefix(source).unwrap_or(entry.path());
            if changed.iter().all(|(path, _)| path != relative) {
                let content =
                    fs::read(entry.path()).map_err(|it| cannot_read(entry.path(), &it))?;
                write_file(&self.path.join(relative), &content)?;
            }
        }
        self.write(changed)
    }
}

/// Writes one file, and the folders that lead to it.
pub fn write_file(path: &Path, content: &[u8]) -> Result<(), Failure> {
    let write = || -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_atomically(path, content)
    };
    write().map_err(|error| Failure::cannot_write(path, &error))
}

fn cannot_read(path: &Path, error: &dyn std::error::Error) -> Failure {
    let message = format!("this cannot be copied: {error}");
    Diagnostic::error("unreadable-file", path, message).into()
}
