//! The lines and blocks of a scenario, with their places and without their meaning.

use std::num::IntErrorKind;
use std::ops::RangeInclusive;
use std::sync::Arc;

use memchr::memchr3_iter;
use spellwright_source::{Diagnostic, Location, SourceFile, Span};

/// The code of every error that stops a scenario from loading.
const MALFORMED: &str = "malformed-scenario";

/// The largest real scenarios have about 30,000.
const MOST_VALUES: usize = 2_000_000;
const MOST_ON_A_TILE: usize = 5000;
/// As many as most plots have.
const USUAL_FIELDS: usize = 6;

/// What a `BeginX` ... `EndX` block describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Game,
    Team,
    Player,
    Map,
    Plot,
    Unit,
    City,
    Sign,
}

impl Kind {
    /// The `X` of `BeginX`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Game => "Game",
            Self::Team => "Team",
            Self::Player => "Player",
            Self::Map => "Map",
            Self::Plot => "Plot",
            Self::Unit => "Unit",
            Self::City => "City",
            Self::Sign => "Sign",
        }
    }

    pub fn begun_by(key: &str) -> Option<Self> {
        Self::named(key.strip_prefix("Begin")?)
    }

    pub fn ended_by(key: &str) -> Option<Self> {
        Self::named(key.strip_prefix("End")?)
    }

    fn named(name: &str) -> Option<Self> {
        use Kind::*;
        [Plot, Unit, City, Team, Player, Game, Map, Sign]
            .into_iter()
            .find(|kind| kind.name() == name)
    }

    /// How many such blocks a file may have.
    fn most(self) -> usize {
        match self {
            Self::Plot => super::MOST_TILES,
            Self::Unit => 20_000,
            _ => 5000,
        }
    }

    fn parent(self) -> Option<Self> {
        matches!(self, Self::Unit | Self::City).then_some(Self::Plot)
    }
}

/// What stands between two commas: `key=value`, or a bare flag, which is its own value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'a> {
    pub key: &'a str,
    pub value: &'a str,
    /// The piece without its padding.
    pub span: Span,
}

/// Cuts up lines that start at `offset`. As in the game, a second `=` ends the value.
pub(super) fn pieces(lines: &str, offset: usize) -> impl Iterator<Item = Piece<'_>> {
    let marks = memchr3_iter(b'=', b',', b'\n', lines.as_bytes());
    let (mut marks, mut from) = (marks.chain([lines.len()]), 0);
    let is_equals = move |at: usize| lines.as_bytes().get(at) == Some(&b'=');
    std::iter::from_fn(move || {
        loop {
            let key_end = marks.next()?;
            let value_end = if is_equals(key_end) {
                marks.next()?
            } else {
                key_end
            };
            let mut end = value_end;
            while is_equals(end) {
                end = marks.next()?;
            }
            let padded = lines[std::mem::replace(&mut from, end + 1)..end].trim_ascii_start();
            let start = end - padded.len();
            end = start + padded.trim_ascii_end().len();
            let key = &lines[start..key_end.min(end)];
            if !key.is_empty() {
                return Some(Piece {
                    key,
                    value: lines.get(key_end + 1..value_end.min(end)).unwrap_or(key),
                    span: Span::new(offset + start, offset + end),
                });
            }
        }
    })
}

/// A piece together with its file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    file: &'a Arc<SourceFile>,
    piece: Piece<'a>,
}

impl<'a> Field<'a> {
    pub fn key(self) -> &'a str {
        self.piece.key
    }

    /// Nearly all keys differ in their length or first letter, which is far quicker to tell.
    #[inline]
    pub fn is(self, key: &str) -> bool {
        let own = self.key();
        own.len() == key.len() && own.bytes().next() == key.bytes().next() && own == key
    }

    pub fn value(self) -> &'a str {
        self.piece.value
    }

    /// Whether the value is one of the ways to say "no id".
    pub fn is_none(self) -> bool {
        matches!(self.value(), "" | "NONE")
    }

    pub fn location(self) -> Location {
        Location::new(self.file, self.piece.span)
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        error(self.location(), message)
    }

    pub fn number(self) -> Result<i32, Diagnostic> {
        let (key, value) = (self.key(), self.value());
        value.trim_ascii().parse::<i32>().map_err(|fault| {
            self.error(match fault.kind() {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                    format!("`{key}` is {value}, which is too large a number")
                }
                IntErrorKind::Empty => format!("`{key}` must be a whole number, but is empty"),
                _ => format!("`{key}` must be a whole number, but is `{value}`"),
            })
        })
    }

    pub fn number_in<T>(self, range: RangeInclusive<T>) -> Result<T, Diagnostic>
    where
        T: TryFrom<i32> + PartialOrd + std::fmt::Display,
    {
        let number = self.number()?;
        let fitting = T::try_from(number).ok().filter(|it| range.contains(it));
        fitting.ok_or_else(|| {
            let (key, least, most) = (self.key(), range.start(), range.end());
            self.error(format!(
                "`{key}` must be from {least} to {most}, but is {number}"
            ))
        })
    }
}

