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
            let mut files = pack.files_under("python", &mut Vec::new());
            has_python_folder |= files.iter().any(is_script);
            files.extend_from_slice(pack.module_files());
            for file in files.into_iter().filter(is_script) {
                library.add(file.path().to_owned(), move || file.source());
            }
        }
        has_python_folder.then_some(library)
    }
}
