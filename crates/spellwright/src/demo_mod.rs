//! Gannet Bay, the mod that is built into the program.

use std::path::Path;

use include_dir::{Dir, include_dir};
use spellwright_civ4::Mod;
use spellwright_civ4::folder::ModFolder;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/demo");

pub const SCENARIO: &str = "GannetBay";

/// Each file's path within the mod, and its content.
pub fn files() -> Vec<(&'static Path, &'static [u8])> {
    let mut files = Vec::new();
    let mut folders = vec![&FILES];
    while let Some(folder) = folders.pop() {
        files.extend(folder.files().map(|file| (file.path(), file.contents())));
        folders.extend(folder.dirs());
    }
    files
}

pub fn load() -> Mod {
    Mod::load(ModFolder::from_memory("demo", files()))
}
