use spellwright_source::Diagnostic;

use crate::infos::{InfoFile, Infos};

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A spell's `Sound` is not in `Audio3DScripts.xml`.
    ///
    /// The spell is then cast in silence. A name that starts with `AS2D_` is looked for in
    /// `Audio2DScripts.xml`. Nothing is said if the mod has no such file.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <Sound>AS3D_SERF</Sound>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <Sound>AS3D_SURF</Sound>
    /// ```
    "undefined-sound", Warning, find
}

const POSITIONED: InfoFile = InfoFile {
    folder: "Audio",
    name: "Audio3DScripts.xml",
    entry: "Script3DSound",
};
const FLAT: InfoFile = InfoFile {
    folder: "Audio",
    name: "Audio2DScripts.xml",
    entry: "Script2DSound",
};

fn find(context: &Context) -> Vec<Diagnostic> {
    let (flat, positioned): (Vec<_>, Vec<_>) = context
        .filled_tags("Sound")
        .partition(|it| it.text().starts_with("AS2D_"));
    let in_use = [(FLAT, flat), (POSITIONED, positioned)]
        .into_iter()
        .filter(|(_, tags)| !tags.is_empty());
    in_use
        .flat_map(|(file, tags)| {
            let sounds = Infos::load_keyed(context.game_mod.folder(), file, "ScriptID");
            LINT.undefined_among(&sounds, "sound", tags.into_iter())
        })
        .collect()
}
