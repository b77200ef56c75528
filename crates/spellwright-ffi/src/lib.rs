//! The C interface. `include/spellwright.h` is generated from it, and is all that it promises.
//!
//! Every pointer argument is null, or valid for what its type and comment say. Null is refused with
//! an error unless the comment allows it. That is the one condition of every `unsafe` function here.
#![expect(
    clippy::missing_safety_doc,
    reason = "they all have the one condition above"
)]

mod changes;
mod entities;
mod errors;
mod host_world;
mod previews;
mod questions;
mod rules;
mod values;
mod world;

pub use changes::*;
pub use entities::*;
pub use errors::*;
pub use previews::*;
pub use questions::*;
pub use rules::*;
pub use values::*;
pub use world::*;
