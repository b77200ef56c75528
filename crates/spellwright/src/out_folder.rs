//! A folder that a command was asked to write.

mod listing;

use std::fs;
use std::path::{Path, PathBuf};

use spellwright_source::Diagnostic;

use crate::failure::Failure;
use crate::writing::{place_within, write_copy_of, write_within};
use listing::Listing;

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

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes files, given by their paths within the folder.
    pub fn write(&self, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<(), Failure> {
        write_within(&self.path, files)
    }

    /// Where the folder lies, or will lie, within `outer`.
    fn place_within(&self, outer: &Path) -> Option<PathBuf> {
        let path = std::path::absolute(self.path.join(".")).ok()?;
        let resolved = |it: &Path| Some(it.canonicalize().ok()?.join(path.strip_prefix(it).ok()?));
        let real = path.ancestors().find_map(resolved)?;
        Some(
            real.strip_prefix(outer.canonicalize().ok()?)
                .ok()?
                .to_owned(),
        )
    }

    /// Copies the folder `source` without what is `left_out`, and with `changed` in place of the files
    /// of the same paths.
    /// Returns a warning for each link that is left out.
    pub fn write_copy(
        &self,
        source: &Path,
        changed: &[(PathBuf, Vec<u8>)],
        left_out: &[PathBuf],
    ) -> Result<Vec<Diagnostic>, Failure> {
        if self.place_within(source) == Some(PathBuf::new()) {
            return Err(Failure::request(
                format!("`{}` is the folder that is read", self.path.display()),
                "choose another folder for --out",
            ));
        }
        // Listed in full first, since the copy may lie inside the source.
        let listing = Listing::of(source, &self.path, left_out)?;
        for relative in &listing.folders {
            let folder = place_within(&self.path, relative)?;
            fs::create_dir_all(&folder).map_err(|it| Failure::cannot_write(&folder, &it))?;
        }
        for relative in &listing.files {
            if changed.iter().all(|(path, _)| path != relative) {
                copy_file(&source.join(relative), &self.path.join(relative))?;
            }
        }
        self.write(changed)?;
        Ok(listing.left_out)
    }

    /// The files that are not as [`write_copy`](Self::write_copy) would leave them.
    pub fn stale_files(
        &self,
        source: &Path,
        changed: &[(PathBuf, Vec<u8>)],
        left_out: &[PathBuf],
    ) -> Result<Vec<PathBuf>, Failure> {
        let holds = |relative: &Path, bytes: Option<&Vec<u8>>| {
            fs::read(self.path.join(relative)).ok().as_ref() == bytes
        };
        let mut copied = Listing::of(source, &self.path, left_out)?.files;
        copied.retain(|path| changed.iter().all(|it| it.0 != *path));
        copied.retain(|it| !holds(it, fs::read(source.join(it)).ok().as_ref()));
        let stale = changed.iter().filter(|it| !holds(&it.0, Some(&it.1)));
        Ok(stale.map(|it| it.0.clone()).chain(copied).collect())
    }

    /// A copy in a folder whose spell files are all loaded would become part of the original.
    pub fn refuse_loaded_place(&self, root: &Path) -> Result<(), Failure> {
        let place = self.place_within(root).unwrap_or_default();
        let top = place.iter().find(|it| !it.eq_ignore_ascii_case("Assets"));
        let is_top = |name: &&str| top.is_some_and(|it| it.eq_ignore_ascii_case(name));
        match ["Spells", "Modules"].into_iter().find(is_top) {
            Some(name) => Err(Failure::request(
                format!("a copy in the mod's `{name}` folder would be loaded as part of the mod"),
                "choose a folder outside the mod for --out",
            )),
            None => Ok(()),
        }
    }
}

fn copy_file(from: &Path, to: &Path) -> Result<(), Failure> {
    let mut original = fs::File::open(from).map_err(|it| cannot_read(from, &it))?;
    write_copy_of(&mut original, to).map_err(|it| Failure::cannot_write(to, &it))
}

fn cannot_read(path: &Path, error: &dyn std::error::Error) -> Failure {
    let message = format!("this cannot be copied: {error}");
    Diagnostic::error("unreadable-file", path, message).into()
}
