//! The spell language: its tags, and spells as written in them.
//!
//! Each tag is declared once, beside the code that gives it meaning. Readers, error messages and
//! the reference page all work from [`Section::ALL`].

mod definition;
pub(crate) mod general_tags;
mod sections;
mod settings;
mod tag;
mod value;

pub use definition::{DefinitionError, EffectDefinition, Setting, SpellDefinition};
pub use sections::{EntityKind, Scope, Section};
pub(crate) use settings::Settings;
pub use tag::{Tag, ValueType};
pub use value::{Value, ValueError};
