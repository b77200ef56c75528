//! `spellwright preview`.

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::Answer;
use crate::arguments::{CasterArgs, Format, ScenarioArgs};
use crate::console::Console;
use crate::failure::Failure;
use crate::picture::PictureFile;
use crate::report::preview::PreviewReport;
use crate::situation::Situation;

#[derive(Args)]
pub struct PreviewCommand {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The spell's id or name, in any letter case, with or without SPELL_
    spell: String,
    /// Also draw the area and the outcomes, into a .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(PictureFile::new))]
    map: Option<PictureFile>,
    #[command(flatten)]
    caster: CasterArgs,
}

impl PreviewCommand {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let mut situation = Situation::load(&self.scenario, console)?;
        let spell = situation.spell(&self.spell)?;
        let caster = situation.caster(&self.caster, console)?;
        let preview = situation
            .game_mod
            .engine()
            .preview(&situation.world, caster, spell);
        let report = PreviewReport {
            situation: &situation,
            caster,
            spell,
            preview: &preview,
        };
        if let Some(file) = &self.map {
            file.write(&report.picture())
                .map_err(|error| Failure::cannot_write(file.path(), &error))?;
        }
        match self.scenario.game_mod.format {
            Format::Text => console.print(&report.text(console.width()))?,
            Format::Json => console.print_json(&report.json())?,
        }
        Ok(Answer::Yes)
    }
}
