//! Literals, displays and comprehensions, and the calls, subscripts and attributes that follow them.

use std::{mem, sync::Arc};

use super::Tight;
use super::parser::Parser;
use super::token::Kind;
use super::{Parsed, error, literal, too_new};
use crate::ast::{Call, Comprehension, Expr, ExprKind, ForClause, Generator, Identifier, Node};

impl Parser<'_> {
    pub fn primary(&mut self) -> Parsed<Expr> {
        let start = self.span().start;
        let mut object = self.atom()?;
        loop {
            let kind = if self.eat(Kind::Dot) {
                ExprKind::Attribute {
                    object: Box::new(object),
                    name: self.identifier()?,
                }
            } else if self.eat(Kind::OpenParen) {
                self.call(object)?
            } else if self.eat(Kind::OpenBracket) {
                ExprKind::Subscript {
                    object: Box::new(object),
                    index: Box::new(self.subscripts()?),
                }
            } else {
                return Ok(object);
            };
            object = self.node(start, kind)?;
        }
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let span = self.span();
        let kind = match self.peek() {
            Kind::Name => ExprKind::Name(self.identifier()?.name),
            Kind::Number => {
                let Some(number) = literal::number(self.token_text()) else {
                    return error(span, "invalid number");
                };
                self.advance();
                number
            }
            Kind::String => self.strings()?,
            Kind::OpenParen => return self.parenthesized(),
            Kind::OpenBracket => self.list()?,
            Kind::OpenBrace => self.dict()?,
            Kind::Backquote => {
                self.advance();
                let operand = self.test_list()?;
                self.expect(Kind::Backquote, "a closing backquote")?;
                ExprKind::Repr(Box::new(operand))
            }
            Kind::Yield => return too_new(span, "`yield` as an expression", "2.5"),
            _ => return self.unexpected("an expression"),
        };
        self.node(span.start, kind)
    }

    fn strings(&mut self) -> Parsed<ExprKind> {
        let (mut text, mut is_unicode) = (String::new(), false);
        while self.peek() == Kind::String {
            is_unicode |= literal::string(self.token_text(), &mut text)
                .or_else(|message| error(self.span(), message))?;
            self.advance();
        }
        Ok(if is_unicode {
            ExprKind::Unicode(text.into())
        } else {
            ExprKind::Str(text.into())
        })
    }

    fn parenthesized(&mut self) -> Parsed<Expr> {
        let start = self.advance().start;
        if self.eat(Kind::CloseParen) {
            return self.node(start, ExprKind::Tuple(Vec::new()));
        }
        let first = self.test()?;
        let kind = match self.peek() {
            Kind::For => self.generator(first)?,
            Kind::Comma => ExprKind::Tuple(self.more_items(first, Self::test)?),
            _ => return self.expect(Kind::CloseParen, "`)`").map(|()| first),
        };
        self.expect(Kind::CloseParen, "`)`")?;
        self.node(start, kind)
    }

    fn list(&mut self) -> Parsed<ExprKind> {
        self.advance();
        if self.eat(Kind::CloseBracket) {
            return Ok(ExprKind::List(Vec::new()));
        }
        let first = self.test()?;
        let kind = match self.peek() {
            Kind::For => ExprKind::ListComprehension(Box::new(
                self.comprehension(first, Self::unconditional_list)?,
            )),
            _ => ExprKind::List(self.more_items(first, Self::test)?),
        };
        self.expect(Kind::CloseBracket, "`]`")?;
        Ok(kind)
    }

    fn dict(&mut self) -> Parsed<ExprKind> {
        self.advance();
        let mut entries = Vec::new();
        while self.peek() != Kind::CloseBrace {
            let key = self.test()?;
            if entries.is_empty()
                && matches!(self.peek(), Kind::Comma | Kind::CloseBrace | Kind::For)
            {
                return too_new(self.span(), "a set in braces", "2.7");
            }
            self.expect(Kind::Colon, "`:`")?;
            entries.push((key, self.test()?));
            if self.peek() == Kind::For {
                return too_new(self.span(), "a dict comprehension", "2.7");
            }
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::CloseBrace, "`}`")?;
        Ok(ExprKind::Dict(entries))
    }

    fn generator(&mut self, element: Expr) -> Parsed<ExprKind> {
        let outer = mem::take(&mut self.block);
        let comprehension = self.comprehension(element, Self::unconditional)?;
        self.bind_list_comprehensions(&comprehension.element);
        let scope = mem::replace(&mut self.block, outer).scope;
        Ok(ExprKind::Generator(Arc::new(Generator {
            comprehension,
            scope,
        })))
    }

    /// A generator's element is parsed before its `for` reveals that it has a scope of its own.
    fn bind_list_comprehensions(&mut self, element: &Expr) {
        Node::Expr(element).walk(&mut |node| match node {
            Node::Expr(Expr {
                kind: ExprKind::ListComprehension(inner),
                ..
            }) => {
                inner
                    .clauses
                    .iter()
                    .for_each(|clause| self.bind(&clause.target));
                true
            }
            Node::Expr(Expr { kind, .. }) => !matches!(kind, ExprKind::Generator(_)),
            Node::Stmt(_) => false,
        });
    }

    fn comprehension(
        &mut self,
        element: Expr,
        iterable: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Comprehension> {
        let mut clauses = Vec::new();
        while self.eat(Kind::For) {
            let target = self.nested(Self::target_list)?;
            self.bind(&target);
            self.expect(Kind::In, "`in`")?;
            let iterable = iterable(self)?;
            let mut conditions = Vec::new();
            while self.eat(Kind::If) {
                conditions.push(self.unconditional()?);
            }
            clauses.push(ForClause {
                target,
                iterable,
                conditions,
            });
        }
        Ok(Comprehension { element, clauses })
    }

    fn subscripts(&mut self) -> Parsed<Expr> {
        let start = self.span().start;
        let mut index = self.subscript()?;
        if self.peek() == Kind::Comma {
            let mut items = vec![index];
            while self.eat(Kind::Comma) && self.peek() != Kind::CloseBracket {
                items.push(self.subscript()?);
            }
            index = self.node(start, ExprKind::Tuple(items))?;
        }
        self.expect(Kind::CloseBracket, "`]`")?;
        Ok(index)
    }

    fn subscript(&mut self) -> Parsed<Expr> {
        let start = self.span().start;
        if self.peek() == Kind::Dot {
            for _ in 0..3 {
                self.expect(Kind::Dot, "`...`")?;
            }
            return self.node(start, ExprKind::Ellipsis);
        }
        let lower = if self.peek() == Kind::Colon {
            None
        } else {
            let index = self.test()?;
            if self.peek() != Kind::Colon {
                return Ok(index);
            }
            Some(Box::new(index))
        };
        let (upper, step) = (self.slice_part()?, self.slice_part()?);
        self.node(start, ExprKind::Slice { lower, upper, step })
    }

    fn slice_part(&mut self) -> Parsed<Option<Box<Expr>>> {
        let present = self.eat(Kind::Colon) && self.peek().starts_expression();
        present.then(|| self.test().map(Box::new)).transpose()
    }

    /// The arguments after an opening parenthesis.
    pub fn call(&mut self, function: Expr) -> Parsed<ExprKind> {
        let mut call = Box::new(Call {
            function,
            arguments: Vec::new(),
            keywords: Vec::new(),
            rest: None,
            more_keywords: None,
        });
        while self.peek() != Kind::CloseParen {
            if self.eat(Kind::STAR) {
                call.rest = Some(Box::new(self.test()?));
                if !self.eat(Kind::Comma) {
                    break;
                }
                if self.peek() == Kind::Name {
                    return too_new(self.span(), "an argument after `*`", "2.6");
                }
                if self.peek() != Kind::DOUBLE_STAR {
                    return self.unexpected("`**`");
                }
            }
            if self.eat(Kind::DOUBLE_STAR) {
                call.more_keywords = Some(Box::new(self.test()?));
                break;
            }
            self.argument(&mut call)?;
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::CloseParen, "`,` or `)`")?;
        Ok(ExprKind::Call(call))
    }

    fn argument(&mut self, call: &mut Call) -> Parsed<()> {
        if self.peek() == Kind::Name && self.peek_second() == Kind::Assign {
            let keyword = self.plain_identifier()?;
            self.advance();
            self.check_keyword(call, &keyword);
            call.keywords.push_tightly((keyword, self.test()?));
            return Ok(());
        }
        let start = self.span().start;
        let mut argument = self.test()?;
        if self.peek() == Kind::For {
            let generator = self.generator(argument)?;
            argument = self.node(start, generator)?;
            if !call.arguments.is_empty()
                || self.peek() == Kind::Comma && self.peek_second() != Kind::CloseParen
            {
                self.reject(
                    argument.span,
                    "a generator expression needs parentheses unless it is the only argument",
                );
            }
        }
        if !call.keywords.is_empty() {
            self.reject(argument.span, "non-keyword argument after keyword argument");
        }
        call.arguments.push_tightly(argument);
        Ok(())
    }

    fn check_keyword(&mut self, call: &Call, keyword: &Identifier) {
        if call.keywords.len() >= 255 {
            self.reject(keyword.span, "more than 255 arguments");
        } else if call
            .keywords
            .iter()
            .any(|(other, _)| other.name == keyword.name)
        {
            self.reject(keyword.span, "duplicate keyword argument");
        }
    }
}
