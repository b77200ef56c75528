//! What a copy of a folder consists of.

use std::path::{Path, PathBuf};

use spellwright_source::Diagnostic;
use walkdir::WalkDir;

use super::cannot_read;
use crate::failure::Failure;
use crate::writing::UNFINISHED;

/// A copy of a mod is no second checkout.
const VERSION_CONTROL: [&str; 3] = [".git", ".hg", ".svn"];

/// The paths are relative to the folder.
#[derive(Default)]
pub struct Listing {
    pub folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
    pub left_out: Vec<Diagnostic>,
}

impl Listing {
    /// Everything in `source`, apart from its history, from `copy` and from what is `unwanted`.
    pub fn of(source: &Path, copy: &Path, unwanted: &[PathBuf]) -> Result<Self, Failure> {
        let boundary = source
            .canonicalize()
            .map_err(|it| cannot_read(source, &it))?;
        let copy = copy.canonicalize().ok();
        let mut listing = Self::default();
        let walk = WalkDir::new(source).follow_links(true);
        let mut walk = walk.sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => match error.path() {
                    Some(path) if path.is_symlink() => {
                        listing.leave_out(path, "leads nowhere, or in a circle");
                        continue;
                    }
                    path => return Err(cannot_read(path.unwrap_or(source), &error)),
                },
            };
            let (path, kind) = (entry.path(), entry.file_type());
            let real = path.canonicalize().map_err(|it| cannot_read(path, &it))?;
            let relative = path.strip_prefix(source).unwrap_or(path).to_owned();
            let is_history = VERSION_CONTROL.iter().any(|it| entry.file_name() == *it);
            // As in loading: a downloaded mod must not draw the user's other files into a copy.
            let is_outside = !real.starts_with(&boundary);
            if is_outside {
                listing.leave_out(path, "leads out of the mod");
            }
            if is_outside || is_history || Some(real) == copy || unwanted.contains(&relative) {
                if kind.is_dir() {
                    walk.skip_current_dir();
                }
            } else if kind.is_dir() {
                listing.folders.push(relative);
            } else if kind.is_file() && !entry.file_name().to_string_lossy().starts_with(UNFINISHED)
            {
                listing.files.push(relative);
            }
        }
        Ok(listing)
    }

    fn leave_out(&mut self, link: &Path, why: &str) {
        let message = format!("this link is not copied, as it {why}");
        self.left_out
            .push(Diagnostic::warning("link-not-copied", link, message));
    }
}
