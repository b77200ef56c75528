//! Two bands of casters on a small field. You play one, and spellwright's AI the other.
//!
//! `rules` defines the spells in code, `field` is the game's own data, and `view` shows that to the
//! engine. `luck` and `hooks` are its dice and its callbacks, and `turns` puts it all together.

mod field;
mod hooks;
mod luck;
mod rules;
mod terminal;
mod turns;
mod view;

use std::error::Error;
use std::{env, io};

fn main() -> Result<(), Box<dyn Error>> {
    let seed = env::args().nth(1).map_or(Ok(1), |it| it.parse())?;
    let mut game = turns::Game::new(rules::Book::new()?, seed);
    terminal::play(&mut game, io::stdin().lock(), &mut io::stdout())?;
    Ok(())
}
