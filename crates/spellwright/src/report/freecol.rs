//! Rows in English and in JSON.

use std::path::Path;

use serde_json::json;
use spellwright_freecol::{Key, Kind, Loser, Names, Value};
use spellwright_source::{Location, display_path};

use crate::report::json::joined;

/// Each kind of row with its title and the headings of its first two columns, in reading order.
pub const KINDS: [(Kind, &str, [&str; 2]); 3] = [
    (Kind::Unit, "Starting units", ["Nation type", "Slot"]),
    (Kind::Centre, "Colony centre", ["Tile", "Goods"]),
    (Kind::Worked, "Worked by a colonist", ["Tile", "Goods"]),
];

pub fn label(key: &Key, names: &Names) -> [String; 2] {
    let item = if key.kind == Kind::Unit {
        key.item.clone()
    } else {
        names.of(&key.item)
    };
    [names.of(&key.subject), item]
}

/// "3", or "Veteran Soldier (Dragoon)". A dash where there is no row.
pub fn say(value: Option<&Value>, names: &Names) -> String {
    match value {
        None => "–".to_owned(),
        Some(Value::Amount(amount)) => amount.to_string(),
        Some(Value::Unit { unit_type, role }) if role == "model.role.default" => {
            names.of(unit_type)
        }
        Some(Value::Unit { unit_type, role }) => {
            format!("{} ({})", names.of(unit_type), names.of(role))
        }
    }
}

/// What an entry would have given, with its goods if they are not those of the row.
pub fn say_loser(loser: &Loser, key: &Key, names: &Names) -> String {
    let value = say(Some(&loser.value), names);
    if loser.item == key.item {
        value
    } else {
        format!("{value} {}", names.of(&loser.item))
    }
}

/// "rules/classic/specification.xml:12".
pub fn file_and_line(place: &Location) -> String {
    format!("{}:{}", file(place), place.position().line)
}

pub fn place_json(place: &Location) -> serde_json::Value {
    json!({ "file": file(place), "line": place.position().line })
}

/// Rule sets and mods have no common root, so their files go by the paths that were typed.
fn file(place: &Location) -> String {
    display_path(place.file.path(), Path::new(""))
}

pub fn key_json(key: &Key) -> serde_json::Value {
    let fields = match key.kind {
        Kind::Unit => json!({ "nation_type": key.subject, "slot": key.item }),
        Kind::Centre | Kind::Worked => json!({ "tile_type": key.subject, "goods_type": key.item }),
    };
    joined(json!({ "kind": key.kind.to_string() }), fields)
}

pub fn value_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Amount(amount) => json!({ "amount": amount }),
        Value::Unit { unit_type, role } => json!({ "unit_type": unit_type, "role": role }),
    }
}
