//! The declaration of one kind of finding.

use std::collections::HashSet;

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Place, Severity};

use super::{Context, Level, lints};
use crate::infos::{Entry, Infos};

/// One kind of finding.
#[derive(Debug)]
pub struct Lint {
    pub(super) code: &'static str,
    pub(super) level: Level,
    pub(super) manual: &'static [&'static str],
    pub(super) find: Option<fn(&Context) -> Vec<Diagnostic>>,
}

/// Declares a file's lint. Its documentation is its entry in the manual: a summary, the reasons,
/// an example that has the mistake and one that does not. A test runs both on the demo mod.
/// A lint without a function only describes what loading reports.
macro_rules! lint {
    ($(#[doc = $line:literal])* $code:literal, $level:ident $(, $find:expr)?) => {
        pub const LINT: $crate::check::Lint = $crate::check::Lint {
            code: $code,
            level: $crate::check::Level::$level,
            manual: &[$($line),*],
            find: lint!(@optional $($find)?),
        };
    };
    (@optional) => { None };
    (@optional $find:expr) => { Some($find) };
}
pub(super) use lint;

impl Lint {
    /// Every lint, in the order of the manual.
    pub fn all() -> &'static [Self] {
        lints::ALL
    }

    /// The lint with this code.
    ///
    /// # Errors
    /// What to tell someone who named another.
    pub fn find(code: &str) -> Result<&'static Self, String> {
        Self::all()
            .iter()
            .find(|lint| lint.code == code)
            .ok_or_else(|| {
                let guess = did_you_mean(&nearest(code, Self::all().iter().map(Self::code), ""));
                format!(
                    "there is no lint `{code}`{}",
                    guess.map(|it| format!("; {it}")).unwrap_or_default()
                )
            })
    }

    /// Its stable name.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// How much its findings usually matter, unless a setting says otherwise.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Its entry in the manual, in Markdown. The first line is a summary.
    pub fn manual(&self) -> String {
        let lines = self
            .manual
            .iter()
            .map(|line| line.strip_prefix(' ').unwrap_or(line));
        lines.collect::<Vec<_>>().join("\n")
    }

    pub(super) fn run(&self, context: &Context) -> Vec<Diagnostic> {
        self.find.map(|find| find(context)).unwrap_or_default()
    }

    /// The tags that name nothing in a file, unless that file is not at hand.
    pub(super) fn undefined_among<'a>(
        &self,
        defined: &Infos,
        noun: &str,
        tags: impl Iterator<Item = Element<'a>>,
    ) -> Vec<Diagnostic> {
        let ids: HashSet<&str> = defined.entries.iter().map(Entry::id).collect();
        let report = |tag: Element| {
            let key = tag.text();
            let mut found = self.at(tag.text_location(), format!("there is no {noun} `{key}`"));
            let prefix = key
                .rsplit_once('_')
                .map_or("", |(start, _)| start)
                .to_uppercase()
                + "_";
            found.help = did_you_mean(&nearest(
                &key,
                defined.entries.iter().map(Entry::id),
                &prefix,
            ));
            found
        };
        tags.filter(|it| defined.present && !ids.contains(&*it.text()))
            .map(report)
            .collect()
    }

    /// A finding of this lint, at its usual level.
    pub(super) fn at(&self, place: impl Into<Place>, message: impl Into<String>) -> Diagnostic {
        let severity = self.level.severity().unwrap_or(Severity::Note);
        Diagnostic::new(severity, self.code, place, message)
    }
}
