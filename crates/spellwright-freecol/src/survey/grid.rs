//! A CSV file as rows of cells that know where they stand.

use std::sync::Arc;

use spellwright_source::{Diagnostic, Location, SourceFile};

/// What spreadsheets put between cells.
pub const SEPARATORS: [u8; 3] = *b",;\t";

#[derive(Clone)]
pub struct Field {
    /// Without its quotes and the space around it.
    pub text: String,
    pub place: Location,
}

/// The rows of a file. None is empty.
pub fn rows(file: &Arc<SourceFile>, separator: u8) -> impl Iterator<Item = Vec<Field>> {
    let text = file.text();
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // A flexible reader of valid text in memory has no way to fail.
    let records = reader.into_records().map_while(Result::ok);
    records.map(move |record| {
        // The reader knows only where a row starts, and counts earlier line ends as part of it.
        let start = record.position().map_or(0, |it| it.byte() as usize);
        let mut rest = text.get(start..).unwrap_or_default();
        rest = rest.trim_start_matches(['\r', '\n']);
        let field = |content: &str| {
            let (start, length) = (text.len() - rest.len(), written_length(rest, separator));
            rest = rest.get(length + 1..).unwrap_or_default();
            Field {
                text: content.trim().to_owned(),
                place: Location::new(file, start..start + length),
            }
        };
        record.iter().map(field).collect()
    })
}

/// How many bytes the cell at the start of `text` takes up.
fn written_length(text: &str, separator: u8) -> usize {
    let quoted = quoted_length(text).unwrap_or(text.len());
    let is_end = |byte: u8| byte == separator || byte == b'\r' || byte == b'\n';
    let end = text.bytes().skip(quoted).position(is_end);
    end.map_or(text.len(), |end| quoted + end)
}

/// How many bytes at the start of `text` are in quotes. `None` if these are never closed.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 0;
    // A doubled quote closes and opens again.
    while text[length..].starts_with('"') {
        length += text[length + 1..].find('"')? + 2;
    }
    Some(length)
}

impl Field {
    /// A stray quotation mark makes one cell of the rows below it, and their answers would be lost.
    pub fn check_quotes(&self) -> Result<(), Diagnostic> {
        let written = self.place.text();
        let is_closed = quoted_length(written) == Some(written.trim_end().len());
        if is_closed || !written.contains(['\r', '\n']) {
            return Ok(());
        }
        let start = self.place.span.start;
        let place = Location::new(&self.place.file, start..start + 1);
        let message = "this quotation mark is not closed, so it swallows the rows below";
        Err(Diagnostic::error("unclosed-quote", place, message).with_help("remove it"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_knows_how_it_is_written() {
        let file = SourceFile::from_text("a.csv", "é; b \r\n\r\n\"x;\"\"\ny\";;z\r5\" nail");
        let fields: Vec<Field> = rows(&file, b';').flatten().collect();
        let written = ["é", " b ", "\"x;\"\"\ny\"", "", "z", "5\" nail"];
        assert!(fields.iter().map(|it| it.place.text()).eq(written));
        let read = ["é", "b", "x;\"\ny", "", "z", "5\" nail"];
        assert!(fields.iter().map(|it| &it.text).eq(read));
        assert!(fields.iter().all(|it| it.check_quotes().is_ok()));
    }
}
