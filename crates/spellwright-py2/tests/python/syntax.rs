//! The parser.

use spellwright_py2::ast::Node;
use spellwright_py2::{Source, line_of, parse_expression, parse_module};

use crate::language;
use crate::support::{dice, on_small_stack};

/// A text, the line that CPython reports, and part of our message.
pub const MISTAKES: [(&str, usize, &str); 14] = [
    ("if a:\n\tb\n    c\n", 3, "unindent does not match"),
    ("a\n b\n", 2, "unexpected indent"),
    ("if a:\n\n# note\nb\n", 4, "expected an indented block"),
    ("if a\n\tb\n", 1, "expected `:`"),
    ("a\r\nif a = 1: b\r\n", 2, "found `=`"),
    ("f(a,\n  b\nc = 1\n", 3, "found `c`"),
    ("a = (1,\n2\n", 2, "before a bracket is closed"),
    ("a = 'b\nc'\n", 1, "before the string is closed"),
    ("a '''b\nc'''\n", 2, "found a string"),
    ("a = 1 \\ \n+ 2\n", 1, "line continuation"),
    ("a = 09\n", 1, "invalid number"),
    ("a\nf() = 1\n", 2, "cannot assign to a function call"),
    ("return\na b\n", 2, "found `b`"),
    ("while a:\n\tdef f():\n\t\tbreak\n", 3, "outside a loop"),
];

#[test]
fn mistakes_are_reported_at_their_line() {
    for (text, line, message) in MISTAKES {
        let error = parse_module(text).unwrap_err();
        assert_eq!(line_of(text, error.span.start), line, "{text:?}");
        assert!(error.message.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn every_line_end_and_form_feeds_give_the_same_blocks() {
    for end in ["\n", "\r\n", "\r"] {
        let source = Source::parse(
            "",
            "if a:\n \tb\n  \x0c\tc = \\\n1\n\x0cd".replace('\n', end),
        )
        .unwrap();
        let lines = source
            .module()
            .body
            .iter()
            .map(|statement| source.line_of(statement.span.start));
        assert_eq!(lines.collect::<Vec<_>>(), [1, 5]);
    }
}

#[test]
fn a_walk_gives_spans_in_source_order() {
    let text = "if a: # why\n\tb = (c + 1) * d.e\n\n";
    let mut seen = Vec::new();
    parse_module(text).unwrap().walk(&mut |node: Node| {
        seen.push(&text[node.span().range()]);
        true
    });
    assert_eq!(
        seen,
        [
            text.trim_end(),
            "a",
            "b = (c + 1) * d.e",
            "b",
            "(c + 1) * d.e",
            "c + 1",
            "c",
            "1",
            "d.e",
            "d"
        ]
    );
}

#[test]
fn deep_nesting_is_an_error_and_not_a_crash() {
    on_small_stack(|| {
        for piece in [
            "(",
            "[",
            "{1:",
            "f(",
            "a[",
            "-",
            "not ",
            "lambda:",
            "lambda a=",
            "2**",
            "a+",
            "a.",
            "`a,",
            "[a for a in ",
            "(a for ",
            "a if a else ",
        ] {
            let error = parse_expression(&(piece.repeat(50_000) + "a")).unwrap_err();
            assert!(
                error.message.contains("nested too deeply"),
                "{piece}: {error}"
            );
        }
        let blocks = |depth| {
            (0..depth)
                .map(|level| "\t".repeat(level) + "def f():\n")
                .collect::<String>()
                + &"\t".repeat(depth)
        };
        assert!(
            parse_module(&(blocks(500) + "a"))
                .unwrap_err()
                .message
                .contains("levels of indentation")
        );
        assert!(parse_module(&(blocks(99) + &"f(".repeat(98) + &")".repeat(98))).is_ok());
    });
}

#[test]
fn damaged_scripts_never_panic_the_parser() {
    let pieces = [
        "(", ")", "]", "'", "\"\"\"", "\\", "\r", "\n", "\t", "é", "\0", ":", "0x", "ur'\\u",
        " lambda ", "*", ".",
    ];
    let (scripts, mut below) = (language::scripts(), dice(1));
    for _ in 0..3000 {
        let mut text = scripts[below(scripts.len())].1.clone();
        for _ in 0..=below(3) {
            let start = text.floor_char_boundary(below(text.len() + 1));
            let end = text.floor_char_boundary(start + [0, 1, 5, 10_000][below(4)]);
            text.replace_range(start..end, pieces[below(pieces.len())]);
        }
        if let Err(error) = parse_module(&text) {
            assert!(
                text.get(error.span.range()).is_some(),
                "{text:?}: {error:?}"
            );
        }
    }
}
