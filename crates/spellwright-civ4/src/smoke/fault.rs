//! A script's failure, with the place to mend and a world that shows it.

use std::path::PathBuf;

use spellwright_core::ScriptError;

use super::watcher::Failure;
use crate::Mod;

/// One way in which a script gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Whose fault it is.
    pub kind: FaultKind,
    /// The tag that ran the script, such as `PyResult`.
    pub tag: &'static str,
    /// What went wrong, with the traceback.
    pub message: String,
    /// The innermost line of the traceback that is the mod's own. None for the tag itself.
    pub place: Option<(PathBuf, usize)>,
    /// What sets the smallest world found to show it apart from the plain one, and the dice.
    pub world: Vec<String>,
    /// Whether it was only ever seen when a computer player cast.
    pub computer_only: bool,
}

/// Whose fault a [`Fault`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The mod's: it would fail in the game too.
    Raised,
    /// Ours: it may work in the game.
    Unsupported,
}

impl Fault {
    pub(super) fn new(failure: &Failure, game_mod: &Mod) -> Self {
        let (kind, message) = match &failure.error {
            ScriptError::Failed(message) => (FaultKind::Raised, message.clone()),
            ScriptError::Unsupported(message) => (FaultKind::Unsupported, message.clone()),
            _ => {
                let message = "the mod has no `CvSpellInterface.py` to run it with";
                (FaultKind::Unsupported, message.to_owned())
            }
        };
        Self {
            kind,
            tag: failure.tag,
            place: place(&message, game_mod),
            message,
            world: Vec::new(),
            computer_only: false,
        }
    }

    /// Whether both need the same mending. The values in a message differ from world to world.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.tag, &self.place) == (other.kind, other.tag, &other.place)
    }
}

/// Reads the frames of a traceback, which are written `Module.py:12 in function`.
fn place(message: &str, game_mod: &Mod) -> Option<(PathBuf, usize)> {
    let library = game_mod.script_library()?;
    let (_, traceback) = message.split_once(" (at ")?;
    traceback.split(", called from ").find_map(|frame| {
        let (file, line) = frame.split_once(" in ")?.0.rsplit_once(':')?;
        let script = library.get(file.rsplit_once('.')?.0)?;
        Some((script.file.path().to_owned(), line.parse().ok()?))
    })
}
