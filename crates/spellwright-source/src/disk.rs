//! Reading within a size limit, and within a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::Diagnostic;

/// The size of the largest file that is read: 64 MiB.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Reads a whole file.
///
/// # Errors
/// An `unreadable-file` diagnostic if the file cannot be read, is not a regular file or is larger
/// than [`MAX_FILE_BYTES`].
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    read_within_limit(path).map_err(|error| unreadable(path, &error))
}

fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    // Reading a pipe or a device might never end.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > MAX_FILE_BYTES as u64 {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(io::Error::other(format!(
            "it is larger than the limit of {limit} MiB"
        )));
    }
    fs::read(path)
}

/// The path with its links followed, provided that they stay within `folder`, which is canonical.
/// A downloaded mod could otherwise have any of the user's files quoted in a report, or overwritten.
///
/// # Errors
/// `path-outside-mod`, or `unreadable-file` if the path leads nowhere.
pub fn resolve_within(path: &Path, folder: &Path) -> Result<PathBuf, Diagnostic> {
    let target = fs::canonicalize(path).map_err(|error| unreadable(path, &error))?;
    if target.starts_with(folder) {
        return Ok(target);
    }
    let message = "this is reached through a link that leads out of the mod";
    Err(Diagnostic::error("path-outside-mod", path, message).with_help("copy it into the mod"))
}

/// The `unreadable-file` diagnostic for what the system reported about a file or folder.
pub fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    let message = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        _ => format!("this cannot be read: {error}"),
    };
    let mut unreadable = Diagnostic::error("unreadable-file", path, message);
    // Windows reads `\"` as a quotation mark within the argument, and tab completion writes just that.
    if path.to_string_lossy().contains('"') {
        unreadable.help = Some("leave out the `\\` at the end of a quoted path".to_owned());
    }
    unreadable
}
