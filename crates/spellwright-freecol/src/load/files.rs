//! Finding and parsing `specification.xml` files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use spellwright_source::xml::{Document, Element, ElementId};
use spellwright_source::{Diagnostic, SourceFile, resolve_within, unreadable};

use super::attributes::Attributes;

pub const FILE_NAME: &str = "specification.xml";
const ROOT: &str = "freecol-specification";

/// A well-formed file with the right root.
pub struct Specification {
    document: Document,
    root: ElementId,
}

/// The file that a folder or a file's own path stands for.
pub fn file_in(path: &Path) -> PathBuf {
    if path.is_dir() {
        path.join(FILE_NAME)
    } else {
        path.to_owned()
    }
}

/// Reads a file, unless it is a link that leads out of its folder.
pub fn read_in(folder: &Path, name: &str) -> Result<Arc<SourceFile>, Diagnostic> {
    let path = folder.join(name);
    let boundary = folder
        .canonicalize()
        .map_err(|error| unreadable(&path, &error))?;
    resolve_within(&path, &boundary)?;
    SourceFile::read(&path)
}

/// Whether the folder is a mod of only pictures, sounds or text.
pub fn is_mod_without_rules(path: &Path) -> bool {
    path.join("mod.xml").is_file() && !file_in(path).exists()
}

impl Specification {
    pub fn open(path: &Path) -> Result<Self, Vec<Diagnostic>> {
        let is_archive = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("zip") || it.eq_ignore_ascii_case("fmd"));
        if is_archive && path.is_file() {
            let error = Diagnostic::error("not-a-specification", path, "this is a packed mod");
            return Err(vec![error.with_help("unzip it, and name its folder")]);
        }
        let help = format!(
            "name a folder with a {FILE_NAME} in it, such as data/rules/freecol in the game's folder"
        );
        let read = if path.is_dir() {
            read_in(path, FILE_NAME)
        } else {
            SourceFile::read(path)
        };
        Self::parse(read.map_err(|mut error| {
            error.help.get_or_insert(help);
            vec![error]
        })?)
    }

    pub fn parse(file: Arc<SourceFile>) -> Result<Self, Vec<Diagnostic>> {
        let (document, errors) = Document::parse(file);
        if !errors.is_empty() {
            return Err(errors);
        }
        let message = format!("this is no FreeCol specification: its root must be `<{ROOT}>`");
        let error = match document.root() {
            Some(root) if root.name() == ROOT => {
                return Ok(Self {
                    root: root.id(),
                    document,
                });
            }
            Some(root) => Diagnostic::error("not-a-specification", root.name_location(), message),
            None => Diagnostic::error("not-a-specification", document.file().path(), message),
        };
        Err(vec![error])
    }

    pub fn root(&self) -> Element<'_> {
        self.document
            .element(self.root)
            .expect("the id was taken from this document")
    }

    pub fn folder(&self) -> &Path {
        let folder = self.document.file().path().parent();
        folder
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
    }

    /// The rule sets that this file extends, the most distant first, and then the file itself.
    pub fn with_ancestors(self, rule_sets: &Path) -> Result<Vec<Self>, Vec<Diagnostic>> {
        let mut lineage = vec![self];
        let mut parents: Vec<String> = Vec::new();
        while let Some((parent, place)) = lineage.last().and_then(|it| it.root().located("extends"))
        {
            if let Some(start) = parents.iter().position(|earlier| *earlier == parent) {
                let circle = parents[start..].join("` extends `");
                let message =
                    format!("the rule sets go round in a circle: `{circle}` extends `{parent}`");
                return Err(vec![Diagnostic::error("circular-extends", place, message)]);
            }
            let path = beside(rule_sets, &parent)
                .filter(|folder| folder.join(FILE_NAME).is_file())
                .ok_or_else(|| {
                    let error = Diagnostic::error(
                        "undefined-parent",
                        place,
                        format!("there is no rule set `{parent}`"),
                    );
                    vec![error.with_help(format!(
                        "it must be a folder `{parent}` with a {FILE_NAME}, beside the rule set"
                    ))]
                })?;
            parents.push(parent);
            lineage.push(Self::open(&path)?);
        }
        lineage.reverse();
        Ok(lineage)
    }
}

/// The folder of a rule set, unless its id is a path rather than a name.
fn beside(rule_sets: &Path, id: &str) -> Option<PathBuf> {
    let is_a_name = Path::new(id).file_name().is_some_and(|name| name == id);
    // `rules/freecol/..` reads better as `rules`.
    let named_parent = rule_sets
        .parent()
        .filter(|it| it.file_name().is_some())
        .and_then(Path::parent);
    is_a_name.then(|| named_parent.unwrap_or(rule_sets).join(id))
}
