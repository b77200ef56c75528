//! A mod runs its own Python for the engine. Its files are listed only when a spell needs one.

use spellwright_core::{Casting, Entity, Pos, ScriptCall, ScriptError, Scripts};
use spellwright_scripts::Python;

use crate::Mod;

#[doc(hidden)]
impl Mod {
    /// Its scripts, for a caller who wants their [coverage](Python::covering).
    ///
    /// # Errors
    /// If it has no `python/` folder.
    pub fn python(&self) -> Result<Python<'_>, ScriptError> {
        let library = self.script_library().ok_or(ScriptError::Unavailable)?;
        Ok(Python::new(library, self, self.import_cache()))
    }
}

impl Scripts for Mod {
    fn requirement(&self, call: ScriptCall, casting: &mut Casting) -> Result<bool, ScriptError> {
        self.python()?.requirement(call, casting)
    }

    fn target_tiles(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        range: i32,
    ) -> Result<Vec<Pos>, ScriptError> {
        self.python()?.target_tiles(call, casting, range)
    }

    fn effect(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        targets: &[Entity],
    ) -> Result<(), ScriptError> {
        self.python()?.effect(call, casting, targets)
    }

    fn help(&self, call: ScriptCall, casting: &mut Casting) -> Result<String, ScriptError> {
        self.python()?.help(call, casting)
    }
}
