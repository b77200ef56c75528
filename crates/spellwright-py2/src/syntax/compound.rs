//! Statements that hold blocks.

use std::mem;

use super::Tight;
use super::parser::Parser;
use super::token::Kind;
use super::{Parsed, error, too_new};
use crate::ast::{Branch, Handler, Stmt, StmtKind};

impl Parser<'_> {
    pub fn statement(&mut self, out: &mut Vec<Stmt>) -> Parsed<()> {
        self.forget_heights();
        let start = self.span().start;
        let rule = match self.peek() {
            Kind::If => Self::if_statement,
            Kind::While => Self::while_statement,
            Kind::For => Self::for_statement,
            Kind::Try => Self::try_statement,
            Kind::Def | Kind::At => Self::def,
            Kind::Class => Self::class,
            // `with` is an ordinary name in Python 2.4, where no name can follow it.
            Kind::Name if self.peek_second() == Kind::Name && self.token_text() == "with" => {
                Self::with_statement
            }
            _ => return self.simple_statements(out),
        };
        let kind = rule(self)?;
        out.push_tightly(Stmt {
            kind,
            span: self.since(start),
        });
        Ok(())
    }

    /// A colon and the block after it.
    pub fn suite(&mut self) -> Parsed<Vec<Stmt>> {
        self.expect(Kind::Colon, "`:`")?;
        let mut body = Vec::with_capacity(1);
        if !self.eat(Kind::Newline) {
            self.simple_statements(&mut body)?;
        } else if self.eat(Kind::Indent) {
            while !self.eat(Kind::Dedent) {
                self.statement(&mut body)?;
            }
        } else if self.peek() == Kind::Invalid {
            return self.unexpected("an indented block");
        } else {
            return error(self.span(), "expected an indented block");
        }
        Ok(body)
    }

    fn otherwise(&mut self) -> Parsed<Vec<Stmt>> {
        Ok(self.after(Kind::Else, Self::suite)?.unwrap_or_default())
    }

    fn loop_body(&mut self) -> Parsed<Vec<Stmt>> {
        let in_loop = mem::replace(&mut self.block.in_loop, true);
        let in_finally = mem::replace(&mut self.block.in_finally, false);
        let body = self.suite();
        (self.block.in_loop, self.block.in_finally) = (in_loop, in_finally);
        body
    }

    fn if_statement(&mut self) -> Parsed<StmtKind> {
        let mut branches = Vec::with_capacity(1);
        while branches.is_empty() || self.peek() == Kind::Elif {
            self.advance();
            branches.push_tightly(Branch {
                test: self.test()?,
                body: self.suite()?,
            });
        }
        Ok(StmtKind::If {
            branches,
            otherwise: self.otherwise()?,
        })
    }

    fn while_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        Ok(StmtKind::While {
            test: Box::new(self.test()?),
            body: self.loop_body()?,
            otherwise: self.otherwise()?,
        })
    }

    fn for_statement(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let target = self.target_list()?;
        self.bind(&target);
        self.expect(Kind::In, "`in`")?;
        Ok(StmtKind::For {
            target: Box::new(target),
            iterable: Box::new(self.test_list()?),
            body: self.loop_body()?,
            otherwise: self.otherwise()?,
        })
    }

    fn with_statement(&mut self) -> Parsed<StmtKind> {
        let keyword = self.advance();
        self.note_newer(keyword, "the `with` statement", "2.5");
        let (manager, mut target) = (Box::new(self.test()?), None);
        if self.token_text() == "as" {
            self.advance();
            let bound = self.arithmetic()?;
            self.bind(&bound);
            target = Some(Box::new(bound));
        }
        Ok(StmtKind::With {
            manager,
            target,
            body: self.suite()?,
        })
    }

    fn try_statement(&mut self) -> Parsed<StmtKind> {
        let start = self.advance().start;
        let mut body = self.suite()?;
        if self.peek() != Kind::Finally {
            let kind = self.except_clauses(body)?;
            if self.peek() != Kind::Finally {
                return Ok(kind);
            }
            self.note_newer(self.span(), "`except` and `finally` in one `try`", "2.5");
            body = vec![Stmt {
                kind,
                span: self.since(start),
            }];
        }
        self.advance();
        if let Some(span) = self.block.last_yield.filter(|span| span.start > start) {
            return too_new(span, "`yield` in a `try` with `finally`", "2.5");
        }
        let in_finally = mem::replace(&mut self.block.in_finally, true);
        let finally = self.suite()?;
        self.block.in_finally = in_finally;
        Ok(StmtKind::TryFinally { body, finally })
    }

    fn except_clauses(&mut self, body: Vec<Stmt>) -> Parsed<StmtKind> {
        let mut handlers: Vec<Handler> = Vec::new();
        while self.peek() == Kind::Except {
            if let Some(bare) = handlers.last().filter(|handler| handler.class.is_none()) {
                self.reject(bare.span, "a bare `except:` must be the last");
            }
            handlers.push_tightly(self.handler()?);
        }
        if handlers.is_empty() {
            return self.unexpected("`except` or `finally`");
        }
        let otherwise = self.otherwise()?;
        Ok(StmtKind::TryExcept {
            body,
            handlers,
            otherwise,
        })
    }

    fn handler(&mut self) -> Parsed<Handler> {
        let start = self.advance().start;
        let (mut class, mut target) = (None, None);
        if self.peek() != Kind::Colon {
            class = Some(self.test()?);
            if self.token_text() == "as" {
                let keyword = self.advance();
                self.note_newer(keyword, "`except ... as`", "2.6");
                target = Some(self.test()?);
            } else {
                target = self.after(Kind::Comma, Self::test)?;
            }
        }
        if let Some(target) = &target {
            self.bind(target);
        }
        let body = self.suite()?;
        Ok(Handler {
            class,
            target,
            body,
            span: self.since(start),
        })
    }
}
