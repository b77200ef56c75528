//! Starting units: from one per level to an ordinary and an expert one per slot.

mod slot;

use std::collections::BTreeSet;

use spellwright_source::Diagnostic;
use spellwright_source::xml::{Element, escape};

use super::Migrator;
use crate::Level;
use crate::load::attributes::Attributes;
use crate::load::nations::{full_role, inherit};
use crate::load::sections::keeps_children;
use crate::model::{DEFAULT_ROLE, EXPERT, StartingUnit, limits};
use slot::{Slot, is_same};

const EXPERT_MARK: &str = "expert-starting-units";

/// A nation type's units after the elements that have been read.
#[derive(Clone, Default)]
pub struct SoFar {
    /// As the old dialect had them: unmarked, or marked with a level's id.
    meant: Vec<StartingUnit>,
    /// As today's game has them from the new text: unmarked, or marked as experts.
    written: Vec<StartingUnit>,
}

/// A `<unit>`, and what it says.
struct Line<'a> {
    element: Element<'a>,
    unit: StartingUnit,
}

/// The elements that one nation type loses and gains.
#[derive(Default)]
struct Exchange<'a> {
    removed: Vec<Element<'a>>,
    added: Vec<String>,
}

impl Migrator<'_> {
    pub(super) fn migrate_nation(&mut self, nation: Element) {
        let id = nation.get("id").unwrap_or_default();
        let SoFar {
            mut meant,
            mut written,
        } = self.inherited_units(&id, nation);
        let units = nation.children_named("unit");
        let lines: Vec<Line> = units.filter_map(|it| self.read_unit(it)).collect();
        let levels = self.levels.clone();
        meant.extend(lines.iter().flat_map(|it| by_level(&it.unit, &levels)));

        let types = self.nations.len() + usize::from(!self.nations.contains_key(&id));
        let units = limits::UNITS.check(meant.len().max(written.len()), nation);
        if let Err(error) = units.and_then(|()| limits::TYPES.check(types, nation)) {
            self.findings.push(error);
            return;
        }

        let mut exchange = Exchange::default();
        for name in BTreeSet::from_iter(meant.iter().map(|it| &it.slot)) {
            let slot = Slot::new(name, &meant, &levels);
            let own: Vec<&Line> = lines.iter().filter(|it| it.unit.slot == *name).collect();
            let mark = own.iter().find_map(|it| it.element.located("difficulty"));
            let mut untouched = written.clone();
            untouched.extend(own.iter().map(|it| it.unit.clone()));
            if mark.is_none() && slot.misses(&untouched).is_empty() {
                own.iter().for_each(|line| self.migrate_role(line));
                written = untouched;
                continue;
            }
            // Rules that we cannot see may have an expert in this slot, who would win.
            let may_hide_expert =
                self.base.is_none() && !self.is_rule_set && keeps_children(nation);
            let wanted = slot.units_to_add(&written, may_hide_expert);
            self.write_slot(&own, &wanted, &mut exchange);
            written.extend(wanted);
            let place = mark.map_or_else(|| nation.name_location(), |(_, place)| place);
            self.findings.extend(slot.warning(&written, place));
        }
        self.apply(nation, exchange);
        self.nations.insert(id, SoFar { meant, written });
    }

    /// What an element starts with, through `preserve` and `extends`.
    fn inherited_units(&self, id: &str, nation: Element) -> SoFar {
        let mut units = if keeps_children(nation) {
            self.units_of(id)
        } else {
            SoFar::default()
        };
        if let Some(parent) = nation.get("extends") {
            let parent = self.units_of(&parent);
            inherit(&mut units.meant, parent.meant);
            inherit(&mut units.written, parent.written);
        }
        units
    }

    fn units_of(&self, id: &str) -> SoFar {
        self.nations.get(id).cloned().unwrap_or_else(|| {
            let in_base = self.base.and_then(|base| base.tables.nations.get(id));
            let written = in_base.map_or_else(Vec::new, |it| it.content.units.clone());
            let meant = written.iter().flat_map(|it| by_level(it, &self.levels));
            SoFar {
                meant: meant.collect(),
                written,
            }
        })
    }

    fn read_unit<'a>(&mut self, element: Element<'a>) -> Option<Line<'a>> {
        let level = self.named_level(element).map(|level| level.id);
        let unit = StartingUnit {
            slot: self.require(element.required("id"))?,
            unit_type: self.require(element.required("type"))?,
            role: full_role(element.get("role").as_deref().unwrap_or(DEFAULT_ROLE)),
            level: level.or_else(|| element.is_true(EXPERT_MARK).then(|| EXPERT.to_owned())),
            location: element.location(),
        };
        Some(Line { element, unit })
    }

    fn migrate_role(&mut self, Line { element, unit }: &Line) {
        if element.get("role").is_none_or(|role| role == unit.role) {
            return;
        }
        self.rewrite.set_attribute(*element, "role", &unit.role);
        self.count("roles written in full");
        if let Some((_, place)) = element
            .located("mounted")
            .filter(|_| element.is_true("mounted"))
        {
            let note =
                Diagnostic::note("ignored-mounted", place, "FreeCol 1.0.0 ignores `mounted`");
            self.findings
                .push(note.with_help("for a horse, write role=\"model.role.dragoon\""));
        }
    }

    /// Each wanted unit keeps its own element if it has one, so that comments stay beside it.
    fn write_slot<'a>(
        &mut self,
        own: &[&Line<'a>],
        wanted: &[StartingUnit],
        exchange: &mut Exchange<'a>,
    ) {
        let mut unused = own.to_vec();
        for unit in wanted {
            match unused
                .iter()
                .position(|it| it.unit.location == unit.location)
            {
                Some(index) => self.mark(unused.remove(index), unit.level.is_some()),
                None => exchange.added.push(element_for(unit)),
            }
        }
        for line in unused {
            if wanted.iter().any(|it| is_same(Some(it), Some(&line.unit))) {
                exchange.removed.push(line.element);
            } else {
                self.rewrite.comment_out(line.element);
            }
        }
        if !own.is_empty() || !wanted.is_empty() {
            self.count("unit slots that now go by `expert-starting-units`");
        }
    }

    /// New elements take the place of a removed one, as nothing can be put beside that.
    fn apply(&mut self, nation: Element, Exchange { removed, mut added }: Exchange) {
        for element in removed {
            self.rewrite.replace(element, &std::mem::take(&mut added));
        }
        if !added.is_empty() {
            self.rewrite.prepend_children(nation, &added);
        }
    }

    fn mark(&mut self, line: &Line, is_expert: bool) {
        let element = line.element;
        self.migrate_role(line);
        let lacks_mark = is_expert && element.get(EXPERT_MARK).is_none();
        match element.attribute("difficulty") {
            Some(old) if lacks_mark => {
                return self.rewrite.replace_attribute(old, EXPERT_MARK, "true");
            }
            Some(old) => self.rewrite.remove_attribute(old),
            None => {}
        }
        if is_expert != element.is_true(EXPERT_MARK) {
            self.rewrite
                .set_attribute(element, EXPERT_MARK, &is_expert.to_string());
        }
    }
}

/// An expert stands for one unit at each level that has experts.
fn by_level(unit: &StartingUnit, levels: &[Level]) -> Vec<StartingUnit> {
    if unit.level.as_deref() != Some(EXPERT) {
        return vec![unit.clone()];
    }
    let at = |level: &Level| StartingUnit {
        level: Some(level.id.clone()),
        ..unit.clone()
    };
    levels.iter().filter(|it| it.expert_units).map(at).collect()
}

fn element_for(unit: &StartingUnit) -> String {
    let [slot, unit_type, role] = [&unit.slot, &unit.unit_type, &unit.role].map(|it| escape(it));
    let mark = if unit.level.is_some() {
        format!(" {EXPERT_MARK}=\"true\"")
    } else {
        String::new()
    };
    format!("<unit id=\"{slot}\" type=\"{unit_type}\" role=\"{role}\"{mark}/>")
}
