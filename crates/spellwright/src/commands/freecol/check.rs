//! `spellwright freecol check`.

use clap::Args;
use spellwright_freecol::Rules;

use super::RulesArgs;
use crate::commands::Answer;
use crate::console::Console;
use crate::failure::Failure;
use crate::report::findings::{FindingsFormat, report};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    rules: RulesArgs,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: FindingsFormat,
}

impl Check {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let found = match Rules::load(&self.rules.rule_set, &self.rules.mods) {
            Ok(rules) => rules.check(),
            // A file that is not there is a wrong argument, not a finding.
            Err(errors) if errors.iter().all(|it| it.place.location().is_none()) => {
                return Err(errors.into());
            }
            Err(errors) => errors,
        };
        report(&found, self.format, console)
    }
}
