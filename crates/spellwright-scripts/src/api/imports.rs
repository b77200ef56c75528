//! What an import asked of the game, to tell whether it would turn out the same in another call.

use spellwright_core::PlayerId;
use spellwright_py2::{Error, Handle, Limits};

use super::{Game, context, functions, infos};

/// What the answers so far hang on, beyond the mod's files.
#[derive(Clone, Copy, Default)]
pub(super) struct Dependence {
    /// Real mods ask for the number of players as they are imported.
    on_slots: bool,
    on_world: bool,
}

/// What an import that hangs on little but the mod's files left in its [`Game`].
pub(crate) struct Imported {
    slots: Option<(PlayerId, u8)>,
    /// Handles and numbers in the modules point into these two.
    tables: Vec<String>,
    symbols: Vec<String>,
    printed: String,
    work: u64,
}

impl Dependence {
    /// A call hangs on the world unless it is known not to.
    pub fn note_call(&mut self, object: Option<Handle>, name: &str) {
        let is_constant = match (object.map(|it| it.class), name) {
            _ if self.on_world => return,
            (None, _) => functions::function(name).is_none(),
            (Some(infos::CLASS | "CyTranslator"), _) => true,
            (
                Some("CyGlobalContext"),
                "getMAX_CIV_PLAYERS"
                | "getMAX_CIV_TEAMS"
                | "getMAX_PLAYERS"
                | "getMAX_TEAMS"
                | "getBARBARIAN_PLAYER",
            ) => return self.on_slots = true,
            (
                Some("CyGlobalContext"),
                "getInfoTypeForString"
                | "getTypesEnum"
                | "getDefineINT"
                | "getDefineFLOAT"
                | "getDefineSTRING"
                | "getGame"
                | "getMap"
                | "getASyncRand"
                | "isDebugBuild",
            ) => true,
            // What is in no table is answered from the info files and defines.
            (Some("CyGlobalContext"), _) => context::method(name).is_none(),
            _ => false,
        };
        self.on_world = !is_constant;
    }

    pub fn is_constant(self) -> bool {
        !self.on_world && !self.on_slots
    }

    pub fn note_roll(&mut self) {
        self.on_world = true;
    }
}

impl Game<'_, '_> {
    /// The state of a game that has served one import, which cost it `work`, unless that import
    /// has to be repeated for every call.
    pub(crate) fn imported(&self, work: u64) -> Option<Imported> {
        (!self.dependence.on_world).then(|| Imported {
            slots: self.dependence.on_slots.then(|| self.slots()),
            tables: self.tables.iter().map(|it| it.kind.clone()).collect(),
            symbols: self.symbols.clone(),
            printed: self.printed.clone(),
            work,
        })
    }

    /// Whether this game would have given an import the same answers.
    pub(crate) fn agrees_with(&self, imported: &Imported) -> bool {
        self.work().saturating_add(imported.work) <= Limits::default().steps
            && imported.slots.is_none_or(|it| it == self.slots())
    }

    /// Puts a new game in the state that the import would have left it in.
    pub(crate) fn resume(&mut self, imported: &Imported) -> Result<(), Error> {
        for kind in &imported.tables {
            self.open_table(kind)?;
        }
        self.symbols.clone_from(&imported.symbols);
        self.printed.clone_from(&imported.printed);
        self.casting.note_work(imported.work);
        Ok(())
    }

    pub(crate) fn work(&self) -> u64 {
        self.casting.work()
    }

    fn slots(&self) -> (PlayerId, u8) {
        (self.barbarians(), self.civilized_slots())
    }
}
