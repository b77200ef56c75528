//! How much each lint matters to a mod.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use spellwright_source::Severity;

use super::Lint;

/// How a lint's findings are reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Not at all.
    Off,
    /// As notes.
    Note,
    /// As warnings.
    Warning,
    /// As errors.
    Error,
}

impl Level {
    pub(super) fn severity(self) -> Option<Severity> {
        match self {
            Self::Off => None,
            Self::Note => Some(Severity::Note),
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.severity() {
            Some(severity) => severity.fmt(f),
            None => f.pad("off"),
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut all = [Self::Off, Self::Note, Self::Warning, Self::Error].into_iter();
        all.find(|level| level.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| format!("a level is `off`, `note`, `warning` or `error`, not `{text}`"))
    }
}

/// The lints whose level is not the usual one.
#[derive(Clone, Debug, Default)]
pub struct Levels(BTreeMap<&'static str, Level>);

impl Levels {
    /// Sets a lint's level.
    pub fn set(&mut self, lint: &Lint, level: Level) {
        self.0.insert(lint.code, level);
    }

    pub(super) fn overridden_by(&self, others: &Self) -> Self {
        Self(
            self.0
                .iter()
                .chain(&others.0)
                .map(|(&code, &level)| (code, level))
                .collect(),
        )
    }

    pub(super) fn get(&self, code: &str) -> Option<Level> {
        self.0.get(code).copied()
    }

    pub(super) fn runs(&self, lint: &Lint) -> bool {
        self.get(lint.code).unwrap_or(lint.level) != Level::Off
    }
}
