use spellwright_source::Diagnostic;

use crate::folder::Origin;
use crate::infos::Entry;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A module replaces a spell, or changes it.
    ///
    /// That is what modules are for. The note is there because editing the earlier entry then has no
    /// effect.
    ///
    /// Wrong, in `Modules/Alms/Alms_CIV4SpellInfos.xml`:
    ///
    /// ```xml
    /// <SpellInfos>
    ///   <SpellInfo><Type>SPELL_CURFEW</Type><iCost>-5</iCost></SpellInfo>
    /// </SpellInfos>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <SpellInfos>
    ///   <SpellInfo><Type>SPELL_ALMS</Type><iCost>-5</iCost></SpellInfo>
    /// </SpellInfos>
    /// ```
    "replaced-by-module", Note, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let report = |(earlier, later): (&Entry, &Entry)| {
        let verb = if later.is_merged() {
            "changes"
        } else {
            "replaces"
        };
        let found = LINT.at(
            later.location(),
            format!("this module {verb} `{}`", later.id()),
        );
        found.with_related(earlier.location(), "it was defined here")
    };
    let is_by_module = |(earlier, later): &(&Entry, &Entry)| {
        later.origin() == Origin::Module
            && earlier.location().file.path() != later.location().file.path()
    };
    context
        .replacements()
        .filter(is_by_module)
        .map(report)
        .collect()
}
