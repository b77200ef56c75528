use std::collections::BTreeSet;

use spellwright_core::language::Scope;
use spellwright_core::suggest::{did_you_mean, nearest, slips_between, sure_correction};
use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Severity};

use crate::spells::legacy_dialect::tags;

use crate::check::Context;
use crate::check::context::MOST_SLIPS;
use crate::check::lint::lint;

lint! {
    /// Neither spellwright nor the mod's schema knows this tag.
    ///
    /// In a legacy spell the game ignores it. That is an error where the tag is spelt almost like a
    /// known one and the schema does not declare it, and otherwise a warning. A tag of the mod's own
    /// game belongs in the schema; where there is no schema, only near misses are reported. `--fix`
    /// corrects letter case.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <bHasCastd>1</bHasCastd>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <bHasCasted>1</bHasCasted>
    /// ```
    "unknown-tag", Error, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let declared = context.game_mod.declared_spell_tags();
    let known: BTreeSet<&str> = tags::names()
        .chain(declared.iter().map(String::as_str))
        .collect();
    let report = |tag: Element| {
        let name = tag.name();
        let guesses = nearest(name, known.iter().copied(), "");
        // `AddPromotionType4` is no slip for `AddPromotionType3`.
        let stem = |it: &str| {
            it.trim_end_matches(|it: char| it.is_ascii_digit())
                .to_lowercase()
        };
        let is_next_slot = |guess: &str| {
            name.ends_with(char::is_numeric)
                && stem(guess) == stem(name)
                && !guess.eq_ignore_ascii_case(name)
        };
        let is_slip = guesses
            .iter()
            .any(|it| slips_between(name, it) <= MOST_SLIPS && !is_next_slot(it));
        let is_ours = [Scope::Spell, Scope::Effect]
            .iter()
            .any(|it| it.tag(name).is_ok());
        let help = match did_you_mean(&guesses) {
            _ if is_ours && !is_slip => {
                "it belongs to the effect dialect, so the spell needs `SpellEffects`".to_owned()
            }
            Some(guess) if is_slip => guess,
            _ if declared.is_empty() => return None,
            guess => guess.unwrap_or_else(|| {
                "if the mod's own game reads it, declare it in the spell schema".to_owned()
            }),
        };
        let mut found = LINT
            .at(
                tag.name_location(),
                format!("`SpellInfo` has no tag `{name}`"),
            )
            .with_help(help);
        let correction = sure_correction(name, &guesses, "");
        if correction.is_none() && (!is_slip || declared.is_empty()) {
            found.severity = Severity::Warning;
        }
        Some(
            correction
                .iter()
                .flat_map(|it| tag.renaming(it))
                .fold(found, Diagnostic::with_repair),
        )
    };
    let all = context.legacy_tags().flat_map(|(_, tags)| tags);
    all.filter(|it| !known.contains(it.name()))
        .filter_map(report)
        .collect()
}
