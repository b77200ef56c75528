//! Starting units: from one per level to an ordinary and an expert one per slot.

use spellwright_core::difficulty::resolve;
use spellwright_core::words::and_list;
use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::Migrator;
use crate::Level;
use crate::load::attributes::Attributes;
use crate::load::nations::full_role;
use crate::model::{DEFAULT_ROLE, EXPERT, StartingUnit};

const EXPERT_MARK: &str = "expert-starting-units";

/// A `<unit>`, and what it says.
struct Line<'a> {
    element: Element<'a>,
    unit: StartingUnit,
}

/// What a slot holds at a level. `None` is nothing, or whatever the type inherits.
type Filling<'a> = Option<&'a Line<'a>>;

impl Migrator<'_> {
    pub(super) fn migrate_nation(&mut self, nation: Element) {
        let units = nation.children_named("unit");
        let mut lines: Vec<Line> = units.filter_map(|it| self.read_unit(it)).collect();
        lines.sort_by(|a, b| a.unit.slot.cmp(&b.unit.slot));
        for slot in lines.chunk_by(|a, b| a.unit.slot == b.unit.slot) {
            if slot.iter().any(|it| it.element.get("difficulty").is_some()) {
                self.migrate_slot(slot);
            } else {
                slot.iter().for_each(|line| self.migrate_role(line));
            }
        }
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

    fn migrate_slot(&mut self, slot: &[Line]) {
        let levels = self.levels.clone();
        let intended: Vec<(&Level, Filling)> =
            levels.iter().map(|it| (it, filling(slot, it))).collect();
        let commonest_where = |is_expert: bool| {
            let group = intended
                .iter()
                .filter(|(it, _)| it.expert_units == is_expert);
            commonest(&group.map(|&(_, filling)| filling).collect::<Vec<_>>())
        };
        let ordinary = commonest_where(false);
        let expert = commonest_where(true).filter(|&it| !is_same(Some(it), ordinary));

        for line in slot {
            let is = |chosen: Filling| chosen.is_some_and(|it| it.element == line.element);
            if is(ordinary) || is(expert) {
                self.mark(line, is(expert));
            } else if is_same(Some(line), ordinary) || is_same(Some(line), expert) {
                self.rewrite.remove(line.element);
            } else {
                self.rewrite.comment_out(line.element);
            }
        }
        self.count("unit slots that now go by `expert-starting-units`");

        let actual = |level: &Level| expert.filter(|_| level.expert_units).or(ordinary);
        let missed: Vec<String> = intended
            .iter()
            .filter(|(level, meant)| !is_same(*meant, actual(level)))
            .map(|(level, meant)| {
                let (level, gets, meant) = (level.short_id(), say(actual(level)), say(*meant));
                format!("on {level} it holds {gets} instead of {meant}")
            })
            .collect();
        if !missed.is_empty() {
            self.report_missed(slot, &missed);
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

    fn report_missed(&mut self, slot: &[Line], missed: &[String]) {
        let Some((_, place)) = slot.iter().find_map(|it| it.element.located("difficulty")) else {
            return;
        };
        let message = format!(
            "today's dialect cannot say this of the slot `{}`: {}",
            slot[0].unit.slot,
            and_list(missed)
        );
        let experts = self.levels.iter().filter(|level| level.expert_units);
        let help = format!(
            "a slot has one unit for {}, and one for all other levels",
            and_list(experts.map(Level::short_id))
        );
        self.findings
            .push(Diagnostic::warning("meaning-not-kept", place, message).with_help(help));
    }
}

/// The unit that the author meant a level to have.
fn filling<'a>(slot: &'a [Line<'a>], level: &Level) -> Filling<'a> {
    let units: Vec<StartingUnit> = slot.iter().map(|line| line.unit.clone()).collect();
    let is_named = units.iter().any(|it| it.level.as_ref() == Some(&level.id));
    let mark = if level.expert_units && !is_named {
        EXPERT
    } else {
        &level.id
    };
    let winner = resolve(&units, Some(mark)).pop()?;
    slot.iter().find(|it| it.unit.location == winner.location)
}

/// On a tie a marked unit wins, since the author wanted it somewhere; then the first.
fn commonest<'a>(fillings: &[Filling<'a>]) -> Filling<'a> {
    let rank = |filling: &Filling| {
        let alike = fillings.iter().filter(|&&it| is_same(it, *filling));
        (
            alike.count(),
            filling.is_some_and(|it| it.unit.level.is_some()),
        )
    };
    fillings.iter().copied().rev().max_by_key(rank).flatten()
}

fn is_same(a: Filling, b: Filling) -> bool {
    let [a, b] = [a.map(|it| &it.unit), b.map(|it| &it.unit)]
        .map(|unit| unit.map(|it| (&it.unit_type, &it.role)));
    a == b
}

fn say(filling: Filling) -> String {
    filling.map_or("no unit of its own".to_owned(), |line| {
        format!("`{}`", line.unit.unit_type)
    })
}
