//! Replacing parts of a text while leaving the rest alone.

use crate::Span;

/// The replacement of one span, to be applied by [`SourceFile::edited`](crate::SourceFile::edited).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The text to take out.
    pub span: Span,
    /// The text to put in its place.
    pub replacement: String,
}

impl Edit {
    /// Replaces the text under `span`.
    pub fn replace(span: Span, replacement: impl Into<String>) -> Self {
        Self {
            span,
            replacement: replacement.into(),
        }
    }

    /// Inserts text at a byte offset.
    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    /// Deletes the text under `span`.
    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}

/// Why edits could not be applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// This span overlaps that of another edit.
    #[error("two edits overlap at byte {}", .0.start)]
    Overlap(Span),
    /// This span is reversed, splits a character or runs past the end of the text.
    #[error("bytes {} to {} are not a part of the text", .0.start, .0.end)]
    InvalidSpan(Span),
    /// A replacement holds a character that the file's encoding lacks.
    #[error("{character:?} cannot be written in {encoding}, the file's encoding")]
    Unencodable {
        /// The first such character.
        character: char,
        /// The name of the file's encoding.
        encoding: &'static str,
    },
    /// The file holds bytes that would not survive being decoded and encoded again.
    #[error("the file is not valid {encoding}, so editing it would change other bytes too")]
    Undecodable {
        /// The name of the file's encoding.
        encoding: &'static str,
    },
}

pub(crate) fn apply(text: &str, edits: &[Edit]) -> Result<String, EditError> {
    let mut ordered: Vec<&Edit> = edits.iter().collect();
    ordered.sort_by_key(|edit| edit.span);

    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for Edit { span, replacement } in ordered {
        text.get(span.range())
            .ok_or(EditError::InvalidSpan(*span))?;
        result.push_str(
            text.get(copied..span.start)
                .ok_or(EditError::Overlap(*span))?,
        );
        result.push_str(replacement);
        copied = span.end;
    }
    result.push_str(&text[copied..]);
    Ok(result)
}
