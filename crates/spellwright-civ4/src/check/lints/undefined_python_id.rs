use spellwright_core::suggest::{did_you_mean, sure_correction};
use spellwright_scripts::analysis::Mistake;
use spellwright_source::{Diagnostic, Edit, Location};

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A script looks up an id that is not defined.
    ///
    /// `getInfoTypeForString` then gives -1 without a word, so a test never holds or a change hits nothing.
    /// Ids are followed through aliases, variables, lists and the mod's own functions, also from a tag. A
    /// lookup is taken as a probe for an optional id, and left alone, if its result is compared with -1 or 0,
    /// if it hides the game's assertion, or if it runs only under such a test or under a global flag
    /// (`if bOtherMod:`). Nothing is said of a family whose file belongs to an absent base game. `--fix`
    /// corrects letter case.
    ///
    /// Wrong:
    ///
    /// ```python
    /// def reqAlms(pCaster):
    ///     return pCaster.isHasPromotion(gc.getInfoTypeForString('PROMOTION_SEASONED'))
    /// ```
    ///
    /// Right:
    ///
    /// ```python
    /// def reqAlms(pCaster):
    ///     return pCaster.isHasPromotion(gc.getInfoTypeForString('PROMOTION_SEASONED1'))
    /// ```
    "undefined-python-id", Error, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let found = context.python.report(&LINT, |mistake| match mistake {
        Mistake::UndefinedId { id } => Some((
            format!("there is no id `{id}`"),
            did_you_mean(&context.python.ids_like(id)),
        )),
        _ => None,
    });
    let offer_repair =
        |found: Diagnostic| match found.place.location().and_then(|it| repair(context, it)) {
            Some(edit) => found.with_repair(edit),
            None => found,
        };
    found.into_iter().map(offer_repair).collect()
}

/// The edit for a plain string literal whose only fault is its letter case.
fn repair(context: &Context, literal: &Location) -> Option<Edit> {
    let id = literal.text().trim_matches(['\'', '"']);
    let meant = sure_correction(id, &context.python.ids_like(id), "")?;
    Some(Edit::replace(
        literal.span,
        literal.text().replace(id, &meant),
    ))
}
