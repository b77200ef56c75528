use spellwright_core::suggest::{did_you_mean, is_within_slips};
use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use crate::catalog::looks_like_a_key;

use crate::check::Context;
use crate::check::context::MOST_SLIPS;
use crate::check::lint::lint;

lint! {
    /// A text key of a spell is not defined.
    ///
    /// Players would see the key itself. Keys that do not start with `TXT_KEY_SPELL_` may be the base
    /// game's, and are reported only if they are spelt almost like a spell's key. Nothing is said where
    /// most spells have no name, since then the main text file is absent.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <Description>TXT_KEY_SPELL_CURFUW</Description>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <Description>TXT_KEY_SPELL_CURFEW</Description>
    /// ```
    "missing-text", Warning, find
}

const TAGS: [&str; 4] = ["Description", "Civilopedia", "Strategy", "Help"];
const OWN_PREFIX: &str = "TXT_KEY_SPELL_";

fn find(context: &Context) -> Vec<Diagnostic> {
    let texts = context.game_mod.translator().texts();
    let is_missing = |tag: &Element| looks_like_a_key(&tag.text()) && !texts.contains(&tag.text());
    let own_keys = texts.keys_starting_with(OWN_PREFIX);
    let (unnamed, named): (Vec<_>, Vec<_>) =
        context.filled_tags("Description").partition(is_missing);
    // A handful of spells tells nothing about whether a file is absent.
    if own_keys.is_empty() || unnamed.len() > named.len().max(10) {
        return Vec::new();
    }
    let report = |tag: Element| {
        let key = tag.text();
        let mut guesses: Vec<String> = own_keys
            .iter()
            .filter(|it| is_within_slips(&key, it, MOST_SLIPS))
            .map(|it| it.to_string())
            .collect();
        guesses.truncate(3);
        let help = did_you_mean(&guesses).or_else(|| {
            key.starts_with(OWN_PREFIX)
                .then(|| "add it to a file in XML/Text".to_owned())
        })?;
        Some(
            LINT.at(tag.text_location(), format!("there is no text `{key}`"))
                .with_help(help),
        )
    };
    TAGS.iter()
        .flat_map(|it| context.filled_tags(it))
        .filter(is_missing)
        .filter_map(report)
        .collect()
}
