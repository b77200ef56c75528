use spellwright_scripts::analysis::Mistake;
use spellwright_source::Diagnostic;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A tag names a function without calling it.
    ///
    /// The game evaluates the tag as an expression, so the function never runs. Nothing is said where the
    /// mod's own dispatcher makes the call.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <PyRequirement>reqAlms</PyRequirement>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <PyRequirement>reqAlms(pCaster)</PyRequirement>
    /// ```
    "uncalled-function", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    context.python.report(&LINT, |mistake| match mistake {
        Mistake::Uncalled {
            function,
            parameters,
        } => Some((
            format!("`{function}` is named here, but never called"),
            Some(format!(
                "call it with its arguments: `{function}({})`",
                parameters.join(", ")
            )),
        )),
        _ => None,
    })
}
