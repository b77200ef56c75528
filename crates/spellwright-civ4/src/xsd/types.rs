//! The schema's type for each kind of value.

use std::collections::{BTreeMap, BTreeSet};

use spellwright_core::language::ValueType;
use spellwright_core::{Family, Names};

use super::{ANY_NUMBER, Writer};

/// The type of an id that is being defined.
pub const KEY: &str = "key";
/// The type of what leaves a tag absent.
const NOTHING: &str = "nothing";
const LEVEL: &str = "level";

/// The value types that the schema has used so far, by name.
#[derive(Default)]
pub struct Types(BTreeMap<String, ValueType>);

impl Types {
    /// The name of the type for a tag with such a value.
    pub fn of(&mut self, value_type: ValueType) -> String {
        let name = format!("{}.tag", name_of(value_type));
        self.0.insert(name.clone(), value_type);
        name
    }

    pub fn write(&self, out: &mut Writer, names: &Names) {
        let mut families = BTreeSet::new();
        for (name, &value_type) in &self.0 {
            tag_type(out, name, value_type);
            match value_type {
                ValueType::Id(family)
                | ValueType::IdOrNone(family)
                | ValueType::Ids { family, .. } => {
                    families.insert(family);
                }
                _ => value(out, value_type),
            }
        }
        for family in families {
            let stem = family.prefix().trim_end_matches('_');
            let nothing = ["NONE", &format!("NO_{stem}"), &format!("{stem}_NONE"), ""];
            ids(out, &name_of_ids(family), family, names, &nothing);
        }
        ids(out, LEVEL, Family::Handicap, names, &[]);
        token(out, &[("name", KEY)], |out| facet(out, "minLength", "1"));
        token(out, &[("name", NOTHING)], |out| {
            facet(out, "pattern", "(NONE)?");
        });
    }
}

pub fn difficulty_attribute(out: &mut Writer) {
    let attribute = [("name", "difficulty"), ("type", LEVEL)];
    out.nest("attribute", &attribute, |out| {
        out.documentation("At this level, it takes the place of the unmarked one.");
    });
}

/// Editors show these names in their messages.
fn name_of(value_type: ValueType) -> String {
    match value_type {
        ValueType::Flag => "flag".to_owned(),
        ValueType::Number { min, max } => match (min, max) {
            (i32::MIN, i32::MAX) => "number".to_owned(),
            (_, i32::MAX) => format!("number-from-{min}"),
            _ => format!("number-from-{min}-to-{max}"),
        },
        ValueType::Word(words) => words.join("-"),
        ValueType::Id(family) | ValueType::IdOrNone(family) => name_of_ids(family),
        ValueType::Ids { family, item, .. } => format!("{}-list-of-{item}", name_of_ids(family)),
        _ => "text".to_owned(),
    }
}

fn name_of_ids(family: Family) -> String {
    family.noun().replace(' ', "-")
}

/// A value with the `difficulty` attribute.
fn tag_type(out: &mut Writer, name: &str, value_type: ValueType) {
    if let ValueType::Ids { family, item, .. } = value_type {
        // A list may be plain text instead, which XSD 1.0 can allow but not check.
        return out.nest("complexType", &[("name", name), ("mixed", "true")], |out| {
            out.nest("sequence", &ANY_NUMBER, |out| {
                out.leaf("element", &[("name", item), ("type", &name_of_ids(family))]);
            });
            difficulty_attribute(out);
        });
    }
    out.nest("complexType", &[("name", name)], |out| {
        out.nest("simpleContent", &[], |out| {
            let base = name_of(value_type);
            out.nest("extension", &[("base", &base)], difficulty_attribute);
        });
    });
}

fn value(out: &mut Writer, value_type: ValueType) {
    let name = name_of(value_type);
    let named = [("name", name.as_str())];
    let one_of = |out: &mut Writer, words: &[&str]| {
        token(out, &named, |out| {
            for word in [words, &["NONE", ""]].concat() {
                facet(out, "enumeration", word);
            }
        });
    };
    match value_type {
        ValueType::Flag => one_of(
            out,
            &["0", "1", "false", "true", "False", "True", "FALSE", "TRUE"],
        ),
        ValueType::Word(words) => one_of(out, words),
        ValueType::Number { min, max } => out.nest("simpleType", &named, |out| {
            out.nest("union", &[("memberTypes", NOTHING)], |out| {
                restriction(out, &[], "xs:integer", |out| {
                    facet(out, "minInclusive", &min.to_string());
                    facet(out, "maxInclusive", &max.to_string());
                });
            });
        }),
        _ => token(out, &named, |_| {}),
    }
}

/// The ids of a family, each with its name. Where its file is absent, anything goes.
fn ids(out: &mut Writer, name: &str, family: Family, names: &Names, more: &[&str]) {
    token(out, &[("name", name)], |out| {
        if names.is_open(family) {
            return;
        }
        for index in 0..names.count(family) {
            let key = [("value", names.key_at(family, index))];
            out.nest("enumeration", &key, |out| {
                out.documentation(names.name_at(family, index));
            });
        }
        more.iter().for_each(|it| facet(out, "enumeration", it));
    });
}

/// Text that may be padded.
fn token(out: &mut Writer, attributes: &[(&str, &str)], facets: impl FnOnce(&mut Writer)) {
    restriction(out, attributes, "xs:token", facets);
}

fn restriction(
    out: &mut Writer,
    attributes: &[(&str, &str)],
    base: &str,
    facets: impl FnOnce(&mut Writer),
) {
    out.nest("simpleType", attributes, |out| {
        out.nest("restriction", &[("base", base)], facets);
    });
}

fn facet(out: &mut Writer, kind: &str, value: &str) {
    out.leaf(kind, &[("value", value)]);
}
