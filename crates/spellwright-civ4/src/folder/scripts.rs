//! Where the game looks for Python modules.

use spellwright_scripts::Library;

use super::{ModFile, ModFolder};

impl ModFolder {
    /// The scripts of all layers and of the modules that are switched on, unless there are none
    /// under `python/`: a copy of the XML alone says nothing about the scripts.
    pub(crate) fn script_library(&self) -> Option<Library> {
        let is_script = |file: &ModFile| file.has_suffix(".py");
        let mut library = Library::default();
        let mut has_python_folder = false;
        for pack in self.packs() {
            let own = pack.files_under("python", &mut Vec::new());
            has_python_folder |= own.iter().any(is_script);
            // A module's script is an addition, and must not hide the mod's own of that name.
            let files = pack.module_files().iter().cloned().chain(own);
            for file in files.filter(is_script) {
                library.add(file.path().to_owned(), move || file.source());
            }
        }
        has_python_folder.then_some(library)
    }
}
