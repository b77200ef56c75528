//! WorldBuilder scenarios (`.CivBeyondSwordWBSave`): read into a world, and written back.
//!
//! `document` cuts a file into blocks, `read` builds the world from them as the game would, and
//! `write` edits those blocks whose part of the world has changed.

mod address;
mod details;
mod document;
mod keys;
mod labels;
mod read;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use spellwright_core::{
    Catalog, CivilizationId, HandicapId, Id, MemoryWorld, PlayerId, Pos, Unit, UnitId,
};
use spellwright_source::{Diagnostic, SourceFile, Span};

use crate::defines::Defines;
pub use address::{AddressError, UnitAddress};
use labels::Labels;
pub use read::RiverEdge;

/// With [`MOST_TILES`], far beyond any map that the game can play.
pub(crate) const LONGEST_SIDE: u16 = 1024;
/// A world-wide preview of so many still fits in memory.
pub(crate) const MOST_TILES: usize = 131_072;

/// A scenario as the game would start it, together with the file that it came from.
#[derive(Clone, Debug)]
pub struct Scenario {
    file: Arc<SourceFile>,
    defaults: Defaults,
    layout: Layout,
    world: MemoryWorld,
    labels: Labels,
    rivers: Vec<RiverEdge>,
    barbarians: PlayerId,
    counts: Counts,
}

/// How much a file lists, including what does not make it into the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Plot blocks.
    pub plots: usize,
    /// Player slots with a civilization. The barbarians are not among them.
    pub players: usize,
    /// Unit blocks.
    pub units: usize,
    /// City blocks.
    pub cities: usize,
    /// `PromotionType` lines.
    pub promotions: usize,
    /// Plots with an improvement.
    pub improvements: usize,
    /// Plots with a bonus.
    pub bonuses: usize,
}

/// A scenario file made by [`Scenario::write`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// Each way in which it will load differently from the world that was written.
    pub warnings: Vec<String>,
}

impl Scenario {
    /// How the name of a scenario's file ends.
    pub const SUFFIX: &str = ".CivBeyondSwordWBSave";

    /// Reads a scenario, with warnings in file order about what had to be left out.
    ///
    /// The catalog changes only in that its open families take in the ids that they meet.
    ///
    /// # Errors
    /// At the first fault that the game would not get past, such as a truncated file.
    #[doc(hidden)]
    pub fn read(
        file: &Arc<SourceFile>,
        catalog: &mut Catalog,
        defines: &Defines,
    ) -> Result<(Self, Vec<Diagnostic>), Diagnostic> {
        let defaults = Defaults::of(catalog, defines);
        read::read(file, catalog, defaults)
    }

    /// The warnings or the error of [`Scenario::read`], for less work.
    pub(crate) fn faults(
        file: &Arc<SourceFile>,
        catalog: &mut Catalog,
        defines: &Defines,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let defaults = Defaults::of(catalog, defines);
        read::faults(file, catalog, defaults)
    }

    /// The file with the lines rewritten in which `after` differs from [`Scenario::world`].
    ///
    /// # Errors
    /// If `after` does not descend from this scenario's world, or if the file's encoding cannot
    /// hold the result.
    pub fn write(&self, after: &MemoryWorld, catalog: &Catalog) -> Result<Written, Diagnostic> {
        write::write(self, after, catalog)
    }

    /// The file that was read.
    pub fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    /// The world as loaded. Clone it to play in it.
    pub fn world(&self) -> &MemoryWorld {
        &self.world
    }

    /// The barbarian player. Its team has the same number.
    pub fn barbarians(&self) -> PlayerId {
        self.barbarians
    }

    /// Every stretch of river, in file order.
    pub fn rivers(&self) -> &[RiverEdge] {
        &self.rivers
    }

    /// How much the file lists.
    pub fn counts(&self) -> Counts {
        self.counts
    }
}

/// What the mod supplies where a scenario is silent.
#[derive(Clone, Copy, Debug)]
struct Defaults {
    handicap: Option<HandicapId>,
    barbarian_civilization: Option<CivilizationId>,
}

impl Defaults {
    fn of(catalog: &mut Catalog, defines: &Defines) -> Self {
        /// These defines are the base game's, which is seldom at hand.
        fn defined<I: Id>(catalog: &mut Catalog, key: Option<&str>, usual: &str) -> Option<I> {
            let defined = key.and_then(|key| catalog.names.resolve(key).ok());
            defined.or_else(|| catalog.names.get(usual))
        }
        let handicap = defines.text("STANDARD_HANDICAP");
        let barbarians = defines.text("BARBARIAN_CIVILIZATION");
        Self {
            handicap: defined(catalog, handicap, "HANDICAP_NOBLE"),
            barbarian_civilization: defined(catalog, barbarians, "CIVILIZATION_BARBARIAN"),
        }
    }
}

/// Where the block of each part of the world stands in the file.
#[derive(Clone, Debug, Default)]
struct Layout {
    teams: Vec<Span>,
    players: Vec<Span>,
    game: Span,
    map: Span,
    /// By column and then row, which is the game's order.
    plots: BTreeMap<(i32, i32), Span>,
    cities: BTreeMap<Pos, Span>,
    units: BTreeMap<UnitId, Span>,
}

/// The part of `CombatDefenseStr` that the engine counts under promotions instead.
fn promoted_defence(unit: &Unit, catalog: &Catalog) -> i32 {
    let extras = unit.promotions.iter();
    extras.fold(0, |sum, id| {
        sum.saturating_add(catalog.promotions[id].defence)
    })
}
