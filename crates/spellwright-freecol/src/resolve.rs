//! From the tables to the rows of one level. Every choice between levels is made by
//! [`contests`], as it is for spells.

use std::cmp::Reverse;

use spellwright_core::difficulty::{Leveled, contests};

use crate::model::{EXPERT, Nation, Output, Place, Production, StartingUnit, Tables, listed};
use crate::{Game, Key, Kind, Level, Loser, Row, Value};

pub fn rows(tables: &Tables, game: Game, level: &Level) -> Vec<Row> {
    let unit_level = if game.has_units_by_level() {
        Some(level.id.as_str())
    } else {
        level.expert_units.then_some(EXPERT)
    };
    let tile_level = match game {
        Game::January2010 => Some(level.id.as_str()),
        _ => level.tile_production.as_deref(),
    };
    let mut rows = Vec::new();
    for (id, nation) in listed(&tables.nations) {
        rows.extend(unit_rows(id, nation, unit_level));
    }
    for (id, productions) in listed(&tables.tiles) {
        rows.extend(if game.has_flat_production() {
            flat_rows(id, productions, tile_level)
        } else {
            alternative_rows(id, productions, tile_level)
        });
    }
    rows.sort_by(|a, b| a.key.cmp(&b.key));
    rows
}

fn unit_rows(id: &str, nation: &Nation, level: Option<&str>) -> Vec<Row> {
    let value = |unit: &StartingUnit| Value::Unit {
        unit_type: unit.unit_type.clone(),
        role: unit.role.clone(),
    };
    let mut rows = Vec::new();
    for contest in contests(&nation.units, level) {
        let Some(winner) = contest.winner else {
            continue;
        };
        let loser = |unit: &StartingUnit| Loser {
            item: unit.slot.clone(),
            value: value(unit),
            source: unit.location.clone(),
            why: why_it_lost(unit.level(), winner.level()),
        };
        rows.push(Row {
            key: key(Kind::Unit, id, &winner.slot),
            value: value(winner),
            source: winner.location.clone(),
            losers: contest.losers.into_iter().map(loser).collect(),
        });
    }
    rows
}

/// Primary goods, secondary goods and each worked goods type are settled one by one.
fn flat_rows(id: &str, productions: &[Production], level: Option<&str>) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for contest in contests(productions, level) {
        let Some(winner) = contest.winner else {
            continue;
        };
        let kind = if matches!(winner.place, Place::WorkedGoods(_)) {
            Kind::Worked
        } else {
            Kind::Centre
        };
        let lost =
            |it: &&Production| losers(it.outputs.iter(), &why_it_lost(it.level(), winner.level()));
        for output in &winner.outputs {
            let row = row(
                kind,
                id,
                output,
                contest.losers.iter().flat_map(lost).collect(),
            );
            // A centre whose two goods are the same gives both amounts.
            match rows.iter_mut().find(|earlier| earlier.key == row.key) {
                Some(Row {
                    value: Value::Amount(amount),
                    ..
                }) => *amount = amount.saturating_add(output.amount),
                _ => rows.push(row),
            }
        }
    }
    rows
}

/// All of a tile's alternatives for one place and level. They win or lose together.
struct Offer<'a>(Vec<&'a Production>);

impl Leveled for Offer<'_> {
    type Slot = Place;
    type Level = str;

    fn slot(&self) -> Option<Place> {
        self.0.first()?.slot()
    }

    fn level(&self) -> Option<&str> {
        self.0.first()?.level()
    }
}

impl<'a> Offer<'a> {
    fn outputs(&self) -> impl Iterator<Item = &'a Output> {
        self.0.iter().flat_map(|production| &production.outputs)
    }

    /// The alternative with the largest of the outputs that pass `test`; the first on a tie.
    fn best(&self, test: impl Fn(&Output) -> bool) -> Option<&'a Production> {
        let largest = |it: &&Production| {
            it.outputs
                .iter()
                .filter(|it| test(it))
                .map(|it| it.amount)
                .max()
        };
        self.0
            .iter()
            .copied()
            .min_by_key(|production| Reverse(largest(production)))
    }
}

/// The rows of one tile from 2013 on, at a `tileProduction` and in no particular order.
pub fn alternative_rows(id: &str, productions: &[Production], level: Option<&str>) -> Vec<Row> {
    let mut offers: Vec<Offer> = Vec::new();
    for production in productions {
        let is_its_offer =
            |it: &&mut Offer| it.slot() == production.slot() && it.level() == production.level();
        match offers.iter_mut().find(is_its_offer) {
            Some(offer) => offer.0.push(production),
            None => offers.push(Offer(vec![production])),
        }
    }

    let mut rows: Vec<Row> = Vec::new();
    for contest in contests(&offers, level) {
        let Some(offer) = contest.winner else {
            continue;
        };
        // One alternative decides which goods a centre gives, but any may raise their amounts.
        let (kind, produced): (_, Vec<&Output>) = match offer.slot() {
            Some(Place::Centre) => (
                Kind::Centre,
                offer
                    .best(|_| true)
                    .iter()
                    .flat_map(|it| &it.outputs)
                    .collect(),
            ),
            _ => (Kind::Worked, offer.outputs().collect()),
        };
        for goods in produced.into_iter().map(|output| &output.goods) {
            let is_it = |output: &Output| output.goods == *goods;
            let best = offer
                .best(is_it)
                .and_then(|it| it.outputs.iter().find(|it| is_it(it)));
            let Some(best) =
                best.filter(|_| !rows.iter().any(|row| row.key == key(kind, id, goods)))
            else {
                continue;
            };
            let smaller = offer
                .outputs()
                .filter(|it| is_it(it) && !std::ptr::eq(*it, best));
            let mut lost = losers(
                smaller,
                "another entry for the same level comes first or gives more",
            );
            for other in &contest.losers {
                lost.extend(losers(
                    other.outputs().filter(|it| is_it(it)),
                    &why_it_lost(other.level(), offer.level()),
                ));
            }
            rows.push(row(kind, id, best, lost));
        }
    }
    rows
}

fn why_it_lost(level: Option<&str>, winning_level: Option<&str>) -> String {
    match (level, winning_level) {
        _ if level == winning_level => "a later entry replaces it".to_owned(),
        (Some(EXPERT), _) => "it is only for levels with expert starting units".to_owned(),
        (Some(level), _) => format!("it is only for `{level}`"),
        (None, Some(EXPERT)) => "the expert starting unit takes its place".to_owned(),
        (None, level) => format!(
            "what is marked `{}` takes its place",
            level.unwrap_or_default()
        ),
    }
}

fn key(kind: Kind, subject: &str, item: &str) -> Key {
    Key {
        kind,
        subject: subject.to_owned(),
        item: item.to_owned(),
    }
}

fn row(kind: Kind, tile: &str, output: &Output, losers: Vec<Loser>) -> Row {
    Row {
        key: key(kind, tile, &output.goods),
        value: Value::Amount(output.amount),
        source: output.location.clone(),
        losers,
    }
}

fn losers<'a>(outputs: impl Iterator<Item = &'a Output>, why: &str) -> Vec<Loser> {
    let loser = |output: &Output| Loser {
        item: output.goods.clone(),
        value: Value::Amount(output.amount),
        source: output.location.clone(),
        why: why.to_owned(),
    };
    outputs.map(loser).collect()
}
