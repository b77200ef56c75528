//! `spellwright advise`.

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use spellwright_ai::{Advice, Advisor, shipped};
use spellwright_core::{Castability, PlayerId, UnitId, World};

use super::Answer;
use crate::arguments::{CasterArgs, Format, ScenarioArgs};
use crate::console::{BOLD, CAUTION, Console, DIM, paint, plain};
use crate::failure::Failure;
use crate::report::advice::advice_json;
use crate::situation::Situation;

#[derive(Args)]
pub struct Advise {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Whose advice to give
    #[arg(long, value_enum, default_value_t)]
    ai: Ai,
    /// Keep every caster where it stands
    #[arg(long)]
    no_move: bool,
    #[command(flatten)]
    caster: CasterArgs,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Ai {
    /// Values what each spell would do
    #[default]
    Spellwright,
    /// An approximation of the AI that the game ships
    Shipped,
}

impl Advise {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let mut situation = Situation::load(&self.scenario, console)?;
        let (units, heading) = self.whom(&mut situation, console)?;
        let advice = self.advice(&situation, &units)?;
        let unknown = unknown_spells(&situation, &units);
        match self.scenario.game_mod.format {
            Format::Text => console.print(&self.text(&situation, &heading, &advice, &unknown))?,
            Format::Json => console.print_json(&json!({
                "ai": if self.ai == Ai::Shipped { "shipped" } else { "spellwright" },
                "approximation": self.ai == Ai::Shipped,
                "advice": Value::from_iter(advice.iter().map(|it| advice_json(&situation, it))),
                "unknown": unknown,
            }))?,
        }
        Ok(Answer::Yes)
    }

    /// The player of `--player`, unless that only says whose the one caster is.
    fn whole_player(&self) -> Option<u8> {
        self.caster.player.filter(|_| !self.caster.names_a_unit())
    }

    /// The units to advise, and what to call them.
    fn whom(
        &self,
        situation: &mut Situation,
        console: &Console,
    ) -> Result<(Vec<UnitId>, String), Failure> {
        match self.whole_player() {
            Some(number) => {
                let player = situation.player(number)?.id;
                let own = situation.world.units().filter(|it| it.owner == player);
                Ok((own.map(|it| it.id).collect(), situation.player_name(player)))
            }
            None if !self.caster.names_a_unit() => Err(Failure::request(
                "nobody is named to advise",
                "add --player N, or --unit X,Y, or --caster UNIT_X --at X,Y --player N",
            )),
            None => {
                let unit = situation.caster(&self.caster, console)?;
                Ok((vec![unit], situation.introduce(unit)))
            }
        }
    }

    fn advice(&self, situation: &Situation, units: &[UnitId]) -> Result<Vec<Advice>, Failure> {
        let (engine, world, weights) = (
            situation.game_mod.engine(),
            &situation.world,
            crate::weights::of_mod(&situation.game_mod)?,
        );
        let advisor = Advisor::new(engine, &weights);
        let advisor = if self.no_move {
            advisor.standing_still()
        } else {
            advisor
        };
        let whole_player = self.whole_player();
        let mut advice: Vec<Advice> = match (self.ai, whole_player) {
            (Ai::Spellwright, Some(number)) => advisor.for_player(world, PlayerId(number)),
            (Ai::Spellwright, None) => units
                .iter()
                .flat_map(|&it| advisor.for_unit(world, it))
                .collect(),
            (Ai::Shipped, _) => {
                let most = if whole_player.is_some() {
                    1
                } else {
                    usize::MAX
                };
                units
                    .iter()
                    .flat_map(|&it| shipped::advise(engine, world, it).into_iter().take(most))
                    .collect()
            }
        };
        advice.sort_by(|a, b| b.value.total_cmp(&a.value));
        Ok(advice)
    }

    fn text(
        &self,
        situation: &Situation,
        heading: &str,
        advice: &[Advice],
        unknown: &[&str],
    ) -> Vec<String> {
        let mut lines = vec![format!("Advice for {}", paint(BOLD, heading))];
        if self.ai == Ai::Shipped {
            lines.push(paint(
                CAUTION,
                "This is an approximation of the AI that the game ships, in its own points.",
            ));
        }
        for (number, it) in (1..).zip(advice) {
            let place = match situation
                .world
                .unit(it.unit)
                .is_some_and(|unit| unit.at == it.at)
            {
                true => "where it stands".to_owned(),
                false => format!("from {}", it.at),
            };
            let who = match self.caster.names_a_unit() {
                true => String::new(),
                false => plain(format!(
                    "{} at {}: ",
                    situation.unit_name(it.unit),
                    situation.address(it.unit)
                )),
            };
            let spell = paint(BOLD, situation.names().name(it.spell));
            lines.extend([
                String::new(),
                format!("{number}. {who}{spell}, {place}: {:.0} points", it.value),
            ]);
            lines.extend(
                it.because
                    .iter()
                    .map(|reason| plain(format!("     {reason}"))),
            );
        }
        if advice.is_empty() {
            lines.extend([
                String::new(),
                "Cast nothing: no spell within reach gains more than it costs.".to_owned(),
            ]);
        }
        if !unknown.is_empty() {
            let text = format!(
                "Not valued, because their Python gives no answer: {}.",
                unknown.join(", ")
            );
            lines.extend([String::new(), paint(DIM, text)]);
        }
        lines
    }
}

/// The spells that these units might cast where they stand, were it not for a script.
fn unknown_spells<'a>(situation: &'a Situation, units: &[UnitId]) -> Vec<&'a str> {
    let (game_mod, world) = (&situation.game_mod, &situation.world);
    if game_mod.script_library().is_some() {
        return Vec::new();
    }
    let is_possible = |unit, spell| {
        matches!(
            game_mod.engine().castability(world, unit, spell),
            Castability::Castable | Castability::Unknown
        )
    };
    let scripted = game_mod.spells().iter().filter(|it| !it.python.is_empty());
    let possible = scripted.filter(|it| units.iter().any(|&unit| is_possible(unit, it.id)));
    possible.map(|it| situation.names().key(it.id)).collect()
}
