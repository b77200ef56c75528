//! Comparisons with CPython 2.7, whose path is in `SPELLWRIGHT_PYTHON2`.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, fs};

use spellwright_py2::ast::{Branch, Stmt, StmtKind};
use spellwright_py2::{line_of, parse_module};

use crate::{language, syntax};

fn cpython(arguments: &[&str], input: &[u8]) -> String {
    let python = env::var_os("SPELLWRIGHT_PYTHON2").expect("SPELLWRIGHT_PYTHON2 is not set");
    let mut child = Command::new(python)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout)
        .unwrap()
        .replace("\r\n", "\n")
}

fn their_outline(file: &[u8]) -> String {
    cpython(&["-S", "-c", include_str!("../data/outline.py")], file)
}

/// The same text as `outline.py` prints.
fn outline(statements: &[Stmt], depth: usize, out: &mut String) {
    for statement in statements {
        let blocks: Vec<&[Stmt]> = match &statement.kind {
            StmtKind::If {
                branches,
                otherwise,
            } => {
                outline_if(branches, otherwise, depth, out);
                continue;
            }
            StmtKind::While {
                body, otherwise, ..
            }
            | StmtKind::For {
                body, otherwise, ..
            } => vec![body, otherwise],
            StmtKind::TryExcept {
                body,
                handlers,
                otherwise,
            } => {
                let handlers = handlers.iter().map(|handler| &*handler.body);
                [&**body]
                    .into_iter()
                    .chain(handlers)
                    .chain([&**otherwise])
                    .collect()
            }
            StmtKind::TryFinally { body, finally } => vec![body, finally],
            StmtKind::With { body, .. } => vec![body],
            StmtKind::Def(function) => vec![&function.body],
            StmtKind::Class(class) => vec![&class.body],
            _ => Vec::new(),
        };
        outline_blocks(&blocks, depth, out);
    }
}

fn outline_blocks(blocks: &[&[Stmt]], depth: usize, out: &mut String) {
    let blocks = blocks.iter().filter(|block| !block.is_empty());
    *out += &format!("{depth} {}\n", blocks.clone().count());
    for block in blocks {
        *out += &format!("{depth} block\n");
        outline(block, depth + 1, out);
    }
}

/// CPython nests each `elif` in an `else`.
fn outline_if(branches: &[Branch], otherwise: &[Stmt], mut depth: usize, out: &mut String) {
    let (last, earlier) = branches.split_last().unwrap();
    for branch in earlier {
        *out += &format!("{depth} 2\n{depth} block\n");
        outline(&branch.body, depth + 1, out);
        *out += &format!("{depth} block\n");
        depth += 1;
    }
    outline_blocks(&[&last.body, otherwise], depth, out);
}

#[test]
#[ignore = "needs SPELLWRIGHT_PYTHON2"]
fn cpython_prints_what_the_scripts_expect() {
    for (path, script, expected) in language::scripts() {
        assert_eq!(
            cpython(&["-"], script.as_bytes()),
            expected,
            "{}",
            path.display()
        );
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_PYTHON2"]
fn cpython_reports_mistakes_on_the_same_lines() {
    let check = "import sys\ntry: compile(sys.stdin.read(), '', 'exec')\nexcept SyntaxError, e: print e.lineno";
    for (text, line, _) in syntax::MISTAKES {
        assert_eq!(
            cpython(&["-c", check], text.as_bytes()).trim(),
            line.to_string(),
            "{text:?}"
        );
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_PYTHON2 and SPELLWRIGHT_CHECKOUTS"]
fn checkouts_nest_as_in_cpython() {
    let checkouts = env::var_os("SPELLWRIGHT_CHECKOUTS").expect("SPELLWRIGHT_CHECKOUTS is not set");
    let paths = walkdir::WalkDir::new(checkouts)
        .follow_links(true)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let mut compared = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "py")) {
        let bytes = fs::read(&path).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let mut ours = String::new();
        match parse_module(&text) {
            Ok(module) => outline(&module.body, 0, &mut ours),
            Err(error) => ours = format!("error on line {}\n", line_of(&text, error.span.start)),
        }
        assert!(ours == their_outline(&bytes), "{} differs", path.display());
        compared += 1;
    }
    assert!(compared > 0, "the checkouts have no Python files");
    println!("{compared} files agree");
}
