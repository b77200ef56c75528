//! The types that give no rows. Rows name them, and the game may stop at them.

use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::attributes::Attributes;
use super::sections::{INDIAN_NATIONS, NATIONS};
use super::{Crash, Loader, Read};
use crate::Game;

impl Loader {
    pub(super) fn read_other_type(&mut self, section: &str, id: &str, element: Element) -> Read {
        let ids = self.tables.others.entry(section.to_owned()).or_default();
        let is_new = ids.insert(id.to_owned());
        if self.game < Game::Current {
            return Ok(());
        }
        if is_new && element.is_true("abstract") {
            self.abstract_ids.push(id.to_owned());
        }
        self.check_parent(section, element)?;
        if section == "nations" && !element.is_true("preserve") {
            self.check_nation_type(element);
        }
        self.each_child(element, |this, child| {
            this.accept_child(section, child)?;
            this.skim(child)
        })
    }

    fn check_nation_type(&mut self, nation: Element) {
        let is_defined = |id: &str| {
            [NATIONS, INDIAN_NATIONS]
                .iter()
                .any(|it| self.tables.defines(it, id))
        };
        let Some((id, place)) = nation
            .located("nation-type")
            .filter(|(id, _)| !is_defined(id))
        else {
            return;
        };
        let message =
            format!("there is no nation type `{id}` yet, so the game crashes as it starts");
        let error = Diagnostic::error("undefined-id", place, message);
        self.crashes.push(Crash {
            error: error.with_help("define the nation type first, above `<nations>`"),
            gap: None,
        });
    }
}
