//! The sections of a file, and what happens when a type is met again.

use std::collections::BTreeMap;

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Location};

use super::attributes::Attributes;
use super::grammar::SECTIONS;
use super::{Loader, Read, Stop};
use crate::Game;
use crate::model::limits::{self, Limit};
use crate::model::{Tables, Type};

pub const TILES: &str = "tile-types";
pub const NATIONS: &str = "european-nation-types";
pub const INDIAN_NATIONS: &str = "indian-nation-types";

/// Whether an element keeps the children that its type had. The attribute's presence is enough.
pub fn keeps_children(element: Element) -> bool {
    element.attribute("preserve").is_some() || element.attribute("extends").is_some()
}

/// The type that an element edits, with its attributes read unless they are preserved.
pub fn meet<'t, T: Default>(
    types: &'t mut BTreeMap<String, Type<T>>,
    id: &str,
    element: Element,
) -> &'t mut Type<T> {
    let met = types.entry(id.to_owned()).or_default();
    if !element.is_true("preserve") {
        met.is_abstract = element.is_true("abstract");
    }
    met
}

impl Tables {
    pub(super) fn defines(&self, section: &str, id: &str) -> bool {
        match section {
            TILES => self.tiles.contains_key(id),
            NATIONS => self.nations.contains_key(id),
            _ => self.others.get(section).is_some_and(|ids| ids.contains(id)),
        }
    }

    fn count(&self, section: &str) -> usize {
        match section {
            TILES => self.tiles.len(),
            NATIONS => self.nations.len(),
            _ => self.others.get(section).map_or(0, |ids| ids.len()),
        }
    }
}

impl Loader {
    pub(super) fn read_section(&mut self, section: Element) -> Read {
        let is_old_game = self.game < Game::Current;
        match section.name() {
            "options" => self.read_options(section),
            "difficultyLevels" if is_old_game => self.read_old_levels(section),
            "nation-types" if is_old_game => self.read_types(NATIONS, section),
            "tileimprovement-types" => self.read_types("tile-improvement-types", section),
            "equipment-types" | "modifiers" => self.skim(section),
            name if is_old_game || SECTIONS.iter().any(|(known, _)| *known == name) => {
                self.read_types(name, section)
            }
            name => {
                let message =
                    format!("the game knows no section `{name}`, and skips the rest of this file");
                let mut warning =
                    Diagnostic::warning("unknown-section", section.name_location(), message);
                warning.help = match name {
                    "nation-types" | "difficultyLevels" => Some(MIGRATE.to_owned()),
                    _ => did_you_mean(&nearest(name, SECTIONS.map(|(known, _)| known), "")),
                };
                self.problems.push(warning);
                Err(Stop::Skipped)
            }
        }
    }

    fn read_types(&mut self, name: &str, section: Element) -> Read {
        self.each_child(section, |this, element| {
            let matters = this.game == Game::Current || [TILES, NATIONS].contains(&name);
            let id = if matters {
                this.require(element.required("id"))
            } else {
                element.get("id")
            };
            let Some(id) = id else { return Ok(()) };
            this.close_gap(&id);
            if element.name() == "delete" {
                return this.delete(name, &id, element);
            }
            this.refuse_other_section(name, &id, element.name_location())?;
            match (element.name(), name) {
                ("indian-nation-type", _) if section.name() == "nation-types" => Ok(()),
                (_, TILES) => this.read_tile(&id, element),
                (_, NATIONS) => this.read_nation(&id, element),
                _ => this.read_other_type(name, &id, element),
            }?;
            this.keep_within(limits::TYPES, this.tables.count(name), element)
        })
    }

    /// The game has no such limits, so nothing is computed from a file that goes past one.
    pub(super) fn keep_within(&mut self, limit: Limit, count: usize, element: Element) -> Read {
        self.require(limit.check(count, element))
            .ok_or(Stop::Aborted)
    }

    /// All sections share one table of ids.
    pub(super) fn refuse_other_section(
        &mut self,
        section: &str,
        id: &str,
        place: Location,
    ) -> Read {
        let is_taken = |name: &&str| *name != section && self.tables.defines(name, id);
        let owner = SECTIONS.iter().map(|(name, _)| *name).find(is_taken);
        match owner.filter(|_| self.game == Game::Current) {
            Some(owner) => {
                let cause = format!("`{id}` is one of the `{owner}`, not of the `{section}`");
                Err(self.abort("wrong-section", place, cause, None))
            }
            None => Ok(()),
        }
    }

    fn delete(&mut self, section: &str, id: &str, element: Element) -> Read {
        let existed = match section {
            TILES => self.tables.tiles.remove(id).is_some(),
            NATIONS => self.tables.nations.remove(id).is_some(),
            _ => self
                .tables
                .others
                .get_mut(section)
                .is_some_and(|ids| ids.remove(id)),
        };
        if !existed {
            let message = format!("there is no `{id}` to delete");
            self.remarks.push(Diagnostic::warning(
                "undefined-id",
                element.location(),
                message,
            ));
        }
        if self.game < Game::Current {
            return Ok(());
        }
        let mut elements = element.document().elements();
        let Some(next) = elements.find(|later| later.span().start >= element.span().end) else {
            return Ok(());
        };
        let warning = Diagnostic::warning(
            "skipped-after-delete",
            element.location(),
            "the game loses its place at a `<delete>`, and skips the rest of this file",
        );
        let warning = warning.with_related(next.name_location(), "from here on nothing is read");
        self.problems.push(
            warning
                .with_help("make it the file's last element; a second one needs a mod of its own"),
        );
        Err(Stop::Skipped)
    }
}

pub const MIGRATE: &str = "`spellwright freecol migrate` rewrites this in today's dialect";
