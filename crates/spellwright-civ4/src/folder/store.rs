//! The two places where a mod's bytes can be: on disk, or in memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use spellwright_source::{Diagnostic, read_bytes};

#[derive(Debug)]
pub(super) enum Store {
    /// Everything read must lie within `boundary`, a canonical path.
    Disk {
        boundary: PathBuf,
    },
    Memory(BTreeMap<PathBuf, Cow<'static, [u8]>>),
}

impl Store {
    pub(super) fn on_disk(path: &Path) -> Result<Self, Diagnostic> {
        let boundary = fs::canonicalize(path).map_err(|error| unreadable(path, &error))?;
        Ok(Self::Disk { boundary })
    }

    pub(super) fn is_folder(&self, path: &Path) -> bool {
        match self {
            Self::Disk { .. } => path.is_dir(),
            Self::Memory(files) => files
                .keys()
                .any(|file| file != path && file.starts_with(path)),
        }
    }

    /// The names in a folder, sorted.
    pub(super) fn list(&self, folder: &Path) -> io::Result<BTreeSet<OsString>> {
        match self {
            Self::Disk { .. } => fs::read_dir(folder)?
                .map(|entry| Ok(entry?.file_name()))
                .collect(),
            Self::Memory(files) => {
                let inside = files
                    .keys()
                    .filter_map(|file| file.strip_prefix(folder).ok());
                Ok(inside
                    .filter_map(|rest| Some(rest.iter().next()?.to_owned()))
                    .collect())
            }
        }
    }

    pub(super) fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        match self {
            Self::Disk { .. } => self.resolve(path).and_then(|_| read_bytes(path)),
            Self::Memory(files) => files
                .get(path)
                .map(|bytes| bytes.to_vec())
                .ok_or_else(|| unreadable(path, &io::ErrorKind::NotFound.into())),
        }
    }

    /// The path with its links followed, provided that they stay within the mod. A downloaded
    /// mod could otherwise have any of the user's files quoted in a report or copied.
    pub(super) fn resolve(&self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let Self::Disk { boundary } = self else {
            return Ok(path.to_owned());
        };
        let target = fs::canonicalize(path).map_err(|error| unreadable(path, &error))?;
        if target.starts_with(boundary) {
            return Ok(target);
        }
        let message = "this is reached through a link that leads out of the mod";
        Err(Diagnostic::error("path-outside-mod", path, message)
            .with_help("copy it into the mod, or name its folder with `--base` or `--with`"))
    }
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    let message = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        _ => format!("this cannot be read: {error}"),
    };
    Diagnostic::error("unreadable-file", path, message)
}
