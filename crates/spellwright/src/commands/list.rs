//! `spellwright list`.

use clap::Args;
use serde_json::{Value, json};
use spellwright_civ4::spells::{Dialect, SpellEntry};
use spellwright_core::Names;
use spellwright_core::words::counted;

use super::Answer;
use crate::arguments::{Format, ModArgs};
use crate::console::{CAUTION, Console, paint};
use crate::failure::Failure;
use crate::report::foreign_tags;
use crate::report::json::joined;
use crate::report::table::Table;

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    game_mod: ModArgs,
}

impl List {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let game_mod = self.game_mod.load(console)?;
        let (left_out, spells) = game_mod.spells().iter().partition(|spell| spell.left_out);
        let listing = Listing {
            names: game_mod.rules().names(),
            spells,
            left_out,
        };
        match self.game_mod.format {
            Format::Text => console
                .print(&[listing.text(console.width()), foreign_tags::text(&game_mod)].concat())?,
            Format::Json => console.print_json(&joined(
                listing.json(),
                json!({ "mod_tags": foreign_tags::json(&game_mod) }),
            ))?,
        }
        Ok(Answer::Yes)
    }
}

struct Listing<'a> {
    names: &'a Names,
    spells: Vec<&'a SpellEntry>,
    left_out: Vec<&'a SpellEntry>,
}

impl Listing<'_> {
    fn text(&self, width: Option<u16>) -> Vec<String> {
        let mut table = Table::new(&["Id", "Name", "Dialect", "Python"]);
        for spell in &self.spells {
            let (key, name) = (self.names.key(spell.id), self.names.name(spell.id));
            table.row([
                key,
                name,
                &spell.dialect.to_string(),
                &spell.python.join(", "),
            ]);
        }
        let count =
            |test: fn(&SpellEntry) -> bool| self.spells.iter().filter(|it| test(it)).count();
        let mut lines = table.paragraph(width);
        lines.push(format!(
            "{}: {} in the effect dialect, {} in the legacy dialect; {} with Python in their rule.",
            counted(self.spells.len(), "spell"),
            count(|spell| spell.dialect == Dialect::Effects),
            count(|spell| spell.dialect == Dialect::Legacy),
            count(|spell| !spell.python.is_empty()),
        ));
        if !self.left_out.is_empty() {
            lines.push(paint(
                CAUTION,
                format!("Left out for errors: {}", self.left_out_keys().join(", ")),
            ));
        }
        lines
    }

    fn json(&self) -> Value {
        let spell = |spell: &&SpellEntry| {
            json!({
                "id": self.names.key(spell.id),
                "name": self.names.name(spell.id),
                "dialect": spell.dialect.to_string(),
                "python": spell.python,
            })
        };
        json!({ "spells": Value::from_iter(self.spells.iter().map(spell)), "left_out": self.left_out_keys() })
    }

    fn left_out_keys(&self) -> Vec<&str> {
        self.left_out
            .iter()
            .map(|spell| self.names.key(spell.id))
            .collect()
    }
}
