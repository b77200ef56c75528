//! A mod's files, with the folders that lie under and over it.
//!
//! Paths within a mod are matched without regard to letter case, as on Windows, and may use `/`
//! or `\`. Nothing but `spellwright.toml` and the module lists is read until it is asked for.

mod allowance;
mod config;
mod file;
mod layer;
mod modules;
mod pack;
mod scripts;
mod store;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use spellwright_scripts::Library;
use spellwright_source::Diagnostic;

pub(crate) use config::TOML_MEBIBYTES;
pub use config::Weight;
pub use file::{ModFile, Origin};
pub(crate) use pack::Pack;

use crate::check::Levels;
use allowance::Allowance;
use config::{Config, Named};
use layer::Layer;

/// The folder of spell files that the game ignores.
const OWN_SPELLS: &str = "Spells";

/// What lies under and over a mod. In both lists, later paths lie over earlier ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    /// Folders under the mod, whose files count where the mod has none of the same name.
    pub base: Vec<PathBuf>,
    /// Spell files and folders over the mod, which add and replace single entries.
    pub with: Vec<PathBuf>,
}

/// An opened mod.
#[derive(Debug)]
pub struct ModFolder {
    own: Layer,
    /// The mod on top of its bases.
    main: Pack,
    overlays: Vec<Pack>,
    lint_levels: Levels,
    weights: Vec<Weight>,
    scripts: OnceLock<Option<Arc<Library>>>,
    diagnostics: Vec<Diagnostic>,
}

impl ModFolder {
    /// Opens the mod at `path`, which may also be its `Assets` folder. The layers that the mod's
    /// `spellwright.toml` names come before those in `layers`.
    ///
    /// # Errors
    /// If `path` or a base is not a mod, a layer is missing, or `spellwright.toml` is wrong.
    pub fn open(path: &Path, layers: &Layers) -> Result<Self, Diagnostic> {
        let allowance = &Arc::new(Allowance::default());
        let own = Layer::open_mod(path, Origin::Mod, allowance)?;
        let mut config = Config::read(&own)?;
        config.base.extend(layers.base.iter().map(Named::given));
        config.with.extend(layers.with.iter().map(Named::given));

        let open_base =
            |base: &Named| base.open(|path| Layer::open_mod(path, Origin::Base, allowance));
        let bases = config
            .base
            .iter()
            .map(open_base)
            .collect::<Result<_, _>>()?;
        let mut folder = Self::new(own, bases);
        folder.lint_levels = config.lints;
        folder.weights = config.weights;
        for with in &config.with {
            let overlay =
                with.open(|path| Pack::open_overlay(path, allowance, &mut folder.diagnostics))?;
            folder.overlays.push(overlay);
        }
        Ok(folder)
    }

