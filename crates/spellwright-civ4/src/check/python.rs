//! What the lints know of a mod's Python.

mod hooks;
mod ids;

use rayon::prelude::*;
use spellwright_scripts::analysis::{self, Flaw, Mistake};
use spellwright_source::xml::Document;
use spellwright_source::{Diagnostic, Location, Severity};

use super::Lint;
use crate::folder::{ModFile, Origin};
use crate::{Mod, export};
use ids::Ids;

#[derive(Default)]
pub struct Python {
    flaws: Vec<Flaw>,
    ids: Ids,
}

/// An XML file that may define ids or hold hooks.
struct InfoDocument {
    document: Document,
    /// Whether it takes the place of a file of the base game, and so lists a whole family.
    is_main: bool,
    /// Whether the game reads it at all.
    is_loaded: bool,
    name: String,
}

impl Python {
    pub fn analyse(game_mod: &Mod) -> Self {
        let Some(library) = game_mod.script_library() else {
            return Self::default();
        };
        let documents = info_documents(game_mod);
        let ids = Ids::collect(&documents, game_mod);
        let mut hooks = hooks::collect(&documents, game_mod);
        if export::has_only_our_dispatcher(game_mod) {
            hooks.retain(|it| export::is_generated_call(&it.code));
        }
        let flaws = analysis::analyse(library, &hooks, &|id| ids.lacks(id));
        Self { flaws, ids }
    }

    /// The defined ids that are spelt like `id`.
    pub fn ids_like(&self, id: &str) -> Vec<String> {
        self.ids.nearest(id)
    }

    /// A lint's findings. `word` gives the message and the help for the mistakes that are the lint's.
    pub fn report(
        &self,
        lint: &Lint,
        word: impl Fn(&Mistake) -> Option<(String, Option<String>)>,
    ) -> Vec<Diagnostic> {
        let report = |flaw: &Flaw| {
            let (message, help) = word(&flaw.mistake)?;
            let mut found = lint.at(flaw.location.clone(), message);
            found.help = help;
            if found.severity == Severity::Error && !(flaw.is_sure && flaw.hook.is_some()) {
                found.severity = Severity::Warning;
            }
            let is_elsewhere = |it: &&Location| it.file.path() != flaw.location.file.path();
            Some(match flaw.hook.as_ref().filter(is_elsewhere) {
                Some(hook) => found.with_related(hook.clone(), "reached from this hook"),
                None => found,
            })
        };
        self.flaws.iter().filter_map(report).collect()
    }
}

/// The Python tags of every info file.
pub(crate) fn all_hooks(game_mod: &Mod) -> Vec<analysis::Hook> {
    hooks::collect(&info_documents(game_mod), game_mod)
}

/// In loading order. Faults in these files are reported by loading, if spells depend on them.
fn info_documents(game_mod: &Mod) -> Vec<InfoDocument> {
    let folder = game_mod.folder();
    let in_xml = folder
        .packs()
        .flat_map(|pack| pack.files_under("XML", &mut Vec::new()))
        .map(|file| (file, false));
    let in_modules = folder.module_files().map(|file| (file.clone(), true));
    let mut files: Vec<_> = in_xml.chain(in_modules).collect();
    files.retain(|(file, _)| file.has_suffix(".xml"));
    files.sort_by_key(|(file, _)| file.origin().max(Origin::Mod));
    files
        .par_iter()
        .with_max_len(1)
        .filter_map(|(file, is_module)| read(file, *is_module))
        .collect()
}

fn read(file: &ModFile, is_module: bool) -> Option<InfoDocument> {
    let name = file.path().file_name()?.to_string_lossy().to_lowercase();
    let source = file.source().ok()?;
    // Text, sounds and defines are most of a mod's XML, and have no ids.
    let has_ids = name == ids::GLOBAL_TYPES || source.text().contains("<Type");
    let has_stock_name = name.starts_with("civ4") || name == ids::GLOBAL_TYPES;
    has_ids.then(|| InfoDocument {
        document: Document::parse(source).0,
        is_main: has_stock_name && !is_module && file.origin() <= Origin::Mod,
        is_loaded: has_stock_name || is_module,
        name,
    })
}
