//! What the game does when a type extends one that is not defined yet.

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::attributes::Attributes;
use super::sections::{INDIAN_NATIONS, NATIONS};
use super::{Crash, Loader, Read};
use crate::Game;

impl Loader {
    /// The game makes up an empty parent, except where it reads a nation type's attributes.
    pub(super) fn check_parent(&mut self, section: &str, element: Element) -> Read {
        let Some((parent, place)) = element.located("extends") else {
            return Ok(());
        };
        if self.tables.defines(section, &parent) {
            return Ok(());
        }
        let help = self.help_with_parent(section, &parent);
        let is_nation_type = [NATIONS, INDIAN_NATIONS].contains(&section);
        if is_nation_type {
            self.refuse_other_section(section, &parent, place.clone())?;
        }
        if is_nation_type && !element.is_true("preserve") {
            let cause = format!("there is no nation type `{parent}` yet");
            if self.game == Game::Current && self.in_mod {
                let message = format!("{cause}, so with these mods the game crashes as it starts");
                let error = Diagnostic::error("undefined-parent", place.clone(), message);
                self.crashes.push(Crash {
                    error: error.with_help(&help),
                    gap: Some(parent),
                });
            }
            return Err(self.abort("undefined-parent", place, cause, Some(help)));
        }

        self.close_gap(&parent);
        let message = format!("there is no `{parent}` yet, so this type inherits nothing");
        let warning = Diagnostic::warning("undefined-parent", place, message).with_help(help);
        match section {
            NATIONS => {
                self.tables.nations.entry(parent).or_default();
                self.problems.push(warning);
            }
            INDIAN_NATIONS => {
                let ids = self.tables.others.entry(section.to_owned()).or_default();
                ids.insert(parent);
                self.remarks.push(warning);
            }
            _ => self.remarks.push(warning),
        }
        Ok(())
    }

    fn help_with_parent(&self, section: &str, parent: &str) -> String {
        if self.in_mod && self.abstract_ids.iter().any(|id| id == parent) {
            return "the game forgets the rules' abstract types before it reads a mod: copy this one into the mod".to_owned();
        }
        let ids: Vec<&String> = match section {
            NATIONS => self.tables.nations.keys().collect(),
            _ => self
                .tables
                .others
                .get(section)
                .into_iter()
                .flatten()
                .collect(),
        };
        let guesses = nearest(
            parent,
            ids.into_iter().map(String::as_str),
            "MODEL.NATIONTYPE.",
        );
        did_you_mean(&guesses).unwrap_or_else(|| "define the parent earlier".to_owned())
    }
}
