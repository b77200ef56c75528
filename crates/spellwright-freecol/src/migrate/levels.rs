//! What each level's id stands for today: a `tileProduction`, and expert units or none.

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_source::Diagnostic;
use spellwright_source::xml::{Element, escape};

use super::Migrator;
use super::tiles::FOOD;
use crate::load::attributes::Attributes;
use crate::model::{EXPERT_UNITS, LEVEL_PREFIX, LEVELS_GROUP, TILE_PRODUCTION, limits};
use crate::{Level, Rules};

/// The levels of FreeCol's own rule sets.
const STOCK: [(&str, &str, bool); 5] = [
    ("veryEasy", "veryHigh", true),
    ("easy", "high", true),
    ("medium", "medium", false),
    ("hard", "low", false),
    ("veryHard", "veryLow", false),
];

/// Whether a file is a whole rule set. A mod may edit levels too, but defines no food.
pub fn stands_alone(root: Element) -> bool {
    let defines_food = || with_id(root, FOOD).any(|it| it.name() == "goods-type");
    root.get("extends").is_none() && level_elements(root).next().is_some() && defines_food()
}

pub fn check_count(root: Element) -> Result<(), Diagnostic> {
    limits::OPTIONS.check(level_elements(root).count(), root)
}

/// The levels of the rules under the file, with what the file itself says of them.
pub fn in_force(root: Element, base: Option<&Rules>, is_rule_set: bool) -> Vec<Level> {
    let mut levels: Vec<Level> = match base {
        Some(base) => base.levels().to_vec(),
        None if is_rule_set => Vec::new(),
        None => STOCK
            .map(|(id, ..)| stock(&format!("{LEVEL_PREFIX}{id}")))
            .to_vec(),
    };
    for (element, id) in level_elements(root) {
        if is_rule_set && levels.iter().all(|level| level.id != id) {
            let names_it =
                |it: Element| it.name() == "unit" && it.get("difficulty") == Some(id.clone());
            levels.push(Level {
                expert_units: root.document().elements().any(names_it),
                ..stock(&id)
            });
        }
        let Some(level) = levels.iter_mut().find(|level| level.id == id) else {
            continue;
        };
        if let Some(value) = option(element, TILE_PRODUCTION) {
            level.tile_production = Some(value);
        }
        if let Some(value) = option(element, EXPERT_UNITS) {
            level.expert_units = value.eq_ignore_ascii_case("true");
        }
    }
    levels.retain(|level| !level.is_custom());
    levels
}

/// A level as FreeCol has it. Any other gets a `tileProduction` of its own name.
fn stock(id: &str) -> Level {
    let short = id.strip_prefix(LEVEL_PREFIX).unwrap_or(id);
    let known = STOCK.iter().find(|(name, ..)| *name == short);
    Level {
        id: id.to_owned(),
        tile_production: Some(known.map_or(short, |it| it.1).to_owned()),
        expert_units: known.is_some_and(|it| it.2),
    }
}

fn level_elements<'a>(root: Element<'a>) -> impl Iterator<Item = (Element<'a>, String)> {
    let groups = with_id(root, LEVELS_GROUP).chain(root.children_named("difficultyLevels"));
    groups
        .flat_map(Element::children)
        .filter_map(|level| Some((level, level.get("id")?)))
}

fn with_id<'a>(within: Element<'a>, id: &'a str) -> impl Iterator<Item = Element<'a>> {
    let elements = within.document().elements();
    elements.filter(move |it| {
        within.span().contains(it.span()) && it.get("id").is_some_and(|own| own == id)
    })
}

fn option(level: Element, id: &str) -> Option<String> {
    let option = with_id(level, id).last()?;
    option.get("value").or_else(|| option.get("defaultValue"))
}

impl Migrator<'_> {
    /// The level that an element's `difficulty` names. One that is not defined is reported.
    pub(super) fn named_level(&mut self, element: Element) -> Option<Level> {
        let (id, place) = element.located("difficulty")?;
        let level = self.levels.iter().find(|level| level.id == id).cloned();
        if level.is_none() {
            let message = format!("there is no difficulty level `{id}`");
            let ids = self.levels.iter().map(|level| level.id.as_str());
            let help = did_you_mean(&nearest(&id, ids, "MODEL.DIFFICULTY."))
                .unwrap_or_else(|| "name the rule set that defines it with --rules".to_owned());
            self.findings
                .push(Diagnostic::error("undefined-level", place, message).with_help(help));
        }
        level
    }

    /// `<difficultyLevels>` becomes an option group, and each level gets the two options.
    pub(super) fn migrate_levels(&mut self, section: Element) {
        self.rewrite
            .insert_before(section, &["<options>".to_owned()]);
        self.rewrite.rename(section, "optionGroup");
        self.rewrite.set_attribute(section, "id", LEVELS_GROUP);
        self.rewrite.set_attribute(section, "recursive", "false");
        self.rewrite
            .insert_after(section, &["</options>".to_owned()]);

        for element in section.children_named("difficultyLevel") {
            let missing = self.missing_options(element);
            let is_empty_tag = element.content_span().end == element.span().end;
            if is_empty_tag && !missing.is_empty() {
                let id = element.get("id").unwrap_or_default();
                let mut lines = vec![format!("<optionGroup id=\"{}\">", escape(&id))];
                lines.extend(missing.iter().map(|line| format!("\t{line}")));
                lines.push("</optionGroup>".to_owned());
                self.rewrite.replace(element, &lines);
            } else {
                self.rewrite.rename(element, "optionGroup");
                if !missing.is_empty() {
                    self.rewrite.prepend_children(element, &missing);
                }
            }
            self.count("levels that are now option groups");
        }
    }

    fn missing_options(&self, element: Element) -> Vec<String> {
        let is_it = |level: &&Level| element.get("id").is_some_and(|id| id == level.id);
        let Some(level) = self.levels.iter().find(is_it).filter(|_| self.is_rule_set) else {
            return Vec::new();
        };
        let production = level.tile_production.clone().unwrap_or_default();
        [
            (
                "booleanOption",
                EXPERT_UNITS,
                level.expert_units.to_string(),
            ),
            ("stringOption", TILE_PRODUCTION, production),
        ]
        .iter()
        .filter(|(_, id, _)| option(element, id).is_none())
        .map(|(kind, id, value)| format!("<{kind} id=\"{id}\" value=\"{}\"/>", escape(value)))
        .collect()
    }
}
