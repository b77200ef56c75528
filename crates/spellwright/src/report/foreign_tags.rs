//! The tags that a mod has added to its spells, each named once.

use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_core::words::counted;

use crate::console::{CAUTION, paint, plain};

pub fn text(game_mod: &Mod) -> Vec<String> {
    let tags = game_mod.foreign_tags();
    let heading = "The mod's own tags are kept but not understood, so previews of their spells are incomplete:";
    let heading = tags.first().map(|_| paint(CAUTION, heading));
    let line = |(name, spells): &(&str, Vec<_>)| {
        plain(format!("  {name} ({})", counted(spells.len(), "spell")))
    };
    heading.into_iter().chain(tags.iter().map(line)).collect()
}

pub fn json(game_mod: &Mod) -> Value {
    let names = game_mod.rules().names();
    let tags = game_mod.foreign_tags().into_iter().map(|(name, spells)| {
        json!({ "tag": name, "spells": Value::from_iter(spells.into_iter().map(|it| names.key(it))) })
    });
    tags.collect()
}
