use spellwright_scripts::analysis::Mistake;
use spellwright_source::Diagnostic;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A script or a Python tag cannot be parsed.
    ///
    /// One such mistake stops the whole file from loading, and with it every file that imports it. Python
    /// reads a tab as reaching the next multiple of eight columns, whatever the editor shows. Only the first
    /// mistake in a file is reported, and nothing else is said of that file until it is mended.
    ///
    /// Wrong:
    ///
    /// ```python
    /// def reqAlms(pCaster):
    ///     iLevel = pCaster.getLevel()
    ///       return iLevel > 2
    /// ```
    ///
    /// Right:
    ///
    /// ```python
    /// def reqAlms(pCaster):
    ///     iLevel = pCaster.getLevel()
    ///     return iLevel > 2
    /// ```
    "python-syntax", Error, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    context.python.report(&LINT, |mistake| match mistake {
        Mistake::Syntax { message } => Some((message.clone(), None)),
        _ => None,
    })
}
