//! The commands in `sh` blocks and after a `$` are run, in order. Of the others, which are
//! patterns, each option must exist.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::page::{Block, Page};
use crate::corpus::{checkout, corpus};
use crate::support::{SCENARIO, Starter, crate_folder, run_in, watching_in};

#[derive(Clone, Copy, PartialEq)]
enum Needs {
    Nothing,
    Corpus,
    Checkouts,
}

struct Command<'a> {
    line: &'a str,
    /// What the page shows it to print, with `…` for what is left out.
    output: &'a str,
}

impl Command<'_> {
    fn all_in(block: &Block) -> Vec<Command<'_>> {
        if let Some(transcript) = block.text.strip_prefix("$ ") {
            let parts = transcript
                .split("\n$ ")
                .map(|it| it.split_once('\n').unwrap_or((it, "")));
            return parts
                .map(|(line, output)| Command { line, output })
                .collect();
        }
        let lines = block.text.lines().filter(|_| block.language == "sh");
        let ours = lines.filter(|it| it.starts_with("spellwright ") || it.starts_with("cd "));
        ours.map(|line| Command { line, output: "" }).collect()
    }

    fn needs(&self) -> Needs {
        match self.line {
            line if line.contains("more-naval-ai") => Needs::Checkouts,
            line if line.contains("More Naval AI") || line.contains(" data/") => Needs::Corpus,
            _ => Needs::Nothing,
        }
    }

    /// Its words, with the demo mod for what the reader has to fill in.
    fn words(&self) -> Vec<&str> {
        let pieces = self.line.split(" #").next().unwrap().split('"').enumerate();
        let words = pieces.flat_map(|(index, piece)| match index % 2 {
            0 => Vec::from_iter(piece.split_whitespace()),
            _ => vec![piece],
        });
        let filled_in = words.map(|word| match word {
            "MOD" => ".",
            "SCENARIO" | "$map" => SCENARIO,
            other => other,
        });
        filled_in.collect()
    }

    fn run_in(&self, folder: &Path) {
        let arguments = &self.words()[1..];
        if arguments[0] == "serve" || arguments.contains(&"--watch") {
            let sign = if arguments[0] == "serve" {
                "The workbench is at"
            } else {
                "spell"
            };
            return watching_in(folder, arguments, |sees| {
                assert!(sees(sign), "{}", self.line)
            });
        }
        let run = run_in(folder, arguments);
        let may_say_no = !self.output.is_empty() || self.line.contains("markovoss");
        assert!(
            (0..=i32::from(may_say_no)).contains(&run.status),
            "{}: {run:#?}",
            self.line
        );

        let unwrapped = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        let printed = unwrapped(&(run.err + &run.out));
        self.output
            .split('…')
            .map(unwrapped)
            .fold(printed.as_str(), |rest, piece| {
                let found = rest.split_once(&piece);
                found
                    .unwrap_or_else(|| panic!("{}: no {piece:?} in {printed:?}", self.line))
                    .1
            });
    }
}

fn copy(from: &Path, to: &Path) {
    for entry in WalkDir::new(from).into_iter().map(Result::unwrap) {
        let target = to.join(entry.path().strip_prefix(from).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir_all(target).unwrap();
        } else {
            fs::write(target, fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

/// The demo mod, holding the other folders and files that the page speaks of.
fn stage(page: &Page, needs: Needs) -> Starter {
    let starter = Starter::new();
    match needs {
        Needs::Nothing if !page.mentions("new my-mod") => _ = starter.run("new my-mod").exits(0),
        Needs::Nothing => {}
        Needs::Corpus => {
            if page.mentions("More Naval AI") {
                copy(
                    &corpus().join("more-naval-ai"),
                    &starter.path("More Naval AI"),
                );
            }
            copy(&corpus().join("freecol/data"), &starter.path("data"));
            let answers = crate_folder().join("../../examples/freecol-survey/revolution-now.csv");
            for form in ["ann.csv", "bob.csv"] {
                fs::copy(&answers, starter.path(form)).unwrap();
            }
        }
        Needs::Checkouts => copy(&checkout("mnai"), &starter.path("more-naval-ai")),
    }
    starter
}

fn follow_the_manual(needs: Needs) {
    let is_due = |page: &Page| {
        page.blocks
            .iter()
            .flat_map(Command::all_in)
            .any(|it| it.needs() == needs)
    };
    let pages = Vec::from_iter(Page::all().into_iter().filter(is_due));
    assert!(!pages.is_empty());
    for page in pages {
        let starter = stage(&page, needs);
        let mut folder = starter.path("");
        for block in &page.blocks {
            if let Some(file) = &block.file {
                fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
                fs::write(folder.join(file), &block.text).unwrap();
            }
            for command in Command::all_in(block)
                .iter()
                .filter(|it| it.needs() == needs)
            {
                match command.words()[..] {
                    ["cd", inner] => folder.push(inner),
                    _ => command.run_in(&folder),
                }
            }
        }
    }
}

#[test]
fn those_on_the_demo_run() {
    follow_the_manual(Needs::Nothing);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn those_on_real_files_run() {
    follow_the_manual(Needs::Corpus);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_give_what_is_shown() {
    follow_the_manual(Needs::Checkouts);
}

#[test]
fn every_option_that_is_named_exists() {
    for page in Page::all() {
        let lines = page.blocks.iter().flat_map(|it| it.text.lines());
        let lines = lines.chain(page.spans.iter().map(String::as_str));
        for line in lines.filter_map(|it| it.strip_prefix("spellwright ")) {
            let words = Vec::from_iter(line.split_whitespace());
            let depth = match words[..] {
                ["freecol", "survey", "form" | "read", ..] => 3,
                ["freecol", next, ..] if !next.contains('|') => 2,
                _ => 1,
            };
            let help = run_in(crate_folder(), &[&words[..depth], &["--help"]].concat()).exits(0);
            let names = line.split(|it: char| !it.is_ascii_lowercase() && it != '-');
            for option in names.filter(|it| it.starts_with("--")) {
                assert!(help.out.contains(option), "{}: {line}", page.path.display());
            }
        }
    }
}
