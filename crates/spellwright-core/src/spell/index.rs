//! Files each spell under one prerequisite, so that a unit's spells are found from what it is and has.

use std::ptr;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Rule, Ruleset};
use crate::conditions::properties::{Attribute, Collection, owner, place, stack, unit};
use crate::conditions::{Condition, Subject};
use crate::{Family, Id, SpellId};

/// The kinds of prerequisite that fewest units meet come first.
const MOST_TELLING: [Family; 8] = [
    Family::Promotion,
    Family::UnitType,
    Family::UnitClass,
    Family::Building,
    Family::Improvement,
    Family::Feature,
    Family::Religion,
    Family::Civilization,
];

type Spells = FxHashMap<Option<u32>, Vec<SpellId>>;
pub(crate) type Candidates = SmallVec<[SpellId; 64]>;

#[derive(Debug, Default)]
pub(crate) struct Index {
    shelves: Vec<(Property, Spells)>,
    /// Those that ask for no id at all.
    for_anyone: Vec<SpellId>,
}

#[derive(Clone, Copy, Debug)]
enum Property {
    Attribute(&'static Attribute),
    Collection(&'static Collection),
}

impl Index {
    pub fn of(rules: &Ruleset) -> Self {
        let mut index = Self::default();
        for (id, spell) in rules.spells() {
            spell.rules().for_each(|rule| index.file(id, rule));
        }
        index
    }

    fn file(&mut self, spell: SpellId, rule: &Rule) {
        let is_waivable = rule.alternate_requirement.is_some();
        let binding = rule
            .prerequisites
            .iter()
            .filter(|it| !(is_waivable && it.weight.passing));
        let gates = binding.filter_map(|it| gate(&it.condition));
        let Some((property, ids)) = gates.min_by_key(|it| it.0.rank()) else {
            return self.for_anyone.push(spell);
        };
        let place = self
            .shelves
            .iter()
            .position(|it| it.0.is(property))
            .unwrap_or_else(|| {
                self.shelves.push((property, Spells::default()));
                self.shelves.len() - 1
            });
        for id in ids {
            self.shelves[place].1.entry(id).or_default().push(spell);
        }
    }

    /// In order, every spell that the caster might be able to cast, and one more.
    pub fn candidates(&self, caster: &Subject, also: Option<SpellId>) -> Candidates {
        let mut found = Candidates::from_slice(&self.for_anyone);
        found.extend(also);
        for (property, spells) in &self.shelves {
            let mut take = |id| found.extend_from_slice(spells.get(&id).map_or(&[], Vec::as_slice));
            match *property {
                Property::Attribute(attribute) => take((attribute.read)(caster)),
                Property::Collection(collection) => {
                    if !visit_members(collection, caster, &mut |id| take(Some(id))) {
                        let asked_for = spells.keys().flatten().copied();
                        asked_for
                            .filter(|&id| (collection.has)(caster, id))
                            .for_each(|id| take(Some(id)));
                    }
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

impl Property {
    fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Attribute(a), Self::Attribute(b)) => ptr::eq(a, b),
            (Self::Collection(a), Self::Collection(b)) => ptr::eq(a, b),
            _ => false,
        }
    }

    fn rank(self) -> usize {
        let family = match self {
            Self::Attribute(it) => it.family,
            Self::Collection(it) => it.family,
        };
        MOST_TELLING
            .iter()
            .position(|&it| it == family)
            .unwrap_or(MOST_TELLING.len())
    }
}

/// A property, and the ids of which whoever meets the condition has one.
fn gate(condition: &Condition) -> Option<(Property, Vec<Option<u32>>)> {
    Some(match condition {
        // The one prerequisite whose answer hangs on the spell, and not on the caster alone.
        Condition::Has(collection, _) if ptr::eq(*collection, &owner::ROOM_FOR_SUMMONS) => {
            return None;
        }
        Condition::OneOf(attribute, ids) => (Property::Attribute(attribute), ids.clone()),
        Condition::HasAny(collection, ids) => (
            Property::Collection(collection),
            ids.iter().copied().map(Some).collect(),
        ),
        Condition::Has(collection, array) => {
            // A mod defines its common promotions first, and adds its rare ones.
            let (last, _) = array
                .iter()
                .filter(|&(_, is_required)| is_required)
                .last()?;
            (Property::Collection(collection), vec![Some(last)])
        }
        _ => return None,
    })
}

/// Visits at least what the caster has of a collection, if that can be listed.
fn visit_members(collection: &Collection, caster: &Subject, visit: &mut dyn FnMut(u32)) -> bool {
    let world = caster.scene.world;
    let is = |other: &Collection| ptr::eq(collection, other);
    if is(&unit::PROMOTIONS) {
        caster
            .scene
            .caster
            .unit
            .promotions
            .iter()
            .for_each(|it| visit(it.index()));
    } else if is(&place::BUILDINGS) {
        caster.read_city(|city| city.buildings.iter().for_each(|it| visit(it.index())));
    } else if is(&stack::PROMOTIONS) || is(&stack::TYPES) {
        world.units_at(caster.at, &mut |id| match world.unit(id) {
            Some(other) if is(&stack::TYPES) => visit(other.unit_type.index()),
            Some(other) => other.promotions.iter().for_each(|it| visit(it.index())),
            None => {}
        });
    } else {
        return false;
    }
    true
}
