//! `CvUnitInfo` and the other info classes, whose getters read the mod's XML as it is written.

use spellwright_core::{CivilizationId, Id};
use spellwright_py2::{Error, Handle, Value};
use spellwright_source::xml::Element;

use super::table::Argument;
use super::{Game, info_tags};
use crate::InfoTable;

/// One class stands for all. A handle holds the number of an open table, and an index into it.
pub(super) const CLASS: &str = "CvInfoBase";

/// The getters of text for people, with their tags.
const TRANSLATED: [(&str, &str); 7] = [
    ("getDescription", "Description"),
    ("getText", "Description"),
    ("getShortDescription", "ShortDescription"),
    ("getAdjective", "Adjective"),
    ("getHelp", "Help"),
    ("getCivilopedia", "Civilopedia"),
    ("getStrategy", "Strategy"),
];
const SPECIAL: [&str; 7] = [
    "getType",
    "getTextKey",
    "getButton",
    "getChar",
    "getCivilizationUnits",
    "getCivilizationBuildings",
    "isGraphicalOnly",
];

pub(super) struct OpenTable<'g> {
    pub kind: String,
    table: &'g dyn InfoTable,
}

/// One entry of an info file.
#[derive(Clone, Copy)]
pub(super) struct Entry<'g> {
    table: &'g dyn InfoTable,
    index: usize,
}

impl<'g> Entry<'g> {
    pub fn tag(self, name: &str) -> Option<Element<'g>> {
        self.table.tag(self.index, name)
    }

    pub fn text(self, name: &str) -> String {
        self.tag(name)
            .map(|it| it.text().into_owned())
            .unwrap_or_default()
    }

    pub fn number(self, name: &str) -> i32 {
        self.tag(name).map_or(0, number)
    }

    pub fn flag(self, name: &str) -> bool {
        self.number(name) != 0
    }

    pub fn items(self, list: &str) -> impl Iterator<Item = Element<'g>> + use<'g> {
        self.tag(list).into_iter().flat_map(Element::children)
    }

    /// The value that a list of pairs gives for an id.
    pub fn listed(self, list: &str, key: &str) -> Option<Element<'g>> {
        let pairs = self
            .items(list)
            .filter_map(|it| Some((it.children().next()?, it.children().nth(1)?)));
        pairs
            .filter(|(id, _)| id.text() == key)
            .last()
            .map(|(_, value)| value)
    }

    /// Whether a list of pairs, or of bare ids, says yes to an id.
    pub fn lists(self, list: &str, key: &str) -> bool {
        self.listed(list, key).is_some_and(|it| number(it) != 0)
            || self.items(list).any(|it| it.text() == key)
    }
}

/// Loading the mod has already reported a number that is none.
pub(super) fn number(tag: Element) -> i32 {
    let text = tag.text();
    text.parse()
        .unwrap_or_else(|_| text.eq_ignore_ascii_case("true").into())
}

