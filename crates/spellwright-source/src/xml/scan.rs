//! Cuts a text into tags and comments, and reports the mistakes within them.
//!
//! This is a scanner of our own rather than a library's for two reasons. Libraries stop at the
//! first error, and to go on well one must know how far the broken tag got. They also decode and
//! validate every character, where `memchr` can leap from one `<` or `&` to the next.

use memchr::{memchr, memchr2, memmem};

use super::attribute::Attributes;
use super::faults::Faults;
use super::value::reference;
use crate::{Edit, MAX_FILE_BYTES, Span};

/// Bounds the memory that a file of nothing but tiny tags or errors can claim.
const MOST_PARTS: usize = 4_000_000;
/// In a file that is dense with tags.
const USUAL_BYTES_PER_TAG: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Opening,
    Closing,
    Empty,
}

/// One tag. Offsets are 32 bits wide because files hold hundreds of thousands of tags.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tag {
    pub(super) start: u32,
    pub(super) name_end: u32,
    pub(super) end: u32,
    pub(super) kind: Kind,
    /// The tag has been reported already, and its name may have run into its value.
    pub(super) is_broken: bool,
}

impl Tag {
    pub(super) fn span(self) -> Span {
        Span::new(self.start as usize, self.end as usize)
    }

    pub(super) fn name_span(self) -> Span {
        let punctuation = if self.kind == Kind::Closing {
            "</"
        } else {
            "<"
        };
        Span::new(
            self.start as usize + punctuation.len(),
            self.name_end as usize,
        )
    }

    pub(super) fn name(self, text: &str) -> &str {
        &text[self.name_span().range()]
    }
}

#[derive(Default)]
pub(super) struct Scanned {
    pub(super) tags: Vec<Tag>,
    pub(super) comments: Vec<Span>,
    /// An error has said why the tags end early, so those left open need none of their own.
    pub(super) is_cut_short: bool,
}

pub(super) fn scan(text: &str, faults: &mut Faults) -> Scanned {
    let mut scanner = Scanner {
        text,
        faults,
        scanned: Scanned::default(),
        absent: Vec::new(),
    };
    let expected = (text.len() / USUAL_BYTES_PER_TAG).min(MOST_PARTS);
    scanner.scanned.tags.reserve(expected);
    scanner.run();
    scanner.scanned
}

/// The end of the name that starts at `start`, which is `start` if there is none.
pub(super) fn name_end(text: &str, start: usize) -> usize {
    const IN_NAME: [bool; 256] = {
        let mut table = [true; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b':' | b'-' | b'.');
            byte += 1;
        }
        table
    };
    let rest = &text.as_bytes()[start..];
    if matches!(rest.first(), Some(b'0'..=b'9' | b'-' | b'.')) {
        return start;
    }
    start
        + rest
            .iter()
            .position(|&byte| !IN_NAME[usize::from(byte)])
            .unwrap_or(rest.len())
}

/// The first offset from `start` on that is not white space.
pub(super) fn skip_space(text: &str, start: usize) -> usize {
    text.len() - text[start..].trim_ascii_start().len()
}

/// Each method that takes the offset of a construct returns the offset to go on from.
struct Scanner<'a> {
    text: &'a str,
    faults: &'a mut Faults,
    scanned: Scanned,
    /// Terminators that the rest of the text lacks; searching again would take quadratic time.
    absent: Vec<&'static str>,
}