/// Everything from a `BeginX` line to its `EndX` line.
#[derive(Debug)]
pub(super) struct Block<'a> {
    pub kind: Kind,
    /// Whole lines, with the last line end.
    pub span: Span,
    pub opener: Field<'a>,
    pub fields: Vec<Field<'a>>,
    pub children: Vec<Block<'a>>,
}

impl<'a> Block<'a> {
    pub fn all_fields(&self) -> impl DoubleEndedIterator<Item = Field<'a>> {
        self.fields.iter().copied()
    }

    pub fn all(&self, key: &str) -> impl DoubleEndedIterator<Item = Field<'a>> {
        self.all_fields().filter(move |field| field.is(key))
    }

    /// A key with a single value. If it is repeated, the last one counts.
    #[inline]
    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.all(key).next_back()
    }

    pub fn require(&self, key: &str) -> Result<Field<'a>, Diagnostic> {
        self.get(key).ok_or_else(|| {
            let noun = self.kind.name().to_lowercase();
            let error = self.opener.error(format!("this {noun} has no `{key}`"));
            match self
                .all_fields()
                .find(|it| it.key().trim_ascii().eq_ignore_ascii_case(key))
            {
                Some(near) => error.with_related(
                    near.location(),
                    "letter case counts, and so does a space before `=`",
                ),
                None => error,
            }
        })
    }

    /// The value of a key, unless it is absent or empty.
    pub fn text(&self, key: &str) -> Option<String> {
        let field = self.get(key).filter(|field| !field.value().is_empty())?;
        Some(field.value().to_owned())
    }

    pub fn number(&self, key: &str) -> Result<Option<i32>, Diagnostic> {
        self.get(key).map(Field::number).transpose()
    }

    pub fn number_or_zero(&self, key: &str) -> Result<i32, Diagnostic> {
        Ok(self.number(key)?.unwrap_or(0))
    }

    pub fn is_positive(&self, key: &str) -> Result<bool, Diagnostic> {
        Ok(self.number_or_zero(key)? > 0)
    }

    pub fn nested(&self, kind: Kind) -> impl Iterator<Item = &Block<'a>> {
        self.children.iter().filter(move |child| child.kind == kind)
    }
}

/// The outermost blocks of a file whose version is right and whose blocks pair up.
pub(super) fn parse(file: &Arc<SourceFile>) -> Result<Vec<Block<'_>>, Diagnostic> {
    check_version(file)?;
    let mut outermost = Vec::new();
    let mut open: Vec<Block> = Vec::new();
    // What follows `BeginX` or `EndX` on its line is ignored.
    let mut line = Span::at(0);
    let mut blocks_begun = [0; Kind::Sign as usize + 1];
    for (values_before, piece) in pieces(file.text(), 0).enumerate() {
        let field = Field { file, piece };
        within_limit(field, values_before, MOST_VALUES, "values")?;
        if piece.span.start < line.end {
            continue;
        } else if let Some(kind) = Kind::begun_by(piece.key) {
            line = line_around(file.text(), piece.span);
            within_limit(
                field,
                blocks_begun[kind as usize],
                kind.most(),
                "blocks of this kind",
            )?;
            blocks_begun[kind as usize] += 1;
            let neighbours = open.last().map_or(0, |it| it.children.len());
            within_limit(field, neighbours, MOST_ON_A_TILE, "units on one tile")?;
            open.push(begin(kind, field, line, open.last())?);
        } else if let Some(kind) = Kind::ended_by(piece.key) {
            line = line_around(file.text(), piece.span);
            let block = end(kind, field, line, open.pop())?;
            let siblings = open.last_mut().map(|parent| &mut parent.children);
            siblings.unwrap_or(&mut outermost).push(block);
        } else if let Some(block) = open.last_mut() {
            block.fields.push(field);
        }
    }
    match open.last() {
        None => Ok(outermost),
        Some(block) => {
            let message = format!("the file ends before `End{}`", block.kind.name());
            Err(cut_short(file, message).with_related(block.opener.location(), "begun here"))
        }
    }
}

