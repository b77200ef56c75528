//! A mod's XML as its scripts see it: every info file by its kind, read on first use.

mod table;

use std::borrow::Cow;
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use spellwright_core::Family;
use spellwright_scripts::{InfoTable, ModData};

use crate::Mod;
use crate::folder::ModFolder;
use crate::infos::{InfoFile, Infos};
use crate::text::plain;
use table::Table;

/// The folders of `XML/` whose files define no ids that scripts can look up.
const WITHOUT_IDS: [&str; 3] = ["art", "audio", "text"];

/// All of a mod's info files.
#[derive(Debug, Default)]
pub(crate) struct InfoTables {
    /// Those that the rules were read from.
    loaded: Vec<Table>,
    others: OnceLock<Vec<Table>>,
    global_types: OnceLock<FxHashMap<String, i32>>,
}

impl InfoTables {
    pub fn new(loaded: impl Iterator<Item = (InfoFile<'static>, Infos)>) -> Self {
        let files = loaded.map(|(file, infos)| Table::loaded(file, infos));
        Self {
            loaded: files.collect(),
            ..Self::default()
        }
    }

    fn of_kind(&self, folder: &ModFolder, kind: &str) -> Option<&Table> {
        let is_meant = |table: &&Table| table.is_called(kind);
        (self.loaded.iter().find(is_meant)).or_else(|| self.others(folder).iter().find(is_meant))
    }

    fn others(&self, folder: &ModFolder) -> &[Table] {
        self.others.get_or_init(|| {
            let mut tables: Vec<Table> = Vec::new();
            for file in folder
                .packs()
                .flat_map(|it| it.files_under("XML", &mut Vec::new()))
            {
                let Some(table) = Table::of_path(file.key()) else {
                    continue;
                };
                let is_known = |other: &Table| other.is_called(table.kind());
                if !self.loaded.iter().chain(&tables).any(is_known)
                    && !WITHOUT_IDS.contains(&table.folder())
                {
                    tables.push(table);
                }
            }
            tables
        })
    }

    /// An id's prefix is tried first, so that a script seldom makes us read more than one file.
    fn search(&self, folder: &ModFolder, key: &str) -> Option<i32> {
        let others = self.others(folder);
        let mut likely: Vec<&Table> = others.iter().filter(|it| it.suggests(key)).collect();
        likely.sort_by_key(|table| std::cmp::Reverse(table.kind().len()));
        let find = |table: &Table| table.open(folder).index(key);
        (likely.into_iter().find_map(find))
            .or_else(|| self.global_types(folder).get(key).copied())
            .or_else(|| others.par_iter().find_map_first(find))
    }

    /// The plain lists of `GlobalTypes.xml`, such as flavours and directions.
    fn global_types(&self, folder: &ModFolder) -> &FxHashMap<String, i32> {
        self.global_types.get_or_init(|| {
            let file = folder.file("XML/GlobalTypes.xml");
            let document = file.and_then(|it| it.document(&mut Vec::new()));
            let lists = document
                .iter()
                .flat_map(|it| it.roots())
                .flat_map(|it| it.children());
            let members = lists.flat_map(|list| list.children().zip(0..));
            members
                .map(|(member, index)| (member.text().into_owned(), index))
                .collect()
        })
    }
}

impl ModData for Mod {
    fn type_index(&self, key: &str) -> Option<i32> {
        let names = self.rules().names();
        let in_rules = Family::ALL.iter().find_map(|&it| names.index(it, key));
        match in_rules {
            Some(index) => index.try_into().ok(),
            None if key.is_empty() || key == "NONE" => None,
            None => self.info_tables().search(self.folder(), key),
        }
    }

    fn table(&self, kind: &str) -> Option<&dyn InfoTable> {
        let entries = self
            .info_tables()
            .of_kind(self.folder(), kind)?
            .open(self.folder());
        entries.is_present().then_some(entries)
    }

    fn allows(&self, kind: &str, tag: &str) -> bool {
        let table = self.info_tables().of_kind(self.folder(), kind);
        table.is_some_and(|it| it.allows(self.folder(), tag))
    }

    fn define(&self, name: &str) -> Option<&str> {
        self.defines().text(name)
    }

    fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        self.translator().markup(key)
    }

    fn plain(&self, markup: &str) -> String {
        plain(markup)
    }
}
