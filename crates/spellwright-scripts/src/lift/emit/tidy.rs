//! The last steps to effects that a person would have written.

use super::group::rank;
use super::{Effect, Key, Role};
use crate::lift::DraftEffect;
use crate::lift::property::setting;

pub(super) fn finish(mut effects: Vec<Effect>, is_requirement: bool) -> Vec<DraftEffect> {
    inline_choices(&mut effects);
    if is_requirement {
        promote_links(&mut effects);
    }
    let mut named: Vec<Key> = Vec::new();
    let mut kept: Vec<Effect> = Vec::new();
    for effect in effects.into_iter().rev() {
        if !effect.deeds.is_empty() || effect.role != Role::Optional || named.contains(&effect.key)
        {
            named.extend(effect.links.iter().map(|it| it.1));
            kept.insert(0, effect);
        }
    }
    let keys: Vec<Key> = kept
        .iter()
        .map(|it| it.key)
        .filter(|it| named.contains(it))
        .collect();
    let prefix = if is_requirement { "need" } else { "pick" };
    let id = |key: Key| {
        keys.iter()
            .position(|&it| it == key)
            .map(|place| format!("{prefix}{}", place + 1))
    };
    let draft = |mut effect: Effect| {
        effect.links.sort_unstable();
        effect.links.dedup();
        for links in effect.links.chunk_by(|a, b| a.0 == b.0) {
            effect.tags.push(setting(
                links[0].0,
                Vec::from_iter(links.iter().filter_map(|it| id(it.1))).join(" "),
            ));
        }
        match effect.role {
            Role::Optional if !effect.has("bCreatedUnitsOnly") => {
                effect.tags.push(setting("bNotRequired", 1))
            }
            Role::Forbidden => effect.tags.push(setting("bForbidden", 1)),
            _ => {}
        }
        effect.tags.sort_by_cached_key(|it| rank(&it.0));
        DraftEffect {
            id: id(effect.key),
            tags: effect.tags,
        }
    };
    kept.into_iter().map(draft).collect()
}

/// What the test of the caster only asks to have found something, or nothing, says so itself.
fn promote_links(effects: &mut Vec<Effect>) {
    let Some(mut test) = effects.pop() else {
        return;
    };
    test.links.retain(|&(tag, key)| {
        let role = match tag {
            "OnlyIfAll" | "AffectedByAll" => Role::Required,
            "OnlyIfNone" | "AffectedByNone" => Role::Forbidden,
            _ => return true,
        };
        effects
            .iter_mut()
            .filter(|it| it.key == key)
            .for_each(|it| it.role = role);
        false
    });
    let is_empty = test.links.is_empty()
        && test
            .tags
            .iter()
            .all(|it| it.0 == "TargetEntity" || it.0 == "bCasterOnly");
    effects.extend((!is_empty).then_some(test));
}

/// "Not one that lacks all of these promotions" is one filter, if nothing happens in between.
fn inline_choices(effects: &mut [Effect]) {
    for place in 1..effects.len() {
        let [helper, user] = &mut effects[place - 1..=place] else {
            continue;
        };
        let link = ("AffectedByNone", helper.key);
        let own: Vec<_> = helper
            .tags
            .iter()
            .filter(|it| !user.tags.contains(it))
            .collect();
        if let [(tag, promotions)] = own[..]
            && tag == "PromotionAndBlocks"
            && helper.deeds.is_empty()
            && helper.links.is_empty()
            && user.links.contains(&link)
            && !user.has("PromotionOrPrereqs")
        {
            user.links.retain(|it| *it != link);
            user.tags.push(setting("PromotionOrPrereqs", promotions));
        }
    }
}
