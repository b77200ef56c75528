//! Which statements of a mod's scripts have run.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;
use spellwright_py2::Source;

use crate::Library;

/// Collects the statements that hooks run, through [`Python::covering`](crate::Python::covering).
///
/// A statement counts once it is begun, even if it fails, and so do those of nested spells. What
/// runs while a module is imported does not, nor do our stand-ins for the base game's modules.
#[derive(Debug, Default)]
pub struct Coverage(Mutex<Vec<File>>);

#[derive(Debug)]
struct File {
    source: Arc<Source>,
    /// Its name, if it is the mod's.
    module: Option<Arc<str>>,
    offsets: FxHashSet<u32>,
}

/// A statement of a script.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Statement {
    /// The name of its file in the [`Library`].
    pub module: Arc<str>,
    /// Its first line, counted from 1.
    pub line: usize,
    /// The start of its span in the syntax tree, which tells the statements of one line apart.
    pub offset: u32,
}

impl Coverage {
    /// How many different statements have run. It is cheap, so a search can watch it grow.
    pub fn count(&self) -> usize {
        self.files().iter().map(|it| it.offsets.len()).sum()
    }

    /// The statements that have run, by module and place.
    pub fn statements(&self) -> Vec<Statement> {
        let mut statements = Vec::new();
        for file in self.files().iter() {
            let Some(module) = &file.module else { continue };
            statements.extend(file.offsets.iter().map(|&offset| Statement {
                module: module.clone(),
                line: file.source.line_of(offset),
                offset,
            }));
        }
        statements.sort_unstable();
        statements
    }

    pub(crate) fn note(&self, library: &Library, source: &Arc<Source>, offset: u32) {
        let mut files = self.files();
        let known = files.iter().position(|it| Arc::ptr_eq(&it.source, source));
        let place = known.unwrap_or_else(|| {
            let name = Path::new(source.path()).file_stem();
            let script = name.and_then(|it| library.get(it.to_str()?));
            files.push(File {
                source: source.clone(),
                module: script.map(|it| it.name.as_str().into()),
                offsets: FxHashSet::default(),
            });
            files.len() - 1
        });
        if files[place].module.is_some() {
            files[place].offsets.insert(offset);
        }
    }

    fn files(&self) -> MutexGuard<'_, Vec<File>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
