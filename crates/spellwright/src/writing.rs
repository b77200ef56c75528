//! Writes files so that a kill or a full disk leaves each of the old ones whole.
//!
//! New content goes to a hidden file beside its target, which takes the target's place by a rename.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use spellwright_source::resolve_within;
use tempfile::TempPath;

use crate::failure::Failure;

/// How the names of unfinished files start. Only a kill leaves one behind.
pub const UNFINISHED: &str = ".spellwright-";

/// New content that is complete on disk. Dropping it removes it.
struct Staged {
    content: TempPath,
    target: PathBuf,
}

impl Staged {
    fn new(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(Path::new(""));
        // The library's own files are private to the user, unlike those that an editor makes.
        let mut file = tempfile::Builder::new()
            .prefix(UNFINISHED)
            .make_in(folder.join("."), |it| File::create_new(it))?;
        fill(file.as_file_mut())?;
        Ok(Self {
            content: file.into_temp_path(),
            target: path.to_owned(),
        })
    }

    fn replacement(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        // Renaming over a link would replace the link and leave the real file as it was.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|it| !it.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        Self::new(&target, |file| {
            file.write_all(bytes)?;
            if let Some(old) = old {
                file.set_permissions(old.permissions())?;
            }
            file.sync_all()
        })
    }

    fn commit(self) -> io::Result<()> {
        self.content.persist(&self.target).map_err(|it| it.error)
    }
}

/// Writes a file that the user has named, in a folder that exists.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Staged::replacement(path, bytes)?.commit()
}

/// Writes a file that the user has named, and the folders that lead to it.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    create_folders_for(path)
        .and_then(|()| replace_file(path, bytes))
        .map_err(|error| Failure::cannot_write(path, &error))
}

/// Writes files that belong together, given by their paths within `folder`. None is replaced until
/// all are on disk, and no link takes one out of the folder.
pub fn write_within(
    folder: &Path,
    files: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
) -> Result<(), Failure> {
    let mut staged = Vec::new();
    for (relative, bytes) in files {
        let path = place_within(folder, relative.as_ref())?;
        let file = create_folders_for(&path)
            .and_then(|()| Staged::replacement(&path, bytes.as_ref()))
            .map_err(|error| Failure::cannot_write(&path, &error))?;
        staged.push((file, path));
    }
    staged.into_iter().try_for_each(|(file, path)| {
        file.commit()
            .map_err(|error| Failure::cannot_write(&path, &error))
    })
}

/// Whole or not at all, but without waiting for the disk: a mod has thousands of files, some of
/// them huge, and the originals remain. The copy is never read-only.
pub fn write_copy_of(original: &mut File, path: &Path) -> io::Result<()> {
    Staged::new(path, |file| io::copy(original, file).map(drop))?.commit()
}

/// The path of a file or folder that may not exist yet, unless it would lie outside `folder`.
pub fn place_within(folder: &Path, relative: &Path) -> Result<PathBuf, Failure> {
    let path = folder.join(relative);
    let descends = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !relative.components().all(descends) {
        let error = io::Error::other(format!("it lies outside `{}`", folder.display()));
        return Err(Failure::cannot_write(&path, &error));
    }
    // A folder that is yet to be made holds no links.
    if let Ok(boundary) = folder.join(".").canonicalize()
        && let Some(existing) = path.ancestors().find(|it| it.symlink_metadata().is_ok())
    {
        resolve_within(existing, &boundary)?;
    }
    Ok(path)
}

fn create_folders_for(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_and_nothing_else_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.xml");
        replace_file(&path, b"old").unwrap();
        replace_file(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert!(replace_file(folder.path(), b"").is_err());
    }

    #[test]
    fn one_file_that_cannot_be_written_holds_back_the_others() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a"), "old").unwrap();
        fs::create_dir(folder.path().join("b")).unwrap();
        for second in ["b", "c/../../d"] {
            assert!(write_within(folder.path(), &[("a", "new"), (second, "new")]).is_err());
            assert_eq!(fs::read(folder.path().join("a")).unwrap(), b"old");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        }
    }
}
