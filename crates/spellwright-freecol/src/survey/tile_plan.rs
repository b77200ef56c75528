//! The fewest `<production>` entries that give each level its wanted amounts.
//!
//! Adding is tried against replacing, and the resolver judges each try, so the game's rules for
//! competing entries are not stated a second time here.

use std::collections::{BTreeMap, BTreeSet};

use spellwright_source::{Location, SourceFile};

use super::plan::Target;
use super::questions::Values;
use crate::model::{Output, Place, Production, listed};
use crate::resolve::alternative_rows;
use crate::{Key, Kind, Level, Rules, Value};

/// By goods type.
type Amounts = BTreeMap<String, i32>;
/// What one place of a tile is to give at each `tileProduction`.
type Wanted<'a> = BTreeMap<Option<&'a str>, Amounts>;

const PLACES: [(Place, Kind); 2] = [(Place::Centre, Kind::Centre), (Place::Worked, Kind::Worked)];

pub struct TilePlan {
    /// The levels that get a `tileProduction` of their own, by id.
    pub renamed: BTreeMap<String, String>,
    /// By tile type.
    pub edits: BTreeMap<String, TileEdit>,
}

pub struct TileEdit {
    /// Whether the tile's list is emptied first.
    pub replaces: bool,
    pub entries: Vec<Production>,
}

impl TilePlan {
    pub fn new(rules: &Rules, targets: &[Target]) -> Self {
        let renamed = separate_levels(rules, targets);
        let name = |level| production_level(level, &renamed);
        let mut edits = BTreeMap::new();
        for (tile, entries) in listed(&rules.tables.tiles) {
            let wanted = PLACES.map(|(place, kind)| {
                let at = targets
                    .iter()
                    .map(|it| (name(it.level), amounts(&it.wanted, kind, tile)));
                (place, at.collect())
            });
            edits.extend(edit(entries, &wanted).map(|edit| (tile.to_owned(), edit)));
        }
        Self { renamed, edits }
    }
}

fn production_level<'a>(
    level: &'a Level,
    renamed: &'a BTreeMap<String, String>,
) -> Option<&'a str> {
    let name = renamed.get(&level.id).or(level.tile_production.as_ref());
    name.map(String::as_str)
}

/// Levels that share a `tileProduction` can differ only once all but one have a new one.
fn separate_levels(rules: &Rules, targets: &[Target]) -> BTreeMap<String, String> {
    let entries = listed(&rules.tables.tiles).flat_map(|(_, entries)| entries);
    let in_levels = rules.levels.iter().map(|it| &it.tile_production);
    let in_use = entries.map(|it| &it.level).chain(in_levels);
    let mut taken: BTreeSet<String> = in_use.flatten().cloned().collect();

    // The first of each group keeps its name: the level that players edit, or one that stays as is.
    let mut targets: Vec<&Target> = targets.iter().collect();
    targets.sort_by_key(|it| (!it.level.is_custom(), !same_tiles(&it.before, &it.wanted)));
    let mut renamed: BTreeMap<String, String> = BTreeMap::new();
    for (index, target) in targets.iter().enumerate() {
        let shares = |it: &&&Target| it.level.tile_production == target.level.tile_production;
        let earlier: Vec<_> = targets[..index].iter().filter(shares).collect();
        let alike = earlier
            .iter()
            .find(|it| same_tiles(&it.wanted, &target.wanted));
        let name = match alike {
            Some(alike) => renamed.get(&alike.level.id).cloned(),
            None if earlier.is_empty() => None,
            None => (1..)
                .map(|number| format!("{}Survey{number}", target.level.short_id()))
                .find(|name| taken.insert(name.clone())),
        };
        renamed.extend(name.map(|name| (target.level.id.clone(), name)));
    }
    renamed
}

fn same_tiles(a: &Values, b: &Values) -> bool {
    let is_tile = |(key, _): &(&Key, &Value)| key.kind != Kind::Unit;
    a.iter().filter(is_tile).eq(b.iter().filter(is_tile))
}

fn amounts(values: &Values, kind: Kind, tile: &str) -> Amounts {
    let amount = |(key, value): (&Key, &Value)| match value {
        Value::Amount(amount) if key.kind == kind && key.subject == tile => {
            Some((key.item.clone(), *amount))
        }
        _ => None,
    };
    values.iter().filter_map(amount).collect()
}