impl Scanner<'_> {
    fn run(&mut self) {
        let bytes = self.text.as_bytes();
        // Decoding can triple a file's size, which still leaves offsets well within 32 bits.
        if bytes.len() > 3 * MAX_FILE_BYTES {
            return self.give_up(0);
        }
        let mut at = 0;
        while let Some(distance) = memchr2(b'<', b'&', &bytes[at..]) {
            let start = at + distance;
            let parts = self.scanned.tags.len() + self.scanned.comments.len() + self.faults.count();
            if parts > MOST_PARTS {
                return self.give_up(start);
            }
            at = match &bytes[start..] {
                [b'&', ..] => self.reference(start),
                [_, b'!' | b'?', ..] => self.special(start),
                [_, b'/', ..] => self.tag(start, Kind::Closing),
                _ => self.tag(start, Kind::Opening),
            };
        }
    }

    fn give_up(&mut self, at: usize) {
        self.report(
            Span::at(at),
            "the file is too large to be read beyond this point",
        );
        self.scanned.is_cut_short = true;
    }

    fn tag(&mut self, start: usize, kind: Kind) -> usize {
        let name_start = start + if kind == Kind::Closing { 2 } else { 1 };
        let name_end = self
            .repeated_name_end(name_start, kind)
            .unwrap_or_else(|| name_end(self.text, name_start));
        if name_end == name_start {
            return self.stray_bracket(start);
        }
        let (start, end) = (start as u32, name_end as u32);
        let mut tag = Tag {
            start,
            name_end: end,
            end,
            kind,
            is_broken: false,
        };

        let mut at = name_end;
        if self.text.as_bytes().get(at) != Some(&b'>') {
            if kind == Kind::Opening {
                tag.end = self.attributes(name_end) as u32;
            }
            at = skip_space(self.text, tag.span().end);
        }
        match (&self.text.as_bytes()[at..], kind) {
            ([b'>', ..], _) => tag.end = at as u32 + 1,
            ([b'/', b'>', ..], Kind::Opening) => (tag.end, tag.kind) = (at as u32 + 2, Kind::Empty),
            _ => return self.broken_tag(tag, at),
        }
        self.scanned.tags.push(tag);
        tag.span().end
    }

    /// Most closing tags repeat the name before, and comparing is quicker than scanning.
    fn repeated_name_end(&self, start: usize, kind: Kind) -> Option<usize> {
        let last = self.scanned.tags.last().filter(|_| kind == Kind::Closing)?;
        let (bytes, name) = (self.text.as_bytes(), last.name_span().range());
        let end = start + name.len();
        (bytes.get(end) == Some(&b'>') && bytes[start..end] == bytes[name]).then_some(end)
    }

    fn attributes(&mut self, start: usize) -> usize {
        let mut attributes = Attributes::new(self.text, start);
        let mut names = Vec::new();
        for attribute in attributes.by_ref().take(MOST_PARTS) {
            let value = attribute.value_span();
            for (distance, _) in self.text[value.range()].match_indices('&').take(1000) {
                self.reference(value.start + distance);
            }
            names.push((attribute.qualified_name(), attribute.name_span()));
        }
        names.sort_unstable();
        if let Some([_, (name, span)]) = names.array_windows().find(|[a, b]| a.0 == b.0) {
            self.report(*span, format!("the attribute `{name}` is given twice"));
        }
        attributes.offset()
    }

    /// Makes the best of a tag that is fine up to its `end` but has no `>` at `at`.
    fn broken_tag(&mut self, mut tag: Tag, at: usize) -> usize {
        let rest = &self.text.as_bytes()[at..];
        let name = tag.name(self.text);
        let bracket = memchr2(b'<', b'>', rest).filter(|&distance| rest[distance] == b'>');
        if tag.kind == Kind::Opening && self.is_within_value(tag) {
            // A comparison in a script, as in `a<b`.
            return self.stray_bracket(tag.span().start);
        } else if let Some(distance) = bracket {
            let message = format!("unexpected text in the tag `{name}`");
            let mut error = self.faults.error(Span::new(at, at + distance), message);
            if tag.kind == Kind::Opening {
                error =
                    error.with_help("a name has no spaces, and an attribute is `name=\"value\"`");
                if rest[..distance].ends_with(b"/") {
                    tag.kind = Kind::Empty;
                }
            }
            self.faults.report(error);
            tag.end = (at + distance + 1) as u32;
        } else {
            let message = format!("the tag `{name}` has no `>`");
            let mut error = self.faults.error(tag.span(), message);
            if tag.kind == Kind::Closing && rest.starts_with(b"<") {
                error = error.with_repair(Edit::insert(tag.span().end, ">"));
            } else if tag.kind == Kind::Opening && rest.starts_with(b"/") {
                (tag.end, tag.kind) = (at as u32 + 1, Kind::Empty);
            }
            self.faults.report(error);
            self.scanned.is_cut_short |= rest.is_empty();
        }
        self.scanned.tags.push(Tag {
            is_broken: true,
            ..tag
        });
        tag.span().end
    }

    /// Whether text, rather than other markup, comes just before the tag.
    fn is_within_value(&self, tag: Tag) -> bool {
        let before = self.text[..tag.span().start].trim_ascii_end();
        !before.is_empty() && !before.ends_with('>')
    }

    fn stray_bracket(&mut self, start: usize) -> usize {
        let error = self
            .faults
            .error(Span::new(start, start + 1), "this `<` does not start a tag");
        self.faults
            .report(error.with_help("in a value, write it as `&lt;`"));
        self.scanned.is_cut_short |= matches!(&self.text[start..], "<" | "</");
        start + 1
    }

    fn reference(&mut self, start: usize) -> usize {
        if let Some((_, length)) = reference(&self.text[start..]) {
            return start + length;
        }
        let name_start = start
            + if self.text[start..].starts_with("&#") {
                2
            } else {
                1
            };
        let name = self.text[name_start..]
            .bytes()
            .take_while(u8::is_ascii_alphanumeric);
        let end = name_start + name.count();
        let error = if end > name_start && self.text[end..].starts_with(';') {
            let message = format!("`{}` is not a known character", &self.text[start..=end]);
            self.faults.error(Span::new(start, end + 1), message).with_help(
                "XML has `&lt;`, `&gt;`, `&amp;`, `&quot;`, `&apos;` and numbers such as `&#233;`",
            )
        } else {
            let span = Span::new(start, start + 1);
            let error = self
                .faults
                .error(span, "this `&` does not start a character reference");
            let error = error.with_help("write it as `&amp;`");
            // Before a name, the mistake may as well be a forgotten `;`.
            if end == start + 1 {
                error.with_repair(Edit::replace(span, "&amp;"))
            } else {
                error
            }
        };
        self.faults.report(error);
        start + 1
    }

    /// Skips something that starts with `<!` or `<?`.
    fn special(&mut self, start: usize) -> usize {
        let rest = &self.text[start..];
        if rest.starts_with("<!--") {
            self.comment(start)
        } else if rest.starts_with("<![CDATA[") {
            self.section(start, "<![CDATA[", "]]>")
        } else if rest.starts_with("<?") {
            self.section(start, "<?", "?>")
        } else if rest.starts_with("<!DOCTYPE") {
            self.doctype(start)
        } else {
            self.stray_bracket(start)
        }
    }

    fn comment(&mut self, start: usize) -> usize {
        let end = self.section(start, "<!--", "-->");
        self.scanned.comments.push(Span::new(start, end));
        let inner_start = start + "<!--".len();
        let inner = self.text[inner_start..end]
            .strip_suffix("->")
            .unwrap_or_default();
        if inner.contains("<!--") {
            let message = "this comment has no `-->` before the next comment starts";
            self.report(Span::new(start, inner_start), message);
        } else if let Some(distance) = inner.find("--") {
            let dashes = inner_start + distance;
            self.report(
                Span::new(dashes, dashes + 2),
                "a comment cannot contain `--`",
            );
        }
        end
    }

    /// Skips past `terminator`, or only to the end of the line if there is none.
    fn section(&mut self, start: usize, opener: &str, terminator: &'static str) -> usize {
        let inner = start + opener.len();
        let rest = &self.text.as_bytes()[inner..];
        if !self.absent.contains(&terminator) {
            if let Some(distance) = memmem::find(rest, terminator.as_bytes()) {
                return inner + distance + terminator.len();
            }
            self.absent.push(terminator);
        }
        self.report(
            Span::new(start, inner),
            format!("this `{opener}` has no `{terminator}`"),
        );
        inner + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
    }

    fn doctype(&mut self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut at = start;
        if let Some(distance) = memchr2(b'[', b'>', &bytes[at..])
            && bytes[at + distance] == b'['
        {
            at = self.section(at + distance, "[", "]");
        }
        memchr(b'>', &bytes[at..]).map_or(bytes.len(), |distance| at + distance + 1)
    }

    fn report(&mut self, span: Span, message: impl Into<String>) {
        self.faults.report(self.faults.error(span, message));
    }
}
