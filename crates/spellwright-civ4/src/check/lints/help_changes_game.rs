use spellwright_scripts::analysis::Mistake;
use spellwright_source::Diagnostic;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A help hook changes the game, or draws a synchronised random number.
    ///
    /// Help runs whenever the mouse rests on a button, and only on that player's computer, so a multiplayer
    /// game goes out of sync. Drawing a number counts, since it moves the generator that all players share.
    ///
    /// Wrong:
    ///
    /// ```python
    /// def helpAlms(lpCasters):
    ///     return 'Gives %d gold' % CyGame().getSorenRandNum(20, 'Alms')
    /// ```
    ///
    /// Right:
    ///
    /// ```python
    /// def helpAlms(lpCasters):
    ///     return 'Gives up to 19 gold'
    /// ```
    "help-changes-game", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    context.python.report(&LINT, |mistake| match mistake {
        Mistake::ChangeInHelp { method } => Some((
            format!("`{method}` changes the game while help is shown"),
            Some("help should only read; make the change when the spell is cast".to_owned()),
        )),
        Mistake::RollInHelp { method } => Some((
            format!("`{method}` draws a synchronised random number while help is shown"),
            Some("describe the chance instead of rolling it".to_owned()),
        )),
        _ => None,
    })
}
