//! The files of an export.

use std::path::{Path, PathBuf};

use spellwright_core::words::counted;
use spellwright_source::Diagnostic;

use super::plan::Plan;
use super::schema::{self, Schema};
use super::stamp::{self, Stamp, is_same_text};
use super::{Destination, Export, entries, help, python};
use crate::Mod;
use crate::folder::Origin;
use crate::spells::Dialect;

const DISPATCHER: &str = include_str!("runtime/CvSpellInterface.py");
const RUNTIME: [(&str, &str); 3] = [
    (
        "SpellwrightWorld",
        include_str!("runtime/SpellwrightWorld.py"),
    ),
    (
        "SpellwrightCast",
        include_str!("runtime/SpellwrightCast.py"),
    ),
    (
        "SpellwrightParts",
        include_str!("runtime/SpellwrightParts.py"),
    ),
];
const DISPATCHER_PATH: &str = "Python/EntryPoints/CvSpellInterface.py";
const TEXTS_PATH: &str = "XML/Text/CIV4GameText_Spellwright.xml";
const WARNING: &str = "Do not edit it.";

/// Whether the script that runs the spells is the one that `export` made for a mod without any.
/// It then says nothing about the functions that the mod's other tags call.
pub(crate) fn has_only_our_dispatcher(game_mod: &Mod) -> bool {
    dispatcher(game_mod).is_some_and(|it| is_same_text(it, DISPATCHER))
}

fn dispatcher(game_mod: &Mod) -> Option<&str> {
    Some(
        game_mod
            .script_library()?
            .get("CvSpellInterface")?
            .file
            .text(),
    )
}

/// Every module that can be generated, each with its path.
fn modules(game_mod: &Mod, plans: &[&Plan]) -> Vec<(String, String)> {
    let functions: Vec<&str> = plans.iter().filter_map(|it| it.python.as_deref()).collect();
    let made = [
        (
            "SpellwrightTables",
            python::tables(game_mod.rules().catalog()),
        ),
        (python::MODULE, python::module(&functions)),
    ];
    let all = RUNTIME
        .into_iter()
        .map(|(name, text)| (name, text.to_owned()))
        .chain(made);
    let marked = |(name, text): (&str, String)| {
        (
            format!("Python/Spellwright/{name}.py"),
            format!("# {} {WARNING}\n{text}", stamp::of(&text)),
        )
    };
    all.map(marked).collect()
}

/// The Python that some plans need.
pub(super) fn scripts(game_mod: &Mod, plans: &[&Plan]) -> Vec<(String, String)> {
    if plans.iter().all(|it| it.python.is_none()) {
        return Vec::new();
    }
    let mut scripts = modules(game_mod, plans);
    if dispatcher(game_mod).is_none() {
        scripts.push((DISPATCHER_PATH.to_owned(), DISPATCHER.to_owned()));
    }
    scripts
}

