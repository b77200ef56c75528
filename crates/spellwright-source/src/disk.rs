//! Reading within a size limit, and writing without ever leaving half a file.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::Diagnostic;

/// The size of the largest file that is read: 64 MiB.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Reads a whole file.
///
/// # Errors
/// An `unreadable-file` diagnostic if the file cannot be read, is not a regular file or is larger
/// than [`MAX_FILE_BYTES`].
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    read_within_limit(path).map_err(|error| {
        Diagnostic::error(
            "unreadable-file",
            path,
            format!("cannot read this file: {error}"),
        )
    })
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

/// Writes a file so that it holds either its old content or all of `bytes`, even if the process
/// is killed or the disk fills up. The folder must exist. A link is written through.
///
/// # Errors
/// Whatever the file system reports; the old file is then untouched.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a link would replace the link and leave the real file as it was.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&target).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(bytes)?;
    file.commit()
}
