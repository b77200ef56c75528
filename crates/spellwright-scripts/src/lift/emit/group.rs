//! Which actions are needed, and which of them share an effect.

use spellwright_core::language::Scope;

use crate::lift::logic::Guard;
use crate::lift::machine::{ActionKind, Machine, Style};
use crate::lift::property::{Property, Setting, setting};
use crate::lift::value::{ActionId, Domain, Root};

/// The actions of one effect.
pub(super) struct Group {
    pub actions: Vec<ActionId>,
    pub guard: Guard,
    pub tags: Vec<Setting>,
    /// A selection has none.
    pub style: Option<Style>,
}

pub(super) fn groups(machine: &mut Machine, requirement: Option<Guard>) -> Vec<Group> {
    let needed = needed(machine, requirement);
    let mut groups: Vec<Group> = Vec::new();
    for &id in machine.script.iter().filter(|it| needed.contains(it)) {
        let action = &machine.actions[id];
        let style = match action.kind {
            ActionKind::Deed { style, .. } => Some(style),
            _ => None,
        };
        let group = Group {
            actions: vec![id],
            guard: action.guard,
            tags: action.tags.clone(),
            style,
        };
        let is_alike = |it: &&mut Group| {
            let first = &machine.actions[it.actions[0]];
            (first.entity, first.guard, &first.loops)
                == (action.entity, action.guard, &action.loops)
        };
        if !groups
            .last_mut()
            .filter(is_alike)
            .is_some_and(|last| absorb(last, &group, machine))
        {
            groups.push(group);
        }
    }
    inline_rolls(machine, &mut groups);
    groups
}

/// The deeds, and the selections that they or the requirement hang on.
fn needed(machine: &Machine, requirement: Option<Guard>) -> Vec<ActionId> {
    let is_deed = |&id: &ActionId| matches!(machine.actions[id].kind, ActionKind::Deed { .. });
    let mut open: Vec<ActionId> = machine.script.iter().copied().filter(is_deed).collect();
    open.extend(
        requirement
            .into_iter()
            .flat_map(|it| selections_in(machine, it)),
    );
    let mut needed = Vec::new();
    while let Some(id) = open.pop() {
        if !needed.contains(&id) {
            needed.push(id);
            open.extend(selections_in(machine, machine.actions[id].guard));
            open.extend(pickers(machine, machine.actions[id].entity.root));
        }
    }
    needed
}

fn selections_in(machine: &Machine, guard: Guard) -> Vec<ActionId> {
    let of_variable = |variable: usize| {
        let unknown = &machine.unknowns[variable];
        let own = match unknown.property {
            Property::Marked(selection) | Property::Found(selection) => Some(selection),
            _ => None,
        };
        own.into_iter().chain(pickers(machine, unknown.entity.root))
    };
    machine
        .logic
        .support(guard)
        .into_iter()
        .flat_map(of_variable)
        .collect()
}

/// The selections that have picked an entity, or the tile or player that it was found by.
fn pickers(machine: &Machine, root: Root) -> Vec<ActionId> {
    let Root::Element(id) = root else {
        return Vec::new();
    };
    let outer = match machine.elements[id].domain {
        Domain::OnTile(outer) | Domain::OfPlayer(outer) => pickers(machine, outer.root),
        _ => Vec::new(),
    };
    machine.elements[id]
        .picked_by
        .into_iter()
        .chain(outer)
        .collect()
}

/// Takes in the next deed on the same entity, if one effect can do both.
fn absorb(group: &mut Group, next: &Group, machine: &Machine) -> bool {
    use Style::{Adds, Final, Sets, Tells};
    let creates = next.tags.iter().any(|it| it.0 == "CreateUnitType");
    if creates
        && group
            .tags
            .iter()
            .filter(|it| it.0 != "iCreateUnitNum")
            .eq(&next.tags)
    {
        let is_followed = |deed| {
            let mut entities = machine
                .script
                .iter()
                .filter_map(|&it| machine.element(machine.actions[it].entity));
            entities.any(|it| matches!(it.domain, Domain::Created(creator, ..) if creator == deed))
        };
        if is_followed(next.actions[0]) {
            return false;
        }
        group.actions.extend(&next.actions);
        group.tags = [
            &next.tags[..],
            &[setting("iCreateUnitNum", group.actions.len())],
        ]
        .concat();
        return true;
    }
    // An effect that changes nothing tells nothing, so a message joins only what always does.
    let style = match (group.style, next.style) {
        (Some(Sets), Some(Sets)) => Sets,
        (Some(Sets | Adds), Some(Sets | Adds)) => Adds,
        (Some(Sets | Adds | Tells), Some(Final)) | (Some(Final), Some(Tells)) => Final,
        (Some(Tells), Some(Tells)) => Tells,
        _ => return false,
    };
    let is_list = |tag: &str| matches!(tag, "AddPromotion" | "RemovePromotion");
    let has = |tag: &str| group.tags.iter().any(|it| it.0 == tag);
    let aspects = |group: &Group| {
        let kinds = group.actions.iter().map(|&it| &machine.actions[it].kind);
        Vec::from_iter(
            kinds
                .flat_map(|it| {
                    if let ActionKind::Deed { changes, .. } = it {
                        &changes[..]
                    } else {
                        &[]
                    }
                })
                .map(|it| it.0),
        )
    };
    let is_related = aspects(next).iter().any(|it| aspects(group).contains(it));
    let is_in_order = group
        .tags
        .iter()
        .all(|it| rank(&it.0) <= rank(&next.tags[0].0));
    if next.tags.iter().any(|it| has(&it.0) && !is_list(&it.0)) || (is_related && !is_in_order) {
        return false;
    }
    for (tag, text) in &next.tags {
        match group.tags.iter_mut().find(|it| it.0 == *tag) {
            Some(list) => list.1 = format!("{} {text}", list.1),
            None => group.tags.push((tag.clone(), text.clone())),
        }
    }
    group.actions.extend(&next.actions);
    group.style = Some(style);
    true
}

/// A tag's place in the reference, in which parts stand in the order that they apply.
pub(super) fn rank(tag: &str) -> Option<usize> {
    Scope::Effect
        .sections()
        .flat_map(|it| it.tags())
        .position(|it| it.name == tag)
}

/// A roll that only one deed hangs on becomes that deed's own chance.
fn inline_rolls(machine: &mut Machine, groups: &mut Vec<Group>) {
    for variable in (0..machine.unknowns.len()).rev() {
        let Property::Marked(roll) = machine.unknowns[variable].property else {
            continue;
        };
        let action = machine.actions[roll].clone();
        let mut users = groups
            .iter_mut()
            .filter(|it| machine.logic.support(it.guard).contains(&variable));
        let (Some(user), None, ActionKind::Roll { .. }) = (users.next(), users.next(), action.kind)
        else {
            continue;
        };
        let is_free = user.style.is_some() && user.tags.iter().all(|it| it.0 != "iSuccessChance");
        if is_free
            && machine.actions[user.actions[0]].loops == action.loops
            && machine.logic.given(user.guard, variable, 0) == Guard::NEVER
        {
            user.guard = machine.logic.given(user.guard, variable, 1);
            user.tags.extend(action.tags);
            groups.retain(|it| it.actions != [roll]);
        }
    }
}
