//! Statements that fit on one line.

use super::Tight;
use super::parser::Parser;
use super::token::Kind;
use super::{Parsed, too_new};
use crate::ast::{Alias, BinaryOp, ExprKind, Identifier, Span, Stmt, StmtKind};

impl Parser<'_> {
    /// A line of statements separated by semicolons.
    pub fn simple_statements(&mut self, out: &mut Vec<Stmt>) -> Parsed<()> {
        loop {
            let start = self.span().start;
            let kind = self.simple_statement()?;
            out.push_tightly(Stmt {
                kind,
                span: self.since(start),
            });
            if !self.eat(Kind::Semicolon) || self.peek() == Kind::Newline {
                return self.expect(Kind::Newline, "the end of the line");
            }
        }
    }

    fn simple_statement(&mut self) -> Parsed<StmtKind> {
        let rule: fn(&mut Self, Span) -> Parsed<StmtKind> = match self.peek() {
            Kind::Pass => |_, _| Ok(StmtKind::Pass),
            Kind::Break => Self::break_statement,
            Kind::Continue => Self::continue_statement,
            Kind::Return => Self::return_statement,
            Kind::Yield => Self::yield_statement,
            Kind::Print => |parser, _| parser.print(),
            Kind::Del => |parser, _| parser.delete(),
            Kind::Raise => |parser, _| parser.raise(),
            Kind::Assert => |parser, _| parser.assert(),
            Kind::Exec => |parser, _| parser.exec(),
            Kind::Global => |parser, _| parser.global(),
            Kind::Import => |parser, _| parser.import(),
            Kind::From => |parser, _| parser.import_from(),
            _ => return self.expression_or_assignment(),
        };
        let keyword = self.advance();
        rule(self, keyword)
    }

    fn expression_or_assignment(&mut self) -> Parsed<StmtKind> {
        let mut value = self.test_list()?;
        if let Kind::AugAssign(op) = self.peek() {
            self.advance();
            if matches!(value.kind, ExprKind::Tuple(_) | ExprKind::List(_)) {
                self.reject(value.span, "augmented assignment needs a single target");
            }
            self.bind(&value);
            return Ok(StmtKind::AugAssign {
                target: Box::new(value),
                op,
                value: self.test_list()?,
            });
        }
        let mut targets = Vec::new();
        while self.eat(Kind::Assign) {
            self.bind(&value);
            targets.push_tightly(value);
            value = self.test_list()?;
        }
        Ok(if targets.is_empty() {
            StmtKind::Expr(value)
        } else {
            StmtKind::Assign { targets, value }
        })
    }

    fn break_statement(&mut self, keyword: Span) -> Parsed<StmtKind> {
        if !self.block.in_loop {
            self.reject(keyword, "`break` outside a loop");
        }
        Ok(StmtKind::Break)
    }

    fn continue_statement(&mut self, keyword: Span) -> Parsed<StmtKind> {
        if !self.block.in_loop {
            self.reject(keyword, "`continue` outside a loop");
        } else if self.block.in_finally {
            self.reject(keyword, "`continue` inside a `finally` clause");
        }
        Ok(StmtKind::Continue)
    }

    fn return_statement(&mut self, keyword: Span) -> Parsed<StmtKind> {
        if !self.block.is_function {
            self.reject(keyword, "`return` outside a function");
        }
        if !self.peek().starts_expression() {
            return Ok(StmtKind::Return(None));
        }
        self.block.returns_value.get_or_insert(keyword);
        Ok(StmtKind::Return(Some(self.test_list()?)))
    }

    fn yield_statement(&mut self, keyword: Span) -> Parsed<StmtKind> {
        if !self.block.is_function {
            self.reject(keyword, "`yield` outside a function");
        }
        if self.peek() == Kind::Newline {
            return too_new(keyword, "`yield` without a value", "2.5");
        }
        self.block.last_yield = Some(keyword);
        Ok(StmtKind::Yield(self.test_list()?))
    }

    fn print(&mut self) -> Parsed<StmtKind> {
        let destination = self.after(Kind::Operator(BinaryOp::ShiftRight), Self::test)?;
        let (mut values, mut newline) = (Vec::new(), true);
        let mut more = if destination.is_some() {
            self.eat(Kind::Comma)
        } else {
            self.peek().starts_expression()
        };
        while more {
            values.push(self.test()?);
            newline = !self.eat(Kind::Comma);
            more = !newline && self.peek().starts_expression();
        }
        Ok(StmtKind::Print {
            destination: destination.map(Box::new),
            values,
            newline,
        })
    }

    fn delete(&mut self) -> Parsed<StmtKind> {
        let first = self.arithmetic()?;
        let targets = self.more_items(first, Self::arithmetic)?;
        targets.iter().for_each(|target| self.bind(target));
        Ok(StmtKind::Delete(targets))
    }

    fn raise(&mut self) -> Parsed<StmtKind> {
        let mut operands = Vec::new();
        if self.peek().starts_expression() {
            operands.push(self.test()?);
            while operands.len() < 3 && self.eat(Kind::Comma) {
                operands.push(self.test()?);
            }
        }
        Ok(StmtKind::Raise(operands))
    }

    fn assert(&mut self) -> Parsed<StmtKind> {
        Ok(StmtKind::Assert {
            test: self.test()?,
            message: self.after(Kind::Comma, Self::test)?.map(Box::new),
        })
    }

    fn exec(&mut self) -> Parsed<StmtKind> {
        let mut operands = vec![self.arithmetic()?];
        if self.eat(Kind::In) {
            operands.push(self.test()?);
            operands.extend(self.after(Kind::Comma, Self::test)?);
        }
        Ok(StmtKind::Exec(operands))
    }

    fn global(&mut self) -> Parsed<StmtKind> {
        let mut names = vec![self.identifier()?];
        while self.eat(Kind::Comma) {
            names.push(self.identifier()?);
        }
        for identifier in &names {
            self.block.scope.declare_global(&identifier.name);
        }
        Ok(StmtKind::Global(names))
    }

    fn import(&mut self) -> Parsed<StmtKind> {
        let mut modules = vec![self.alias(Self::dotted_name)?];
        while self.eat(Kind::Comma) {
            modules.push(self.alias(Self::dotted_name)?);
        }
        Ok(StmtKind::Import(modules))
    }

    fn import_from(&mut self) -> Parsed<StmtKind> {
        if self.peek() == Kind::Dot {
            return too_new(self.span(), "a relative import", "2.5");
        }
        let module = self.dotted_name()?;
        self.expect(Kind::Import, "`import`")?;
        if self.eat(Kind::STAR) {
            return Ok(StmtKind::ImportAll(module));
        }
        let parenthesized = self.eat(Kind::OpenParen);
        let mut names = vec![self.alias(Self::plain_identifier)?];
        while self.eat(Kind::Comma) && !(parenthesized && self.peek() == Kind::CloseParen) {
            names.push(self.alias(Self::plain_identifier)?);
        }
        if parenthesized {
            self.expect(Kind::CloseParen, "`)`")?;
        }
        if &*module.name == "__future__" {
            names
                .iter()
                .try_for_each(|alias| self.enable_feature(&alias.name))?;
        }
        Ok(StmtKind::ImportFrom { module, names })
    }

    fn enable_feature(&mut self, feature: &Identifier) -> Parsed<()> {
        let quoted = format!("`{}`", feature.name);
        match &*feature.name {
            "division" => self.true_division = true,
            "generators" | "nested_scopes" => {}
            "with_statement" => self.note_newer(feature.span, "`with_statement`", "2.5"),
            "absolute_import" => return too_new(feature.span, &quoted, "2.5"),
            "print_function" | "unicode_literals" => return too_new(feature.span, &quoted, "2.6"),
            _ => self.reject(
                feature.span,
                format!("future feature {quoted} is not defined"),
            ),
        }
        Ok(())
    }

    fn alias(&mut self, rule: fn(&mut Self) -> Parsed<Identifier>) -> Parsed<Alias> {
        let mut alias = Alias {
            name: rule(self)?,
            rename: None,
        };
        if self.token_text() == "as" {
            self.advance();
            alias.rename = Some(self.identifier()?);
        }
        self.bind_name(&alias.bound_name().into(), alias.name.span);
        Ok(alias)
    }

    fn dotted_name(&mut self) -> Parsed<Identifier> {
        let first = self.plain_identifier()?;
        let mut name = first.name.to_string();
        while self.eat(Kind::Dot) {
            name.extend([".", &self.plain_identifier()?.name]);
        }
        Ok(Identifier {
            name: name.into(),
            span: self.since(first.span.start),
        })
    }
}
