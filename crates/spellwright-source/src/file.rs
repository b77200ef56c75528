//! A decoded file that remembers how it was stored.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::edit::{self, Edit, EditError};
use crate::encoding::{self, Decoded, Storage};
use crate::lines::Lines;
use crate::{Diagnostic, Position, Span, read_bytes};

/// A text file: its path, its text, and what is needed to write the same bytes back.
pub struct SourceFile {
    path: PathBuf,
    content: Decoded,
    lines: OnceLock<Lines>,
}

impl SourceFile {
    /// Decodes the bytes of an XML or plain text file.
    ///
    /// The encoding is the first of these that applies: that of a byte order mark, UTF-16 if the
    /// text starts like it, that of an XML declaration (where ISO-8859-1 means Windows-1252),
    /// UTF-8 if the bytes are valid as such, Windows-1252. ASCII and UTF-8 are not copied.
    pub fn decode(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Arc<Self> {
        Self::new(path.into(), encoding::decode(bytes.into()))
    }

    /// A file with the given text, stored as UTF-8.
    pub fn from_text(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        let content = Decoded {
            text: text.into(),
            storage: Storage::utf8(),
            original: None,
        };
        Self::new(path.into(), content)
    }

    /// Reads and [decodes](Self::decode) a file on disk.
    ///
    /// # Errors
    /// As for [`read_bytes`].
    pub fn read(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        Ok(Self::decode(path, read_bytes(path)?))
    }

    fn new(path: PathBuf, content: Decoded) -> Arc<Self> {
        Arc::new(Self {
            path,
            content,
            lines: OnceLock::new(),
        })
    }

    /// The path that the file was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The decoded text, without a byte order mark and with its line ends untouched.
    pub fn text(&self) -> &str {
        &self.content.text
    }

    /// The text under `span`, or nothing if the span does not fit this file.
    pub fn slice(&self, span: Span) -> &str {
        self.text().get(span.range()).unwrap_or_default()
    }

    /// The name of the encoding, such as `UTF-8` or `windows-1252`.
    pub fn encoding(&self) -> &'static str {
        self.content.storage.name()
    }

    /// The line end to use in text that is added to this file: that of its first line.
    pub fn line_ending(&self) -> &'static str {
        match self.text().split_once('\n') {
            Some((line, _)) if line.ends_with('\r') => "\r\n",
            None if self.text().contains('\r') => "\r",
            _ => "\n",
        }
    }

    /// The line and column of a byte offset. LF, CRLF and a lone CR each end a line.
    pub fn position(&self, offset: usize) -> Position {
        self.lines().position(self.text(), offset)
    }

    /// The line that holds a byte offset, without its line end.
    pub fn line_span(&self, offset: usize) -> Span {
        self.lines().span(self.text(), offset)
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::of(self.text()))
    }

    /// Refuses a file that is too large for a reader which needs many times its size in memory.
    #[doc(hidden)]
    pub fn require_at_most(&self, mebibytes: usize) -> Result<(), Diagnostic> {
        if self.text().len() <= mebibytes << 20 {
            return Ok(());
        }
        let message = format!("this is not read: it is larger than the limit of {mebibytes} MiB");
        Err(Diagnostic::error("unreadable-file", self.path(), message))
    }

    /// The file's bytes in its own encoding: exactly those that were decoded, apart from edits.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Decoded {
            text,
            storage,
            original,
        } = &self.content;
        original.clone().unwrap_or_else(|| {
            storage
                .encode(text)
                .expect("every constructor checks that the text can be encoded")
        })
    }

    /// A copy with `edits` applied, in which every other byte stays as it is.
    ///
    /// The edits may come in any order; insertions at one offset keep theirs.
    ///
    /// # Errors
    /// If edits overlap or do not fit the text, or if writing the result would lose something.
    /// [`xml::escape`](crate::xml::escape) makes a value fit any encoding.
    pub fn edited(&self, edits: &[Edit]) -> Result<Arc<Self>, EditError> {
        let (storage, encoding) = (self.content.storage, self.encoding());
        if self.content.original.is_some() && !edits.is_empty() {
            return Err(EditError::Undecodable { encoding });
        }
        for edit in edits {
            storage
                .encode(&edit.replacement)
                .map_err(|character| EditError::Unencodable {
                    character,
                    encoding,
                })?;
        }
        let text = edit::apply(self.text(), edits)?;
        let content = Decoded {
            text,
            storage,
            original: self.content.original.clone(),
        };
        Ok(Self::new(self.path.clone(), content))
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("SourceFile")
            .field(&self.path)
            .finish()
    }
}
