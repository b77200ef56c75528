//! `spellwright schema`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use spellwright_civ4::xsd::{GAME_NAMESPACE, spell_schema};

use super::Answer;
use crate::arguments::ModFiles;
use crate::console::Console;
use crate::failure::Failure;

#[derive(Args)]
pub struct Schema {
    #[command(flatten)]
    game_mod: ModFiles,
    /// For the game's own CIV4SpellInfos.xml, instead of the files in Spells/
    #[arg(long)]
    game: bool,
    /// For files whose root has this xmlns, as a module's may
    #[arg(long, value_name = "NAMESPACE", conflicts_with = "game")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    xmlns: Option<String>,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Schema {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let game_mod = self.game_mod.load(console)?;
        let of_game = self.game.then_some(GAME_NAMESPACE);
        let schema = spell_schema(&game_mod, self.xmlns.as_deref().or(of_game));
        console.deliver(&[schema.trim_end().to_owned()], self.out.as_deref())?;
        Ok(Answer::Yes)
    }
}
