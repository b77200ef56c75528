use spellwright_scripts::analysis::Mistake;
use spellwright_source::Diagnostic;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A variable is read before it has a value.
    ///
    /// A name that is assigned anywhere in a function is local to all of it, even if the script has a global
    /// of that name. A read is reported only if it must fail when it is first reached; a variable that is
    /// assigned in just some branches is not.
    ///
    /// Wrong:
    ///
    /// ```python
    /// def reqAlms(pCaster):
    ///     for i in range(pCaster.plot().getNumUnits()):
    ///         if pUnit.isHurt():
    ///             return True
    ///         pUnit = pCaster.plot().getUnit(i)
    /// ```
    ///
    /// Right:
    ///
    /// ```python
    /// def reqAlms(pCaster):
    ///     for i in range(pCaster.plot().getNumUnits()):
    ///         pUnit = pCaster.plot().getUnit(i)
    ///         if pUnit.isHurt():
    ///             return True
    /// ```
    "read-before-assignment", Error, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    context.python.report(&LINT, |mistake| match mistake {
        Mistake::Unassigned { name, hides_global } => Some((
            format!("`{name}` is read before it has a value"),
            Some(if *hides_global {
                format!("this function assigns it, which hides the script's `{name}`; rename it, or add `global {name}`")
            } else {
                "assign it before this line".to_owned()
            }),
        )),
        _ => None,
    })
}
