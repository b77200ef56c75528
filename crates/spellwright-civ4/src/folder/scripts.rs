//! Where the game looks for Python modules.

use std::sync::Arc;

use spellwright_scripts::Library;

use super::{ModFile, ModFolder};

impl ModFolder {
    /// Has the scripts of spells parsed in the background. Call it before loading the mod, if
    /// spells are going to be tried.
    pub fn read_scripts_ahead(&self) {
        if let Some(library) = self.script_library() {
            Arc::clone(library).read_ahead();
        }
    }

    /// The scripts of all layers and of the modules that are switched on, unless there are none
    /// under `python/`: a copy of the XML alone says nothing about the scripts.
    pub(crate) fn script_library(&self) -> Option<&Arc<Library>> {
        let list = || self.list_scripts().map(Arc::new);
        self.scripts.get_or_init(list).as_ref()
    }

    fn list_scripts(&self) -> Option<Library> {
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
