//! One folder, searched the way Windows would search it.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use spellwright_source::{Diagnostic, unreadable};

use super::allowance::Allowance;
use super::file::{ModFile, Origin, key, key_parts};
use super::store::Store;
use super::{OWN_SPELLS, config};

const ASSETS: &str = "Assets";

#[derive(Clone, Debug)]
pub(super) struct Layer {
    store: Arc<Store>,
    root: PathBuf,
    assets: Option<PathBuf>,
    origin: Origin,
}

impl Layer {
    fn new(store: Arc<Store>, root: PathBuf, origin: Origin) -> Self {
        let mut layer = Self {
            store,
            root,
            assets: None,
            origin,
        };
        layer.assets = layer.folder(ASSETS);
        layer
    }

    /// Opens any folder. Given an `Assets` folder, it opens the one around it.
    pub(super) fn open(
        path: &Path,
        origin: Origin,
        allowance: &Arc<Allowance>,
    ) -> Result<Self, Diagnostic> {
        let is_assets = |path: &Path| has_name(path, ASSETS);
        let root = match path.parent() {
            Some(parent) if is_assets(path) && path.is_dir() && !path.is_symlink() => {
                if parent.as_os_str().is_empty() {
                    Path::new(".")
                } else {
                    parent
                }
                .to_owned()
            }
            _ if path.canonicalize().is_ok_and(|real| is_assets(&real)) => path.join(".."),
            _ => path.to_owned(),
        };
        Ok(Self::new(
            Arc::new(Store::on_disk(&root, allowance)?),
            root,
            origin,
        ))
    }

    /// Opens a folder that has to be a mod.
    pub(super) fn open_mod(
        path: &Path,
        origin: Origin,
        allowance: &Arc<Allowance>,
    ) -> Result<Self, Diagnostic> {
        let refusal = |message| Diagnostic::error("not-a-mod", path, message);
        if path.is_file() {
            return Err(refusal("this is a file, not a mod folder")
                .with_help("give the mod's folder, and add a single spell file with `--with`"));
        }
        let layer = Self::open(path, origin, allowance)?;
        layer
            .store
            .list(&layer.root)
            .map_err(|error| unreadable(path, &error))?;
        if layer.has_game_layout()
            || layer.folder(OWN_SPELLS).is_some()
            || layer.file(config::FILE_NAME).is_some()
        {
            return Ok(layer);
        }
        let help = if has_name(path, "XML") {
            "give the folder above this one"
        } else if layer.file("specification.xml").is_some() {
            "for FreeCol's files, use `spellwright freecol`"
        } else {
            "give the folder that holds `Assets` or `XML`"
        };
        Err(refusal("this folder is not a mod: it has no `XML` or `Assets/XML`").with_help(help))
    }

    pub(super) fn in_memory<P: AsRef<Path>>(
        root: PathBuf,
        files: impl IntoIterator<Item = (P, impl Into<Cow<'static, [u8]>>)>,
    ) -> Self {
        let files = files
            .into_iter()
            .map(|(path, bytes)| (root.join(path), bytes.into()))
            .collect();
        Self::new(Arc::new(Store::Memory(files)), root, Origin::Mod)
    }

    /// A folder of this layer as a layer of its own.
    pub(super) fn subfolder(&self, path: &str, origin: Origin) -> Option<Self> {
        Some(Self::new(
            Arc::clone(&self.store),
            self.folder(path)?,
            origin,
        ))
    }

    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    /// Whether it has one of the folders that the game reads rules from.
    pub(super) fn has_game_layout(&self) -> bool {
        ["XML", "Modules"]
            .iter()
            .any(|name| self.folder(name).is_some())
    }

    pub(super) fn file(&self, path: &str) -> Option<ModFile> {
        let found = self
            .matches(path)
            .find(|found| !self.store.is_folder(found))?;
        Some(self.mod_file(found, key(path)))
    }

    /// Where a file is, or belongs, within the root. What exists of its path keeps its letter case.
    pub(super) fn place_for(&self, path: &str) -> PathBuf {
        let parts: Vec<&str> = path.split('/').collect();
        let found =
            |length: usize| Some((self.matches(&parts[..length].join("/")).next()?, length));
        let (mut place, length) = (0..=parts.len()).rev().find_map(found).unwrap_or_default();
        place.extend(&parts[length..]);
        place.strip_prefix(&self.root).unwrap_or(&place).to_owned()
    }

    fn folder(&self, path: &str) -> Option<PathBuf> {
        if key(path).is_empty() {
            return Some(self.root.clone());
        }
        self.matches(path).find(|found| self.store.is_folder(found))
    }

    /// What `path` names in `Assets`, then beside it.
    fn matches(&self, path: &str) -> impl Iterator<Item = PathBuf> {
        self.assets
            .iter()
            .chain([&self.root])
            .filter_map(move |start| {
                key_parts(path).try_fold(start.clone(), |folder, part| self.step(&folder, &part))
            })
    }

    /// Only listed names match, so no `..` or drive letter can lead out of the layer.
    fn step(&self, folder: &Path, part: &str) -> Option<PathBuf> {
        match self.store.list(folder) {
            Ok(names) => Some(folder.join(names.iter().find(|name| lower_case(name) == part)?)),
            // Reading this will report the folder's error, where `None` would claim absence.
            Err(_) if self.store.is_folder(folder) => {
                Some(folder.join(Path::new(part).file_name()?))
            }
            Err(_) => None,
        }
    }

    /// The files that lie directly in the root, sorted.
    pub(super) fn top_files(&self) -> Result<Vec<ModFile>, Diagnostic> {
        let mut files = self.entries(&self.root, "")?;
        files.retain(|file| !self.store.is_folder(&file.path));
        files.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(files)
    }

    /// The files in a folder and its subfolders, sorted.
    pub(super) fn files_under(&self, path: &str) -> Result<Vec<ModFile>, Diagnostic> {
        let start = self
            .folder(path)
            .map(|folder| self.mod_file(folder, key(path)));
        let mut pending = Vec::from_iter(start);
        let mut visited = FxHashSet::default();
        let mut files = Vec::new();
        while let Some(entry) = pending.pop() {
            if !self.store.is_folder(&entry.path) {
                files.push(entry);
            } else if visited.insert(self.store.resolve(&entry.path)?) {
                pending.extend(self.entries(&entry.path, &entry.key)?.into_iter().rev());
            }
        }
        files.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(files)
    }

    fn entries(&self, folder: &Path, folder_key: &str) -> Result<Vec<ModFile>, Diagnostic> {
        let names = self
            .store
            .list(folder)
            .map_err(|error| unreadable(folder, &error))?;
        // Version control, editors and macOS leave such names behind.
        let visible = names
            .iter()
            .filter(|name| !name.as_encoded_bytes().starts_with(b"."));
        let entry = |name: &OsStr| {
            self.mod_file(
                folder.join(name),
                key(&format!("{folder_key}/{}", name.display())),
            )
        };
        Ok(visible.map(|name| entry(name)).collect())
    }

    fn mod_file(&self, path: PathBuf, key: String) -> ModFile {
        ModFile {
            store: Arc::clone(&self.store),
            path,
            origin: self.origin,
            key,
        }
    }
}

fn lower_case(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

fn has_name(path: &Path, name: &str) -> bool {
    path.file_name()
        .is_some_and(|own| own.eq_ignore_ascii_case(name))
}
