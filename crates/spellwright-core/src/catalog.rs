//! Everything that a mod defines apart from its spells.

mod names;
mod places;
mod players;
mod progress;
mod stats;
mod units;

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub use names::{Names, UnknownId};
pub use places::{
    BonusInfo, BuildingInfo, CultureLevelInfo, FeatureInfo, FeatureSite, GroundYields,
    ImprovementInfo, ImprovementSite, ImprovementYields, RouteInfo, TerrainInfo, Yields,
};
pub use players::{
    CivilizationInfo, GameSpeedInfo, LeaderInfo, TraitInfo, VoteInfo, VoteSourceInfo,
};
pub use progress::{CivicInfo, Recipe, ReligionInfo, TechInfo};
pub use stats::Stats;
pub use units::{PromotionInfo, PromotionPrereqs, Tactics, UnitInfo};

use crate::{
    BonusId, BuildingClassId, BuildingId, CivicId, CivilizationId, CultureLevelId, FeatureId,
    GameSpeedId, Id, ImprovementId, LeaderId, PromotionId, ReligionId, RouteId, TechId, TerrainId,
    TraitId, UnitClassId, UnitTypeId, VoteId, VoteSourceId,
};

/// The names and properties of units, promotions, buildings and the rest.
///
/// Start from `Catalog::default()`, [`add`](Catalog::add) ids and fill in their entries.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Catalog {
    /// Ids and display names.
    pub names: Names,
    /// The global constants.
    pub defines: Defines,
    /// Bonuses.
    pub bonuses: Table<BonusId, BonusInfo>,
    /// Building types.
    pub buildings: Table<BuildingId, BuildingInfo>,
    /// How many buildings of each class there may be.
    pub building_limits: Table<BuildingClassId, Limits>,
    /// The building of each class, for a civilization without one of its own.
    pub usual_buildings: Table<BuildingClassId, Option<BuildingId>>,
    /// The unit of each class, likewise.
    pub usual_units: Table<UnitClassId, Option<UnitTypeId>>,
    /// Civics.
    pub civics: Table<CivicId, CivicInfo>,
    /// Civilizations.
    pub civilizations: Table<CivilizationId, CivilizationInfo>,
    /// Culture levels. A level's index is its border radius.
    pub culture_levels: Table<CultureLevelId, CultureLevelInfo>,
    /// Features.
    pub features: Table<FeatureId, FeatureInfo>,
    /// Game speeds.
    pub game_speeds: Table<GameSpeedId, GameSpeedInfo>,
    /// Improvements.
    pub improvements: Table<ImprovementId, ImprovementInfo>,
    /// Leaders.
    pub leaders: Table<LeaderId, LeaderInfo>,
    /// Promotions.
    pub promotions: Table<PromotionId, PromotionInfo>,
    /// Religions.
    pub religions: Table<ReligionId, ReligionInfo>,
    /// Routes.
    pub routes: Table<RouteId, RouteInfo>,
    /// Technologies.
    pub techs: Table<TechId, TechInfo>,
    /// Terrains.
    pub terrains: Table<TerrainId, TerrainInfo>,
    /// Traits.
    pub traits: Table<TraitId, TraitInfo>,
    /// Unit types.
    pub units: Table<UnitTypeId, UnitInfo>,
    /// How many units of each class there may be.
    pub unit_limits: Table<UnitClassId, Limits>,
    /// Votes.
    pub votes: Table<VoteId, VoteInfo>,
    /// Councils.
    pub vote_sources: Table<VoteSourceId, VoteSourceInfo>,
}

impl Catalog {
    /// Defines an id, named after its own spelling.
    pub fn add<I: Id>(&mut self, key: &str) -> I {
        I::from_index(self.names.define(I::FAMILY, key, None))
    }
}

/// One entry per id. An id that was never filled in has the default entry.
#[derive(Clone, Debug, Default)]
pub struct Table<I, T> {
    entries: Vec<T>,
    blank: T,
    family: PhantomData<I>,
}

impl<I: Id, T> Table<I, T> {
    /// The entries that were filled in, in file order.
    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        (0..).map(I::from_index).zip(&self.entries)
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        self.entries.get(id.index() as usize).unwrap_or(&self.blank)
    }
}

impl<I: Id, T: Default> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        let index = id.index() as usize;
        if self.entries.len() <= index {
            self.entries.resize_with(index + 1, T::default);
        }
        &mut self.entries[index]
    }
}

/// How many of a class there may be. `None` is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// In the whole game, counting all that ever existed.
    pub world: Option<i32>,
    /// Per team, counting what exists now.
    pub team: Option<i32>,
    /// Per player, counting what exists now.
    pub player: Option<i32>,
}

/// The global constants that spells depend on. The defaults are those of Fall from Heaven II.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Defines {
    /// `NUM_SPELL_EFFECTS`: the most effects that one spell may have.
    pub max_spell_effects: usize,
    /// `SPELL_RESIST_CHANCE_BASE`.
    pub resist_base: i32,
    /// `SPELL_RESIST_CHANCE_MIN`.
    pub resist_min: i32,
    /// `SPELL_RESIST_CHANCE_MAX`.
    pub resist_max: i32,
    /// The most that promotions may raise a unit's abilities to.
    pub max_tactics: Tactics,
    /// The promotion of a unit led by a great commander, which summons never copy.
    pub commander_promotion: Option<PromotionId>,
    /// `HIDDEN_NATIONALITY_PROMOTION`, which an upgrade among strangers gives away.
    pub hidden_nationality_promotion: Option<PromotionId>,
    /// `WEAPON_PROMOTION_TIER1` to `3`.
    pub weapon_promotions: [Option<PromotionId>; 3],
    /// `MUTATED_PROMOTION`: gaining it rolls for every mutation.
    pub mutated_promotion: Option<PromotionId>,
    /// `MUTATION_CHANCE`, in percent.
    pub mutation_chance: i32,
    /// `GLOBAL_COUNTER_LIMIT_DEFAULT`.
    pub armageddon_base: i32,
    /// `GLOBAL_COUNTER_LIMIT_PER_PLAYER`.
    pub armageddon_per_player: i32,
    /// `COUNT_SUMMONS_PER_CASTER`: each caster's own summons count, not its player's units.
    pub counts_summons_per_caster: bool,
    /// `INVISIBLE_TYPE`: the kind of invisibility that promotions and buildings give.
    pub usual_invisibility: String,
    /// Each yield's `iHillsChange`.
    pub hills_yields: Yields,
    /// Each yield's `iLakeChange`.
    pub lake_yields: Yields,
    /// Each yield's `iMinCity`.
    pub least_city_yields: Yields,
}

impl Default for Defines {
    fn default() -> Self {
        Self {
            max_spell_effects: 32,
            resist_base: 20,
            resist_min: 5,
            resist_max: 100,
            max_tactics: Tactics {
                withdrawal: 90,
                interception: 100,
                evasion: 90,
            },
            commander_promotion: None,
            hidden_nationality_promotion: None,
            weapon_promotions: [None; 3],
            mutated_promotion: None,
            mutation_chance: 8,
            armageddon_base: 0,
            armageddon_per_player: 0,
            counts_summons_per_caster: false,
            usual_invisibility: "INVISIBLE_LAND".to_owned(),
            hills_yields: [-1, 1, 0],
            lake_yields: [1, 0, 0],
            least_city_yields: [2, 1, 1],
        }
    }
}
