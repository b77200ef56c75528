//! A legacy spell's values as the game reads them, and the new tags that are made of them.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use spellwright_core::language::{Scope, Setting, Value, ValueType};
use spellwright_core::{Id, Names};
use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::{NOWHERE, tags};
use crate::infos::value;

pub struct Source<'a> {
    tags: &'a [Element<'a>],
    values: FxHashMap<&'a str, Read>,
    unread: Vec<(usize, &'static str)>,
    pub warnings: Vec<Diagnostic>,
}

struct Read {
    origin: usize,
    /// Absent, if it is 0, off or none.
    value: Value,
    is_used: Cell<bool>,
}

impl<'a> Source<'a> {
    pub fn read(tags: &'a [Element<'a>], names: &mut Names) -> Self {
        let mut source = Self {
            tags,
            values: FxHashMap::default(),
            unread: Vec::new(),
            warnings: Vec::new(),
        };
        for (origin, &element) in tags.iter().enumerate() {
            let Some(value_type) = tags::value_type(element.name()) else {
                continue;
            };
            if let Some(first) = source.values.get(element.name()) {
                if tags[first.origin].text() != element.text() {
                    source
                        .unread
                        .push((origin, "the game reads only the first"));
                }
                continue;
            }
            let warned = source.warnings.len();
            let value = source.value(origin, value_type, names);
            if value == Value::Absent && source.warnings.len() > warned {
                source
                    .unread
                    .push((origin, "the game reads nothing from it"));
            }
            let is_used = Cell::new(false);
            source.values.insert(
                element.name(),
                Read {
                    origin,
                    value,
                    is_used,
                },
            );
        }
        source
    }

    fn value(&mut self, origin: usize, value_type: ValueType, names: &mut Names) -> Value {
        let (element, warnings) = (self.tags[origin], &mut self.warnings);
        let number = |number| Some(Value::Number(number)).filter(|_| number != 0);
        let value = match value_type {
            ValueType::Flag => number(value::flag(element, warnings).into()),
            ValueType::Number { .. } => number(value::integer(element, warnings)),
            ValueType::Id(family) => value::id(element, warnings).and_then(|key| {
                let index = names.resolve_index(family, &key).map_err(|unknown| {
                    let message = format!("{unknown}, so the game ignores `{}`", element.name());
                    let mut warning =
                        Diagnostic::warning("undefined-id", element.text_location(), message);
                    warning.help = unknown.hint();
                    let repair = unknown.correction().and_then(|it| element.retexting(&it));
                    warnings.push(repair.into_iter().fold(warning, Diagnostic::with_repair));
                });
                index.ok().map(|index| Value::Ids(vec![Some(index)]))
            }),
            _ => value::id(element, warnings).map(|text| Value::Text(text.into_owned())),
        };
        value.unwrap_or(Value::Absent)
    }

    fn get(&self, name: &str) -> Option<&Read> {
        self.values.get(name).filter(|it| it.value != Value::Absent)
    }

    /// Whether a tag is set.
    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The same, and notes that the translation accounts for it.
    pub fn take(&self, name: &str) -> bool {
        self.get(name).inspect(|it| it.is_used.set(true)).is_some()
    }

    pub fn number(&self, name: &str) -> i32 {
        match self.get(name).map(|it| &it.value) {
            Some(&Value::Number(number)) => number,
            _ => 0,
        }
    }

    pub fn id<I: Id>(&self, name: &str) -> Option<I> {
        match &self.get(name)?.value {
            Value::Ids(ids) => ids.first().copied().flatten().map(I::from_index),
            _ => None,
        }
    }

    pub fn element(&self, name: &str) -> Option<Element<'a>> {
        self.values.get(name).map(|it| self.tags[it.origin])
    }

    /// Where to report on the spell as a whole.
    pub fn first_element(&self) -> Option<Element<'a>> {
        self.tags.first().copied()
    }

    /// The tags that are set and that the translation has not accounted for.
    pub fn idle(&self) -> Vec<(usize, &'static str)> {
        let unused = self
            .values
            .iter()
            .filter(|(name, it)| self.has(name) && !it.is_used.get());
        let mut idle: Vec<_> = unused
            .map(|(name, it)| (it.origin, why_idle(name)))
            .collect();
        idle.extend(&self.unread);
        idle.sort_unstable();
        idle
    }
}

fn why_idle(name: &str) -> &'static str {
    match name {
        "bSacrificeCaster" => "the game kills only the unit that the conversion has replaced",
        "bAllowAutomateTerrain" => "a spell that reaches beyond tiles cannot be automated",
        _ if name.ends_with(['2', '3']) => "the game ignores it without slot 1",
        _ => "it has no effect on this spell",
    }
}

/// The tags of a spell or effect, as they are being written.
pub struct Draft<'s> {
    pub source: &'s Source<'s>,
    scope: Scope,
    pub settings: Vec<Setting>,
}

impl<'s> Draft<'s> {
    pub fn new(source: &'s Source<'s>, scope: Scope) -> Self {
        Self {
            source,
            scope,
            settings: Vec::new(),
        }
    }

    /// Sets the tag `name`, which stands for the legacy tag `from` if the spell has that.
    pub fn put(&mut self, from: &str, name: &str, value: Value) -> &mut Self {
        let tag = self
            .scope
            .tag(name)
            .expect("the translation names only declared tags");
        let mut setting = Setting::new(tag, value);
        setting.origin = self.source.values.get(from).map_or(NOWHERE, |it| it.origin);
        self.source.take(from);
        if !setting.is_default() && !self.has(name) {
            self.settings.push(setting);
        }
        self
    }

    pub fn put_id(&mut self, from: &str, name: &str, id: impl Id) -> &mut Self {
        self.put(from, name, Value::Ids(vec![Some(id.index())]))
    }

    /// Gives `name` the value of a legacy tag, if that is set.
    pub fn carry(&mut self, from: &str, name: &str) -> &mut Self {
        match self.source.get(from) {
            Some(read) => self.put(from, name, read.value.clone()),
            None => self,
        }
    }

    pub fn flag(&mut self, name: &str) -> &mut Self {
        self.flag_if(true, name)
    }

    pub fn flags(&mut self, names: &[&str]) -> &mut Self {
        names.iter().fold(self, |draft, name| draft.flag(name))
    }

    pub fn flag_if(&mut self, is_set: bool, name: &str) -> &mut Self {
        self.put("", name, Value::Number(is_set.into()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.settings.iter().any(|it| it.tag.name == name)
    }
}
