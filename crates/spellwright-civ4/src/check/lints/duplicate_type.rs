use spellwright_source::Diagnostic;

use crate::folder::Origin;
use crate::infos::Entry;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// Two spells in one file, or in `Spells/`, have the same `Type`.
    ///
    /// The later one replaces the earlier, which usually means that a copy was not renamed.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellInfos>
    ///   <SpellInfo><Type>SPELL_ALMS</Type><iCost>-5</iCost></SpellInfo>
    ///   <SpellInfo><Type>SPELL_ALMS</Type><iCost>-9</iCost></SpellInfo>
    /// </SpellInfos>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <SpellInfos>
    ///   <SpellInfo><Type>SPELL_ALMS</Type><iCost>-5</iCost></SpellInfo>
    ///   <SpellInfo><Type>SPELL_GREATER_ALMS</Type><iCost>-9</iCost></SpellInfo>
    /// </SpellInfos>
    /// ```
    "duplicate-type", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let report = |(earlier, later): (&Entry, &Entry)| {
        let found = LINT.at(
            later.location(),
            format!("`{}` is defined twice", later.id()),
        );
        found
            .with_related(earlier.location(), "this one is replaced")
            .with_help("rename one, or remove it")
    };
    let is_a_slip = |(earlier, later): &(&Entry, &Entry)| {
        earlier.location().file.path() == later.location().file.path()
            || [earlier, later]
                .iter()
                .all(|it| it.origin() == Origin::Spells)
    };
    context
        .replacements()
        .filter(is_a_slip)
        .map(report)
        .collect()
}
