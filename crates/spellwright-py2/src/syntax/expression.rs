//! Operators and comma-separated lists.

use super::Parsed;
use super::Tight;
use super::parser::Parser;
use super::token::Kind;
use crate::ast::{BinaryOp, CompareOp, Expr, ExprKind, UnaryOp};

type Rule<'a> = fn(&mut Parser<'a>) -> Parsed<Expr>;

impl<'a> Parser<'a> {
    /// One expression, or a tuple without parentheses.
    pub fn test_list(&mut self) -> Parsed<Expr> {
        self.tuple_or_one(Self::test)
    }

    /// The target of a `for`, which must stop before `in`.
    pub fn target_list(&mut self) -> Parsed<Expr> {
        self.tuple_or_one(Self::arithmetic)
    }

    fn tuple_or_one(&mut self, rule: Rule<'a>) -> Parsed<Expr> {
        let start = self.span().start;
        let first = rule(self)?;
        if self.peek() != Kind::Comma {
            return Ok(first);
        }
        let items = self.more_items(first, rule)?;
        self.node(start, ExprKind::Tuple(items))
    }

    /// The rest of a list that may end with a comma.
    pub fn more_items(&mut self, first: Expr, rule: Rule<'a>) -> Parsed<Vec<Expr>> {
        let mut items = vec![first];
        while self.eat(Kind::Comma) && self.peek().starts_expression() {
            items.push_tightly(rule(self)?);
        }
        Ok(items)
    }

    /// Any expression but a bare tuple; Python's grammar calls it a test.
    pub fn test(&mut self) -> Parsed<Expr> {
        let start = self.span().start;
        let then = self.unconditional()?;
        if self.peek() != Kind::If {
            return Ok(then);
        }
        let keyword = self.advance();
        self.note_newer(keyword, "a conditional expression", "2.5");
        let (then, test) = (Box::new(then), Box::new(self.unconditional()?));
        self.expect(Kind::Else, "`else`")?;
        let otherwise = Box::new(self.nested(Self::test)?);
        self.node(
            start,
            ExprKind::Conditional {
                then,
                test,
                otherwise,
            },
        )
    }

    /// The iterable of a list comprehension, which must stop before `if`.
    pub fn unconditional_list(&mut self) -> Parsed<Expr> {
        self.tuple_or_one(Self::unconditional)
    }

    /// A test that stops before `if`.
    pub fn unconditional(&mut self) -> Parsed<Expr> {
        self.nested(|parser| match parser.peek() {
            Kind::Lambda => parser.lambda(),
            _ => parser.joined(Kind::Or, Self::conjunction, ExprKind::Or),
        })
    }

    fn conjunction(&mut self) -> Parsed<Expr> {
        self.joined(Kind::And, Self::negation, ExprKind::And)
    }

    fn joined(
        &mut self,
        word: Kind,
        rule: Rule<'a>,
        join: fn(Vec<Expr>) -> ExprKind,
    ) -> Parsed<Expr> {
        let start = self.span().start;
        let first = rule(self)?;
        if self.peek() != word {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(word) {
            operands.push_tightly(rule(self)?);
        }
        self.node(start, join(operands))
    }

    fn negation(&mut self) -> Parsed<Expr> {
        match self.peek() {
            Kind::Not => self.unary(UnaryOp::Not, Self::negation),
            _ => self.comparison(),
        }
    }

    fn unary(&mut self, op: UnaryOp, rule: Rule<'a>) -> Parsed<Expr> {
        let start = self.advance().start;
        let operand = Box::new(self.nested(rule)?);
        self.node(start, ExprKind::Unary { op, operand })
    }

    fn comparison(&mut self) -> Parsed<Expr> {
        let start = self.span().start;
        let left = self.arithmetic()?;
        let mut rest = Vec::new();
        while let Some(op) = self.compare_op() {
            rest.push_tightly((op, self.arithmetic()?));
        }
        if rest.is_empty() {
            return Ok(left);
        }
        self.node(
            start,
            ExprKind::Compare {
                left: Box::new(left),
                rest,
            },
        )
    }

    fn compare_op(&mut self) -> Option<CompareOp> {
        let op = match self.peek() {
            Kind::Compare(op) => op,
            Kind::In => CompareOp::In,
            Kind::Not if self.peek_second() == Kind::In => CompareOp::NotIn,
            Kind::Is if self.peek_second() == Kind::Not => CompareOp::IsNot,
            Kind::Is => CompareOp::Is,
            _ => return None,
        };
        self.advance();
        if matches!(op, CompareOp::NotIn | CompareOp::IsNot) {
            self.advance();
        }
        Some(op)
    }

    /// Everything that binds tighter than a comparison.
    pub fn arithmetic(&mut self) -> Parsed<Expr> {
        self.binary_above(0)
    }

    fn binary_above(&mut self, floor: u8) -> Parsed<Expr> {
        let start = self.span().start;
        let mut left = self.factor()?;
        while let Kind::Operator(op) = self.peek()
            && precedence(op) > floor
        {
            self.advance();
            let right = Box::new(self.nested(|parser| parser.binary_above(precedence(op)))?);
            left = self.node(
                start,
                ExprKind::Binary {
                    left: Box::new(left),
                    op,
                    right,
                },
            )?;
        }
        Ok(left)
    }

    fn factor(&mut self) -> Parsed<Expr> {
        match self.peek() {
            Kind::Operator(BinaryOp::Subtract) => self.unary(UnaryOp::Negate, Self::factor),
            Kind::Operator(BinaryOp::Add) => self.unary(UnaryOp::Plus, Self::factor),
            Kind::Tilde => self.unary(UnaryOp::Invert, Self::factor),
            _ => self.power(),
        }
    }

    fn power(&mut self) -> Parsed<Expr> {
        let start = self.span().start;
        let base = self.primary()?;
        if !self.eat(Kind::DOUBLE_STAR) {
            return Ok(base);
        }
        let right = Box::new(self.nested(Self::factor)?);
        self.node(
            start,
            ExprKind::Binary {
                left: Box::new(base),
                op: BinaryOp::Power,
                right,
            },
        )
    }
}

fn precedence(op: BinaryOp) -> u8 {
    use BinaryOp::*;
    match op {
        BitOr => 1,
        BitXor => 2,
        BitAnd => 3,
        ShiftLeft | ShiftRight => 4,
        Add | Subtract => 5,
        Multiply | Divide | FloorDivide | Modulo => 6,
        Power => 7,
    }
}
