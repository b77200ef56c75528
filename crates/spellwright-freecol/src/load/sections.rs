//! The sections of a file, and what happens when a type is met again.

use std::collections::BTreeMap;

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::attributes::Attributes;
use super::{Loader, Read, Stop};
use crate::Game;
use crate::model::Type;

pub const TILES: &str = "tile-types";
pub const NATIONS: &str = "european-nation-types";

/// The children that every type may have.
const COMMON_CHILDREN: [&str; 3] = ["ability", "modifier", "scope"];

/// FreeCol 1.0.0's sections of types, with the further children that their types may have.
const SECTIONS: [(&str, &[&str]); 16] = [
    (
        "building-types",
        &["limit", "production", "required-ability", "required-goods"],
    ),
    ("disasters", &["effect"]),
    (NATIONS, &["settlement", "unit"]),
    ("events", &["limit"]),
    ("founding-fathers", &["event", "unit", "upgrade"]),
    ("goods-types", &["market"]),
    ("indian-nation-types", &["region", "settlement", "skill"]),
    ("nations", &[]),
    ("resource-types", &[]),
    (
        "roles",
        &["limit", "required-ability", "required-goods", "role-change"],
    ),
    (
        "tile-improvement-types",
        &["change", "disaster", "tile-type-change", "worker"],
    ),
    (
        "tileimprovement-types",
        &["change", "disaster", "tile-type-change", "worker"],
    ),
    (
        TILES,
        &[
            "disaster",
            "gen",
            "primary-production",
            "production",
            "resource",
            "secondary-production",
        ],
    ),
    ("unit-change-types", &["unit-type-change"]),
    (
        "unit-types",
        &[
            "consumes",
            "default-equipment",
            "default-role",
            "downgrade",
            "limit",
            "required-ability",
            "required-goods",
            "upgrade",
        ],
    ),
    ("modifiers", &[]),
];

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

impl Loader {
    pub(super) fn read_sections(&mut self, root: Element) -> Read {
        for section in root.children() {
            let is_old_game = self.game < Game::Current;
            match section.name() {
                "options" => self.read_options(section),
                "difficultyLevels" if is_old_game => self.read_old_levels(section),
                "nation-types" if is_old_game => self.read_types(NATIONS, section)?,
                "equipment-types" | "modifiers" => {}
                name if is_old_game || SECTIONS.iter().any(|(known, _)| *known == name) => {
                    self.read_types(name, section)?;
                }
                name => {
                    let message = format!(
                        "the game knows no section `{name}`, and skips the rest of this file"
                    );
                    let mut warning =
                        Diagnostic::warning("unknown-section", section.name_location(), message);
                    warning.help = match name {
                        "nation-types" | "difficultyLevels" => Some(MIGRATE.to_owned()),
                        _ => did_you_mean(&nearest(name, SECTIONS.map(|(known, _)| known), "")),
                    };
                    self.problems.push(warning);
                    return Err(Stop);
                }
            }
        }
        Ok(())
    }

    fn read_types(&mut self, name: &str, section: Element) -> Read {
        for element in section.children() {
            let matters = self.game == Game::Current || [TILES, NATIONS].contains(&name);
            let id = if matters {
                self.require(element.required("id"))
            } else {
                element.get("id")
            };
            let Some(id) = id else { continue };
            match (element.name(), name) {
                ("delete", _) => self.delete(name, &id, element)?,
                ("indian-nation-type", _) if section.name() == "nation-types" => {}
                (_, TILES) => self.read_tile(&id, element)?,
                (_, NATIONS) => self.read_nation(&id, element)?,
                _ => {
                    self.tables
                        .others
                        .entry(name.to_owned())
                        .or_default()
                        .insert(id);
                    element
                        .children()
                        .try_for_each(|child| self.accept_child(name, child))?;
                }
            }
        }
        Ok(())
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
        let mut elements = element.document().elements();
        let next = elements.find(|later| later.span().start >= element.span().end);
        let Some(next) = next.filter(|_| self.game == Game::Current) else {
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
        Err(Stop)
    }

    /// Stops, as FreeCol 1.0.0 does, at a child that the section's types cannot have.
    pub(super) fn accept_child(&mut self, section: &str, child: Element) -> Read {
        let own = SECTIONS
            .iter()
            .filter(|(name, _)| *name == section)
            .flat_map(|(_, children)| *children);
        self.accept(
            child,
            &own.chain(&COMMON_CHILDREN).copied().collect::<Vec<_>>(),
        )
    }

    pub(super) fn accept(&mut self, child: Element, known: &[&str]) -> Read {
        let name = child.name();
        if self.game < Game::Current || known.contains(&name) {
            return Ok(());
        }
        let help = match name {
            "art" => Some(MIGRATE.to_owned()),
            _ => did_you_mean(&nearest(name, known.iter().copied(), "")),
        };
        Err(self.abort(
            "unknown-element",
            child.name_location(),
            format!("`<{name}>` does not belong here"),
            help,
        ))
    }
}

pub const MIGRATE: &str = "`spellwright freecol migrate` rewrites this in today's dialect";