impl<'g> Game<'g, '_> {
    pub(super) fn open_table(&mut self, kind: &str) -> Result<(usize, &'g dyn InfoTable), Error> {
        if let Some(number) = self.tables.iter().position(|it| it.kind == kind) {
            return Ok((number, self.tables[number].table));
        }
        let absent =
            || Error::unsupported(format!("the {kind} infos, since the mod has no such file"));
        let table = self.data.table(kind).ok_or_else(absent)?;
        let kind = kind.to_owned();
        self.tables.push(OpenTable { kind, table });
        Ok((self.tables.len() - 1, table))
    }

    /// An entry as an object, unless the index is out of range.
    pub(crate) fn info(&mut self, kind: &str, index: i32) -> Result<Option<Handle>, Error> {
        let (number, table) = self.open_table(kind)?;
        let exists = usize::try_from(index).is_ok_and(|it| it < table.count());
        Ok(exists.then_some(Handle {
            class: CLASS,
            data: [number as i32, index],
        }))
    }

    pub(super) fn entry(&self, kind: &str, index: i32) -> Option<Entry<'g>> {
        let (table, index) = (self.data.table(kind)?, usize::try_from(index).ok()?);
        (index < table.count()).then_some(Entry { table, index })
    }

    pub(super) fn entry_of(&self, kind: &str, id: impl Id) -> Option<Entry<'g>> {
        self.entry(kind, id.index() as i32)
    }

    /// A number in the entry of an id; 0 without one.
    pub(super) fn tag_number(&self, kind: &str, id: impl Id, tag: &str) -> i32 {
        self.entry_of(kind, id).map_or(0, |it| it.number(tag))
    }

    /// The index of the id in a tag; -1 without one.
    pub(super) fn tag_index(&self, kind: &str, id: impl Id, tag: &str) -> i32 {
        self.entry_of(kind, id)
            .map_or(-1, |it| self.type_index(&it.text(tag)))
    }

    pub(super) fn info_has(&self, [table, _]: [i32; 2], getter: &str) -> Result<(), Error> {
        // `type(info)` is the class itself, which belongs to no table.
        let open = usize::try_from(table)
            .ok()
            .and_then(|it| self.tables.get(it));
        let Some(OpenTable { kind, .. }) = open else {
            return Err(Error::unsupported(format!("`{CLASS}.{getter}`")));
        };
        let is_common = SPECIAL.contains(&getter) || TRANSLATED.iter().any(|it| it.0 == getter);
        let has_tag = |indexed| info_tags::find(self.data, kind, getter, indexed).is_some();
        if is_common || has_tag(false) || has_tag(true) {
            return Ok(());
        }
        Err(Error::unsupported(format!(
            "`Cv{kind}Info.{getter}`, for which the mod has no tag"
        )))
    }

    pub(super) fn ask_info(
        &mut self,
        [table, index]: [i32; 2],
        getter: &str,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        let OpenTable { kind, table } = &self.tables[table as usize];
        let entry = Entry {
            table: *table,
            index: index as usize,
        };
        if let Some((_, tag)) = TRANSLATED.iter().find(|it| it.0 == getter) {
            return Ok(Value::unicode(self.translate(&entry.text(tag))));
        }
        let item = || i32::read(self, arguments.first());
        let civilization = CivilizationId::from_index(index as u32);
        Ok(match getter {
            "getType" => table.key(entry.index).unwrap_or_default().into(),
            "getTextKey" => Value::unicode(entry.text("Description")),
            "getButton" => entry.text("Button").into(),
            "getChar" => super::text::ICON.into(),
            "isGraphicalOnly" => entry.flag("bGraphicalOnly").into(),
            "getCivilizationUnits" => self
                .civilization_type(Some(civilization), "Unit", item()?)
                .into(),
            "getCivilizationBuildings" => self
                .civilization_type(Some(civilization), "Building", item()?)
                .into(),
            _ => {
                let tag = info_tags::find(self.data, kind, getter, !arguments.is_empty());
                let tag = tag.ok_or_else(|| {
                    Error::unsupported(format!("`Cv{kind}Info.{getter}` with these arguments"))
                })?;
                match arguments {
                    [] => self.tag_value(&tag, entry.tag(&tag)),
                    [_] => self.list_value(entry, &tag, item()?, getter),
                    _ => {
                        return Err(Error::unsupported(format!(
                            "`Cv{kind}Info.{getter}` with two indices"
                        )));
                    }
                }
            }
        })
    }

    /// The unit or building that a civilization has for a class, or -1.
    pub(super) fn civilization_type(
        &self,
        civilization: Option<CivilizationId>,
        kind: &str,
        class: i32,
    ) -> i32 {
        let Some(class) = self.entry(&format!("{kind}Class"), class) else {
            return -1;
        };
        let own = civilization.and_then(|it| {
            self.entry_of("Civilization", it)?
                .listed(&format!("{kind}s"), &class.text("Type"))
        });
        let key = own.map_or_else(
            || class.text(&format!("Default{kind}")),
            |it| it.text().into_owned(),
        );
        self.type_index(&key)
    }

    /// A tag's name tells its type, as everywhere in the game's XML.
    fn tag_value(&self, name: &str, tag: Option<Element>) -> Value {
        let text = tag.map(Element::text).unwrap_or_default();
        let prefix = name
            .chars()
            .next()
            .filter(|_| name.chars().nth(1).is_some_and(char::is_uppercase));
        match prefix {
            Some('i') => tag.map_or(0, number).into(),
            Some('b') => (tag.map_or(0, number) != 0).into(),
            Some('f') => text.parse().unwrap_or(0.0).into(),
            _ if info_tags::holds_text(name) => (*text).into(),
            _ => self.type_index(&text).into(),
        }
    }

    /// What a list has for one item: by its id in a list of pairs, else by its position.
    fn list_value(&self, entry: Entry, list: &str, item: i32, getter: &str) -> Value {
        let is_question = !getter.starts_with("get");
        let is_meant = |id: Element| item != -1 && self.type_index(&id.text()) == item;
        let Some(first) = entry.items(list).next() else {
            return match is_question {
                true => false.into(),
                false => i32::from(info_tags::lists_ids(list)).wrapping_neg().into(),
            };
        };
        self.charge(entry.items(list).count());
        if let Some(sample) = first.children().nth(1) {
            let pair = entry
                .items(list)
                .filter(|it| it.children().next().is_some_and(is_meant))
                .last();
            return self.tag_value(sample.name(), pair.and_then(|it| it.children().nth(1)));
        }
        if is_question && first.name().starts_with(char::is_uppercase) {
            return entry.items(list).any(is_meant).into();
        }
        let nth = usize::try_from(item)
            .ok()
            .and_then(|it| entry.items(list).nth(it));
        self.tag_value(first.name(), nth)
    }
}
