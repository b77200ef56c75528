//! What a cast leaves behind, as sentences that hang neither on the order of its changes nor on the
//! ids of new units.

use std::collections::{BTreeMap, BTreeSet};

use spellwright_core::words::and_list;
use spellwright_core::{
    Catalog, Change, Detail, DetailKey, Entity, Holder, Id, Meaning, Names, Overlay, Unit, World,
};

/// All that is so after some changes and was not before, sorted.
pub(super) fn facts(catalog: &Catalog, before: &dyn World, changes: &[Change]) -> Vec<String> {
    let names = &catalog.names;
    let mut after = Overlay::new(before);
    let (mut holders, mut details, mut facts) = (BTreeSet::new(), BTreeMap::new(), Vec::new());
    for change in changes {
        after.apply(change.clone());
        match change {
            Change::Detail(key, shift) => {
                holders.insert(key.holder);
                details.entry(key).or_insert(shift.clone()).to = shift.to.clone();
            }
            Change::Message(player, text) => {
                facts.push(format!("player {player} is told \"{text}\""))
            }
            // The script gives a sound the coordinates of a point, which name no tile.
            Change::Request(it) if it.method.ends_with("Sound") => {
                facts.extend(it.arguments.first().map(|sound| format!("{sound} plays")))
            }
            Change::Request(it) => facts.push(format!(
                "the game is asked for {}({})",
                it.method,
                Vec::from_iter(it.arguments.iter().map(ToString::to_string)).join(", ")
            )),
            Change::War(a, b) => {
                facts.push(format!("teams {} and {} go to war", a.min(b), a.max(b)))
            }
            _ if change.entity().is_some() => drop(holders.insert(change.subject())),
            other => facts.push(format!("{other:?}")),
        }
    }
    for holder in holders {
        let changed = details
            .iter()
            .filter(|(key, shift)| key.holder == holder && shift.from != shift.to);
        let mut new = [
            fields(names, &after, holder),
            changed
                .map(|(key, it)| detail(names, key, &it.to))
                .collect(),
        ]
        .concat();
        let old = fields(names, before, holder);
        let name = match holder {
            Holder::Entity(Entity::Unit(id)) => {
                let (old, new) = (before.unit(id), after.unit(id));
                let name = old
                    .as_ref()
                    .map(|it| format!("{} number {} at {}", names.name(it.unit_type), id.0, it.at));
                // The game changes a unit's type by making a new one.
                if old.map(|it| it.unit_type) != new.as_ref().map(|it| it.unit_type) {
                    facts.extend(name.map(|it| format!("{it} is gone")));
                    facts.extend(new.map(|it| new_unit(catalog, &after, &it)));
                    continue;
                }
                let Some(name) = name else { continue };
                name
            }
            Holder::Entity(Entity::Tile(at)) => format!("tile {at}"),
            Holder::Entity(Entity::City(at)) => format!("the city at {at}"),
            Holder::Entity(Entity::Player(id)) => format!("player {id}"),
            Holder::Team(team) => format!("team {team}"),
            Holder::Game => "the game".to_owned(),
        };
        let lost = without(&old, &new)
            .into_iter()
            .filter(|it| !it.contains(':'));
        facts.extend(lost.map(|it| format!("{name} loses {it}")));
        new = without(&new, &old);
        facts.extend(new.iter().map(|it| format!("{name} has {it}")));
    }
    facts.sort_unstable();
    facts
}

fn new_unit(catalog: &Catalog, world: &dyn World, unit: &Unit) -> String {
    let (names, holder) = (&catalog.names, Holder::unit(unit.id));
    let own = Detail::ALL
        .iter()
        .filter(|it| it.item().is_none())
        .filter_map(|&it| {
            let usual = match it {
                Detail::BaseStrength => catalog.units[unit.unit_type].strength.into(),
                _ => it.default_value(),
            };
            let value = world.detail(&holder.key(it)).filter(|it| *it != usual)?;
            Some(detail(names, &holder.key(it), &value))
        });
    let fields = without(
        &fields(names, world, holder),
        &unit_fields(names, &Unit::default()),
    );
    format!("a new unit has {}", and_list(fields.into_iter().chain(own)))
}

