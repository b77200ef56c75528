//! From what people type to the id that they mean.

use std::collections::HashSet;

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_core::words::or_list;
use spellwright_source::{Diagnostic, Location};

use crate::Names;

/// A longer list of choices is no help in a message.
const MOST_CHOICES_LISTED: usize = 8;

/// The letters and digits of a text, in lower case. Nothing else tells two spellings apart.
pub fn fold(text: &str) -> String {
    let letters = text.chars().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// The ids of one family, with all that they may be called.
#[derive(Clone, Debug)]
pub struct Glossary {
    noun: &'static str,
    terms: Vec<Term>,
}

#[derive(Clone, Debug)]
struct Term {
    id: String,
    /// What the blank form calls it.
    label: String,
    /// Folded.
    spellings: Vec<String>,
}

impl Glossary {
    /// Each id goes by itself, by its last part and by its English name.
    pub fn new<'a>(
        noun: &'static str,
        ids: impl IntoIterator<Item = &'a str>,
        names: &Names,
    ) -> Self {
        let (mut terms, mut seen) = (Vec::new(), HashSet::new());
        for id in ids {
            if seen.insert(id) {
                let label = names.of(id);
                let last_part = id.rsplit('.').next().unwrap_or(id);
                terms.push(Term {
                    id: id.to_owned(),
                    spellings: [id, last_part, &label].map(fold).into(),
                    label,
                });
            }
        }
        Self { noun, terms }
    }

    /// Gives an id the name that players know it by. Both names together are understood too.
    pub fn rename(&mut self, id: &str, name: &str) {
        if let Some(term) = self.terms.iter_mut().find(|term| term.id == id) {
            let (old, new) = (fold(&term.label), fold(name));
            term.spellings
                .extend([format!("{old}{new}"), format!("{new}{old}"), new]);
            name.clone_into(&mut term.label);
        }
    }

    /// What to write for an id so that it is read back: its name, unless another has that too.
    pub fn label<'a>(&'a self, id: &'a str) -> &'a str {
        let term = self.terms.iter().find(|term| term.id == id);
        term.map(|term| term.label.as_str())
            .filter(|label| self.get(label) == Some(id))
            .unwrap_or(id)
    }

    /// The one id that is meant.
    pub fn get(&self, typed: &str) -> Option<&str> {
        match self.matches(typed).as_slice() {
            [id] => Some(id),
            _ => None,
        }
    }

    /// The same, or why there is none.
    pub fn find(&self, typed: &str, place: &Location) -> Result<&str, Diagnostic> {
        let noun = self.noun;
        let (code, message, help) = match self.matches(typed).as_slice() {
            [id] => return Ok(id),
            [] if typed.is_empty() => (
                "missing-name",
                format!("this row names no {noun}"),
                self.choices(),
            ),
            [] => (
                "unknown-name",
                format!("there is no {noun} `{typed}`"),
                self.guess(typed).or_else(|| self.choices()),
            ),
            several => (
                "ambiguous-name",
                format!("more than one {noun} is called `{typed}`"),
                Some(format!("write {}", or_list(several))),
            ),
        };
        let mut error = Diagnostic::error(code, place.clone(), message);
        error.help = help;
        Err(error)
    }

    /// "did you mean …?", if a name is spelt much like this.
    pub fn guess(&self, typed: &str) -> Option<String> {
        did_you_mean(&nearest(typed, self.labels(), ""))
    }

    fn choices(&self) -> Option<String> {
        (1..=MOST_CHOICES_LISTED)
            .contains(&self.terms.len())
            .then(|| format!("write {}", or_list(self.labels())))
    }

    fn labels(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(|term| term.label.as_str())
    }

    fn matches(&self, typed: &str) -> Vec<&str> {
        if let Some(term) = self.terms.iter().find(|term| term.id == typed) {
            return vec![&term.id];
        }
        let typed = fold(typed);
        let is_meant = |term: &&Term| !typed.is_empty() && term.spellings.contains(&typed);
        let meant = self.terms.iter().filter(is_meant);
        meant.map(|term| term.id.as_str()).collect()
    }
}
