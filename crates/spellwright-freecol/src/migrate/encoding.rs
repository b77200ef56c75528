//! Today's game gives up on a mod at the first byte that is not UTF-8, even in a comment.

use std::ops::Range;
use std::sync::Arc;

use spellwright_source::SourceFile;

/// The same text as UTF-8, unless the game can read the file as it is.
pub fn as_utf_8(file: &SourceFile) -> Option<Arc<SourceFile>> {
    if !file.encoding().starts_with("UTF-16") && str::from_utf8(&file.to_bytes()).is_ok() {
        return None;
    }
    let mut text = file.text().to_owned();
    if let Some(name) = declared_encoding(&text) {
        text.replace_range(name, "UTF-8");
    }
    Some(SourceFile::from_text(file.path(), text))
}

fn declared_encoding(text: &str) -> Option<Range<usize>> {
    const QUOTES: [char; 2] = ['"', '\''];
    let (declaration, _) = text
        .split_once("?>")
        .filter(|_| text.starts_with("<?xml"))?;
    let attribute = declaration.find("encoding")?;
    let start = attribute + declaration[attribute..].find(QUOTES)? + 1;
    Some(start..start + declaration[start..].find(QUOTES)?)
}
