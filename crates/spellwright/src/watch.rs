//! Waits for files to change, and runs a command again when they do.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::commands::Answer;
use crate::console::Console;
use crate::failure::Failure;

/// An editor saves in several steps, and a checkout changes many files at once.
const QUIET: Duration = Duration::from_millis(150);
/// Anything else, such as the log that the output goes to, must not start a run.
const WATCHED: [&str; 5] = ["xml", "py", "toml", "ini", "CivBeyondSwordWBSave"];

/// The changes to some files and folders, for as long as this lives.
pub struct Changes {
    _watcher: RecommendedWatcher,
    events: mpsc::Receiver<Vec<PathBuf>>,
}

impl Changes {
    pub fn of(paths: &[PathBuf]) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Some(event) = event.ok().filter(matters) {
                // Nobody listens any more only when the program is ending.
                let _ = sender.send(event.paths);
            }
        })?;
        for path in paths {
            // Editors replace a file by a new one, so a single file is watched through its folder.
            let (folder, mode) = match path.parent() {
                Some(parent) if path.is_file() => {
                    (Path::new(".").join(parent), RecursiveMode::NonRecursive)
                }
                _ => (path.clone(), RecursiveMode::Recursive),
            };
            watcher.watch(&folder, mode)?;
        }
        Ok(Self {
            _watcher: watcher,
            events,
        })
    }

    /// Waits for a change, and then until there has been no other for a while. Gives what changed.
    pub fn next(&self, quiet: Duration) -> Option<Vec<PathBuf>> {
        let mut paths = self.events.recv().ok()?;
        while let Ok(more) = self.events.recv_timeout(quiet) {
            paths.extend(more);
        }
        Some(paths)
    }
}

/// Ends only if the files cannot be watched. A run that fails is reported, and waited out.
pub fn watch(
    paths: &[PathBuf],
    console: &mut Console,
    mut run: impl FnMut(&mut Console) -> Result<(), Failure>,
) -> Result<Answer, Failure> {
    let changes = Changes::of(paths).map_err(|error| {
        Failure::request(
            format!("the files cannot be watched: {error}"),
            "run it without --watch",
        )
    })?;
    loop {
        console.clear();
        if let Err(failure) = run(console) {
            console.failure(&failure);
        }
        console.flush()?;
        console.inform("Waiting for changes. Ctrl+C ends this.");
        if changes.next(QUIET).is_none() {
            return Ok(Answer::Yes);
        }
    }
}

fn matters(event: &Event) -> bool {
    let is_watched = |path: &PathBuf| match path.extension() {
        Some(extension) => WATCHED.iter().any(|it| extension.eq_ignore_ascii_case(it)),
        // A folder has come or gone.
        None => !path.is_file() && !path.components().any(|it| it.as_os_str() == ".git"),
    };
    !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(is_watched)
}
