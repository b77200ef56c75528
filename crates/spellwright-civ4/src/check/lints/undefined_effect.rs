use spellwright_source::Diagnostic;

use crate::infos::{InfoFile, Infos};

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A spell's visual `Effect` is not in `CIV4EffectInfos.xml`.
    ///
    /// Nothing is said if the mod has no such file.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <Effect>EFFECT_SPRAY_</Effect>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <Effect>EFFECT_SPRAY</Effect>
    /// ```
    "undefined-effect", Warning, find
}

const FILE: InfoFile = InfoFile {
    folder: "Misc",
    name: "CIV4EffectInfos.xml",
    entry: "EffectInfo",
};

fn find(context: &Context) -> Vec<Diagnostic> {
    let effects = Infos::load(context.game_mod.folder(), FILE);
    LINT.undefined_among(&effects, "effect", context.filled_tags("Effect"))
}
