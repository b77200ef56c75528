use spellwright_scripts::analysis::Misfit;
use spellwright_scripts::analysis::Mistake;
use spellwright_source::Diagnostic;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A function of the mod is called with arguments that it does not take.
    ///
    /// The call raises an exception before the function starts. Calls in tags and in scripts are checked, as
    /// is the one argument that the game passes to an event's function.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <PyRequirement>reqAlms(pCaster, 3)</PyRequirement>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <PyRequirement>reqAlms(pCaster)</PyRequirement>
    /// ```
    "wrong-arguments", Error, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    context.python.report(&LINT, |mistake| match mistake {
        Mistake::Arguments {
            function,
            misfit,
            parameters,
        } => Some((
            match misfit {
                Misfit::TooMany { given, most } => {
                    let noun = if *most == 1 { "argument" } else { "arguments" };
                    format!("`{function}` takes {most} {noun}, but is given {given}")
                }
                Misfit::Missing(name) => format!("`{function}` is given nothing for `{name}`"),
                Misfit::Unknown(name) => format!("`{function}` has no parameter `{name}`"),
                Misfit::Twice(name) => format!("`{function}` is given `{name}` twice"),
            },
            Some(format!(
                "it is defined as `{function}({})`",
                parameters.join(", ")
            )),
        )),
        _ => None,
    })
}
