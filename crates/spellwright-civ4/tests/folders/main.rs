//! Mod folders and the files in them: layers, modules, infos, defines and text.

mod corpus;
mod defines_and_text;
mod entries;
mod layers;
mod modules;

use std::fs;
use std::path::PathBuf;

use spellwright_civ4::folder::{Layers, ModFolder};
use spellwright_civ4::infos::{Entry, InfoFile, Infos};
use spellwright_source::Diagnostic;
use tempfile::TempDir;

const SPELL_FILE: &str = "mod/XML/Units/CIV4SpellInfos.xml";

/// A temporary folder, in which the mod is called `mod`.
struct Disk(TempDir);

impl Disk {
    fn new(files: &[(&str, &str)]) -> Self {
        let disk = Self(TempDir::new().unwrap());
        files
            .iter()
            .for_each(|(path, content)| disk.write(path, content));
        disk
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, content: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    fn try_open(&self, path: &str, base: &[&str], with: &[&str]) -> Result<ModFolder, Diagnostic> {
        let paths = |paths: &[&str]| paths.iter().map(|path| self.path(path)).collect();
        ModFolder::open(
            &self.path(path),
            &Layers {
                base: paths(base),
                with: paths(with),
            },
        )
    }

    fn open(&self, base: &[&str], with: &[&str]) -> ModFolder {
        self.try_open("mod", base, with).unwrap()
    }
}

/// A spell file with one line for each entry's content.
fn spell_file(entries: &[&str]) -> String {
    let entries: String = entries
        .iter()
        .map(|it| format!("<SpellInfo>{it}</SpellInfo>\n"))
        .collect();
    format!("<Civ4SpellInfos><SpellInfos>{entries}</SpellInfos></Civ4SpellInfos>")
}

/// A spell file from a list such as `A=1 B=2`, which gives each spell's id and `iCost`.
fn spells(list: &str) -> String {
    let pairs = list
        .split_whitespace()
        .map(|spell| spell.split_once('=').unwrap());
    let entries: Vec<_> = pairs
        .map(|(id, cost)| format!("<Type>{id}</Type><iCost>{cost}</iCost>"))
        .collect();
    spell_file(&entries.iter().map(String::as_str).collect::<Vec<_>>())
}

/// The mod's spells, in the notation of [`spells`].
#[track_caller]
fn loaded(folder: &ModFolder) -> String {
    let infos = Infos::load(folder, InfoFile::SPELLS);
    assert_eq!(infos.diagnostics, []);
    let spell = |it: &Entry| format!("{}={}", it.id(), it.integer("iCost", &mut Vec::new()));
    infos
        .entries
        .iter()
        .map(spell)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Each diagnostic's code and the text that it points at.
fn found(diagnostics: &[Diagnostic]) -> Vec<(&str, &str)> {
    diagnostics
        .iter()
        .map(|it| (it.code, it.place.location().map_or("", |at| at.text())))
        .collect()
}