    /// A mod made of `(relative path, content)` pairs, whose files appear to lie in a folder
    /// called `name`. It never touches the disk, so it has no layers but its own `Spells/`.
    pub fn from_memory<P: AsRef<Path>>(
        name: impl Into<PathBuf>,
        files: impl IntoIterator<Item = (P, impl Into<Cow<'static, [u8]>>)>,
    ) -> Self {
        Self::new(Layer::in_memory(name.into(), files), Vec::new())
    }

    fn new(own: Layer, mut layers: Vec<Layer>) -> Self {
        let mut diagnostics = Vec::new();
        layers.push(own.clone());
        let main = Pack::stacked(layers, &mut diagnostics);
        let spells = own.subfolder(OWN_SPELLS, Origin::Spells);
        let overlays = Vec::from_iter(spells.map(|layer| Pack::overlay(layer, &mut diagnostics)));
        Self {
            own,
            main,
            overlays,
            lint_levels: Levels::default(),
            weights: Vec::new(),
            scripts: OnceLock::new(),
            diagnostics,
        }
    }

    /// The mod's outermost folder: the one that holds `Assets`, if there is such a level.
    pub fn root(&self) -> &Path {
        self.own.root()
    }

    /// The folders and files of all layers, which are what to watch for changes.
    pub fn layer_paths(&self) -> impl Iterator<Item = &Path> {
        self.packs().flat_map(Pack::paths)
    }

    /// Whether a file belongs to a base, and not to the mod or to something laid over it.
    #[doc(hidden)]
    pub fn is_in_a_base(&self, path: &Path) -> bool {
        let holders = self.layer_paths().filter(|layer| path.starts_with(layer));
        let nearest = holders.max_by_key(|layer| layer.components().count());
        nearest.is_some_and(|it| it != self.root() && self.main.paths().any(|base| base == it))
    }

    /// What was found amiss in opening, such as a malformed module list.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The file at a path such as `python/entrypoints/CvSpellInterface.py`, looked for in
    /// `Assets`, then beside it, then in the bases.
    pub fn file(&self, path: &str) -> Option<ModFile> {
        self.main.file(path)
    }

    /// The mod's own files in a folder such as `tests` and in its subfolders, sorted by path.
    /// An absent folder has none, `""` is the whole mod, and names starting with a dot are left
    /// out.
    ///
    /// # Errors
    /// If a folder cannot be listed or is a link that leads out of the mod.
    pub fn files_under(&self, path: &str) -> Result<Vec<ModFile>, Diagnostic> {
        self.own.files_under(path)
    }

    /// The files of the modules that are switched on, in loading order.
    #[doc(hidden)]
    pub fn module_files(&self) -> impl Iterator<Item = &ModFile> {
        self.packs().flat_map(Pack::module_files)
    }

    /// Where the mod's `Spells/` folder is, or would be.
    pub(crate) fn own_spells_folder(&self) -> PathBuf {
        let found = self.own.subfolder(OWN_SPELLS, Origin::Spells);
        found.map_or_else(
            || self.root().join(OWN_SPELLS),
            |layer| layer.root().to_owned(),
        )
    }

    /// Where a file such as `XML/Text/Names.xml` is, or belongs, within the [root](Self::root).
    pub(crate) fn place_for(&self, path: &str) -> PathBuf {
        self.own.place_for(path)
    }

    /// Where the mod's own version of a file goes, likewise. That of a base's file hides it.
    pub(crate) fn place_of_copy(&self, file: &Path) -> PathBuf {
        let bases = self.main.paths().filter(|_| self.is_in_a_base(file));
        let within = bases
            .chain([self.root()])
            .find_map(|it| file.strip_prefix(it).ok());
        let parts = within.unwrap_or(file).iter().map(|it| it.to_string_lossy());
        let parts = parts.skip_while(|it| it.eq_ignore_ascii_case("Assets"));
        self.place_for(&Vec::from_iter(parts).join("/"))
    }

    /// The same folder with some spell files and scripts over all its layers.
    pub(crate) fn overlaid(&self, files: Vec<(String, String)>) -> Self {
        let files = files
            .into_iter()
            .map(|(path, text)| (path, text.into_bytes()));
        let layer = Layer::in_memory("export".into(), files);
        let mut overlays = self.overlays.clone();
        overlays.push(Pack::overlay(layer, &mut Vec::new()));
        Self {
            own: self.own.clone(),
            main: self.main.clone(),
            overlays,
            lint_levels: Levels::default(),
            weights: Vec::new(),
            scripts: OnceLock::new(),
            diagnostics: Vec::new(),
        }
    }

    /// The weights of the AI that its `spellwright.toml` sets.
    pub fn weights(&self) -> &[Weight] {
        &self.weights
    }

    /// Whether a module's entry may be merged with an earlier one, and so be a mere fragment.
    pub(crate) fn merges_modules(&self) -> bool {
        self.packs().any(Pack::merges_modules)
    }

    pub(crate) fn lint_levels(&self) -> &Levels {
        &self.lint_levels
    }

    /// The mod with its bases, then each overlay.
    pub(crate) fn packs(&self) -> impl Iterator<Item = &Pack> {
        std::iter::once(&self.main).chain(&self.overlays)
    }
}
