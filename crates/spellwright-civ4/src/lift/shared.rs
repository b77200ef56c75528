//! A requirement and its result often look for the same entity. One effect then serves both.

use spellwright_core::language::{EffectDefinition, Scope};
use spellwright_scripts::lift::DraftEffect;

/// The deeds that no filter but one on promotions can notice.
const PROMOTING: [&str; 2] = ["AddPromotion", "RemovePromotion"];

/// Drops each pick of the result that the requirement has made already. `between` are the effects
/// that run after the one and before the other.
pub(super) fn share_picks(
    [requirement, result]: &mut [Vec<DraftEffect>; 2],
    between: &[EffectDefinition],
    is_delayed: bool,
) {
    let mut earlier: Vec<String> = (between.iter().flat_map(|it| &it.settings))
        .map(|it| it.tag.name.to_owned())
        .collect();
    let mut place = 0;
    while let Some(pick) = result.get(place).cloned() {
        let twin = requirement.iter_mut().find(|it| is_twin(it, &pick));
        match twin
            .zip(pick.id.clone())
            .filter(|_| is_undisturbed(&pick, &earlier))
        {
            Some((twin, id)) => {
                let name = twin.id.get_or_insert_with(|| id.clone()).clone();
                result.remove(place);
                for later in &mut result[place..] {
                    // What is required is there, unless the world has had time to change.
                    relink(later, &id, &name, !is_delayed);
                }
            }
            None => {
                earlier.extend(pick.tags.into_iter().map(|it| it.0));
                place += 1;
            }
        }
    }
}

/// Whether a tag makes an effect do something.
pub(crate) fn is_deed(tag: &str) -> bool {
    Scope::Effect.find(tag).is_some_and(|it| it.is_a_deed())
}

/// Whether a tag names earlier effects.
pub(crate) fn is_link(tag: &str) -> bool {
    tag.starts_with("AffectedBy") || tag.starts_with("OnlyIf")
}

fn is_twin(required: &DraftEffect, pick: &DraftEffect) -> bool {
    let filters = pick.tags.iter().filter(|it| it.0 != "bNotRequired");
    required.tags.iter().eq(filters) && required.tags.iter().all(|it| !is_link(&it.0))
}

fn is_undisturbed(pick: &DraftEffect, earlier: &[String]) -> bool {
    let asks_for_promotions = pick.tags.iter().any(|it| it.0.starts_with("Promotion"));
    let mut deeds = earlier.iter().filter(|it| is_deed(it));
    deeds.all(|it| PROMOTING.contains(&it.as_str()) && !asks_for_promotions)
}

fn relink(effect: &mut DraftEffect, old: &str, new: &str, is_sure: bool) {
    for (tag, ids) in effect.tags.iter_mut().filter(|it| is_link(&it.0)) {
        let is_settled = |id: &&str| is_sure && tag == "OnlyIfAll" && *id == old;
        let kept = ids.split(' ').filter(|id| !is_settled(id));
        *ids = Vec::from_iter(kept.map(|id| if id == old { new } else { id })).join(" ");
    }
}
