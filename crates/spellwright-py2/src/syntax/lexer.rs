//! Splits text into tokens, with Python 2's rules for indentation.

use memchr::memchr2;

use super::token::{Kind, Token};
use super::{Parsed, SyntaxError, error, too_new};
use crate::ast::Span;

const TAB_STOP: usize = 8;
const FORM_FEED: u8 = 0x0c;
/// CPython's own limit.
const MAX_INDENTS: usize = 100;
/// The longest script, in bytes. The longest that we know of has a quarter of this.
const MAX_TEXT: usize = 4 << 20;

/// The tokens end with `End`, or with `Invalid` if there is an error.
pub(super) fn tokenize(text: &str) -> (Vec<Token>, Option<Box<SyntaxError>>) {
    let mut lexer = Lexer {
        text,
        at: text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len(),
        tokens: Vec::with_capacity(text.len().min(MAX_TEXT) / 4),
        indents: Vec::new(),
        open_brackets: 0,
    };
    let error = lexer.file().err();
    if let Some(error) = &error {
        lexer.tokens.push(Token {
            kind: Kind::Invalid,
            span: error.span,
        });
    }
    (lexer.tokens, error)
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token>,
    /// The columns of the open blocks.
    indents: Vec<usize>,
    open_brackets: usize,
}

