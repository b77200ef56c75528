//! An AI that understands a spell from what it would do. It knows no spell, promotion or terrain
//! by name, and changes nothing: a game carries out what it advises.
//!
//! - An [`Advisor`] says what a unit or a whole player should cast this turn, and where.
//! - A [`Mission`] improves a player's land over many turns.
//! - [`plan`] says how a player can come to cast a spell.
//!
//! ```
//! use spellwright_ai::{Advisor, Weights};
//! use spellwright_core::language::SpellDefinition;
//! use spellwright_core::*;
//!
//! let mut catalog = Catalog::default();
//! let grass: TerrainId = catalog.add("TERRAIN_GRASS");
//! let mage: UnitTypeId = catalog.add("UNIT_MAGE");
//! catalog.units[mage].moves = 1;
//! let spark = SpellDefinition::from_tags(
//!     &mut catalog.names,
//!     &[("TargetType", "SPELLTARGET_RING")],
//!     &[&[("TargetEntity", "ENTITY_UNIT"), ("iDamage", "60")]],
//! )?;
//! let mut rules = Ruleset::new(catalog);
//! let spark = rules.define_spell("SPELL_SPARK", spark).expect("the spell is valid");
//!
//! let mut world = MemoryWorld::new(MapShape::flat(8, 1), Tile::new(PlotId::LAND, grass));
//! world.set_player(Player::new(PlayerId(0), TeamId(0)));
//! world.set_player(Player::new(PlayerId(1), TeamId(1)));
//! world.relation_mut(TeamId(0), TeamId(1)).at_war = true;
//! world.add_unit(Unit::new(mage, PlayerId(0), Pos::new(2, 0)));
//! world.add_unit(Unit::new(mage, PlayerId(1), Pos::new(4, 0)));
//!
//! let weights = Weights::default();
//! let advice = Advisor::new(Engine::new(&rules), &weights).for_player(&world, PlayerId(0));
//! assert_eq!((advice[0].spell, advice[0].at), (spark, Pos::new(3, 0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advise;
mod journey;
mod likely;
mod plan;
mod seen;
#[doc(hidden)]
pub mod shipped;
mod terraform;
mod value;
mod weights;

pub use advise::{Advice, Advisor};
pub use journey::reach;
pub use plan::{Plan, Step, Way, plan};
#[doc(hidden)]
pub use terraform::workable_tiles;
pub use terraform::{Goal, Mission, Order};
pub use value::Reason;
pub use weights::{UnknownWeight, Weights};
