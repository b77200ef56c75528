//! Settings as lines of XML. A leading tab is one step of indentation.

use spellwright_core::Names;
use spellwright_core::language::{Setting, Value, ValueType};
use spellwright_source::xml::escape_text;

pub fn setting(setting: &Setting, names: &Names) -> Vec<String> {
    let name = setting.tag.name;
    let key = |family, index: &Option<u32>| index.map_or("NONE", |it| names.key_at(family, it));
    match (&setting.value, setting.tag.value_type) {
        (Value::Number(number), _) => vec![leaf(name, &number.to_string())],
        (Value::Text(text), _) => vec![leaf(name, text)],
        (Value::Ids(ids), ValueType::Ids { family, item, .. }) if ids.len() > 1 => {
            nested(name, ids.iter().map(|it| leaf(item, key(family, it))))
        }
        (
            Value::Ids(ids),
            ValueType::Ids { family, .. } | ValueType::Id(family) | ValueType::IdOrNone(family),
        ) => ids.iter().map(|it| leaf(name, key(family, it))).collect(),
        _ => Vec::new(),
    }
}

pub fn nested(name: &str, inner: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines = vec![format!("<{name}>")];
    lines.extend(inner.into_iter().map(|line| format!("\t{line}")));
    if lines.len() == 1 {
        return vec![format!("<{name}/>")];
    }
    lines.push(format!("</{name}>"));
    lines
}

fn leaf(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escape_text(text))
}
