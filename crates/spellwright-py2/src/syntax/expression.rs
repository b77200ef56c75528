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
            _ => parser.operation(OR),
        })
    }

    fn compare_op(&self) -> Option<CompareOp> {
        Some(match self.peek() {
            Kind::Compare(op) => op,
            Kind::In => CompareOp::In,
            Kind::Not if self.peek_second() == Kind::In => CompareOp::NotIn,
            Kind::Is if self.peek_second() == Kind::Not => CompareOp::IsNot,
            Kind::Is => CompareOp::Is,
            _ => return None,
        })
    }

    /// Everything that binds tighter than a comparison.
    pub fn arithmetic(&mut self) -> Parsed<Expr> {
        self.operation(COMPARISON + 1)
    }

    /// An operand, with all the operators that bind at least as tightly as `floor`.
    fn operation(&mut self, floor: u8) -> Parsed<Expr> {
        let start = self.span().start;
        let mut left = match self.peek() {
            Kind::Not if floor <= NOT => self.unary(UnaryOp::Not, NOT),
            Kind::Operator(BinaryOp::Subtract) => self.unary(UnaryOp::Negate, SIGN),
            Kind::Operator(BinaryOp::Add) => self.unary(UnaryOp::Plus, SIGN),
            Kind::Tilde => self.unary(UnaryOp::Invert, SIGN),
            _ => self.primary(),
        }?;
        loop {
            let kind = match self.peek() {
                Kind::Or if floor == OR => ExprKind::Or(self.joined(left, Kind::Or, AND)?),
                Kind::And if floor <= AND => ExprKind::And(self.joined(left, Kind::And, NOT)?),
                Kind::Operator(op) if floor <= precedence(op) => self.binary(left, op)?,
                _ if floor <= COMPARISON && self.compare_op().is_some() => self.comparison(left)?,
                _ => return Ok(left),
            };
            left = self.node(start, kind)?;
        }
    }

    fn unary(&mut self, op: UnaryOp, floor: u8) -> Parsed<Expr> {
        let start = self.advance().start;
        let operand = Box::new(self.nested(|parser| parser.operation(floor))?);
        self.node(start, ExprKind::Unary { op, operand })
    }

    fn binary(&mut self, left: Expr, op: BinaryOp) -> Parsed<ExprKind> {
        self.advance();
        // `**` groups to the right, and takes a signed exponent.
        let floor = (precedence(op) + 1).min(SIGN);
        let right = self.nested(|parser| parser.operation(floor))?;
        Ok(ExprKind::Binary {
            left: Box::new(left),
            op,
            right: Box::new(right),
        })
    }

    fn joined(&mut self, first: Expr, word: Kind, floor: u8) -> Parsed<Vec<Expr>> {
        let mut operands = vec![first];
        while self.eat(word) {
            operands.push_tightly(self.operation(floor)?);
        }
        Ok(operands)
    }

    fn comparison(&mut self, left: Expr) -> Parsed<ExprKind> {
        let mut rest = Vec::new();
        while let Some(op) = self.compare_op() {
            self.advance();
            if matches!(op, CompareOp::NotIn | CompareOp::IsNot) {
                self.advance();
            }
            rest.push_tightly((op, self.arithmetic()?));
        }
        Ok(ExprKind::Compare {
            left: Box::new(left),
            rest,
        })
    }
}

/// How tightly each operator binds. The arithmetic ones lie between `COMPARISON` and `SIGN`.
const OR: u8 = 0;
const AND: u8 = 1;
const NOT: u8 = 2;
const COMPARISON: u8 = 3;
const SIGN: u8 = 10;

fn precedence(op: BinaryOp) -> u8 {
    use BinaryOp::*;
    match op {
        BitOr => 4,
        BitXor => 5,
        BitAnd => 6,
        ShiftLeft | ShiftRight => 7,
        Add | Subtract => 8,
        Multiply | Divide | FloorDivide | Modulo => 9,
        Power => SIGN + 1,
    }
}
