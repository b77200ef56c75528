//! `spellwright spells`.

use clap::Args;
use serde_json::{Value, json};
use spellwright_core::words::counted;
use spellwright_core::{Castability, SpellId, UnitId, Verdict};

use super::Answer;
use crate::arguments::{CasterArgs, Format, ScenarioArgs};
use crate::console::{BOLD, Console, DIM, paint};
use crate::failure::Failure;
use crate::report::table::Table;
use crate::situation::Situation;

#[derive(Args)]
pub struct Spells {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Also list the hidden spells, with what they need
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    caster: CasterArgs,
}

impl Spells {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let mut situation = Situation::load(&self.scenario, console)?;
        let caster = situation.caster(&self.caster, console)?;
        let (engine, world) = (situation.game_mod.engine(), &situation.world);
        let usable = situation
            .game_mod
            .spells()
            .iter()
            .filter(|spell| !spell.left_out)
            .map(|spell| spell.id);
        let (shown, hidden): (Vec<_>, Vec<_>) = usable.partition(|&spell| {
            self.all || engine.castability(world, caster, spell) != Castability::Hidden
        });
        let verdicts: Vec<_> = shown
            .into_iter()
            .map(|spell| (spell, engine.verdict(world, caster, spell)))
            .collect();
        match self.scenario.game_mod.format {
            Format::Text => console.print(&text(
                &situation,
                caster,
                &verdicts,
                hidden.len(),
                console.width(),
            ))?,
            Format::Json => console.print_json(&json(&situation, &verdicts))?,
        }
        // Freeing the mod and its parsed scripts piece by piece would take a tenth of the run.
        std::mem::forget(situation);
        Ok(Answer::Yes)
    }
}

fn text(
    situation: &Situation,
    caster: UnitId,
    verdicts: &[(SpellId, Verdict)],
    hidden: usize,
    width: Option<u16>,
) -> Vec<String> {
    let names = situation.names();
    let mut table = Table::new(&["Spell", "Id", "State", "Why not"]);
    for state in [
        Castability::Castable,
        Castability::Disabled,
        Castability::Unknown,
        Castability::Hidden,
    ] {
        for &(spell, ref verdict) in verdicts
            .iter()
            .filter(|(_, verdict)| verdict.state == state)
        {
            table.row([
                names.name(spell),
                names.key(spell),
                &state.to_string(),
                &verdict.reasons.join("; "),
            ]);
        }
    }
    let castable = verdicts
        .iter()
        .filter(|(_, verdict)| verdict.state == Castability::Castable)
        .count();
    let mut lines = vec![
        format!(
            "{} can cast {}.",
            paint(BOLD, situation.introduce(caster)),
            counted(castable, "spell")
        ),
        String::new(),
    ];
    lines.extend(table.paragraph(width));
    if hidden > 0 {
        lines.push(paint(
            DIM,
            format!(
                "{} hidden; --all tells why.",
                counted(hidden, "other spell")
            ),
        ));
    }
    lines
}

fn json(situation: &Situation, verdicts: &[(SpellId, Verdict)]) -> Value {
    let spell = |&(spell, ref verdict): &(SpellId, Verdict)| {
        json!({
            "id": situation.names().key(spell),
            "name": situation.names().name(spell),
            "state": verdict.state.to_string(),
            "reasons": verdict.reasons,
        })
    };
    json!({ "spells": Value::from_iter(verdicts.iter().map(spell)) })
}