/// The smaller of adding to a tile's entries and replacing them. `None` if they are right.
fn edit(present: &[Production], wanted: &[(Place, Wanted); 2]) -> Option<TileEdit> {
    let is_wrong = |(place, wanted): &&(Place, Wanted)| !satisfies(present, place, wanted);
    let wrong: Vec<_> = wanted.iter().filter(is_wrong).collect();
    let completed = |kept: &[Production]| {
        let each = wrong
            .iter()
            .map(|(place, wanted)| additions(kept, place, wanted));
        each.collect::<Option<Vec<_>>>().map(|it| it.concat())
    };
    let added = completed(present).map(|entries| TileEdit {
        replaces: false,
        entries,
    });

    // Emptying the list takes centre and worked entries of all levels, so the rest is repeated.
    let is_redone = |entry: &Production| {
        let level = entry.level.as_deref();
        wrong.iter().any(|(place, wanted)| {
            *place == entry.place && (level.is_none() || wanted.contains_key(&level))
        })
    };
    let kept: Vec<Production> = present
        .iter()
        .filter(|it| !is_redone(it))
        .cloned()
        .collect();
    let replaced = completed(&kept).map(|entries| TileEdit {
        replaces: true,
        entries: [kept, entries].concat(),
    });
    let edits = added.into_iter().chain(replaced);
    let smallest = edits.min_by_key(|it| size(&it.entries) + usize::from(it.replaces));
    smallest.filter(|_| !wrong.is_empty())
}

/// The fewest entries to add for one place. `None` if an amount is in the way, since the largest wins.
fn additions(present: &[Production], place: &Place, wanted: &Wanted) -> Option<Vec<Production>> {
    let with_general = |general: Option<&Amounts>| {
        let mut all = present.to_vec();
        let each_level = wanted.iter().map(|(level, amounts)| (*level, amounts));
        for (level, amounts) in general.map(|it| (None, it)).into_iter().chain(each_level) {
            all.extend(entries_for(&all, place, level, amounts));
        }
        satisfies(&all, place, wanted).then(|| all.split_off(present.len()))
    };
    // What several levels want may be cheaper as the general entry.
    let generals = [None].into_iter().chain(wanted.values().map(Some));
    generals.filter_map(with_general).min_by_key(|it| size(it))
}

fn entries_for(
    present: &[Production],
    place: &Place,
    level: Option<&str>,
    amounts: &Amounts,
) -> Vec<Production> {
    let given = gives(present, place, level);
    if given == *amounts {
        return Vec::new();
    }
    let nowhere = Location::new(&SourceFile::from_text("", ""), 0..0);
    let output = |(goods, &amount): (&String, &i32)| Output {
        goods: goods.clone(),
        amount,
        location: nowhere.clone(),
    };
    let entry = |outputs| Production {
        place: place.clone(),
        level: level.map(str::to_owned),
        outputs,
        inputs: Vec::new(),
        location: nowhere.clone(),
    };
    if *place == Place::Centre {
        return vec![entry(amounts.iter().map(output).collect())];
    }
    // A level's first entry hides the general ones, so the unchanged goods have to come along.
    let is_first = !present
        .iter()
        .any(|it| it.place == *place && it.level.as_deref() == level);
    let is_needed =
        |(goods, amount): &(&String, &i32)| is_first || given.get(*goods) != Some(amount);
    let needed = amounts.iter().filter(is_needed);
    needed.map(|it| entry(vec![output(it)])).collect()
}

fn satisfies(entries: &[Production], place: &Place, wanted: &Wanted) -> bool {
    let mut levels = wanted.iter();
    levels.all(|(level, amounts)| gives(entries, place, *level) == *amounts)
}

/// What a tile with these entries gives at a `tileProduction`.
fn gives(entries: &[Production], place: &Place, level: Option<&str>) -> Amounts {
    let own = Vec::from_iter(entries.iter().filter(|it| it.place == *place).cloned());
    let rows = alternative_rows("", &own, level).into_iter();
    rows.filter_map(|row| match row.value {
        Value::Amount(amount) => Some((row.key.item, amount)),
        Value::Unit { .. } => None,
    })
    .collect()
}

/// In XML elements.
fn size(entries: &[Production]) -> usize {
    entries.iter().map(|entry| 1 + entry.outputs.len()).sum()
}
