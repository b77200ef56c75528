use crate::check::lint::lint;

lint! {
    /// A file or folder of the mod cannot be read.
    ///
    /// The finding gives the system's reason, or the limit that the file or an entry in it has passed.
    "unreadable-file", Error
}
