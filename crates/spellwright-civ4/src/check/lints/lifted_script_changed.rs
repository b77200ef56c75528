use spellwright_scripts::lift::Piece;
use spellwright_source::{Diagnostic, Location};

use crate::check::Context;
use crate::check::lint::lint;
use crate::check::view::SpellView;

lint! {
    /// The Python that a spell was lifted from has changed since.
    ///
    /// `migrate` notes a hash of each function that it turns into effects. If a merge changes such a
    /// function, the spell no longer runs it and so misses the change. Carry the change over, or migrate
    /// the legacy spell again, and then put in the new hash. A function that is gone is no mistake.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <LiftedFrom>CvSpellInterface.isAwayFromCapital:00000000</LiftedFrom>
    /// <SpellEffects/>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <LiftedFrom>CvSpellInterface.longGone:00000000</LiftedFrom>
    /// <SpellEffects/>
    /// ```
    "lifted-script-changed", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let Some(library) = context.game_mod.script_library() else {
        return Vec::new();
    };
    let of_spell = |spell: &SpellView| {
        let report = |written: &str| {
            let now = Piece::changed_since(library, written)?;
            let message = format!(
                "`{}` has changed since `{}` was lifted from it",
                now.name,
                context.names().key(spell.entry.id)
            );
            let found = LINT
                .at(spell.tags.place_of("LiftedFrom"), message)
                .with_help(format!("carry the change over, and then write `{now}`"));
            let file = &library.get(&now.module)?.file;
            Some(found.with_related(
                Location::new(file, file.line_span(now.span.start)),
                "it is defined here",
            ))
        };
        let written = spell.tags.text("LiftedFrom").unwrap_or_default();
        written
            .split_whitespace()
            .filter_map(report)
            .collect::<Vec<_>>()
    };
    context.spells.iter().flat_map(of_spell).collect()
}
