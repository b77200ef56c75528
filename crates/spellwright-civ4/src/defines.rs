//! Global defines: the game's named constants.

use std::collections::BTreeMap;

use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Location};

use crate::folder::ModFolder;
use crate::infos::{MOST_MISTAKES, too_many_mistakes, value};

/// The files in `XML/`, in the order the game reads them.
const FILES: [&str; 3] = [
    "GlobalDefines.xml",
    "GlobalDefinesAlt.xml",
    "PythonCallbackDefines.xml",
];

const INTEGER: &str = "iDefineIntVal";
const VALUE_TAGS: [&str; 3] = [INTEGER, "fDefineFloatVal", "DefineTextVal"];

/// The defines of a mod and its layers. Those of an absent base game are missing, so callers
/// need defaults of their own.
#[derive(Debug, Default)]
pub struct Defines {
    defines: BTreeMap<String, Define>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
struct Define {
    integer: Option<i32>,
    text: String,
    location: Location,
}

impl Defines {
    /// Reads the three main files, then the modules, then each overlay. The last value wins.
    pub fn load(folder: &ModFolder) -> Self {
        let mut defines = Self::default();
        for pack in folder.packs() {
            let main = FILES
                .iter()
                .filter_map(|name| pack.file(&format!("XML/{name}")));
            for file in main.chain(pack.modules_of(FILES[0]).cloned()) {
                if let Some(document) = file.document(&mut defines.diagnostics) {
                    for define in document.elements().filter(|it| it.name() == "Define") {
                        if defines.diagnostics.len() > MOST_MISTAKES {
                            let refusal = too_many_mistakes(
                                define.name_location(),
                                "the rest of the defines",
                            );
                            defines.diagnostics.push(refusal);
                            return defines;
                        }
                        defines.add(define);
                    }
                }
            }
        }
        defines
    }

    fn add(&mut self, define: Element<'_>) {
        let name = define
            .child("DefineName")
            .map(Element::text)
            .filter(|name| !name.is_empty());
        let tag = define
            .children()
            .find(|tag| VALUE_TAGS.contains(&tag.name()));
        if let Some((name, tag)) = name.zip(tag) {
            let integer =
                (tag.name() == INTEGER).then(|| value::integer(tag, &mut self.diagnostics));
            let define = Define {
                integer,
                text: tag.text().into(),
                location: tag.text_location(),
            };
            self.defines.insert(name.into(), define);
        } else if !define.is_damaged() {
            let message = "this define is skipped, as it lacks a name or a value";
            let help = format!(
                "it needs `DefineName` and one of `{}`",
                VALUE_TAGS.join("`, `")
            );
            let warning = Diagnostic::warning("bad-define", define.name_location(), message);
            self.diagnostics.push(warning.with_help(help));
        }
    }

    /// The value of an integer define.
    pub fn int(&self, name: &str) -> Option<i32> {
        self.defines.get(name)?.integer
    }

    /// The value of a define of any type, as it is written.
    pub fn text(&self, name: &str) -> Option<&str> {
        Some(&self.defines.get(name)?.text)
    }

    /// Where the value in force is written.
    pub fn location(&self, name: &str) -> Option<&Location> {
        Some(&self.defines.get(name)?.location)
    }

    /// The names of all defines, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.defines.keys().map(String::as_str)
    }

    /// What was wrong with the files.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}
