//! Tokens.

use crate::ast::{BinaryOp, CompareOp, Span};

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    String,
    Newline,
    Indent,
    Dedent,
    End,
    /// Where the lexer gave up. The parser reports that only if it gets this far.
    Invalid,
    Operator(BinaryOp),
    AugAssign(BinaryOp),
    Compare(CompareOp),
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Colon,
    Semicolon,
    Dot,
    Assign,
    Tilde,
    Backquote,
    At,
    And,
    Assert,
    Break,
    Class,
    Continue,
    Def,
    Del,
    Elif,
    Else,
    Except,
    Exec,
    Finally,
    For,
    From,
    Global,
    If,
    Import,
    In,
    Is,
    Lambda,
    Not,
    Or,
    Pass,
    Print,
    Raise,
    Return,
    Try,
    While,
    Yield,
}

impl Kind {
    pub const STAR: Kind = Kind::Operator(BinaryOp::Multiply);
    pub const DOUBLE_STAR: Kind = Kind::Operator(BinaryOp::Power);

    /// `as` and `with` are ordinary names in Python 2.4.
    pub fn of_word(word: &[u8]) -> Kind {
        match word {
            b"and" => Kind::And,
            b"assert" => Kind::Assert,
            b"break" => Kind::Break,
            b"class" => Kind::Class,
            b"continue" => Kind::Continue,
            b"def" => Kind::Def,
            b"del" => Kind::Del,
            b"elif" => Kind::Elif,
            b"else" => Kind::Else,
            b"except" => Kind::Except,
            b"exec" => Kind::Exec,
            b"finally" => Kind::Finally,
            b"for" => Kind::For,
            b"from" => Kind::From,
            b"global" => Kind::Global,
            b"if" => Kind::If,
            b"import" => Kind::Import,
            b"in" => Kind::In,
            b"is" => Kind::Is,
            b"lambda" => Kind::Lambda,
            b"not" => Kind::Not,
            b"or" => Kind::Or,
            b"pass" => Kind::Pass,
            b"print" => Kind::Print,
            b"raise" => Kind::Raise,
            b"return" => Kind::Return,
            b"try" => Kind::Try,
            b"while" => Kind::While,
            b"yield" => Kind::Yield,
            _ => Kind::Name,
        }
    }

    /// The longest punctuation at the start of `text`, and its length.
    pub fn of_punctuation(text: &[u8]) -> Option<(Kind, usize)> {
        use {BinaryOp::*, CompareOp::*};
        let operator = |op, length: usize| match text.get(length) {
            Some(b'=') => (Kind::AugAssign(op), length + 1),
            _ => (Kind::Operator(op), length),
        };
        Some(match text {
            [b'*', b'*', ..] => operator(Power, 2),
            [b'/', b'/', ..] => operator(FloorDivide, 2),
            [b'<', b'<', ..] => operator(ShiftLeft, 2),
            [b'>', b'>', ..] => operator(ShiftRight, 2),
            [b'+', ..] => operator(Add, 1),
            [b'-', ..] => operator(Subtract, 1),
            [b'*', ..] => operator(Multiply, 1),
            [b'/', ..] => operator(Divide, 1),
            [b'%', ..] => operator(Modulo, 1),
            [b'&', ..] => operator(BitAnd, 1),
            [b'|', ..] => operator(BitOr, 1),
            [b'^', ..] => operator(BitXor, 1),
            [b'=', b'=', ..] => (Kind::Compare(Equal), 2),
            [b'!', b'=', ..] | [b'<', b'>', ..] => (Kind::Compare(NotEqual), 2),
            [b'<', b'=', ..] => (Kind::Compare(LessEqual), 2),
            [b'>', b'=', ..] => (Kind::Compare(GreaterEqual), 2),
            [b'<', ..] => (Kind::Compare(Less), 1),
            [b'>', ..] => (Kind::Compare(Greater), 1),
            [b'(', ..] => (Kind::OpenParen, 1),
            [b')', ..] => (Kind::CloseParen, 1),
            [b'[', ..] => (Kind::OpenBracket, 1),
            [b']', ..] => (Kind::CloseBracket, 1),
            [b'{', ..] => (Kind::OpenBrace, 1),
            [b'}', ..] => (Kind::CloseBrace, 1),
            [b',', ..] => (Kind::Comma, 1),
            [b':', ..] => (Kind::Colon, 1),
            [b';', ..] => (Kind::Semicolon, 1),
            [b'.', ..] => (Kind::Dot, 1),
            [b'=', ..] => (Kind::Assign, 1),
            [b'~', ..] => (Kind::Tilde, 1),
            [b'`', ..] => (Kind::Backquote, 1),
            [b'@', ..] => (Kind::At, 1),
            _ => return None,
        })
    }

    pub fn starts_expression(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Name | Number
                | String
                | OpenParen
                | OpenBracket
                | OpenBrace
                | Backquote
                | Tilde
                | Not
                | Lambda
                | Operator(BinaryOp::Add | BinaryOp::Subtract)
        )
    }
}
