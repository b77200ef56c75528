//! The command line: arguments in, rendering out.

mod arguments;
mod commands;
mod console;
mod demo_mod;
mod failure;
mod harmless;
mod out_folder;
mod picture;
mod report;
mod situation;
mod watch;
mod weights;
mod workbench;
mod writing;

use std::process::ExitCode;
use std::{panic, thread};

use clap::Parser;

use commands::{Answer, Command};
use console::Console;

/// A short run spends much of its time on getting memory from the system's allocator.
#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Preview, cast and test the spells of Fall from Heaven mods, without starting the game.
#[derive(Parser)]
#[command(version, after_help = "New here? Start with `spellwright demo`.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// What Linux gives a main thread. Windows gives 1 MiB, too little for deeply nested scripts.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(runner) => runner.join().unwrap_or_else(|it| panic::resume_unwind(it)),
        Err(_) => run(),
    }
}

fn run() -> ExitCode {
    let mut console = Console::new();
    let result = Cli::parse().command.run(&mut console);
    match result.and_then(|answer| console.flush().map(|()| answer)) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(failure) => {
            console.failure(&failure);
            ExitCode::from(2)
        }
    }
}
