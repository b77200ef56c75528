//! A file that has been found but not yet read.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spellwright_source::xml::Document;
use spellwright_source::{Diagnostic, SourceFile};

use super::store::Store;

/// The layer that a file comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// A folder under the mod.
    Base,
    /// The mod itself.
    Mod,
    /// One of the mod's own modules.
    Module,
    /// The mod's `Spells/` folder.
    Spells,
    /// A file or folder laid over the mod.
    With,
}

/// A file of a mod or of one of its layers, on disk or in memory.
#[derive(Clone)]
pub struct ModFile {
    pub(super) store: Arc<Store>,
    pub(super) path: PathBuf,
    pub(super) origin: Origin,
    /// The path within the layer, in lower case, with `/` and without the `Assets` level. Files
    /// with one key are the same file to the game.
    pub(super) key: String,
}

impl ModFile {
    /// The path in its real letter case, beginning with the path given for its layer.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The layer that the file comes from.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Whether the file's name ends in `suffix`, such as `.py`, in any letter case.
    pub fn has_suffix(&self, suffix: &str) -> bool {
        self.key.ends_with(&suffix.to_lowercase())
    }

    /// See the field.
    pub(crate) fn key(&self) -> &str {
        &self.key
    }

    /// Reads the bytes.
    ///
    /// # Errors
    /// If the file cannot be read, is too large, or is a link that leads out of its layer.
    pub fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        self.store.read(&self.path)
    }

    /// Reads and decodes the file.
    ///
    /// # Errors
    /// As for [`bytes`](Self::bytes), or if the mod as a whole is too large.
    pub fn source(&self) -> Result<Arc<SourceFile>, Diagnostic> {
        let source = SourceFile::decode(&self.path, self.bytes()?);
        self.store.admit(&source, &self.key)?;
        Ok(source)
    }

    /// Reads and parses the file as XML. `None`, with a diagnostic, if it cannot be read.
    pub fn document(&self, diagnostics: &mut Vec<Diagnostic>) -> Option<Document> {
        let source = self
            .source()
            .map_err(|error| diagnostics.push(error))
            .ok()?;
        let (document, errors) = Document::parse(source);
        diagnostics.extend(errors);
        Some(document)
    }
}

impl fmt::Debug for ModFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} from {:?}", self.path, self.origin)
    }
}

/// The parts of a relative path, in lower case.
pub(super) fn key_parts(path: &str) -> impl Iterator<Item = String> {
    path.split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."))
        .map(str::to_lowercase)
}

/// The [key](ModFile::key) of a relative path.
pub(super) fn key(path: &str) -> String {
    key_parts(path).collect::<Vec<_>>().join("/")
}
