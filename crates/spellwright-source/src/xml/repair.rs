//! The small edits with which a diagnostic offers to repair an element.

use super::{Element, escape_text};
use crate::{Edit, Span};

impl Element<'_> {
    /// Gives it another name, in both its tags.
    pub fn renaming(self, name: &str) -> Vec<Edit> {
        let end_tag = Span::new(self.content_span().end, self.span().end);
        let closing =
            (end_tag.start < end_tag.end).then(|| Edit::replace(end_tag, format!("</{name}>")));
        [Edit::replace(self.name_location().span, name)]
            .into_iter()
            .chain(closing)
            .collect()
    }

    /// Gives it another value, unless that would lose a comment or a child.
    pub fn retexting(self, text: &str) -> Option<Edit> {
        let old = self.text_location();
        (old.text() == self.text()).then(|| Edit::replace(old.span, escape_text(text)))
    }

    /// Removes it with the white space before it.
    pub fn removal(self) -> Edit {
        let (text, span) = (self.document().file().text(), self.span());
        let has_line_alone = text[span.end..]
            .trim_start_matches([' ', '\t'])
            .starts_with(['\r', '\n']);
        let start = if has_line_alone {
            text[..span.start].trim_ascii_end().len()
        } else {
            span.start
        };
        Edit::delete(Span::new(start, span.end))
    }
}
