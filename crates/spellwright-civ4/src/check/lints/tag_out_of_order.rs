use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use spellwright_source::Diagnostic;
use spellwright_source::xml::{Document, Element};

use crate::infos::InfoFile;
use crate::spells::schema;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// The tags of a legacy spell are not in the order of its schema.
    ///
    /// The game validates against the schema, which gives an order. Mods have shipped for years with
    /// optional tags out of place, so this is off unless you ask for it.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <iCost>-5</iCost>
    /// <bAbility>1</bAbility>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <bAbility>1</bAbility>
    /// <iCost>-5</iCost>
    /// ```
    "tag-out-of-order", Off, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let mut orders: HashMap<&Path, Vec<String>> = HashMap::new();
    let mut found = Vec::new();
    for (entry, tags) in context.legacy_tags() {
        let document = entry.element().document();
        let order = orders
            .entry(document.file().path())
            .or_insert_with(|| order_for(document, context).unwrap_or_default());
        let rank = |tag: &Element| order.iter().position(|it| it == tag.name());
        let ranked: Vec<(usize, Element)> = tags
            .iter()
            .filter_map(|it| Some((rank(it)?, *it)))
            .collect();
        let in_place = longest_rising_run(&ranked);
        let stays = |tag: Element| {
            in_place
                .binary_search_by_key(&tag.id(), |it| it.1.id())
                .is_ok()
        };
        for &(own, tag) in ranked.iter().filter(|it| !stays(it.1)) {
            let before = in_place[..in_place.partition_point(|it| it.0 < own)].last();
            let help = before.map_or("move it to the top".to_owned(), |(_, it)| {
                format!("move it after `{}`", it.name())
            });
            found.push(
                LINT.at(
                    tag.name_location(),
                    format!("`{}` is out of the schema's order", tag.name()),
                )
                .with_help(help),
            );
        }
    }
    found
}

fn order_for(spells: &Document, context: &Context) -> Option<Vec<String>> {
    let schema = schema::file_of(spells, context.game_mod.folder())?.document(&mut Vec::new())?;
    let spell = schema::element_type(&schema, InfoFile::SPELLS.entry)?;
    let is_sequence = spell
        .attribute("order")
        .is_none_or(|it| it.value() == "seq");
    is_sequence.then(|| schema::children(spell))
}

/// The most tags that can stay where they are. Of equally long runs, the one that ends first.
fn longest_rising_run<'a>(ranked: &[(usize, Element<'a>)]) -> Vec<(usize, Element<'a>)> {
    // For each rank, the length and the last place of the longest run that ends in it.
    let mut runs: BTreeMap<usize, (usize, Reverse<usize>)> = BTreeMap::new();
    let mut predecessors = Vec::new();
    for (place, &(rank, _)) in ranked.iter().enumerate() {
        let extended = runs.range(..=rank).map(|(_, run)| *run).max();
        predecessors.push(extended.map(|(_, Reverse(last))| last));
        let length = extended.map_or(1, |(length, _)| length + 1);
        runs.insert(rank, (length, Reverse(place)));
    }
    let last = runs.into_values().max().map(|(_, Reverse(last))| last);
    let places = std::iter::successors(last, |&place| predecessors[place]);
    let mut run: Vec<_> = places.map(|place| ranked[place]).collect();
    run.reverse();
    run
}
