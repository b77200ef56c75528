//! Ways of saving a file that we can read and FreeCol 1.0.0's XML parser cannot.

use spellwright_source::xml::Element;
use spellwright_source::{Location, SourceFile, Span};

use super::{Loader, Read};
use crate::Game;

/// The place at which the game's parser fails.
pub struct Obstacle {
    code: &'static str,
    place: Location,
    cause: &'static str,
    help: &'static str,
}

impl Obstacle {
    fn first_in(root: Element) -> Option<Self> {
        let obstacles = [Self::in_prolog(root), Self::in_encoding(root)];
        obstacles
            .into_iter()
            .flatten()
            .min_by_key(|it| it.place.span.start)
    }

    fn in_prolog(root: Element) -> Option<Self> {
        let document = root.document();
        let prolog = document.file().slice(Span::new(0, root.span().start));
        let comments: Vec<Span> = document.comments().map(|it| it.span).collect();
        let is_in_comment = |span: Span| {
            let nearest = comments.partition_point(|it| it.end <= span.start);
            comments.get(nearest).is_some_and(|it| it.contains(span))
        };
        let find = |opening: &str| {
            let mut spans = prolog
                .match_indices(opening)
                .map(|(at, it)| Span::new(at, at + it.len()));
            spans.find(|&span| !is_in_comment(span))
        };
        let (span, cause, help) = match find("<?xml ").filter(|span| span.start > 0) {
            Some(span) => (
                span,
                "something stands before `<?xml`",
                "make this the very start of the file",
            ),
            None => (
                find("<!DOCTYPE")?,
                "this file has a `<!DOCTYPE`",
                "delete it",
            ),
        };
        Some(Self {
            code: "bad-prolog",
            place: root.locate(span),
            cause,
            help,
        })
    }

    /// The game reads UTF-8, whatever the file declares.
    fn in_encoding(root: Element) -> Option<Self> {
        let file = root.document().file();
        let offset = if file.encoding().starts_with("UTF-16") {
            0
        } else {
            let bytes = file.to_bytes();
            let valid = &bytes[..str::from_utf8(&bytes).err()?.valid_up_to()];
            SourceFile::decode(file.path(), valid).text().len()
        };
        let text = file.text();
        let character = Span::new(
            text.floor_char_boundary(offset),
            text.ceil_char_boundary(offset + 1),
        );
        Some(Self {
            code: "not-utf-8",
            place: root.locate(character),
            cause: "this is not saved as UTF-8",
            help: "in your editor's Save As dialog, choose the encoding UTF-8",
        })
    }
}

impl Loader {
    pub(super) fn look_for_obstacle(&mut self, root: Element) {
        self.obstacle = Obstacle::first_in(root).filter(|_| self.game == Game::Current);
    }

    /// Stops if the game's parser fails before it has come to `offset`.
    pub(super) fn reach(&mut self, offset: usize) -> Read {
        match self.obstacle.take_if(|it| it.place.span.start < offset) {
            Some(it) => Err(self.abort(
                it.code,
                it.place,
                it.cause.to_owned(),
                Some(it.help.to_owned()),
            )),
            None => Ok(()),
        }
    }
}
