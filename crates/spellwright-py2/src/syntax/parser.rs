//! The parser's state, and the steps that every rule of the grammar shares.

use rustc_hash::FxHashMap;

use super::token::{Kind, Token};
use super::{Parsed, SyntaxError, error, lexer};
use crate::ast::{
    Expr, ExprKind, Identifier, Module, Name, NewerSyntax, Scope, Span, Stmt, StmtKind,
};

/// How far the parser recurses into one expression. CPython 2.4 gives up at about 35 brackets.
const MAX_NESTING: usize = 100;
/// `a + b + c` and `a.b.c` grow the tree without recursion, so its height has a limit of its own.
const MAX_HEIGHT: u16 = 400;

/// What is known of the function, class or module being parsed.
#[derive(Default)]
pub(super) struct Block {
    pub scope: Scope,
    pub is_function: bool,
    pub in_loop: bool,
    /// Whether a `finally` clause is nearer than the nearest loop.
    pub in_finally: bool,
    pub returns_value: Option<Span>,
    pub last_yield: Option<Span>,
}

pub(super) struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    at: usize,
    /// The end of the last token taken, not counting line ends and indentation.
    end: u32,
    lexer_error: Option<Box<SyntaxError>>,
    /// CPython finds some mistakes only once the whole file has parsed.
    late_error: Option<SyntaxError>,
    nesting: usize,
    /// The start and the height of each expression that is not yet part of another.
    heights: Vec<(u32, u16)>,
    names: FxHashMap<&'a str, Name>,
    pub block: Block,
    pub class: Option<Name>,
    pub true_division: bool,
    newer_syntax: Vec<NewerSyntax>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let (tokens, lexer_error) = lexer::tokenize(text);
        Parser {
            text,
            tokens,
            at: 0,
            end: 0,
            lexer_error,
            late_error: None,
            nesting: 0,
            heights: Vec::new(),
            names: FxHashMap::default(),
            block: Block::default(),
            class: None,
            true_division: false,
            newer_syntax: Vec::new(),
        }
    }

    pub fn module(mut self) -> Parsed<Module> {
        let mut body = Vec::new();
        while self.peek() != Kind::End {
            self.statement(&mut body)?;
        }
        self.finish(body)
    }

    /// A module whose one statement is an expression.
    pub fn lone_expression(mut self) -> Parsed<Module> {
        self.eat(Kind::Indent);
        let expression = self.test_list()?;
        self.expect(Kind::Newline, "the end of the expression")?;
        self.eat(Kind::Dedent);
        self.expect(Kind::End, "the end of the expression")?;
        self.finish(vec![Stmt {
            span: expression.span,
            kind: StmtKind::Expr(expression),
        }])
    }

    fn finish(mut self, body: Vec<Stmt>) -> Parsed<Module> {
        if let Some(error) = self.late_error {
            return Err(Box::new(error));
        }
        self.newer_syntax.sort_by_key(|newer| newer.span.start);
        Ok(Module {
            body,
            true_division: self.true_division,
            newer_syntax: self.newer_syntax,
        })
    }

    /// Accepts a construct that Python 2.4 does not have.
    pub fn note_newer(&mut self, span: Span, feature: &'static str, version: &'static str) {
        self.newer_syntax.push(NewerSyntax {
            feature,
            version,
            span,
        });
    }

    pub fn peek(&self) -> Kind {
        self.tokens[self.at].kind
    }

    pub fn peek_second(&self) -> Kind {
        self.tokens
            .get(self.at + 1)
            .map_or(Kind::End, |token| token.kind)
    }

    pub fn span(&self) -> Span {
        self.tokens[self.at].span
    }

    pub fn token_text(&self) -> &'a str {
        &self.text[self.span().range()]
    }

    pub fn since(&self, start: u32) -> Span {
        Span {
            start,
            end: self.end,
        }
    }

    /// Takes a token, unless it is the last.
    pub fn advance(&mut self) -> Span {
        let Token { kind, span } = self.tokens[self.at];
        if !matches!(kind, Kind::Newline | Kind::Indent | Kind::Dedent) {
            self.end = span.end;
        }
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        span
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        let found = self.peek() == kind;
        if found {
            self.advance();
        }
        found
    }

    /// Parses what follows `introducer`, if that comes next.
    pub fn after<T>(
        &mut self,
        introducer: Kind,
        rule: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        self.eat(introducer).then(|| rule(self)).transpose()
    }

    pub fn expect(&mut self, kind: Kind, wanted: &str) -> Parsed<()> {
        if self.eat(kind) {
            Ok(())
        } else {
            self.unexpected(wanted)
        }
    }

    pub fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        let mut span = self.span();
        if let (Kind::Invalid, Some(error)) = (self.peek(), &self.lexer_error) {
            return Err(error.clone());
        }
        let found = match self.peek() {
            Kind::Indent => return error(span, "unexpected indent"),
            Kind::Newline => "the end of the line".to_owned(),
            Kind::Dedent => "the end of the block".to_owned(),
            Kind::End => "the end of the file".to_owned(),
            Kind::String => {
                // CPython reports the line on which a token ends.
                span.start += self
                    .token_text()
                    .rfind(['\n', '\r'])
                    .map_or(0, |at| at as u32 + 1);
                "a string".to_owned()
            }
            _ => format!("`{}`", self.token_text()),
        };
        error(
            span,
            format!("invalid syntax: expected {wanted}, found {found}"),
        )
    }

    /// Notes a mistake that the grammar allows, to be reported if the rest parses.
    pub fn reject(&mut self, span: Span, message: impl Into<String>) {
        self.late_error.get_or_insert_with(|| SyntaxError {
            message: message.into(),
            span,
        });
    }

    /// A name exactly as written.
    pub fn plain_identifier(&mut self) -> Parsed<Identifier> {
        if self.peek() != Kind::Name {
            return self.unexpected("a name");
        }
        let text = self.token_text();
        let name = self
            .names
            .entry(text)
            .or_insert_with(|| text.into())
            .clone();
        Ok(Identifier {
            name,
            span: self.advance(),
        })
    }

    /// A name, mangled if it is private to the enclosing class.
    pub fn identifier(&mut self) -> Parsed<Identifier> {
        let mut identifier = self.plain_identifier()?;
        let name = &identifier.name;
        if name.starts_with("__")
            && !name.ends_with("__")
            && let Some(class) = self
                .class
                .as_deref()
                .map(|class| class.trim_start_matches('_'))
            && !class.is_empty()
        {
            identifier.name = format!("_{class}{name}").into();
        }
        Ok(identifier)
    }

    /// Runs a rule that may lead back to itself.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return error(self.span(), "the expression is nested too deeply");
        }
        self.nesting += 1;
        let parsed = rule(self);
        self.nesting -= 1;
        parsed
    }

    /// An expression that runs from `start` to the last token taken.
    pub fn node(&mut self, start: u32, kind: ExprKind) -> Parsed<Expr> {
        let (span, mut height) = (self.since(start), 1);
        while let Some((_, of_child)) = self.heights.pop_if(|it| it.0 >= start) {
            height = height.max(of_child + 1);
        }
        if height > MAX_HEIGHT {
            return error(span, "the expression is nested too deeply");
        }
        self.heights.push((start, height));
        Ok(Expr { kind, span })
    }

    /// No expression reaches from one statement into the next.
    pub fn forget_heights(&mut self) {
        self.heights.clear();
    }

    pub fn bind_name(&mut self, name: &Name, span: Span) {
        if &**name == "None" {
            self.reject(span, "cannot assign to None");
        }
        self.block.scope.bind(name);
    }

    /// Checks that `target` can be assigned to, and makes its names local.
    pub fn bind(&mut self, target: &Expr) {
        let what = match &target.kind {
            ExprKind::Name(name) => return self.bind_name(name, target.span),
            ExprKind::Attribute { name, .. } if &*name.name == "None" => "None",
            ExprKind::Attribute { .. } | ExprKind::Subscript { .. } => return,
            ExprKind::Tuple(items) if items.is_empty() => "()",
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                return items.iter().for_each(|item| self.bind(item));
            }
            ExprKind::Call(_) => "a function call",
            ExprKind::Compare { .. } => "a comparison",
            _ => "this expression",
        };
        self.reject(target.span, format!("cannot assign to {what}"));
    }
}
