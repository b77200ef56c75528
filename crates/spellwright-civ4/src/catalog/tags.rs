//! Reading the tags of one entry into typed values. An absent tag is 0, off or none.

use std::borrow::Cow;

use rustc_hash::{FxBuildHasher, FxHashMap};
use spellwright_core::{Id, IdSet, Names, Stats, UnknownId, Yields};
use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Location};

use crate::infos::{Entry, value};

/// More warnings than one entry plausibly has.
const RECENT: usize = 64;

pub(super) struct Tags<'a> {
    /// A unit has some 200 tags, too many to search for each field.
    by_name: FxHashMap<&'a str, Element<'a>>,
    entry: &'a Entry,
    names: &'a mut Names,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> Tags<'a> {
    pub fn of(
        entry: &'a Entry,
        names: &'a mut Names,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let mut by_name = FxHashMap::with_capacity_and_hasher(entry.tags().count(), FxBuildHasher);
        for tag in entry.tags() {
            by_name.entry(tag.name()).or_insert(tag);
        }
        Self {
            by_name,
            entry,
            names,
            diagnostics,
        }
    }

    pub fn flag(&mut self, name: &str) -> bool {
        let tag = self.by_name.get(name);
        tag.is_some_and(|&tag| value::flag(tag, self.diagnostics))
    }

    pub fn number(&mut self, name: &str) -> i32 {
        let tag = self.by_name.get(name);
        tag.map_or(0, |&tag| value::integer(tag, self.diagnostics))
    }

    /// An id as written, for a family that the catalog does not hold.
    pub fn key(&mut self, name: &str) -> Option<Cow<'a, str>> {
        value::id(*self.by_name.get(name)?, self.diagnostics)
    }

    pub fn id<I: Id>(&mut self, name: &str) -> Option<I> {
        self.resolve(*self.by_name.get(name)?)
    }

    /// The ids in several tags.
    pub fn ids<I: Id>(&mut self, names: &[&str]) -> Vec<I> {
        names.iter().filter_map(|name| self.id(name)).collect()
    }

    /// A list of bare ids.
    pub fn listed<I: Id>(&mut self, list: &str) -> IdSet<I> {
        self.sequence(list).into_iter().collect()
    }

    /// The ids of a list whose items each have an id and a flag, where that flag is on.
    pub fn ticked<I: Id>(&mut self, list: &str, id: &str, flag: &str) -> IdSet<I> {
        let items = self.items(list);
        let ticked = items.filter_map(|item| {
            let id = self.resolve(item.child(id)?)?;
            value::flag(item.child(flag)?, self.diagnostics).then_some(id)
        });
        ticked.collect()
    }

    /// A list whose items each have an id and a number. For a repeated id the last one counts.
    pub fn amounts<I: Id>(&mut self, list: &str, id: &str, amount: &str) -> Vec<(I, i32)> {
        let mut amounts: Vec<(I, i32)> = Vec::new();
        for item in self.items(list) {
            if let Some(id) = item.child(id).and_then(|tag| self.resolve(tag)) {
                let amount = item.child(amount);
                let amount = amount.map_or(0, |tag| value::integer(tag, self.diagnostics));
                amounts.retain(|&(earlier, _)| earlier != id);
                amounts.push((id, amount));
            }
        }
        amounts
    }

    /// A list of food, production and commerce. What it leaves out is 0.
    pub fn yields(&mut self, list: &str) -> Yields {
        self.yields_in(self.by_name.get(list).copied())
    }

    /// A list whose items each have an id and two lists of yields.
    pub fn yields_by_id<I: Id>(
        &mut self,
        list: &str,
        id: &str,
        inner: [&str; 2],
    ) -> Vec<(I, Yields, Yields)> {
        let items = self.items(list);
        let read = |item: Element| {
            let id = self.resolve(item.child(id)?)?;
            let [first, second] = inner.map(|name| self.yields_in(item.child(name)));
            Some((id, first, second))
        };
        items.filter_map(read).collect()
    }

    /// A list whose items each have an id, and then a list of yields.
    pub fn yields_of_each<I: Id>(&mut self, list: &str, yields: &str) -> Vec<(I, Yields)> {
        let items = self.items(list);
        let read = |item: Element| {
            Some((
                self.resolve(item.children().next()?)?,
                self.yields_in(item.child(yields)),
            ))
        };
        items.filter_map(read).collect()
    }

    /// A list whose items each have an id, and then another or none.
    pub fn replacements<I: Id, J: Id>(&mut self, list: &str) -> Vec<(I, Option<J>)> {
        let items = self.items(list);
        let read = |item: Element| {
            let mut parts = item.children();
            Some((
                self.resolve(parts.next()?)?,
                parts.next().and_then(|it| self.resolve(it)),
            ))
        };
        items.filter_map(read).collect()
    }

    /// The ids of a list, in order.
    pub fn sequence<I: Id>(&mut self, list: &str) -> Vec<I> {
        self.items(list)
            .filter_map(|item| self.resolve(item))
            .collect()
    }

    /// A cost, unless it is absent or negative.
    pub fn cost(&mut self) -> Option<i32> {
        let is_given = self.by_name.contains_key("iCost");
        Some(self.number("iCost")).filter(|&it| is_given && it >= 0)
    }

    /// Every number and flag, and the sum of each list. Nothing is reported: few of them matter.
    pub fn stats(&self) -> Stats {
        fn sum(tag: Element, depth: u8) -> i32 {
            match tag.name().as_bytes() {
                [b'i' | b'b', b'A'..=b'Z', ..] => match &*tag.text() {
                    "true" => 1,
                    text => text.parse().unwrap_or(0),
                },
                _ if depth == 0 => 0,
                _ => tag
                    .children()
                    .map(|it| sum(it, depth - 1))
                    .fold(0, i32::saturating_add),
            }
        }
        const DEEPEST_LIST: u8 = 2;
        self.entry
            .tags()
            .map(|tag| (tag.name(), sum(tag, DEEPEST_LIST)))
            .collect()
    }

    fn yields_in(&mut self, list: Option<Element>) -> Yields {
        let mut items = list.into_iter().flat_map(Element::children);
        std::array::from_fn(|_| {
            items
                .next()
                .map_or(0, |it| value::integer(it, self.diagnostics))
        })
    }

    pub fn has_items(&self, list: &str) -> bool {
        self.items(list).next().is_some()
    }

    fn items(&self, list: &str) -> impl Iterator<Item = Element<'a>> + use<'a> {
        let list = self.by_name.get(list).copied();
        list.into_iter().flat_map(Element::children)
    }

    fn resolve<I: Id>(&mut self, tag: Element) -> Option<I> {
        let key = value::id(tag, self.diagnostics)?;
        let warn = |unknown: &UnknownId| {
            // A list may be read twice, for two of its fields.
            let warning = undefined(unknown, tag.text_location());
            if !self
                .diagnostics
                .iter()
                .rev()
                .take(RECENT)
                .any(|it| *it == warning)
            {
                self.diagnostics.push(warning);
            }
        };
        self.names.resolve(&key).inspect_err(warn).ok()
    }
}

pub(super) fn undefined(unknown: &UnknownId, location: Location) -> Diagnostic {
    let message = format!("{unknown}, so it is ignored");
    let mut warning = Diagnostic::warning("undefined-id", location, message);
    warning.help = unknown.hint();
    warning
}
