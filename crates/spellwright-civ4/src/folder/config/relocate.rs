//! Keeping the paths in `spellwright.toml` true in a copy of the mod.

use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

use spellwright_source::{Edit, SourceFile};

use super::{Config, FILE_NAME, Named};
use crate::folder::ModFolder;

impl ModFolder {
    /// The mod's `spellwright.toml` as it must read in `copy`, a folder that holds the mod's files
    /// already. `None` if its paths lead to the same layers from there. A copy that has taken in what is laid
    /// over the mod no longer `keeps_overlays`.
    #[doc(hidden)]
    pub fn config_for_copy(&self, copy: &Path, keeps_overlays: bool) -> Option<Arc<SourceFile>> {
        let (file, config) = (self.own.file(FILE_NAME)?, Config::read(&self.own).ok()?);
        let (root, copy) = (self.root().canonicalize().ok()?, copy.canonicalize().ok()?);
        let old_folder = file.path().parent()?;
        let new_folder = copy.join(old_folder.strip_prefix(self.root()).ok()?);

        let correction = |layer: &Named| {
            let written = layer.path.strip_prefix(old_folder).ok()?;
            let target = layer.path.canonicalize().ok()?;
            // A layer within the mod has been copied with it.
            let target = match target.strip_prefix(&root) {
                Ok(within) => copy.join(within),
                Err(_) => target,
            };
            if new_folder
                .join(written)
                .canonicalize()
                .is_ok_and(|it| it == target)
            {
                return None;
            }
            let path = way(&new_folder, &target).or_else(|| path::absolute(&layer.path).ok())?;
            let text = path
                .to_string_lossy()
                .replace('\\', "/")
                .replace('"', "\\\"");
            Some(Edit::replace(
                layer.written_at.as_ref()?.span,
                format!("\"{text}\""),
            ))
        };
        let overlays = config.with.iter().filter(|_| keeps_overlays);
        let mut edits: Vec<Edit> = config
            .base
            .iter()
            .chain(overlays)
            .filter_map(correction)
            .collect();
        edits.extend(
            config
                .with_span
                .filter(|_| !keeps_overlays)
                .map(|it| Edit::replace(it, "[]")),
        );
        if edits.is_empty() {
            return None;
        }
        file.source().ok()?.edited(&edits).ok()
    }
}

/// The relative path between two canonical ones, unless they are on different drives.
fn way(from: &Path, to: &Path) -> Option<PathBuf> {
    let pairs = from.components().zip(to.components());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    (shared > 0).then(|| up.chain(to.components().skip(shared)).collect())
}
