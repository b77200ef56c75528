//! Targets on both sides of each of a spell's filters, for telling two nearly equal spells apart.

use super::demands::{Wish, target, unit_types};
use super::knobs::{self, Knob};
use super::stock::Stock;
use super::twist::*;
use crate::conditions::Check;
use crate::language::EntityKind;
use crate::spell::{Effect, Rule};

/// Around each range that a real spell has, and not only to the east.
const PLACES: [Offset; 7] = [HERE, WEST, (1, -1), (-2, 0), (2, 2), (-3, 1), (4, 0)];

/// `hinted` are the knobs that the spell's scripts suggest.
pub(super) fn ideas(stock: &Stock, rule: &Rule, hinted: Vec<Knob>) -> Vec<Idea> {
    let effects = || {
        rule.effects
            .iter()
            .filter(|it| !it.is_only_a_result() && !it.created_only)
    };
    let filters = effects().flat_map(|it| Check::written(&it.filters));
    let mut knobs = Vec::new();
    for knob in filters
        .flat_map(|it| knobs::around(stock, it))
        .chain(hinted)
        .chain(knobs::of_all_facts(stock))
    {
        if !knobs.contains(&knob) {
            knobs.push(knob);
        }
    }

    let mut ideas: Vec<Idea> = Vec::new();
    let mut add = |idea: Idea| {
        if !idea.is_empty() && !ideas.contains(&idea) {
            ideas.push(idea);
        }
    };
    let of_prerequisites: Vec<Knob> = Check::written(&rule.prerequisites)
        .flat_map(|it| knobs::around(stock, it))
        .collect();
    for knob in knobs.iter().chain(&of_prerequisites) {
        add(Wish::new(stock, Side::Own, HERE).with(knob).on_caster());
    }
    for effect in effects() {
        let checks: Vec<&Check> = effect.filters.iter().collect();
        let (side, at) = usual_place(rule, effect);
        let place = |checks: &[&Check], knob: Option<&Knob>, side, at| {
            let types = unit_types(stock, checks.iter().copied());
            let wish = Wish::of(stock, checks.iter().copied(), side, at);
            let wish = knob.into_iter().fold(wish, Wish::with);
            target(
                effect,
                wish,
                types.first().copied().unwrap_or(stock.soldier),
            )
        };
        knobs
            .iter()
            .for_each(|knob| add(place(&checks, Some(knob), side, at)));
        for left_out in 0..checks.len() {
            add(place(
                &[&checks[..left_out], &checks[left_out + 1..]].concat(),
                None,
                side,
                at,
            ));
        }
        if effect.caster_only {
            // Others on its tile who pass must not count for it.
            for side in [Side::Own, Side::Neutral] {
                add(Wish::of(stock, checks.iter().copied(), side, HERE).on_another(stock.soldier));
            }
        } else if effect.kind != EntityKind::Player {
            let lurks = Knob::Unit(Mark::Is(State::Lurks));
            add(place(&checks, Some(&lurks), Side::Enemy, HERE));
            let (side, at) = (Side::Neutral, Side::Neutral.flank());
            let at_home = Twist::Border(Spot::At(at), Some(side));
            add([place(&checks, None, side, at), vec![at_home]].concat());

            for side in Side::ALL {
                PLACES
                    .iter()
                    .for_each(|&at| add(place(&checks, None, side, at)));
            }
        }
    }
    ideas
}

/// A side and a tile that the effect reaches.
fn usual_place(rule: &Rule, effect: &Effect) -> (Side, Offset) {
    let side = Side::ALL.into_iter().find(|&it| !it.is_spared_by(effect));
    let side = side.unwrap_or(Side::Own);
    (
        side,
        if effect.is_local(rule) {
            HERE
        } else {
            side.flank()
        },
    )
}
