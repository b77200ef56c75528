//! Folders that are read as one: the mod on its bases, or a single overlay.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use spellwright_source::Diagnostic;

use super::OWN_SPELLS;
use super::allowance::Allowance;
use super::file::{ModFile, Origin, key};
use super::layer::Layer;
use super::modules::Modules;
use super::store::Store;

/// Within a pack a file replaces its namesake whole; between packs an entry replaces an entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pack {
    /// From the bottom up.
    layers: Vec<Layer>,
    modules: Modules,
    loose_spells: Vec<ModFile>,
}

impl Pack {
    pub(super) fn stacked(layers: Vec<Layer>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut pack = Self {
            layers,
            ..Self::default()
        };
        if let Some(top) = pack.layers.last() {
            let files = pack.files_under("Modules", diagnostics);
            pack.modules = Modules::select(files, top, diagnostics);
        }
        pack
    }

    pub(super) fn open_overlay(
        path: &Path,
        allowance: &Arc<Allowance>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        if path.is_dir() {
            return Ok(Self::overlay(
                Layer::open(path, Origin::With, allowance)?,
                diagnostics,
            ));
        }
        let file = ModFile {
            store: Arc::new(Store::on_disk(path, allowance)?),
            path: path.to_owned(),
            origin: Origin::With,
            key: key(&path.to_string_lossy()),
        };
        Ok(Self {
            loose_spells: vec![file],
            ..Self::default()
        })
    }

    pub(super) fn overlay(layer: Layer, diagnostics: &mut Vec<Diagnostic>) -> Self {
        // A mod's other folders hold XML that has nothing to do with spells.
        let listings = if layer.has_game_layout() {
            vec![layer.top_files(), layer.files_under(OWN_SPELLS)]
        } else {
            vec![layer.files_under("")]
        };
        let files = listings
            .into_iter()
            .flat_map(|listing| or_report(listing, diagnostics));
        let loose_spells = files.filter(|file| file.has_suffix(".xml")).collect();
        Self {
            loose_spells,
            ..Self::stacked(vec![layer], diagnostics)
        }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        let lone_file = self.loose_spells.first().filter(|_| self.layers.is_empty());
        self.layers
            .iter()
            .map(Layer::root)
            .chain(lone_file.map(ModFile::path))
    }

    /// The topmost file at `path`.
    pub(crate) fn file(&self, path: &str) -> Option<ModFile> {
        self.layers.iter().rev().find_map(|layer| layer.file(path))
    }

    /// The files in a folder that no higher layer replaces, those of lower layers first.
    pub(crate) fn files_under(
        &self,
        path: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<ModFile> {
        let mut files: Vec<ModFile> = Vec::new();
        for layer in &self.layers {
            let higher = or_report(layer.files_under(path), diagnostics);
            let replaced: FxHashSet<&str> = higher.iter().map(|file| file.key.as_str()).collect();
            files.retain(|file| !replaced.contains(file.key.as_str()));
            files.extend(higher);
        }
        files
    }

    pub(super) fn module_files(&self) -> &[ModFile] {
        &self.modules.files
    }

    /// The module files named `<prefix>_<name>`, in loading order.
    pub(crate) fn modules_of(&self, name: &str) -> impl Iterator<Item = &ModFile> + use<'_> {
        let suffix = format!("_{name}");
        self.modules
            .files
            .iter()
            .filter(move |file| file.has_suffix(&suffix))
    }

    /// Whether a module's entry is merged with an earlier one instead of replacing it.
    pub(crate) fn merges_modules(&self) -> bool {
        self.modules.are_merged
    }

    /// The spell files that may have any name.
    pub(crate) fn loose_spells(&self) -> &[ModFile] {
        &self.loose_spells
    }
}

fn or_report(
    listing: Result<Vec<ModFile>, Diagnostic>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<ModFile> {
    listing
        .map_err(|error| diagnostics.push(error))
        .unwrap_or_default()
}