/// The sentences of one list that the other lacks, counting repeats.
pub(super) fn without(all: &[String], others: &[String]) -> Vec<String> {
    let mut left = all.to_vec();
    for other in others {
        left.iter()
            .position(|it| it == other)
            .map(|it| left.remove(it));
    }
    left
}

fn field(name: &str, value: impl std::fmt::Display) -> String {
    format!("{name}: {value}")
}

fn id_field<I: Id>(names: &Names, id: Option<I>) -> String {
    field(I::FAMILY.noun(), id.map_or("none", |it| names.key(it)))
}

fn members<I: Id>(names: &Names, ids: impl Iterator<Item = I>) -> Vec<String> {
    ids.map(|it| names.key(it).to_owned()).collect()
}

/// Everything that a change can alter. A field has a colon, and a member of a set has none.
fn fields(names: &Names, world: &dyn World, holder: Holder) -> Vec<String> {
    let Holder::Entity(entity) = holder else {
        return Vec::new();
    };
    let fields = match entity {
        Entity::Unit(id) => world.unit(id).map(|it| {
            [
                vec![
                    id_field(names, Some(it.unit_type)),
                    field("owner", it.owner),
                ],
                unit_fields(names, &it),
            ]
            .concat()
        }),
        Entity::Tile(at) => {
            let tile = world.tile(at);
            Some(vec![
                id_field(names, Some(tile.plot)),
                id_field(names, Some(tile.terrain)),
                id_field(names, tile.feature),
                id_field(names, tile.improvement),
                id_field(names, tile.bonus),
                id_field(names, tile.route),
                field("owner", format_args!("{:?}", tile.owner)),
            ])
        }
        Entity::City(at) => world.city(at).map(|it| {
            let own = vec![
                field("owner", it.owner),
                field("size", it.population),
                field("disorder", it.occupied),
                field("defence damage", it.defence_damage),
            ];
            [
                own,
                members(names, it.buildings.iter()),
                members(names, it.religions.iter()),
            ]
            .concat()
        }),
        Entity::Player(id) => world.player(id).map(|it| {
            let own = vec![
                field("gold", it.gold),
                field("used its world spell", it.world_spell_used),
                id_field(names, it.state_religion),
                field("turns without production", it.disable_production),
                field("turns without research", it.disable_research),
                field("turns without spells", it.disable_spellcasting),
            ];
            [own, members(names, it.traits.iter())].concat()
        }),
    };
    fields.unwrap_or_default()
}

fn unit_fields(names: &Names, unit: &Unit) -> Vec<String> {
    let own = vec![
        field("place", unit.at),
        field("damage", unit.damage),
        field("level", unit.level),
        field("experience", unit.experience),
        field("cast", unit.has_cast),
        field("immobile timer", unit.immobile),
        field("duration", unit.duration),
        field("extra life", unit.extra_life),
        id_field(names, unit.religion),
        id_field(names, unit.pending_spell),
        field("own defence", format_args!("{:?}", unit.base_defence)),
        field("summoner", format_args!("{:?}", unit.summoner)),
    ];
    [own, members(names, unit.promotions.iter())].concat()
}

fn detail(names: &Names, key: &DetailKey, value: &spellwright_core::Datum) -> String {
    let name = match key.detail.item() {
        Some(_) => format!("{} ({})", key.detail.words(), key.item),
        None => key.detail.words().to_owned(),
    };
    match (key.detail.meaning(), u32::try_from(value.number())) {
        (Meaning::Id(family), Ok(index)) if index < names.count(family) => {
            field(&name, names.key_at(family, index))
        }
        _ => field(&name, value),
    }
}