pub(super) fn assemble(
    game_mod: &Mod,
    schema: &Schema,
    plans: &[&Plan],
    destination: Destination,
) -> Result<Export, Vec<Diagnostic>> {
    let folder = game_mod.folder();
    let mut export = Export {
        files: Vec::new(),
        removed: Vec::new(),
        spells: Vec::new(),
        findings: findings(game_mod, plans, destination),
    };
    let mut errors = Vec::new();

    let scripted: Vec<_> = plans
        .iter()
        .filter(|it| it.python.is_some())
        .map(|it| it.id)
        .collect();
    let texts = help::texts(game_mod, &scripted);
    let declaration = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>";
    let texts = format!(
        "{declaration}\n<!-- {} {WARNING} -->\n{texts}",
        stamp::of(&texts)
    );
    for (path, text) in modules(game_mod, plans)
        .into_iter()
        .chain([(TEXTS_PATH.to_owned(), texts)])
    {
        let own = folder.file(&path).filter(|it| it.origin() == Origin::Mod);
        let old = own
            .map(|it| it.source())
            .transpose()
            .map_err(|it| vec![it])?;
        if let Some(old) = &old
            && destination == Destination::InPlace
            && stamp::check_file(old.text()) != Some(Stamp::Intact)
        {
            errors.push(entries::edited_by_hand(old.path(), "file"));
        }
        if scripted.is_empty() {
            export.removed.extend(old.map(|_| folder.place_for(&path)));
        } else if !old.is_some_and(|it| is_same_text(it.text(), &text)) {
            export
                .files
                .push((folder.place_for(&path), text.into_bytes()));
        }
    }
    if !scripted.is_empty() && dispatcher(game_mod).is_none() {
        export
            .files
            .push((folder.place_for(DISPATCHER_PATH), DISPATCHER.into()));
    }

    // The entries come last: until they are written, nothing calls a function that is not there.
    match entries::rewritten(game_mod, schema, plans, destination) {
        Ok(files) => export.files.extend(files),
        Err(more) => errors.extend(more),
    }
    if destination == Destination::Copy {
        export.files.extend(restored_schemas(game_mod));
        export
            .removed
            .push(within(game_mod, folder.own_spells_folder()));
    }
    if errors.is_empty() {
        Ok(export)
    } else {
        Err(errors)
    }
}

fn within(game_mod: &Mod, path: PathBuf) -> PathBuf {
    path.strip_prefix(game_mod.folder().root())
        .map_or(path.clone(), PathBuf::from)
}

fn restored_schemas(game_mod: &Mod) -> Vec<(PathBuf, Vec<u8>)> {
    let folders = ["XML/Units", "Modules"].into_iter();
    let files = folders.flat_map(|it| game_mod.folder().files_under(it).unwrap_or_default());
    let schemas = files
        .filter(|it| it.has_suffix("Schema.xml"))
        .flat_map(|it| it.source());
    let restored = schemas.filter_map(|it| schema::restored(&it));
    restored
        .map(|it| (within(game_mod, it.path().to_owned()), it.to_bytes()))
        .collect()
}

fn findings(game_mod: &Mod, plans: &[&Plan], destination: Destination) -> Vec<Diagnostic> {
    let (folder, mut findings) = (game_mod.folder(), Vec::new());
    let mut warn = |path: &Path, message: String, help: &str| {
        findings.push(Diagnostic::warning("export-incomplete", path, message).with_help(help));
    };

    let spells = game_mod.spells().iter();
    let unreadable =
        spells.filter(|it| it.dialect == Dialect::Effects && it.entry.origin() < Origin::Spells);
    let unreadable: Vec<_> = unreadable
        .filter(|_| destination != Destination::Copy)
        .collect();
    if let Some(first) = unreadable.first() {
        let count = counted(unreadable.len(), "spell");
        let message =
            format!("the game cannot load this file, as it has {count} in the effect dialect");
        warn(
            first.location.file.path(),
            message,
            "move them to `Spells/`, or export with --out",
        );
    }

    let scripted = game_mod
        .spells()
        .iter()
        .filter(|it| !it.python.is_empty())
        .count();
    if scripted > 0 && dispatcher(game_mod).is_none() && plans.iter().any(|it| it.python.is_some())
    {
        let message = format!(
            "there is no `CvSpellInterface.py` here, so one is made; it lacks the functions of {}",
            counted(scripted, "spell")
        );
        warn(
            folder.root(),
            message,
            "where you install the mod, keep the script that it has there",
        );
    }

    for pack in folder.packs().skip(1) {
        let mut others = ["XML", "Python"]
            .into_iter()
            .flat_map(|it| pack.files_under(it, &mut Vec::new()));
        if let Some(file) =
            others.find(|it| !it.has_suffix("SpellInfos.xml") && it.origin() == Origin::With)
        {
            let message = "of what is laid over the mod, only the spells are exported".to_owned();
            warn(
                file.path(),
                message,
                "move this file and its like into the mod",
            );
        }
    }
    findings
}
