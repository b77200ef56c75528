//! Conditions that cannot hold together, and conditions that follow from one another.

use std::ptr;

use crate::conditions::Condition;
use crate::conditions::properties::{Fact, place, unit};
use crate::language::EntityKind;
use crate::words::and_list;
use crate::{Catalog, Family, FeatureId, Id, PromotionId, PromotionInfo, UnitInfo, UnitTypeId};

type PromotionFlag = fn(&PromotionInfo) -> bool;

/// The facts that a promotion settles for its holder, and how.
static SETTLED: [(&Fact, PromotionFlag, bool); 5] = [
    (&unit::ALIVE, |it| it.not_alive, false),
    (&unit::FLYING, |it| it.flying, true),
    (&unit::ILLUSION, |it| it.illusion, true),
    (&unit::MAGIC_IMMUNE, |it| it.magic_immune, true),
    (&unit::CASTING_BLOCKED, |it| it.blocks_casting, true),
];

/// The first conflict, in words.
pub fn among(demands: &[&Condition], kind: EntityKind, catalog: &Catalog) -> Option<String> {
    let say = |all: &[&Condition]| and_list(all.iter().map(|it| it.describe(&catalog.names, kind)));
    let noun = kind.noun();
    for (place, &a) in demands.iter().enumerate() {
        if let Some(reason) = alone(a, kind, catalog) {
            return Some(reason);
        }
        let clashes = |b: &&&Condition| excludes(a, b, catalog) || excludes(b, a, catalog);
        if let Some(&b) = demands[place + 1..].iter().find(clashes) {
            return Some(format!("it asks for a {noun} that {}", say(&[a, b])));
        }
    }

    // Leave out each demand without which there is still no such type, to name only the culprits.
    let is_hopeless = |demands: &[&Condition]| types_that_fit(demands, catalog).next().is_none();
    if kind != EntityKind::Unit
        || catalog.names.is_open(Family::UnitType)
        || is_hopeless(&[])
        || !is_hopeless(demands)
    {
        return None;
    }
    let mut culprits = demands.to_vec();
    for place in (0..culprits.len()).rev() {
        let left_out = culprits.remove(place);
        if !is_hopeless(&culprits) {
            culprits.insert(place, left_out);
        }
    }
    Some(format!("the mod has no unit that {}", say(&culprits)))
}

fn alone(condition: &Condition, kind: EntityKind, catalog: &Catalog) -> Option<String> {
    if let Condition::Spares(spared) = condition {
        let owners = spared.iter().flatten().count();
        let spares_all = owners == 4 && (kind != EntityKind::Tile || spared.contains(&None));
        return spares_all.then(|| "it spares every owner".to_owned());
    }
    if matches!(condition, Condition::Within(_, _, bounds) if bounds.is_empty()) {
        let (noun, demand) = (kind.noun(), condition.describe(&catalog.names, kind));
        return Some(format!("it asks for a {noun} that {demand}"));
    }
    let races = required_promotions(condition).filter(|&it| catalog.promotions[it].race);
    let races: Vec<&str> = races.map(|it| catalog.names.name(it)).collect();
    (races.len() > 1).then(|| {
        format!(
            "it asks for {}, but a unit has only one race",
            and_list(races)
        )
    })
}

fn excludes(a: &Condition, b: &Condition, catalog: &Catalog) -> bool {
    use Condition::{Has, HasAny, Is, NoneOf, OneOf};
    match (a, b) {
        (Is(a, x), Is(b, y)) => ptr::eq(*a, *b) && x != y,
        (OneOf(a, x), OneOf(b, y)) => ptr::eq(*a, *b) && x.iter().all(|it| !y.contains(it)),
        (OneOf(a, x), NoneOf(b, y)) => ptr::eq(*a, *b) && x.iter().all(|it| y.contains(it)),
        (Has(a, x), Has(b, y)) => {
            ptr::eq(*a, *b)
                && x.iter()
                    .any(|(id, must)| y.iter().any(|it| it == (id, !must)))
        }
        (HasAny(a, x), Has(b, y)) => {
            ptr::eq(*a, *b) && x.iter().all(|&id| y.iter().any(|it| it == (id, false)))
        }
        (Condition::Within(a, i, x), Condition::Within(b, j, y)) => {
            ptr::eq(*a, *b) && i == j && x.end() < y.start()
        }
        (Is(fact, false), HasAny(buildings, _)) => {
            ptr::eq(*fact, &place::IN_CITY) && ptr::eq(*buildings, &place::BUILDINGS)
        }
        (Is(fact, true), OneOf(attribute, ids)) if ptr::eq(*fact, &place::FLAMMABLE) => {
            let burns = |&id: &u32| catalog.features[FeatureId::from_index(id)].flammable;
            ptr::eq(*attribute, &place::FEATURE)
                && !catalog.names.is_open(Family::Feature)
                && !ids.iter().flatten().any(burns)
        }
        (Is(fact, wanted), Has(..)) => {
            required_promotions(b).any(|it| rules_out(&catalog.promotions[it], fact, *wanted))
        }
        _ => false,
    }
}

