//! Lines and columns, found in a time and space that depend on neither the number nor the length of lines.

use crate::{Position, Span};

/// The most bytes that are scanned to answer a question.
const STRIDE: usize = 256;

/// What is known at every `STRIDE`th byte of a text.
pub(crate) struct Lines(Vec<Cursor>);

#[derive(Clone, Copy)]
struct Cursor {
    position: Position,
    line_start: usize,
}

impl Cursor {
    fn moved(mut self, bytes: &[u8], from: usize, to: usize) -> Self {
        for at in from..to {
            let ends_line = match bytes[at] {
                b'\n' => true,
                b'\r' => bytes.get(at + 1) != Some(&b'\n'),
                _ => false,
            };
            if ends_line {
                self.position.line += 1;
                self.position.column = 1;
                self.line_start = at + 1;
            } else if !is_continuation(bytes[at]) {
                self.position.column += 1;
            }
        }
        self
    }
}

fn is_continuation(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}

impl Lines {
    pub fn of(text: &str) -> Self {
        let mut cursor = Cursor {
            position: Position { line: 1, column: 1 },
            line_start: 0,
        };
        let mut all = vec![cursor];
        for end in (STRIDE..=text.len()).step_by(STRIDE) {
            cursor = cursor.moved(text.as_bytes(), end - STRIDE, end);
            all.push(cursor);
        }
        Self(all)
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        self.cursor(text, offset).position
    }

    /// The line that holds `offset`, without its line end.
    pub fn span(&self, text: &str, offset: usize) -> Span {
        let start = self.cursor(text, offset).line_start;
        let last_within = self.0.partition_point(|it| it.line_start <= start) - 1;
        // One byte early, since that cursor may stand between the two bytes of a CRLF.
        let from = (last_within * STRIDE).saturating_sub(1).max(start);
        let end = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[from..]);
        Span::new(start, end.map_or(text.len(), |it| from + it))
    }

    fn cursor(&self, text: &str, offset: usize) -> Cursor {
        let offset = text.floor_char_boundary(offset);
        let index = offset / STRIDE;
        self.0[index].moved(text.as_bytes(), index * STRIDE, offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_offset_is_placed_whatever_falls_on_a_stride() {
        for end in ["\n", "\r\n", "\r"] {
            for length in (STRIDE - 4..STRIDE + 2).chain([0, 3 * STRIDE]) {
                let lines = ["a".repeat(length), "é".repeat(length), String::new()];
                let text = lines.join(end);
                let (index, mut start) = (Lines::of(&text), 0);
                for (line, content) in (1..).zip(&lines) {
                    let offsets = content.char_indices().map(|it| it.0).chain([content.len()]);
                    for (column, at) in (1..).zip(offsets) {
                        assert_eq!(index.position(&text, start + at), Position { line, column });
                        assert_eq!(
                            index.span(&text, start + at),
                            Span::new(start, start + content.len())
                        );
                    }
                    start += content.len() + end.len();
                }
            }
        }
    }
}
