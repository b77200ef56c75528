//! Finds mistakes in a mod's Python without running it.
//!
//! Each script and tag is cut into blocks that list what they bind and use. Names are then resolved
//! across modules, the hooks are followed to what they reach, and each check reads the result.
//! Python can do much that no reading foresees, so whatever cannot be resolved is left alone.

mod block;
mod checks;
mod collect;
mod dispatch;
mod flaw;
mod game;
mod hook;
mod meaning;
mod program;
mod reach;

use rayon::prelude::*;
use spellwright_py2::Source;

pub use flaw::{Flaw, Misfit, Mistake};
pub use hook::{Calling, Hook, Role};

use crate::Library;
use block::Unit;
use program::Program;
use reach::Reach;

/// The mistakes in all scripts and hooks. `lacks_id` tells whether the game surely has no such id.
pub fn analyse(
    library: &Library,
    hooks: &[Hook],
    lacks_id: &(dyn Fn(&str) -> bool + Sync),
) -> Vec<Flaw> {
    let scripts = library.all();
    let units = scripts
        .par_iter()
        .with_max_len(1)
        .map(|it| Unit::of_script(it));
    let mut program = Program::new(units.collect(), hooks);

    let parse = |hook: &Hook| Source::parse_expression(&hook.tag, &*hook.code);
    let tags: Vec<_> = hooks.iter().map(parse).collect();
    let dispatchers = dispatch::find(&program);
    for (hook, tree) in hooks.iter().zip(&tags) {
        if let Some(setting) = dispatch::setting(&program, &dispatchers, hook) {
            program.units.push(Unit::of_tag(setting, tree));
        }
    }
    checks::run(&program, &Reach::trace(&program), lacks_id)
}
