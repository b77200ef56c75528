use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use spellwright_core::suggest::{did_you_mean, is_within_slips, nearest, sure_correction};
use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Severity};

use crate::infos::{MOST_MISTAKES, too_many_mistakes};
use crate::spells::effect_dialect;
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
    // A mod's own tag may stand in every spell, and guessing is slow.
    let mut verdicts = FxHashMap::default();
    let mut found = Vec::new();
    let all = context.legacy_tags().flat_map(|(_, tags)| tags);
    for tag in all.filter(|it| !known.contains(it.name())) {
        if found.len().max(verdicts.len()) > MOST_MISTAKES {
            found.push(too_many_mistakes(
                tag.name_location(),
                "the rest of the unknown tags",
            ));
            break;
        }
        let verdict = verdicts
            .entry(tag.name())
            .or_insert_with(|| judge(tag.name(), &known, !declared.is_empty()));
        found.extend(verdict.as_ref().map(|it| it.report(tag)));
    }
    found
}

struct Verdict {
    severity: Severity,
    help: String,
    correction: Option<String>,
}

impl Verdict {
    fn report(&self, tag: Element) -> Diagnostic {
        let message = format!("`SpellInfo` has no tag `{}`", tag.name());
        let found = LINT
            .at(tag.name_location(), message)
            .with_severity(self.severity)
            .with_help(&self.help);
        let edits = self.correction.iter().flat_map(|it| tag.renaming(it));
        edits.fold(found, Diagnostic::with_repair)
    }
}

fn judge(name: &str, known: &BTreeSet<&str>, has_schema: bool) -> Option<Verdict> {
    let guesses = nearest(name, known.iter().copied(), "");
    let is_slip = guesses
        .iter()
        .any(|it| is_within_slips(name, it, MOST_SLIPS) && !is_another_slot(name, it));
    let is_ours = effect_dialect::has_tag(name);
    let help = match did_you_mean(&guesses) {
        _ if is_ours && !is_slip => {
            "it belongs to the effect dialect, so the spell needs `SpellEffects`".to_owned()
        }
        Some(guess) if is_slip => guess,
        _ if !has_schema => return None,
        guess => guess.unwrap_or_else(|| {
            "if the mod's own game reads it, declare it in the spell schema".to_owned()
        }),
    };
    let correction = sure_correction(name, &guesses, "");
    let is_sure = correction.is_some() || (is_slip && has_schema);
    Some(Verdict {
        severity: if is_sure {
            Severity::Error
        } else {
            Severity::Warning
        },
        help,
        correction,
    })
}

/// `AddPromotionType4` is no slip for `AddPromotionType3`.
fn is_another_slot(name: &str, guess: &str) -> bool {
    let stem = |it: &str| {
        it.trim_end_matches(|it: char| it.is_ascii_digit())
            .to_lowercase()
    };
    name.ends_with(char::is_numeric)
        && stem(guess) == stem(name)
        && !guess.eq_ignore_ascii_case(name)
}
