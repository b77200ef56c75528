use std::collections::HashMap;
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
        for &(own, tag) in ranked.iter().filter(|it| !in_place.contains(it)) {
            let before = in_place.iter().rfind(|(rank, _)| *rank < own);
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

/// The most tags that can stay where they are.
fn longest_rising_run<'a>(ranked: &[(usize, Element<'a>)]) -> Vec<(usize, Element<'a>)> {
    let mut ending_at: Vec<Vec<(usize, Element)>> = Vec::new();
    for &tag in ranked {
        let extendable = ending_at
            .iter()
            .filter(|run| run.last().is_some_and(|last| last.0 <= tag.0));
        let mut run = extendable
            .rev()
            .max_by_key(|run| run.len())
            .cloned()
            .unwrap_or_default();
        run.push(tag);
        ending_at.push(run);
    }
    ending_at
        .into_iter()
        .rev()
        .max_by_key(Vec::len)
        .unwrap_or_default()
}
