//! `spellwright plan`.

use clap::Args;

use spellwright_ai::{Plan, plan};
use spellwright_core::words::{and_list, with_article};
use spellwright_core::{PlayerId, SpellId};

use super::Answer;
use crate::arguments::{Format, ScenarioArgs};
use crate::console::{BAD, BOLD, CAUTION, Console, paint, plain};
use crate::failure::Failure;
use crate::report::plan::json;
use crate::situation::Situation;

#[derive(Args)]
pub struct PlanCommand {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The spell's id or name, in any letter case, with or without SPELL_
    spell: String,
    /// The player who wants to cast it
    #[arg(long, value_name = "N")]
    player: u8,
}

impl PlanCommand {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let situation = Situation::load(&self.scenario, console)?;
        let (spell, player) = (
            situation.spell(&self.spell)?,
            situation.player(self.player)?.id,
        );
        let plan = plan(situation.game_mod.rules(), &situation.world, player, spell);
        match self.scenario.game_mod.format {
            Format::Text => console.print(&text(&situation, player, spell, &plan))?,
            Format::Json => console.print_json(&json(&situation, spell, &plan))?,
        }
        Ok(if plan.ways.is_empty() {
            Answer::No
        } else {
            Answer::Yes
        })
    }
}

fn text(situation: &Situation, player: PlayerId, spell: SpellId, plan: &Plan) -> Vec<String> {
    let names = situation.names();
    let (who, spell) = (
        plain(situation.player_name(player)),
        paint(BOLD, names.name(spell)),
    );
    if plan.ways.is_empty() {
        let reasons = plan.obstacles.iter().map(|it| plain(format!("  - {it}")));
        let verdict = if plan.is_cut_short {
            paint(CAUTION, "has no known way to cast")
        } else {
            paint(BAD, "can never cast")
        };
        return [format!("{who} {verdict} {spell}:")]
            .into_iter()
            .chain(reasons)
            .collect();
    }
    let mut lines = vec![format!("How {who} can come to cast {spell}")];
    for (index, way) in plan.ways.iter().enumerate() {
        let lead = if index == 0 { "The cheapest way" } else { "Or" };
        let caster = with_article(names.name(way.caster));
        lines.extend([
            String::new(),
            plain(format!("{lead}, with {caster} ({:.0} points):", way.cost())),
        ]);
        for (number, (step, cost)) in (1..).zip(&way.steps) {
            let cost = if *cost > 0.0 {
                format!(" ({cost:.0})")
            } else {
                String::new()
            };
            lines.push(plain(format!(
                "{number:>4}. {}{cost}",
                step.describe(names, &situation.world)
            )));
        }
    }
    if !plan.circumstances.is_empty() {
        lines.extend([
            String::new(),
            plain(format!(
                "It is cast when the caster {}.",
                and_list(&plan.circumstances)
            )),
        ]);
    }
    for script in &plan.scripts {
        lines.extend([
            String::new(),
            format!(
                "{} {}",
                paint(CAUTION, "Unknown:"),
                plain(format!("`{script}` must agree too."))
            ),
        ]);
    }
    lines
}
