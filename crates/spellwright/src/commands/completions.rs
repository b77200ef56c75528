//! `spellwright completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Answer;
use crate::Cli;
use crate::console::Console;
use crate::failure::Failure;

#[derive(Args)]
pub struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "spellwright", &mut script);
        console.print(&[String::from_utf8_lossy(&script).into_owned()])?;
        Ok(Answer::Yes)
    }
}
