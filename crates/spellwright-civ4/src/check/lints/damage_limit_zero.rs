use spellwright_source::Diagnostic;

use crate::check::context::is_misspelt_in;
use crate::check::view::{SpellView, Tags};

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// Damage has a limit of 0, and so is never dealt.
    ///
    /// The limit is the most damage that a unit may have afterwards. In a legacy spell an absent
    /// `iDamageLimit` is 0; in an effect it is 100.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <iRange>1</iRange>
    /// <iDamage>20</iDamage>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <iRange>1</iRange>
    /// <iDamage>20</iDamage>
    /// <iDamageLimit>50</iDamageLimit>
    /// ```
    "damage-limit-zero", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let report = |effect: &Tags| {
        let is_written = effect.is_written("iDamageLimit");
        let place = effect.place_of(if is_written {
            "iDamageLimit"
        } else {
            "iDamage"
        });
        let found = LINT.at(place, "this damage is never dealt: its `iDamageLimit` is 0");
        found
            .with_help("give `iDamageLimit` the most that a unit may have afterwards; 100 can kill")
    };
    let is_reported = |spell: &SpellView| {
        let limit = spell
            .entry
            .entry
            .tag("iDamageLimit")
            .map(|it| it.text_location());
        let mut places = spell
            .entry
            .diagnostics
            .iter()
            .filter_map(|it| it.place.location());
        is_misspelt_in(&spell.entry.entry, "iDamageLimit")
            || places.any(|it| Some(it) == limit.as_ref())
    };
    let effects = context
        .spells
        .iter()
        .filter(|it| it.effects.iter().any(|it| it.has("iDamage")) && !is_reported(it))
        .flat_map(|it| &it.effects);
    effects
        .filter(|it| it.has("iDamage") && it.number("iDamageLimit") == Some(0))
        .map(report)
        .collect()
}
