//! The XDR schemas that a mod's spell files name.

use std::path::Path;

use rustc_hash::FxHashSet;
use spellwright_source::xml::{Document, Element};

use crate::folder::{ModFile, ModFolder};
use crate::infos::{InfoFile, Infos};

pub const USUAL_NAME: &str = "CIV4UnitSpellSchema.xml";

/// The schema that a spell file names: a module's own copy, or else the mod's.
pub fn file_of(spells: &Document, folder: &ModFolder) -> Option<ModFile> {
    file_in(InfoFile::SPELLS.folder, spells, folder)
}

/// The same for an info file that belongs in another folder of `XML/`.
pub fn file_in(home: &str, infos: &Document, folder: &ModFolder) -> Option<ModFile> {
    let namespace = infos
        .root()
        .and_then(|root| root.attribute("xmlns"))
        .map(|it| it.value());
    let name = namespace
        .as_deref()
        .and_then(|it| it.strip_prefix("x-schema:"));
    let name = name.unwrap_or(USUAL_NAME);
    let beside = infos.file().path().with_file_name(name);
    let is_beside = |path: &Path| path.as_os_str().eq_ignore_ascii_case(&beside);
    let own_copy = folder
        .module_files()
        .find(|it| is_beside(it.path()))
        .cloned();
    own_copy.or_else(|| folder.file(&format!("XML/{home}/{name}")))
}

/// The declaration of an element.
pub fn element_type<'a>(schema: &'a Document, name: &str) -> Option<Element<'a>> {
    let is_named = |it: &Element| it.attribute("name").is_some_and(|it| it.value() == name);
    schema.root()?.children_named("ElementType").find(is_named)
}

/// The tags that a declaration allows as children, in groups or not.
pub fn children(declaration: Element) -> Vec<String> {
    let own = |child: Element| match child
        .attribute("type")
        .filter(|_| child.name() == "element")
    {
        Some(name) => vec![name.value().into_owned()],
        None => children(child),
    };
    declaration.children().flat_map(own).collect()
}

/// The tags that any of the mod's schemas allows in a spell.
pub fn declared_tags(infos: &Infos, folder: &ModFolder) -> FxHashSet<String> {
    let versions = infos
        .entries
        .iter()
        .flat_map(|it| it.replaced().iter().chain([it]));
    let mut documents: Vec<&Document> = versions.map(|it| it.element().document()).collect();
    documents.sort_by_key(|it| it.file().path());
    documents.dedup_by_key(|it| it.file().path());

    let schemas = documents
        .into_iter()
        .filter_map(|it| file_of(it, folder)?.document(&mut Vec::new()));
    let declared = |schema: Document| element_type(&schema, InfoFile::SPELLS.entry).map(children);
    schemas.filter_map(declared).flatten().collect()
}
