//! Reads modders' files as they are: encodings, XML with byte spans, diagnostics.
//!
//! Reading never fails on a file's content. It returns what could be read, together with
//! [`Diagnostic`]s that point into the [`SourceFile`].
//!
//! ```
//! use spellwright_source::{SourceFile, xml::Document};
//!
//! let file = SourceFile::from_text("spell.xml", "<Spell><iRange>2<iRange></Spell>");
//! let (document, diagnostics) = Document::parse(file.clone());
//!
//! let range = document.root().and_then(|spell| spell.child("iRange")).unwrap();
//! assert_eq!(range.text(), "2");
//! assert!(range.is_damaged());
//!
//! let repaired = file.edited(diagnostics[0].repair()).unwrap();
//! assert_eq!(repaired.text(), "<Spell><iRange>2</iRange></Spell>");
//! ```

mod checksum;
mod diagnostic;
mod disk;
mod edit;
mod encoding;
mod file;
mod lines;
mod location;
mod printable;
mod render;
#[doc(hidden)]
pub mod xml;

#[doc(hidden)]
pub use checksum::checksum;
pub use diagnostic::{Diagnostic, Place, Related, Severity};
#[doc(hidden)]
pub use disk::{MAX_FILE_BYTES, read_bytes, resolve_within, unreadable};
pub use edit::{Edit, EditError};
pub use file::SourceFile;
pub use location::{Location, Position, Span};
pub use printable::printable;
pub use render::{Record, Style, display_path};
