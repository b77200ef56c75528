//! The text of a planned mod.

use std::collections::BTreeMap;

use spellwright_source::xml::escape;

use super::tile_plan::{TileEdit, TilePlan};
use super::unit_plan::UnitPlan;
use crate::Value;
use crate::model::{DEFAULT_ROLE, EXPERT_UNITS, LEVELS_GROUP, Place, Production, TILE_PRODUCTION};

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
/// Without it an element would drop all else that its type has.
const PRESERVE: (&str, &str) = ("preserve", "true");

type Lines = Vec<String>;

pub fn write(name: &str, tiles: &TilePlan, units: &UnitPlan) -> [(&'static str, String); 3] {
    let id = mod_id(name);
    let sections = [
        section("tile-types", tiles.edits.iter().flat_map(tile).collect()),
        section("european-nation-types", nations(units)),
        section("options", options(tiles, units)),
    ];
    let document = |root, children| {
        let lines = element(root, &[("id", &id)], children);
        format!("{DECLARATION}\n{}\n", lines.join("\n"))
    };
    let messages = format!(
        "mod.{id}.name={id}\n\
         mod.{id}.shortDescription=Tile production and starting units as players observed them.\n"
    );
    [
        ("mod.xml", document("mod", Lines::new())),
        (
            "specification.xml",
            document("freecol-specification", sections.concat()),
        ),
        ("FreeColMessages.properties", messages),
    ]
}

/// The id is part of keys in the messages file, where spaces and punctuation have meanings.
fn mod_id(name: &str) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "survey".to_owned()
    } else {
        words.join("-")
    }
}

fn tile((id, edit): (&String, &TileEdit)) -> Lines {
    let mut children = Lines::new();
    if edit.replaces {
        children = element("production", &[("delete", "true")], Lines::new());
    }
    children.extend(edit.entries.iter().flat_map(production));
    element("tile-type", &[("id", id), PRESERVE], children)
}

fn production(entry: &Production) -> Lines {
    let mut attributes = Vec::new();
    attributes.extend((entry.place == Place::Centre).then_some(("unattended", "true")));
    attributes.extend(entry.level.as_deref().map(|it| ("production-level", it)));
    let outputs = entry.outputs.iter().flat_map(|output| {
        let amount = output.amount.to_string();
        let attributes = [("goods-type", &*output.goods), ("value", &amount)];
        element("output", &attributes, Lines::new())
    });
    element("production", &attributes, outputs.collect())
}

fn nations(plan: &UnitPlan) -> Lines {
    let mut by_nation: BTreeMap<&str, Lines> = BTreeMap::new();
    for ((key, is_expert), unit) in &plan.units {
        let Value::Unit { unit_type, role } = unit else {
            continue;
        };
        let mut attributes = vec![("id", &*key.item), ("type", unit_type)];
        attributes.extend((role != DEFAULT_ROLE).then_some(("role", &**role)));
        attributes.extend(is_expert.then_some(("expert-starting-units", "true")));
        let lines = by_nation.entry(&key.subject).or_default();
        lines.extend(element("unit", &attributes, Lines::new()));
    }
    let nation = |(id, units)| element("european-nation-type", &[("id", id), PRESERVE], units);
    by_nation.into_iter().flat_map(nation).collect()
}

fn options(tiles: &TilePlan, units: &UnitPlan) -> Lines {
    let renamed = tiles.renamed.iter();
    let renamed =
        renamed.map(|(level, name)| (level, "stringOption", TILE_PRODUCTION, name.clone()));
    let switched = units.switched.iter();
    let switched =
        switched.map(|(level, on)| (level, "booleanOption", EXPERT_UNITS, on.to_string()));
    let mut by_level: BTreeMap<&str, Lines> = BTreeMap::new();
    for (level, name, id, value) in renamed.chain(switched) {
        let option = element(name, &[("id", id), ("value", &value)], Lines::new());
        by_level.entry(level).or_default().extend(option);
    }
    if by_level.is_empty() {
        return Lines::new();
    }
    let level = |(id, options)| element("optionGroup", &[("id", id)], options);
    // A recursive group would put the last level in force, whichever was chosen.
    let attributes = [("id", LEVELS_GROUP), ("recursive", "false")];
    element(
        "optionGroup",
        &attributes,
        by_level.into_iter().flat_map(level).collect(),
    )
}

fn section(name: &str, children: Lines) -> Lines {
    if children.is_empty() {
        children
    } else {
        element(name, &[], children)
    }
}

fn element(name: &str, attributes: &[(&str, &str)], children: Lines) -> Lines {
    let attribute = |(name, value): &(&str, &str)| format!(" {name}=\"{}\"", escape(value));
    let attributes: String = attributes.iter().map(attribute).collect();
    if children.is_empty() {
        return vec![format!("<{name}{attributes}/>")];
    }
    let mut lines = vec![format!("<{name}{attributes}>")];
    lines.extend(children.iter().map(|line| format!("  {line}")));
    lines.push(format!("</{name}>"));
    lines
}
