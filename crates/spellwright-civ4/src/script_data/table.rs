//! One kind of info file, with its entries by position and by id.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use spellwright_scripts::InfoTable;
use spellwright_source::xml::Element;

use crate::folder::ModFolder;
use crate::infos::{InfoFile, Infos};
use crate::spells::schema;

/// An info file that may not have been read yet.
#[derive(Debug)]
pub(super) struct Table {
    /// In lower case: `unit` for `CIV4UnitInfos.xml`.
    kind: String,
    folder: String,
    name: String,
    entries: OnceLock<Entries>,
}

#[derive(Debug)]
pub(super) struct Entries {
    infos: Infos,
    indices: OnceLock<FxHashMap<String, i32>>,
    tag_names: OnceLock<FxHashSet<String>>,
    declared: OnceLock<FxHashSet<String>>,
}

impl Table {
    pub fn loaded(file: InfoFile, infos: Infos) -> Self {
        let name = file.name.to_lowercase();
        Self {
            kind: kind_of(&name).unwrap_or_default().to_owned(),
            folder: file.folder.to_owned(),
            entries: Entries::new(infos).into(),
            name,
        }
    }

    /// The table in a file such as `xml/units/civ4buildinfos.xml`, if it is named like one.
    pub fn of_path(key: &str) -> Option<Self> {
        let (folder, name) = key.strip_prefix("xml/")?.rsplit_once('/')?;
        Some(Self {
            kind: kind_of(name)?.to_owned(),
            folder: folder.to_owned(),
            name: name.to_owned(),
            entries: OnceLock::new(),
        })
    }

    pub fn kind(&self) -> &str {
        &self.kind
    }

    pub fn folder(&self) -> &str {
        &self.folder
    }

    pub fn is_called(&self, kind: &str) -> bool {
        self.kind.eq_ignore_ascii_case(kind)
    }

    /// Whether an id starts like this kind's name, or the name like the id: `WORLDSIZE_HUGE`.
    pub fn suggests(&self, key: &str) -> bool {
        let prefix = key.split('_').next().unwrap_or_default().to_lowercase();
        prefix.starts_with(&self.kind) || self.kind.starts_with(&prefix)
    }

    pub fn open(&self, folder: &ModFolder) -> &Entries {
        // Not `get_or_init`: this runs within parallel searches, and must not wait for one.
        if self.entries.get().is_none() {
            let file = InfoFile {
                folder: &self.folder,
                name: &self.name,
                entry: InfoFile::ANY_ENTRY,
            };
            let _ = self.entries.set(Entries::new(Infos::load(folder, file)));
        }
        self.entries.wait()
    }

    pub fn allows(&self, folder: &ModFolder, tag: &str) -> bool {
        let it = self.open(folder);
        let used = || {
            let tags = it.infos.entries.iter().flat_map(|entry| entry.tags());
            let names: FxHashSet<&str> = tags.map(Element::name).collect();
            names.into_iter().map(str::to_owned).collect()
        };
        let declared = || self.declared_tags(folder).unwrap_or_default();
        it.tag_names.get_or_init(used).contains(tag)
            || it.declared.get_or_init(declared).contains(tag)
    }

    fn declared_tags(&self, folder: &ModFolder) -> Option<FxHashSet<String>> {
        let entry = self.open(folder).infos.entries.first()?.element();
        let file = schema::file_in(&self.folder, entry.document(), folder)?;
        let document = file.document(&mut Vec::new())?;
        let declaration = schema::element_type(&document, entry.name())?;
        Some(schema::children(declaration).into_iter().collect())
    }
}

fn kind_of(file_name: &str) -> Option<&str> {
    let stem = file_name.strip_prefix("civ4")?.strip_suffix(".xml")?;
    ["infos", "info", "vals"]
        .iter()
        .find_map(|it| stem.strip_suffix(it))
}

impl Entries {
    fn new(infos: Infos) -> Self {
        Self {
            infos,
            indices: OnceLock::new(),
            tag_names: OnceLock::new(),
            declared: OnceLock::new(),
        }
    }

    pub fn is_present(&self) -> bool {
        self.infos.present || !self.infos.entries.is_empty()
    }

    pub fn index(&self, key: &str) -> Option<i32> {
        let ids = self.infos.entries.iter().map(|it| it.id().to_owned());
        self.indices
            .get_or_init(|| ids.zip(0..).collect())
            .get(key)
            .copied()
    }
}

impl InfoTable for Entries {
    fn count(&self) -> usize {
        self.infos.entries.len()
    }

    fn key(&self, index: usize) -> Option<&str> {
        Some(self.infos.entries.get(index)?.id())
    }

    fn tag(&self, index: usize, name: &str) -> Option<Element<'_>> {
        let entry = self.infos.entries.get(index)?;
        // Migration moves a spell's tags into its effects, where its scripts must still find them.
        let in_effects = || {
            entry
                .tag("SpellEffects")?
                .children()
                .find_map(|it| it.child(name))
        };
        entry.tag(name).or_else(in_effects)
    }
}
