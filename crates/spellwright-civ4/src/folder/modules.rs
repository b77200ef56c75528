//! Which files in `Modules/` are loaded, and in what order.

use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Location};

use super::file::{ModFile, Origin, key, key_parts};
use super::layer::Layer;
use crate::infos::value;

/// The key of the file that lists a folder's modules under the extended rule.
const CONTROL_FILE: &str = "mlf_civ4modularloadingcontrols.xml";

#[derive(Clone, Debug, Default)]
pub(super) struct Modules {
    pub(super) files: Vec<ModFile>,
    pub(super) are_merged: bool,
}

impl Modules {
    /// Picks from all the `files` in `Modules/`; `top` is the layer whose `.ini` counts.
    pub(super) fn select(
        mut files: Vec<ModFile>,
        top: &Layer,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        files.sort_by(|a, b| a.key.cmp(&b.key));
        for file in files.iter_mut().filter(|file| file.origin == Origin::Mod) {
            file.origin = Origin::Module;
        }
        let are_merged = control_file(&files, "modules/").is_some();
        if are_merged {
            files = in_listed_order(files, "modules/", diagnostics);
        } else if files.iter().any(|file| file.has_suffix(".xml"))
            && let Some(note) = switched_off(top)
        {
            diagnostics.push(note.with_help("set `ModularLoading = 1` to load them"));
            files.clear();
        }
        Self { files, are_merged }
    }
}

/// A note saying so, if the mod's `.ini` does not switch the stock rule on.
fn switched_off(layer: &Layer) -> Option<Diagnostic> {
    const CODE: &str = "modules-not-loaded";
    const MESSAGE: &str = "the files in `Modules` are not loaded";

    let own_name = layer.root().canonicalize().ok().and_then(|root| {
        let name = format!("{}.ini", root.file_name()?.display());
        Some(key(&name))
    });
    let mut inis = layer.top_files().ok()?;
    inis.retain(|file| file.has_suffix(".ini"));
    // The game reads the one named after the mod's folder, but checkouts get renamed.
    let own = inis
        .iter()
        .find(|file| Some(&file.key) == own_name.as_ref());
    let setting = match own {
        Some(own) => modular_loading(own),
        None => inis.iter().find_map(modular_loading),
    };
    match setting {
        Some((true, _)) => None,
        Some((false, line)) => Some(Diagnostic::note(CODE, line, MESSAGE)),
        None => own.map(|own| Diagnostic::note(CODE, own.path(), MESSAGE)),
    }
}

/// The value and the line of the `ModularLoading` setting.
fn modular_loading(ini: &ModFile) -> Option<(bool, Location)> {
    let source = ini.source().ok()?;
    let mut offset = 0;
    source
        .text()
        .split_inclusive(['\r', '\n'])
        .find_map(|line| {
            offset += line.len();
            let (name, setting) = line.split(';').next()?.split_once('=')?;
            name.trim().eq_ignore_ascii_case("ModularLoading").then(|| {
                let span = source.line_span(offset - line.len());
                (
                    !matches!(setting.trim(), "" | "0"),
                    Location::new(&source, span),
                )
            })
        })
}

fn control_file<'a>(files: &'a [ModFile], folder: &str) -> Option<&'a ModFile> {
    files
        .iter()
        .find(|file| file.key.strip_prefix(folder) == Some(CONTROL_FILE))
}

/// Orders the `files` that lie under `folder`, a key ending in `/`: first those directly in it,
/// then those of each subfolder that its control file lists.
fn in_listed_order(
    files: Vec<ModFile>,
    folder: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<ModFile> {
    let control = control_file(&files, folder);
    let Some(listed) = control.and_then(|control| listed_folders(control, diagnostics)) else {
        return files;
    };
    let (mut loaded, mut rest): (Vec<_>, Vec<_>) = files
        .into_iter()
        .partition(|file| !file.key[folder.len()..].contains('/'));
    for name in listed {
        let subfolder = format!("{folder}{name}/");
        let inside = rest
            .extract_if(.., |file| file.key.starts_with(&subfolder))
            .collect();
        loaded.extend(in_listed_order(inside, &subfolder, diagnostics));
    }
    loaded
}

/// The keys of the folders that a control file switches on, unless it is of no use.
fn listed_folders(control: &ModFile, diagnostics: &mut Vec<Diagnostic>) -> Option<Vec<String>> {
    // An empty control file is a usual way of saying "load everything".
    if control
        .bytes()
        .is_ok_and(|bytes| bytes.trim_ascii().is_empty())
    {
        return None;
    }
    let document = control.document(diagnostics)?;
    let named = |name| {
        document
            .elements()
            .filter(move |element| element.name() == name)
    };
    let chosen = named("DefaultConfiguration").next()?.text();
    let configuration = named("ConfigurationInfo")
        .find(|info| info.child("Type").is_some_and(|id| id.text() == chosen))?;
    let modules = configuration
        .children_named("Modules")
        .flat_map(Element::children);
    Some(
        modules
            .filter_map(|module| listed_folder(module, diagnostics))
            .collect(),
    )
}

fn listed_folder(module: Element<'_>, diagnostics: &mut Vec<Diagnostic>) -> Option<String> {
    let directory = module.child("Directory")?;
    if !value::flag(module.child("bLoad")?, diagnostics) {
        return None;
    }
    let path = directory.text();
    if path.starts_with(['/', '\\']) || key_parts(&path).any(|it| it == ".." || it.contains(':')) {
        let message = "this module is skipped, as it does not lie in the folder that lists it";
        diagnostics.push(Diagnostic::warning(
            "path-outside-mod",
            directory.text_location(),
            message,
        ));
        return None;
    }
    Some(key(&path))
}
