//! How large the tables may grow. An heir copies its parent's entries, and entries are compared in
//! pairs, so without these a small file could take any time and memory.

use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::Production;

#[derive(Clone, Copy)]
pub struct Limit {
    most: usize,
    what: &'static str,
}

pub const TYPES: Limit = Limit {
    most: 1000,
    what: "types in one section",
};
pub const UNITS: Limit = Limit {
    most: 200,
    what: "starting units for one nation type",
};
pub const OUTPUTS: Limit = Limit {
    most: 500,
    what: "outputs for one tile type",
};
/// It also bounds how deeply groups can come to nest, and so the recursion through them.
pub const OPTIONS: Limit = Limit {
    most: 500,
    what: "option groups and level options",
};

impl Limit {
    /// `count` is how many there are once `element` has been read.
    pub fn check(self, count: usize, element: Element) -> Result<(), Diagnostic> {
        let Self { most, what } = self;
        if count <= most {
            return Ok(());
        }
        let message = format!("this goes past the limit of {most} {what}");
        Err(Diagnostic::error(
            "too-many-entries",
            element.name_location(),
            message,
        ))
    }
}

/// An entry without outputs counts as one.
pub fn count_outputs(productions: &[Production]) -> usize {
    productions.iter().map(|it| it.outputs.len().max(1)).sum()
}