#[inline]
fn within_limit(field: Field, earlier: usize, most: usize, what: &str) -> Result<(), Diagnostic> {
    if earlier < most {
        return Ok(());
    }
    Err(field.error(format!(
        "here the scenario passes the limit of {most} {what}"
    )))
}

/// Each line with its line end.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (&str, Span)> {
    text.split_inclusive('\n').scan(0, |offset, line| {
        let start = std::mem::replace(offset, *offset + line.len());
        Some((line, Span::new(start, *offset)))
    })
}

/// The line of a piece, with its line end.
fn line_around(text: &str, piece: Span) -> Span {
    let (bytes, is_end) = (text.as_bytes(), |&byte: &u8| byte == b'\n');
    let start = bytes[..piece.start].iter().rposition(is_end);
    let rest = bytes[piece.end..].iter().position(is_end);
    Span::new(
        start.map_or(0, |it| it + 1),
        rest.map_or(text.len(), |it| piece.end + it + 1),
    )
}

/// An error at the last line of a file that should go on.
pub(super) fn cut_short(file: &Arc<SourceFile>, message: impl Into<String>) -> Diagnostic {
    let last_line = file.line_span(file.text().trim_ascii_end().len());
    error(Location::new(file, last_line), message).with_help("it looks truncated")
}

pub(super) fn error(location: Location, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(MALFORMED, location, message)
}

fn check_version(file: &Arc<SourceFile>) -> Result<(), Diagnostic> {
    if file.line_ending() == "\r" {
        let first_line = Location::new(file, file.line_span(0));
        let error = error(
            first_line,
            "the lines of this file end with a lone carriage return",
        );
        return Err(error.with_help("save it with Windows line ends (CR LF)"));
    }
    let version = pieces(file.text(), 0)
        .take_while(|piece| Kind::begun_by(piece.key).is_none())
        .find(|piece| piece.key == "Version")
        .map(|piece| Field { file, piece })
        .ok_or_else(|| {
            let message = "this is not a scenario: it does not start with `Version=11`";
            error(Location::new(file, file.line_span(0)), message)
        })?;
    match version.number()? {
        11 => Ok(()),
        other => Err(version.error(format!(
            "this scenario has version {other}, but the game reads only version 11"
        ))),
    }
}

fn begin<'a>(
    kind: Kind,
    opener: Field<'a>,
    span: Span,
    enclosing: Option<&Block>,
) -> Result<Block<'a>, Diagnostic> {
    match enclosing {
        _ if enclosing.map(|block| block.kind) == kind.parent() => Ok(Block {
            kind,
            span,
            opener,
            fields: Vec::with_capacity(USUAL_FIELDS),
            children: Vec::new(),
        }),
        Some(block) => Err(unclosed(block, opener)),
        None => Err(opener.error(format!("`{}` must be inside a plot", opener.key()))),
    }
}

fn end<'a>(
    kind: Kind,
    closer: Field,
    line: Span,
    innermost: Option<Block<'a>>,
) -> Result<Block<'a>, Diagnostic> {
    match innermost {
        Some(block) if block.kind == kind => Ok(Block {
            span: Span::new(block.span.start, line.end),
            ..block
        }),
        Some(block) if kind.parent() != Some(block.kind) => Err(unclosed(&block, closer)),
        _ => Err(closer.error(format!("`End{0}` has no `Begin{0}`", kind.name()))),
    }
}

fn unclosed(block: &Block, found: Field) -> Diagnostic {
    let message = format!(
        "expected `End{}` before `{}`",
        block.kind.name(),
        found.key()
    );
    found
        .error(message)
        .with_related(block.opener.location(), "begun here")
}
