//! "Save as test": a situation and a spell, with what happens today as the expectation.

mod draft;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_civ4::scenario::Scenario;
use spellwright_civ4::spell_tests::run_file;
use spellwright_source::{SourceFile, display_path};

use super::play::{Move, Play, find_unit};
use crate::failure::Failure;
use crate::writing::write_within;
use draft::Draft;

const LONGEST_STEM: usize = 60;

/// A test and where it belongs, by paths within the mod.
pub struct Recording {
    path: PathBuf,
    text: String,
    /// The world, unless one of the mod's scenarios and the test's own units make it.
    snapshot: Option<(PathBuf, Vec<u8>)>,
}

pub fn record(play: &Play, unit: u32, spell: &str, name: &str) -> Result<Recording, Failure> {
    let situation = &play.situation;
    let (caster, spell) = (find_unit(situation, unit)?.id, situation.spell(spell)?);
    let folder = situation.game_mod.folder();
    let [path, snapshot_path] = free_paths(folder.root(), name);

    let original = display_path(situation.scenario.file().path(), folder.root());
    let only_places = play
        .setting
        .moves
        .iter()
        .all(|it| matches!(it, Move::Place { .. }));
    let (scenario, snapshot) = match only_places && folder.file(&original).is_some() {
        true => (original, None),
        false => {
            let bytes = situation.written(situation.world.clone())?.bytes;
            (snapshot_path.clone(), Some((snapshot_path.into(), bytes)))
        }
    };
    let draft = Draft {
        situation,
        caster,
        spell,
        is_snapshot: snapshot.is_some(),
        sets_difficulty: play.setting.difficulty.is_some(),
    };
    Ok(Recording {
        path: path.into(),
        text: draft.text(name, &scenario),
        snapshot,
    })
}

/// For the test and its scenario. Only letters and digits of the name reach them.
fn free_paths(root: &Path, name: &str) -> [String; 2] {
    let words = name
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty());
    let stem: String = Vec::from_iter(words)
        .join("-")
        .to_lowercase()
        .chars()
        .take(LONGEST_STEM)
        .collect();
    // The prefix keeps clear of `spellwright.toml`, and of names such as `con` that Windows reserves.
    let paths = |number: u32| {
        let suffix = if number == 1 {
            String::new()
        } else {
            format!("-{number}")
        };
        [".toml", Scenario::SUFFIX].map(|kind| format!("tests/saved-{stem}{suffix}{kind}"))
    };
    let is_free = |paths: &[String; 2]| {
        paths
            .iter()
            .all(|it| root.join(it).symlink_metadata().is_err())
    };
    (1..).map(paths).find(is_free).unwrap_or_default()
}

impl Recording {
    /// For a mod that has no folder.
    pub fn unsaved(self) -> Value {
        json!({ "file": null, "text": self.text })
    }

    /// Runs the test, and writes it only if it passes.
    pub fn save(self, game_mod: &mut Mod) -> Result<Value, Failure> {
        let root = game_mod.folder().root().to_owned();

        if let Some((path, bytes)) = &self.snapshot {
            write_within(&root, &[(path, bytes)])?;
        }
        let saved = self
            .try_out(game_mod, &root)
            .and_then(|()| write_within(&root, &[(&self.path, &self.text)]));
        if let Some((path, _)) = self.snapshot.as_ref().filter(|_| saved.is_err()) {
            _ = fs::remove_file(root.join(path));
        }
        saved.map(|()| json!({ "file": self.path.display().to_string(), "text": self.text }))
    }

    fn try_out(&self, game_mod: &mut Mod, root: &Path) -> Result<(), Failure> {
        let results = run_file(
            game_mod,
            &SourceFile::from_text(root.join(&self.path), &self.text),
        );
        let faults = results.iter().flat_map(|result| {
            let mismatches = result.mismatches.iter();
            let mismatches = mismatches
                .map(|it| format!("{} would be {}, not {}", it.subject, it.actual, it.expected));
            result
                .error
                .iter()
                .map(|it| it.message.clone())
                .chain(mismatches)
        });
        match faults.into_iter().next() {
            None => Ok(()),
            Some(fault) => Err(Failure::request(
                format!("nothing is saved, as a test cannot hold all of this situation: {fault}"),
                "undo a move, or write the test by hand",
            )),
        }
    }
}
