//! A mod's Python files, by module name.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::thread;

use rayon::prelude::*;
use spellwright_py2::ast::{Span, StmtKind};
use spellwright_py2::{Source, SyntaxError};
use spellwright_source::{Diagnostic, SourceFile};

use crate::hooks::SPELL_MODULE;

type Reader = dyn Fn() -> Result<Arc<SourceFile>, Diagnostic> + Send + Sync;

/// The modules that a mod's scripts can import. Each is read and parsed once, on first use.
///
/// The game puts every folder of scripts on its path, so a module's name is its file's stem.
#[derive(Default)]
pub struct Library {
    shelves: BTreeMap<String, Shelf>,
}

struct Shelf {
    path: PathBuf,
    read: Box<Reader>,
    script: OnceLock<Script>,
}

/// One Python file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Script {
    /// The name by which it is imported.
    pub name: String,
    /// Its text, which the spans of `source` refer to. Empty if it cannot be read.
    pub file: Arc<SourceFile>,
    /// Its tree, or why it has none.
    pub source: Result<Arc<Source>, SyntaxError>,
    /// Why the file cannot be read, in which case `source` is an error that says the same.
    pub read_error: Option<Diagnostic>,
}

impl Library {
    /// Adds a file without reading it yet. It replaces an earlier one of the same name.
    pub fn add(
        &mut self,
        path: impl Into<PathBuf>,
        read: impl Fn() -> Result<Arc<SourceFile>, Diagnostic> + Send + Sync + 'static,
    ) {
        let path: PathBuf = path.into();
        let name = path.file_stem().unwrap_or_default().display().to_string();
        let shelf = Shelf {
            path,
            read: Box::new(read),
            script: OnceLock::new(),
        };
        self.shelves.insert(name, shelf);
    }

    /// A library of `(path, text)` pairs.
    pub fn from_texts<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut library = Self::default();
        for (path, text) in files {
            let file = SourceFile::from_text(path, text);
            library.add(path, move || Ok(Arc::clone(&file)));
        }
        library
    }

    /// The module of this name. Letter case matters, as it does to Python even on Windows.
    pub fn get(&self, name: &str) -> Option<&Script> {
        self.shelves.get(name).map(|shelf| shelf.open(name))
    }

    /// Starts to parse the spell module and what it imports, on a thread that nobody waits for.
    pub fn read_ahead(self: Arc<Self>) {
        let read = move || {
            let source = self
                .get(SPELL_MODULE)
                .and_then(|it| it.source.as_ref().ok());
            // Backwards, so that a script that has begun to import need not wait for us.
            for statement in source.iter().flat_map(|it| &it.module().body).rev() {
                if let StmtKind::Import(modules) = &statement.kind {
                    modules.iter().for_each(|it| _ = self.get(&it.name.name));
                }
            }
        };
        // Without a thread, each module is still read on first use.
        _ = thread::Builder::new().spawn(read);
    }

    /// Every module, in the order of their names.
    pub fn all(&self) -> Vec<&Script> {
        let shelves = self.shelves.par_iter();
        shelves.map(|(name, shelf)| shelf.open(name)).collect()
    }
}

impl Shelf {
    fn open(&self, name: &str) -> &Script {
        self.script.get_or_init(|| {
            let (file, read_error) = match (self.read)() {
                Ok(file) => (file, None),
                Err(error) => (SourceFile::from_text(&self.path, ""), Some(error)),
            };
            let source = match &read_error {
                None => Source::parse(self.path.display().to_string(), file.text()),
                Some(error) => Err(SyntaxError {
                    message: error.message.clone(),
                    span: Span::default(),
                }),
            };
            Script {
                name: name.to_owned(),
                file,
                source,
                read_error,
            }
        })
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self.shelves.keys()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_file_replaces_its_namesake_in_any_folder() {
        let library = Library::from_texts([("a/Tides.py", "x ="), ("b/Tides.py", "x = 1")]);
        assert!(library.get("Tides").unwrap().source.is_ok());
        assert!(library.get("tides").is_none());
        assert_eq!(library.all().len(), 1);
    }

    #[test]
    fn only_what_is_asked_for_is_read() {
        let mut library = Library::from_texts([("Tides.py", "x = 1")]);
        library.add("Unused.py", || panic!("read"));
        assert_eq!(library.get("Tides").unwrap().name, "Tides");
    }
}