impl Lexer<'_> {
    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn since(&self, start: usize) -> Span {
        Span {
            start: start as u32,
            end: self.at as u32,
        }
    }

    fn push(&mut self, kind: Kind, start: usize) {
        self.tokens.push(Token {
            kind,
            span: self.since(start),
        });
    }

    fn skip(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| wanted(byte)).count();
    }

    fn eat(&mut self, any_of: &[u8]) -> bool {
        let found = self
            .rest()
            .first()
            .is_some_and(|byte| any_of.contains(byte));
        self.at += usize::from(found);
        found
    }

    fn eat_line_end(&mut self) -> bool {
        let carriage_return = self.eat(b"\r");
        self.eat(b"\n") || carriage_return
    }

    fn skip_comment(&mut self) {
        if self.eat(b"#") {
            self.at += memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len());
        }
    }

    /// The end of the last line, which is where CPython reports a file that stops short.
    fn end_of_file(&self) -> Span {
        let text = self.text.strip_suffix('\n').unwrap_or(self.text);
        let end = text.strip_suffix('\r').unwrap_or(text).len() as u32;
        Span { start: end, end }
    }

    fn file(&mut self) -> Parsed<()> {
        if self.text.len() > MAX_TEXT {
            let message = format!(
                "the script is larger than the limit of {} MiB",
                MAX_TEXT >> 20
            );
            return error(Span::default(), message);
        }
        loop {
            let start = self.at;
            let column = self.indentation();
            self.skip_comment();
            if self.rest().is_empty() {
                break;
            }
            if !self.eat_line_end() {
                self.open_or_close_blocks(column, start)?;
                self.logical_line()?;
            }
        }
        let span = self.end_of_file();
        let dedents = self.indents.iter().map(|_| Kind::Dedent);
        self.tokens
            .extend(dedents.chain([Kind::End]).map(|kind| Token { kind, span }));
        Ok(())
    }

    fn indentation(&mut self) -> usize {
        let mut column = 0;
        loop {
            column = match self.rest().first() {
                Some(b' ') => column + 1,
                Some(b'\t') => (column / TAB_STOP + 1) * TAB_STOP,
                Some(&FORM_FEED) => 0,
                _ => return column,
            };
            self.at += 1;
        }
    }

    fn open_or_close_blocks(&mut self, column: usize, start: usize) -> Parsed<()> {
        let current = |lexer: &Self| lexer.indents.last().copied().unwrap_or(0);
        if column > current(self) {
            self.indents.push(column);
            if self.indents.len() >= MAX_INDENTS {
                return error(self.since(start), "too many levels of indentation");
            }
            self.push(Kind::Indent, start);
        }
        let before = self.tokens.len();
        while column < current(self) {
            self.indents.pop();
            self.push(Kind::Dedent, self.at);
        }
        if column != current(self) {
            self.tokens.truncate(before);
            return error(
                self.since(start),
                "unindent does not match any outer indentation level",
            );
        }
        Ok(())
    }

    fn logical_line(&mut self) -> Parsed<()> {
        loop {
            self.skip(|byte| matches!(byte, b' ' | b'\t' | FORM_FEED));
            self.skip_comment();
            let start = self.at;
            let kind = match self.rest() {
                [] if self.open_brackets > 0 => {
                    return error(
                        self.end_of_file(),
                        "the file ends before a bracket is closed",
                    );
                }
                [] | [b'\n' | b'\r', ..] => {
                    if self.open_brackets == 0 {
                        self.push(Kind::Newline, start);
                        self.eat_line_end();
                        return Ok(());
                    }
                    self.eat_line_end();
                    continue;
                }
                [b'\\', ..] => {
                    self.at += 1;
                    if !self.eat_line_end() {
                        return error(
                            self.since(start),
                            "unexpected character after line continuation character",
                        );
                    }
                    if self.rest().is_empty() {
                        return error(self.end_of_file(), "the file ends after a backslash");
                    }
                    continue;
                }
                [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => self.word()?,
                [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number()?,
                &[quote @ (b'"' | b'\''), ..] => self.string(quote)?,
                _ => self.punctuation()?,
            };
            self.push(kind, start);
        }
    }

    fn word(&mut self) -> Parsed<Kind> {
        let start = self.at;
        self.skip(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let word = &self.text.as_bytes()[start..self.at];
        if let &[quote @ (b'"' | b'\''), ..] = self.rest() {
            match word.to_ascii_lowercase().as_slice() {
                b"r" | b"u" | b"ur" => return self.string(quote),
                b"b" | b"br" => return too_new(self.since(start), "a bytes literal", "2.6"),
                b"f" => return too_new(self.since(start), "an f-string", "3.6"),
                _ => {}
            }
        }
        Ok(Kind::of_word(word))
    }

    fn number(&mut self) -> Parsed<Kind> {
        let start = self.at;
        match self.rest() {
            [b'0', b'x' | b'X', ..] => {
                self.at += 2;
                self.skip(|byte| byte.is_ascii_hexdigit());
                self.eat(b"lL");
                return Ok(Kind::Number);
            }
            [b'0', b'b' | b'B' | b'o' | b'O', b'0'..=b'9', ..] => {
                self.at += 2;
                return too_new(self.since(start), "this number prefix", "2.6");
            }
            _ => self.skip(|byte| byte.is_ascii_digit()),
        }
        if self.eat(b"lL") {
            return Ok(Kind::Number);
        }
        if self.eat(b".") {
            self.skip(|byte| byte.is_ascii_digit());
        }
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] =
            self.rest()
        {
            self.at += 2;
            self.skip(|byte| byte.is_ascii_digit());
        }
        self.eat(b"jJ");
        Ok(Kind::Number)
    }

    fn string(&mut self, quote: u8) -> Parsed<Kind> {
        let triple = [quote; 3];
        let is_triple = self.rest().starts_with(&triple);
        let delimiter = if is_triple { &triple[..] } else { &triple[..1] };
        let mut line_start = self.at;
        self.at += delimiter.len();
        loop {
            self.skip(|byte| byte != quote && !matches!(byte, b'\\' | b'\n' | b'\r'));
            match self.rest() {
                rest if rest.starts_with(delimiter) => {
                    self.at += delimiter.len();
                    return Ok(Kind::String);
                }
                [] if is_triple => {
                    return error(
                        self.end_of_file(),
                        "the file ends before a triple-quoted string is closed",
                    );
                }
                [] | [b'\n' | b'\r', ..] if !is_triple => {
                    return error(
                        self.since(line_start),
                        "the line ends before the string is closed",
                    );
                }
                [b'\\', _, ..] => {
                    self.at += 1;
                    if self.eat_line_end() {
                        line_start = self.at;
                    } else {
                        self.at += 1;
                    }
                }
                _ => self.at += 1,
            }
        }
    }

    fn punctuation(&mut self) -> Parsed<Kind> {
        let start = self.at;
        let Some((kind, length)) = Kind::of_punctuation(self.rest()) else {
            let character = self.text[start..].chars().next().unwrap_or_default();
            self.at += character.len_utf8();
            return error(
                self.since(start),
                format!("unexpected character {character:?}"),
            );
        };
        self.at += length;
        match kind {
            Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace => self.open_brackets += 1,
            Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace => {
                self.open_brackets = self.open_brackets.saturating_sub(1)
            }
            _ => {}
        }
        Ok(kind)
    }
}
