//! Results go to standard output and everything else to standard error, in colour on a terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use spellwright_core::words::counted;
use spellwright_source::{Diagnostic, Severity, printable};

use crate::failure::Failure;
use crate::harmless;
use crate::writing::replace_file;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

/// A messy mod must not push the answer off the screen.
const MOST_ERRORS_SHOWN: usize = 10;
const MOST_WARNINGS_SHOWN: usize = 5;

pub struct Console {
    out: BufWriter<AutoStream<Stdout>>,
    /// The mod's folder. Paths inside it are shown from there.
    root: PathBuf,
    shows_every_problem: bool,
}

/// Text in a style. Whatever a user wrote is made harmless to the terminal.
pub fn paint(style: Style, text: impl AsRef<str>) -> String {
    format!("{style}{}{style:#}", printable(text.as_ref()))
}

/// Text without a style, made harmless likewise.
pub fn plain(text: impl AsRef<str>) -> String {
    printable(text.as_ref()).into_owned()
}

impl Console {
    pub fn new() -> Self {
        Self {
            out: BufWriter::new(anstream::stdout()),
            root: PathBuf::new(),
            shows_every_problem: false,
        }
    }

    pub fn enter_mod(&mut self, root: &Path, shows_every_problem: bool) {
        self.root = root.to_owned();
        self.shows_every_problem = shows_every_problem;
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The terminal's width. A file or pipe has none, and gets lines unwrapped.
    pub fn width(&self) -> Option<u16> {
        let size = terminal_size::terminal_size().filter(|_| io::stdout().is_terminal());
        size.map(|(width, _)| width.0)
    }

    /// Prints lines that were made with [`paint`] and [`plain`].
    pub fn print(&mut self, lines: &[String]) -> Result<(), Failure> {
        self.print_verbatim(lines.iter().map(|it| harmless::lines(it)))
    }

    /// Prints lines in a format for programs, which has its own way of escaping.
    pub fn print_verbatim(
        &mut self,
        lines: impl IntoIterator<Item = impl Display>,
    ) -> Result<(), Failure> {
        written(
            lines
                .into_iter()
                .try_for_each(|line| writeln!(self.out, "{line}")),
        )
    }

    pub fn print_json(&mut self, value: &serde_json::Value) -> Result<(), Failure> {
        self.print_verbatim([harmless::json(value)])
    }

    /// Prints lines, or writes them to a file without their styles.
    pub fn deliver(&mut self, lines: &[String], file: Option<&Path>) -> Result<(), Failure> {
        let Some(path) = file else {
            return self.print(lines);
        };
        let text = String::from_iter(lines.iter().map(|it| format!("{}\n", strip_str(it))));
        replace_file(path, text.as_bytes()).map_err(|error| Failure::cannot_write(path, &error))
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        written(self.out.flush())
    }

    /// Tells what is going on, apart from the results.
    pub fn inform(&self, message: &str) {
        aside(&plain(message));
    }

    /// Empties a terminal, so that only the newest report is in sight.
    pub fn clear(&mut self) {
        if io::stdout().is_terminal() {
            // A terminal that cannot be written to fails again with the report.
            let _ = write!(self.out, "\x1b[2J\x1b[H");
        }
    }

    pub fn warn(&self, message: &str) {
        aside(&format!(
            "{}: {}",
            paint(CAUTION, "warning"),
            plain(message)
        ));
    }

    /// Reports what was wrong in the files that were read, errors first.
    pub fn problems(&self, diagnostics: &[Diagnostic]) {
        let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics
            .iter()
            .partition(|it| it.severity == Severity::Error);
        for (group, most, noun) in [
            (errors, MOST_ERRORS_SHOWN, "more error"),
            (warnings, MOST_WARNINGS_SHOWN, "more warning"),
        ] {
            let shown = if self.shows_every_problem {
                group.len()
            } else {
                most.min(group.len())
            };
            group[..shown]
                .iter()
                .for_each(|diagnostic| self.diagnostic(diagnostic));
            if shown < group.len() {
                aside(&format!(
                    "… and {}; --all-problems shows them\n",
                    counted(group.len() - shown, noun)
                ));
            }
        }
    }

    pub fn failure(&self, failure: &Failure) {
        let error = paint(BAD, "error");
        match failure {
            Failure::InFiles(diagnostics) => self.problems(diagnostics),
            Failure::Output(cause) => {
                aside(&format!("{error}: the output cannot be written: {cause}"))
            }
            Failure::Request { message, help } => {
                aside(&format!("{error}: {}", plain(message)));
                help.iter()
                    .for_each(|help| aside(&format!("{}: {}", paint(BOLD, " help"), plain(help))));
            }
        }
    }

    fn diagnostic(&self, diagnostic: &Diagnostic) {
        let style = match AutoStream::choice(&io::stderr()) {
            ColorChoice::Never => spellwright_source::Style::Plain,
            _ => spellwright_source::Style::Coloured,
        };
        aside(&format!(
            "{}\n",
            diagnostic.render(&self.root, style).trim_end()
        ));
    }
}

/// A reader that has seen enough is no failure, and must not change the exit status.
fn written(result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(()),
    }
}

fn aside(text: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}", harmless::lines(text));
}

/// A bar for work on some spells, which is drawn only on a terminal.
pub fn progress(doing: &str, spells: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{doing} {{wide_bar}} {{pos}}/{{len}} spells"));
    ProgressBar::new(spells as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
