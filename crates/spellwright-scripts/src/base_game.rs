//! Our own small versions of base-game modules, for mods that use them but do not ship them.

use std::sync::LazyLock;

use crate::Library;

pub(crate) fn modules() -> &'static Library {
    static MODULES: LazyLock<Library> = LazyLock::new(|| {
        Library::from_texts([
            ("CvUtil.py", include_str!("base_game/CvUtil.py")),
            ("Popup.py", include_str!("base_game/Popup.py")),
            ("PyHelpers.py", include_str!("base_game/PyHelpers.py")),
        ])
    });
    &MODULES
}
