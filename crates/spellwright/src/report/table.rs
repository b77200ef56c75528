//! Aligned columns without rules or borders.

use comfy_table::{CellAlignment, ContentArrangement, presets};

use crate::console::{DIM, paint, plain};

/// Every row is padded to the widest cell, so one huge name would be paid for in each. In characters.
const LONGEST_CELL: usize = 4000;

pub struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that ends in `>` aligns its column to the right.
    pub fn new(headings: &[impl AsRef<str>]) -> Self {
        Self {
            headings: headings.iter().map(cell).collect(),
            rows: Vec::new(),
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(cell).collect());
    }

    /// Keeps the first rows, and returns how many were dropped.
    pub fn truncate(&mut self, most: usize) -> usize {
        self.rows.drain(most.min(self.rows.len())..).count()
    }

    /// The table, wrapped to `width`, without its empty columns. Without rows there is nothing.
    pub fn lines(&self, width: Option<u16>) -> Vec<String> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let is_used = |&column: &usize| self.rows.iter().any(|row| !row[column].is_empty());
        let used: Vec<usize> = (0..self.headings.len()).filter(is_used).collect();
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(
            used.iter()
                .map(|&column| self.headings[column].trim_end_matches('>')),
        );
        table.add_rows(
            self.rows
                .iter()
                .map(|row| used.iter().map(|&column| &row[column])),
        );
        if let Some(width) = width {
            table
                .set_width(width)
                .set_content_arrangement(ContentArrangement::Dynamic);
        }
        for (column, &index) in table.column_iter_mut().zip(&used) {
            column.set_padding((0, 2));
            if self.headings[index].ends_with('>') {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        let mut lines: Vec<String> = table
            .lines()
            .map(|line| line.trim_end().to_owned())
            .collect();
        if let Some(heading) = lines.first_mut() {
            *heading = paint(DIM, &heading);
        }
        lines
    }

    /// [`Table::lines`], with a blank line after them if there are any.
    pub fn paragraph(&self, width: Option<u16>) -> Vec<String> {
        let mut lines = self.lines(width);
        lines.extend((!lines.is_empty()).then(String::new));
        lines
    }
}

fn cell(text: impl AsRef<str>) -> String {
    let text = text.as_ref();
    match text.char_indices().nth(LONGEST_CELL) {
        Some((end, _)) => plain(&text[..end]) + "…",
        None => plain(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_huge_cell_is_cut_short() {
        let longest = "é".repeat(LONGEST_CELL);
        assert_eq!(cell(&longest), longest);
        assert_eq!(cell(longest.repeat(2)), format!("{longest}…"));
    }
}
