//! A spell rules engine for strategy games.
//!
//! A spell is caster prerequisites, an area and ordered effects. The [`Engine`] tells whether one
//! can be cast and why not, gives the exact odds of what it would do, and casts it. It reads the
//! game through the [`World`] trait and never writes: a cast is a list of [`Change`]s.
//!
//! ```
//! use spellwright_core::language::SpellDefinition;
//! use spellwright_core::*;
//!
//! let mut catalog = Catalog::default();
//! let grass: TerrainId = catalog.add("TERRAIN_GRASS");
//! let mage: UnitTypeId = catalog.add("UNIT_MAGE");
//! let spark = SpellDefinition::from_tags(
//!     &mut catalog.names,
//!     &[("TargetType", "SPELLTARGET_RING")],
//!     &[&[("TargetEntity", "ENTITY_UNIT"), ("iDamage", "20")]],
//! )?;
//! let mut rules = Ruleset::new(catalog);
//! let spark = rules.define_spell("SPELL_SPARK", spark).expect("the spell is valid");
//!
//! let mut world = MemoryWorld::new(MapShape::flat(8, 8), Tile::new(PlotId::LAND, grass));
//! world.set_player(Player::new(PlayerId(0), TeamId(0)));
//! let caster = world.add_unit(Unit::new(mage, PlayerId(0), Pos::new(3, 3)));
//! let target = world.add_unit(Unit::new(mage, PlayerId(0), Pos::new(4, 3)));
//!
//! let engine = Engine::new(&rules);
//! let preview = engine.preview(&world, caster, spark);
//! let damage = preview.outcome(Entity::Unit(target)).and_then(Outcome::damage);
//! assert_eq!(damage.map(|odds| (odds.min, odds.max)), Some((0, 37)));
//!
//! let changes = engine.cast(&world, caster, spark, &mut GameRandom::new(1))?;
//! world.apply(&changes);
//! assert_eq!(engine.verdict(&world, caster, spark).reasons, ["has cast this turn"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod catalog;
mod condition_array;
mod conditions;
mod dice;
#[doc(hidden)]
pub mod difficulty;
mod engine;
#[doc(hidden)]
pub mod generate;
mod id_set;
mod ids;
pub mod language;
mod mechanics;
mod parts;
mod preview;
mod scripts;
mod spell;
#[doc(hidden)]
pub mod suggest;
#[doc(hidden)]
pub mod words;
mod world;

#[doc(hidden)]
pub use analysis::{Analysis, Need};
pub use catalog::*;
pub use condition_array::{ConditionArray, ConditionArrayError};
pub use dice::{Dice, ForcedDice, GameRandom, Odds, Purpose, Roll};
pub use engine::{CastError, Castability, Casting, Engine, Overlay, Verdict};
pub use id_set::IdSet;
pub use ids::*;
pub use mechanics::Mechanics;
pub use mechanics::damage::Blow;
pub use preview::{DamageOdds, Outcome, Possibility, Preview};
pub(crate) use scripts::Script;
pub use scripts::{NoScripts, ScriptCall, ScriptError, ScriptFailure, Scripts};
#[doc(hidden)]
pub use spell::{Comparison, Difference, Written};
pub use spell::{Ruleset, Spell, Topic};
pub use world::*;

// Unit tests use the generated spells of the integration tests, which name this crate.
#[cfg(test)]
extern crate self as spellwright_core;
#[cfg(test)]
#[path = "../tests/engine"]
#[expect(unused, reason = "the unit tests need only a part of it")]
mod shared_with_tests {
    pub mod fixture;
    pub mod generate;
}
