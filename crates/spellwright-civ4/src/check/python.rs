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

/// The ids and hooks of an XML file.
struct InfoSummary {
    ids: Vec<String>,
    /// The id and the hooks of each entry. There are none if the game does not read the file.
    entries: Vec<(String, Vec<analysis::Hook>)>,
    /// Whether it takes the place of a file of the base game, and so lists a whole family.
    is_main: bool,
}

impl Python {
    pub fn analyse(game_mod: &Mod) -> Self {
        let Some(library) = game_mod.script_library() else {
            return Self::default();
        };
        let read_xml = || {
            let files = info_summaries(game_mod);
            (
                Ids::collect(&files, game_mod),
                hooks::collect(files, game_mod),
            )
        };
        let (_, (ids, mut hooks)) = rayon::join(|| library.all(), read_xml);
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
    hooks::collect(info_summaries(game_mod), game_mod)
}

/// In loading order. Faults in these files are reported by loading, if spells depend on them.
fn info_summaries(game_mod: &Mod) -> Vec<InfoSummary> {
    let folder = game_mod.folder();
    let in_xml = folder
        .packs()
        .flat_map(|pack| pack.files_under("XML", &mut Vec::new()))
        .map(|file| (file, false));
    let in_modules = folder.module_files().map(|file| (file.clone(), true));
    let mut files: Vec<_> = in_xml.chain(in_modules).collect();
    files.retain(|(file, _)| file.has_suffix(".xml") && !file.key().starts_with("xml/text/"));
    files.sort_by_key(|(file, _)| file.origin().max(Origin::Mod));
    files
        .par_iter()
        .with_max_len(1)
        .filter_map(|(file, is_module)| read(file, *is_module))
        .collect()
}

fn read(file: &ModFile, is_module: bool) -> Option<InfoSummary> {
    let name = file.path().file_name()?.to_string_lossy().to_lowercase();
    let source = file.source().ok()?;
    // Sounds and defines are much of a mod's XML, and have no ids.
    let has_ids = name == ids::GLOBAL_TYPES || source.text().contains("<Type");
    let has_stock_name = name.starts_with("civ4") || name == ids::GLOBAL_TYPES;
    let document = has_ids.then(|| Document::parse(source).0)?;
    let is_loaded = has_stock_name || is_module;
    Some(InfoSummary {
        ids: ids::defined_in(&document, &name),
        entries: if is_loaded {
            hooks::by_entry(&document)
        } else {
            Vec::new()
        },
        is_main: has_stock_name && !is_module && file.origin() <= Origin::Mod,
    })
}
