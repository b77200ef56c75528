use crate::check::lint::lint;

lint! {
    /// A file or folder of the mod cannot be read.
    ///
    /// The finding gives the system's reason. Files over 64 MiB are refused.
    "unreadable-file", Error
}
