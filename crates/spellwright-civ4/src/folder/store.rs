//! The two places where a mod's bytes can be: on disk, or in memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use spellwright_source::{Diagnostic, SourceFile, read_bytes, resolve_within, unreadable};

use super::allowance::Allowance;

#[derive(Debug)]
pub(super) enum Store {
    /// Everything read must lie within `boundary`, a canonical path.
    Disk {
        boundary: PathBuf,
        allowance: Arc<Allowance>,
        /// The files that the allowance has counted, since one may be read again.
        admitted: Mutex<BTreeSet<PathBuf>>,
    },
    Memory(BTreeMap<PathBuf, Cow<'static, [u8]>>),
}

impl Store {
    pub(super) fn on_disk(path: &Path, allowance: &Arc<Allowance>) -> Result<Self, Diagnostic> {
        let boundary = fs::canonicalize(path).map_err(|error| unreadable(path, &error))?;
        Ok(Self::Disk {
            boundary,
            allowance: Arc::clone(allowance),
            admitted: Mutex::default(),
        })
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

    /// Counts a file towards what the mod may hold in all.
    pub(super) fn admit(&self, file: &SourceFile, key: &str) -> Result<(), Diagnostic> {
        let Self::Disk {
            allowance,
            admitted,
            ..
        } = self
        else {
            return Ok(());
        };
        let admitted = || admitted.lock().unwrap_or_else(PoisonError::into_inner);
        if !admitted().contains(file.path()) {
            allowance.admit(file.path(), key, file.text())?;
            admitted().insert(file.path().to_owned());
        }
        Ok(())
    }

    /// The path with its links followed, provided that they stay within the mod.
    pub(super) fn resolve(&self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let Self::Disk { boundary, .. } = self else {
            return Ok(path.to_owned());
        };
        resolve_within(path, boundary).map_err(|mut error| {
            if let Some(help) = &mut error.help {
                *help += ", or name its folder with `--base` or `--with`";
            }
            error
        })
    }
}
