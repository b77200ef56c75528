//! `spellwright cast`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};
use spellwright_core::{CastError, Castability, Change, GameRandom, SpellId, UnitId, World};

use super::Answer;
use crate::arguments::{CasterArgs, Format, ScenarioArgs};
use crate::console::{BAD, BOLD, Console, paint, plain};
use crate::failure::Failure;
use crate::report::table::Table;
use crate::situation::Situation;

#[derive(Args)]
pub struct Cast {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The spell's id or name, in any letter case, with or without SPELL_
    spell: String,
    /// The state of the game's random number generator; the same seed gives the same cast
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Save the scenario as it is after the cast
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    caster: CasterArgs,
}

struct CastReport<'a> {
    situation: &'a Situation,
    caster: UnitId,
    spell: SpellId,
    seed: u32,
    state: Castability,
    reasons: Vec<String>,
    changes: Vec<Change>,
}

impl Cast {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let mut situation = Situation::load(&self.scenario, console)?;
        let spell = situation.spell(&self.spell)?;
        let caster = situation.caster(&self.caster, console)?;
        let cast = situation.game_mod.engine().cast(
            &situation.world,
            caster,
            spell,
            &mut GameRandom::new(self.seed),
        );
        let (state, reasons, changes) = match cast {
            Ok(changes) => (Castability::Castable, Vec::new(), changes),
            Err(CastError::NotCastable(verdict)) if verdict.state != Castability::Unknown => {
                (verdict.state, verdict.reasons, Vec::new())
            }
            Err(error) => {
                let message = format!(
                    "what `{}` does is unknown: {error}",
                    situation.names().key(spell)
                );
                return Err(Failure::request(
                    message,
                    "`spellwright preview` shows as much as is known",
                ));
            }
        };

        let report = CastReport {
            situation: &situation,
            caster,
            spell,
            seed: self.seed,
            state,
            reasons,
            changes,
        };
        let saved_to = self
            .out
            .as_deref()
            .filter(|_| state == Castability::Castable);
        saved_to
            .map(|path| report.save(path, console))
            .transpose()?;
        match self.scenario.game_mod.format {
            Format::Text => console.print(&report.text(saved_to, console.width()))?,
            Format::Json => console.print_json(&report.json())?,
        }
        Ok(if state == Castability::Castable {
            Answer::Yes
        } else {
            Answer::No
        })
    }
}

impl CastReport<'_> {
    fn save(&self, path: &Path, console: &Console) -> Result<(), Failure> {
        let mut after = self.situation.world.clone();
        after.apply(&self.changes);
        self.situation.save(after, path, console)
    }

    fn text(&self, saved_to: Option<&Path>, width: Option<u16>) -> Vec<String> {
        let situation = self.situation;
        let (who, spell) = (
            plain(situation.introduce(self.caster)),
            paint(BOLD, situation.names().name(self.spell)),
        );
        if self.state != Castability::Castable {
            return vec![format!(
                "{who} {} {spell}: {}",
                paint(BAD, "cannot cast"),
                plain(self.reasons.join("; "))
            )];
        }
        let mut table = Table::new(&["At", "Who", "What happens"]);
        for change in &self.changes {
            let (at, who) = situation.subject_of(change);
            table.row([at, who, situation.tell(change).text]);
        }
        let mut lines = vec![
            format!("{who} casts {spell} with seed {}.", self.seed),
            String::new(),
        ];
        lines.extend(table.lines(width));
        if let Some(path) = saved_to {
            let was_placed = situation.scenario.world().unit(self.caster).is_none();
            let remark = if was_placed {
                ", with the caster that was placed"
            } else {
                ""
            };
            lines.extend([
                String::new(),
                plain(format!("Saved to {}{remark}.", path.display())),
            ]);
        }
        lines
    }

    fn json(&self) -> Value {
        let situation = self.situation;
        let level = situation
            .owner_of(self.caster)
            .and_then(|player| player.handicap);
        let spell = situation.game_mod.rules().spell(self.spell);
        json!({
            "spell": situation.names().key(self.spell),
            "seed": self.seed,
            "state": self.state.to_string(),
            "reasons": self.reasons,
            "changes": Value::from_iter(self.changes.iter().map(|change| situation.change_json(change))),
            "effect": spell.and_then(|spell| spell.text("Effect", level)),
            "sound": spell.and_then(|spell| spell.text("Sound", level)),
        })
    }
}
