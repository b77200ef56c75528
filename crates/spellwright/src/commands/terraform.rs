//! `spellwright terraform`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use spellwright_ai::Mission;
use spellwright_core::GameRandom;

use super::Answer;
use crate::arguments::{CasterArgs, Format, ScenarioArgs};
use crate::console::Console;
use crate::failure::Failure;
use crate::picture::PictureFile;
use crate::report::terraform::TerraformReport;
use crate::situation::Situation;

#[derive(Args)]
pub struct Terraform {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Play this many turns; without it, only this turn's orders are given
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    turns: Option<u32>,
    /// Use only the spells with bAllowAutomateTerrain, as a person's automated units would
    #[arg(long)]
    automated: bool,
    /// The state of the game's random number generator
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Save the scenario as it is afterwards
    #[arg(long, value_name = "FILE", requires = "turns")]
    out: Option<PathBuf>,
    /// Also draw the casters' ways and what changed, into a .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(PictureFile::new))]
    map: Option<PictureFile>,
    #[command(flatten)]
    caster: CasterArgs,
}

impl Terraform {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let mut situation = Situation::load(&self.scenario, console)?;
        let named = self
            .caster
            .names_a_unit()
            .then(|| situation.caster(&self.caster, console))
            .transpose()?;
        let player = match (
            named.and_then(|it| situation.owner_of(it)),
            self.caster.player,
        ) {
            (Some(owner), _) => owner.id,
            (None, Some(number)) => situation.player(number)?.id,
            (None, None) => return Err(Failure::request("no player is given", "add --player N")),
        };
        let (engine, weights) = (
            situation.game_mod.engine(),
            crate::weights::of_mod(&situation.game_mod)?,
        );
        let mut mission = if self.automated {
            Mission::automation(player)
        } else {
            Mission::new(player)
        };
        let mut casters = situation.casters_for(&mission, player);
        casters.retain(|&unit| named.is_none_or(|it| it == unit));

        let (mut world, mut dice) = (situation.world.clone(), GameRandom::new(self.seed));
        let mut orders = Vec::new();
        for _ in 0..self.turns.unwrap_or(1) {
            let today = mission.orders(engine, &weights, &world, &casters);
            if self.turns.is_some() {
                Mission::play(engine, &mut world, &today, &mut dice).map_err(|failure| {
                    Failure::request(
                        failure.to_string(),
                        "`spellwright test --smoke` tries every script",
                    )
                })?;
            }
            orders.push(today);
        }

        let report = TerraformReport {
            situation: &situation,
            player,
            casters: &casters,
            orders: &orders,
            after: self.turns.map(|_| &world),
        };
        if let Some(file) = &self.map {
            file.write(&report.picture())
                .map_err(|error| Failure::cannot_write(file.path(), &error))?;
        }
        if let Some(path) = &self.out {
            situation.save(world.clone(), path, console)?;
        }
        match self.scenario.game_mod.format {
            Format::Text => console.print(&report.text(console.width()))?,
            Format::Json => console.print_json(&report.json())?,
        }
        Ok(Answer::Yes)
    }
}
