//! A test file, as the place that errors point to.

use std::ops::Range;
use std::sync::Arc;

use spellwright_core::{Id, IdSet, Names};
use spellwright_source::{Diagnostic, Location, SourceFile};
use toml::Spanned;

use super::format::Key;

#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a Arc<SourceFile>);

impl Source<'_> {
    pub fn locate(self, span: Range<usize>) -> Location {
        Location::new(self.0, span)
    }

    pub fn error(self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error("bad-test", self.locate(span), message)
    }

    pub fn toml_error(self, error: &toml::de::Error, otherwise: Range<usize>) -> Diagnostic {
        self.error(
            error.span().unwrap_or(otherwise),
            error.message().replace(" field ", " key "),
        )
    }

    pub fn id<I: Id>(self, names: &mut Names, key: &Key) -> Result<I, Diagnostic> {
        names.resolve(key.get_ref()).map_err(|unknown| {
            let mut error =
                Diagnostic::error("undefined-id", self.locate(key.span()), unknown.to_string());
            error.help = unknown.hint();
            error
        })
    }

    pub fn id_or_none<I: Id>(self, names: &mut Names, key: &Key) -> Result<Option<I>, Diagnostic> {
        if key.get_ref() == "NONE" {
            Ok(None)
        } else {
            self.id(names, key).map(Some)
        }
    }

    pub fn ids<I: Id>(self, names: &mut Names, keys: &[Key]) -> Result<IdSet<I>, Diagnostic> {
        keys.iter().map(|key| self.id(names, key)).collect()
    }

    /// A key that this kind of entry cannot do without.
    pub fn require<'v, T, E>(
        self,
        value: &'v Option<T>,
        key: &str,
        entry: &Spanned<E>,
    ) -> Result<&'v T, Diagnostic> {
        value
            .as_ref()
            .ok_or_else(|| self.error(entry.span(), format!("this entry needs `{key}`")))
    }
}
