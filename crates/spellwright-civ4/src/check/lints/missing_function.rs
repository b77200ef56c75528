use spellwright_core::suggest::did_you_mean;
use spellwright_scripts::analysis::Mistake;
use spellwright_source::Diagnostic;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A tag or a script calls a function that its module or class does not have.
    ///
    /// The game shows a Python exception, or with those hidden, silently does nothing. Nothing is said where
    /// the function may come from a script that is not at hand.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <PyRequirement>reqAlm(pCaster)</PyRequirement>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <PyRequirement>reqAlms(pCaster)</PyRequirement>
    /// ```
    "missing-function", Error, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    context.python.report(&LINT, |mistake| match mistake {
        Mistake::MissingFunction {
            name,
            owner,
            nearest,
        } => Some((
            format!("there is no function `{name}` in `{owner}`"),
            did_you_mean(nearest),
        )),
        _ => None,
    })
}
