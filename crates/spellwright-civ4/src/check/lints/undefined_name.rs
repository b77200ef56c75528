use spellwright_core::suggest::did_you_mean;
use spellwright_core::words::or_list;
use spellwright_scripts::analysis::Mistake;
use spellwright_source::Diagnostic;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A script or a tag uses a name that nothing defines.
    ///
    /// The line raises an exception when it runs. A tag sees the names of its script and the variables of the
    /// function that evaluates it. The game's own names are recognised by their form, such as `CyGame` and
    /// `UnitAITypes`; a name that a mod's own DLL may add is at most a warning.
    ///
    /// Wrong:
    ///
    /// ```python
    /// def reqAlms(pCaster):
    ///     return caster.getLevel() > 2
    /// ```
    ///
    /// Right:
    ///
    /// ```python
    /// def reqAlms(pCaster):
    ///     return pCaster.getLevel() > 2
    /// ```
    "undefined-name", Error, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    context.python.report(&LINT, |mistake| match mistake {
        Mistake::UndefinedName { name, nearest } => {
            Some((format!("`{name}` is not defined"), did_you_mean(nearest)))
        }
        Mistake::NotImported { module } => Some((
            format!("`{module}` is not defined"),
            Some(format!("add `import {module}` at the top of the file")),
        )),
        Mistake::NotSupplied {
            name,
            tag,
            supplied,
        } => Some((
            format!("there is no `{name}` in a `<{tag}>`"),
            (!supplied.is_empty()).then(|| {
                let quoted = supplied.iter().map(|it| format!("`{it}`"));
                format!("it can use {}", or_list(quoted))
            }),
        )),
        _ => None,
    })
}
