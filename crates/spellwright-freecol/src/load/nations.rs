//! A `european-nation-type` and its starting units.

use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::attributes::Attributes;
use super::sections::{NATIONS, keeps_children, meet};
use super::{Loader, Read};
use crate::Game;
use crate::model::{DEFAULT_ROLE, EXPERT, Nation, ROLE_PREFIX, StartingUnit, limits};

impl Loader {
    pub(super) fn read_nation(&mut self, id: &str, element: Element) -> Read {
        let mut nation = meet(&mut self.tables.nations, id, element).content.clone();
        let parent = self.parent(id, element)?;
        if !element.is_true("preserve") {
            let inherited = parent
                .as_ref()
                .map_or(nation.is_ref, |parent| parent.is_ref);
            nation.is_ref = if element.attribute("ref").is_some() {
                element.is_true("ref")
            } else {
                inherited
            };
        }
        if !keeps_children(element) {
            nation.units.clear();
            nation.has_settlement = false;
        }
        if let Some(parent) = parent {
            inherit(&mut nation.units, parent.units);
            nation.has_settlement |= parent.has_settlement;
        }

        let read = self.each_child(element, |this, child| {
            this.read_nation_child(child, &mut nation)
        });
        self.keep_within(limits::UNITS, nation.units.len(), element)?;
        self.remark_on_repeats(element);
        let met = self.tables.nations.entry(id.to_owned()).or_default();
        if read.is_ok() && self.game == Game::Current && !nation.has_settlement && !met.is_abstract
        {
            let message = format!("`{id}` has no settlement type, so founding a colony fails");
            let warning = Diagnostic::warning("no-settlement", element.name_location(), message);
            self.remarks.push(warning.with_help(
                "add preserve=\"true\" to edit the type, or extends=\"model.nationType.default\"",
            ));
        }
        met.content = nation;
        met.is_listed |= read.is_ok() && !met.is_abstract;
        read
    }

    /// A copy of the parent as it stands now.
    fn parent(&mut self, id: &str, element: Element) -> Read<Option<Nation>> {
        self.check_parent(NATIONS, element)?;
        let parent = element.get("extends").filter(|parent| parent != id);
        Ok(parent.and_then(|it| Some(self.tables.nations.get(&it)?.content.clone())))
    }

    fn read_nation_child(&mut self, child: Element, nation: &mut Nation) -> Read {
        self.accept_child(NATIONS, child)?;
        self.tally_old_syntax(child);
        match child.name() {
            "settlement" => nation.has_settlement = true,
            "unit" => nation.units.extend(self.starting_unit(child)),
            _ => {}
        }
        self.skim(child)
    }

    fn starting_unit(&mut self, element: Element) -> Option<StartingUnit> {
        let (slot, unit_type) = (
            self.require(element.required("id")),
            self.require(element.required("type")),
        );
        let role = match element.get("role") {
            Some(role) if self.game < Game::Current => full_role(&role),
            role => role.unwrap_or_else(|| DEFAULT_ROLE.to_owned()),
        };
        let level = if self.game.has_units_by_level() {
            self.level_uses.extend(element.located("difficulty"));
            element.get("difficulty")
        } else {
            element
                .is_true("expert-starting-units")
                .then(|| EXPERT.to_owned())
        };
        self.remark_on_ignored_attributes(element);
        Some(StartingUnit {
            slot: slot?,
            unit_type: unit_type?,
            role,
            level,
            location: element.location(),
        })
    }

    fn remark_on_ignored_attributes(&mut self, unit: Element) {
        if let Some((_, place)) = unit.located("delete") {
            let message = "`delete` is ignored on a unit, so this one is added like any other";
            let warning = Diagnostic::warning("ignored-delete", place, message);
            self.remarks.push(warning.with_help(
                "to drop a slot, define the type afresh without `preserve` or `extends`",
            ));
        }
        if let Some((_, place)) = unit
            .located("mounted")
            .filter(|_| self.game == Game::Current && unit.is_true("mounted"))
        {
            let note = Diagnostic::note("ignored-mounted", place, "`mounted` is ignored");
            self.remarks
                .push(note.with_help("a mounted soldier has role=\"model.role.dragoon\""));
        }
    }

    /// Two units for one slot and level within one element. Between elements that is an override.
    fn remark_on_repeats(&mut self, nation: Element) {
        let identity = |unit: Element| {
            (
                unit.get("id"),
                unit.get("difficulty"),
                unit.is_true("expert-starting-units"),
            )
        };
        let mut seen = std::collections::HashMap::new();
        for unit in nation.children_named("unit") {
            if let Some(earlier) = seen.insert(identity(unit), unit) {
                let message = format!(
                    "the slot `{}` is filled twice, and only this unit comes",
                    unit.get("id").unwrap_or_default()
                );
                let warning = Diagnostic::warning("duplicate-entry", unit.location(), message);
                let warning = warning.with_related(earlier.location(), "this one is lost");
                self.remarks
                    .push(warning.with_help("for two units, give each its own `id`"));
            }
        }
    }
}

/// Each level that the parent has units for replaces that level's units as a whole.
pub(crate) fn inherit(units: &mut Vec<StartingUnit>, parents: Vec<StartingUnit>) {
    units.retain(|unit| !parents.iter().any(|it| it.level == unit.level));
    units.extend(parents);
}

/// Until 2013 a role had no prefix.
pub(crate) fn full_role(role: &str) -> String {
    if role.contains('.') {
        role.to_owned()
    } else {
        format!("{ROLE_PREFIX}{}", role.to_lowercase())
    }
}
