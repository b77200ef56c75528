use spellwright_source::Diagnostic;

use crate::infos::value;
use crate::spells::Dialect;
use crate::spells::legacy_dialect::tags;

use crate::check::Context;
use crate::check::context::is_misspelt_in;
use crate::check::lint::lint;

lint! {
    /// A legacy spell fills slot 2 or 3 and leaves slot 1 empty.
    ///
    /// The game looks at the later slots of `AddPromotionType`, `RemovePromotionType` and
    /// `FeatureOrPrereq` only if the first is set.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <AddPromotionType2>PROMOTION_FLEET</AddPromotionType2>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <AddPromotionType1>PROMOTION_FLEET</AddPromotionType1>
    /// ```
    "slot-without-first", Warning, find
}

const SLOTS: [&[&str]; 3] = [
    &tags::ADDED,
    &tags::REMOVED,
    &["FeatureOrPrereq1", "FeatureOrPrereq2"],
];

fn find(context: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for spell in context
        .game_mod
        .spells()
        .iter()
        .filter(|it| it.dialect == Dialect::Legacy && !it.left_out)
    {
        let filled = |name: &&str| spell.entry.tag(name).filter(|&it| !value::is_default(it));
        for slots in SLOTS
            .iter()
            .filter(|slots| filled(&slots[0]).is_none() && !is_misspelt_in(&spell.entry, slots[0]))
        {
            found.extend(slots.iter().filter_map(filled).map(|tag| {
                let message = format!("the game ignores `{}` without `{}`", tag.name(), slots[0]);
                LINT.at(tag.name_location(), message)
                    .with_help(format!("use `{}` first", slots[0]))
            }));
        }
    }
    found
}
