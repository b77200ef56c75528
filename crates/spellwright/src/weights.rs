//! The AI's weights, as a mod sets them.

use spellwright_ai::Weights;
use spellwright_civ4::Mod;
use spellwright_source::Diagnostic;

/// The default weights, with those of the mod's `spellwright.toml` over them.
pub fn of_mod(game_mod: &Mod) -> Result<Weights, Diagnostic> {
    let mut weights = Weights::default();
    for written in game_mod.folder().weights() {
        if let Err(unknown) = weights.set(&written.name, written.value) {
            let location = written.location.clone();
            let mut error = Diagnostic::error("bad-config", location, unknown.to_string());
            error.help = unknown.help;
            return Err(error);
        }
    }
    Ok(weights)
}
