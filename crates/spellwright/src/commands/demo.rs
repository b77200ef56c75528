//! `spellwright demo`: one screen, all of it computed from the built-in mod.

use std::path::Path;

use clap::Args;
use spellwright_civ4::scenario::UnitAddress;
use spellwright_core::{Castability, Pos};

use super::Answer;
use crate::arguments::Format;
use crate::console::{BOLD, Console, DIM, paint, plain};
use crate::demo_mod::{self, SCENARIO};
use crate::failure::Failure;
use crate::report::preview::PreviewReport;
use crate::situation::{Situation, find_scenario};

const SPELL: &str = "SPELL_KING_TIDE";
const CASTER: UnitAddress = UnitAddress {
    at: Pos::new(11, 7),
    number: 1,
};

#[derive(Args)]
pub struct Demo {
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Demo {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let game_mod = demo_mod::load();
        console.problems(game_mod.diagnostics());
        let file = find_scenario(&game_mod, Path::new(SCENARIO))?;
        let situation = Situation::new(game_mod, &file, console)?;
        let (spell, caster) = (situation.spell(SPELL)?, situation.unit_at(CASTER)?);
        let engine = situation.game_mod.engine();
        let preview = engine.preview(&situation.world, caster, spell);
        let report = PreviewReport {
            situation: &situation,
            caster,
            spell,
            preview: &preview,
        };
        if self.format == Format::Json {
            return console.print_json(&report.json()).map(|()| Answer::Yes);
        }

        let introduction = "spellwright reads a spell's XML and shows what it would do, without starting the game.";
        let mut lines = vec![paint(DIM, introduction), String::new()];
        lines.extend(report.text(console.width()));
        lines.push(String::new());
        let others = situation
            .game_mod
            .rules()
            .spells()
            .map(|(id, _)| (id, engine.verdict(&situation.world, caster, id)));
        for (id, verdict) in others
            .filter(|(_, verdict)| verdict.state == Castability::Disabled)
            .take(1)
        {
            let question = paint(BOLD, format!("Why not {}?", situation.names().name(id)));
            lines.push(format!("{question} {}", plain(verdict.reasons.join("; "))));
        }
        lines.push(paint(DIM, "Next: `spellwright new my-mod` writes this mod out, with its spells and tests to change."));
        console.print(&lines)?;
        Ok(Answer::Yes)
    }
}