fn rules_out(promotion: &PromotionInfo, fact: &Fact, wanted: bool) -> bool {
    let mut settled = SETTLED.iter();
    settled.any(|&(it, applies, value)| ptr::eq(it, fact) && applies(promotion) && value != wanted)
}

pub fn required_promotions(condition: &Condition) -> impl Iterator<Item = PromotionId> {
    let array = match condition {
        Condition::Has(collection, array) if ptr::eq(*collection, &unit::PROMOTIONS) => Some(array),
        _ => None,
    };
    let required = array
        .into_iter()
        .flat_map(|it| it.iter())
        .filter(|&(_, must)| must);
    required.map(|(id, _)| PromotionId::from_index(id))
}

/// The unit types that no demand rules out by what the type itself is.
pub fn types_that_fit<'a>(
    demands: &'a [&Condition],
    catalog: &'a Catalog,
) -> impl Iterator<Item = UnitTypeId> {
    let fits = |id, info| demands.iter().all(|it| type_fits(it, id, info, catalog));
    catalog
        .units
        .iter()
        .filter(move |&(id, info)| fits(id, info))
        .map(|(id, _)| id)
}

fn type_fits(condition: &Condition, id: UnitTypeId, info: &UnitInfo, catalog: &Catalog) -> bool {
    let own = |attribute| {
        let values = [
            (&unit::TYPE, Some(id.index())),
            (&unit::CLASS, info.class.map(Id::index)),
            (&unit::COMBAT, info.combat.map(Id::index)),
        ];
        values
            .into_iter()
            .find(|(it, _)| ptr::eq(*it, attribute))
            .map(|(_, value)| value)
    };
    match *condition {
        Condition::OneOf(attribute, ref ids) => own(attribute).is_none_or(|it| ids.contains(&it)),
        Condition::NoneOf(attribute, ref ids) => own(attribute).is_none_or(|it| !ids.contains(&it)),
        Condition::Is(fact, wanted) if ptr::eq(fact, &unit::OBJECT) => info.object == wanted,
        Condition::Is(fact, wanted) if ptr::eq(fact, &unit::SPELL_UNIT) => {
            info.spell_unit == wanted
        }
        // Other free promotions can be lost, but hardly the race that a type is born with.
        Condition::Is(fact, true) if ptr::eq(fact, &unit::ALIVE) => {
            !info.mechanized
                && !info
                    .free_promotions
                    .iter()
                    .any(|it| catalog.promotions[it].not_alive)
        }
        _ => true,
    }
}

/// Whether whatever meets `narrow` meets `wide`.
pub fn implies(narrow: &Condition, wide: &Condition) -> bool {
    use Condition::{AtLeast, Has, HasAny, Is, NoneOf, OneOf, Spares};
    match (narrow, wide) {
        (Is(a, x), Is(b, y)) => ptr::eq(*a, *b) && x == y,
        (OneOf(a, x), OneOf(b, y)) | (NoneOf(a, y), NoneOf(b, x)) => {
            ptr::eq(*a, *b) && x.iter().all(|it| y.contains(it))
        }
        (HasAny(a, x), HasAny(b, y)) => ptr::eq(*a, *b) && x.iter().all(|it| y.contains(it)),
        (Has(a, x), Has(b, y)) => {
            ptr::eq(*a, *b) && y.iter().all(|entry| x.iter().any(|it| it == entry))
        }
        (AtLeast(a, x), AtLeast(b, y)) => ptr::eq(*a, *b) && x >= y,
        (Spares(x), Spares(y)) => y.iter().all(|it| x.contains(it)),
        _ => false,
    }
}

/// The family of the ids that a condition names.
pub fn family(condition: &Condition) -> Option<Family> {
    match condition {
        Condition::OneOf(attribute, _) | Condition::NoneOf(attribute, _) => Some(attribute.family),
        Condition::Has(collection, _) | Condition::HasAny(collection, _) => Some(collection.family),
        _ => None,
    }
}
