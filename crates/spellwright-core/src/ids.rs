//! Typed ids. Each is the position of an entry in its info file, as in the game.

use std::fmt::Debug;
use std::hash::Hash;

/// An index into one [`Family`] of a [`Catalog`](crate::Catalog).
pub trait Id: Copy + Debug + Eq + Ord + Hash + Send + Sync + 'static {
    /// The family that this type indexes.
    const FAMILY: Family;

    /// The id at this position of the family.
    fn from_index(index: u32) -> Self;

    /// The position in the family.
    fn index(self) -> u32;
}

macro_rules! families {
    ($($family:ident, $id:ident, $noun:literal, $prefix:literal;)*) => {
        /// A kind of named thing that a mod defines.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Family {
            $(#[doc = concat!("Ids such as `", $prefix, "…`.")] $family,)*
        }

        impl Family {
            /// Every family.
            pub const ALL: &[Family] = &[$(Family::$family,)*];

            /// What a modder calls one member.
            pub const fn noun(self) -> &'static str {
                match self {
                    $(Family::$family => $noun,)*
                }
            }

            /// How its ids usually start. A prefix is a habit and proves nothing.
            pub const fn prefix(self) -> &'static str {
                match self {
                    $(Family::$family => $prefix,)*
                }
            }
        }

        $(
            #[doc = concat!("Identifies one ", $noun, ".")]
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $id(u32);

            impl Id for $id {
                const FAMILY: Family = Family::$family;

                fn from_index(index: u32) -> Self {
                    Self(index)
                }

                fn index(self) -> u32 {
                    self.0
                }
            }
        )*
    };
}

families! {
    Bonus, BonusId, "bonus", "BONUS_";
    Building, BuildingId, "building", "BUILDING_";
    BuildingClass, BuildingClassId, "building class", "BUILDINGCLASS_";
    Civic, CivicId, "civic", "CIVIC_";
    Civilization, CivilizationId, "civilization", "CIVILIZATION_";
    Corporation, CorporationId, "corporation", "CORPORATION_";
    CultureLevel, CultureLevelId, "culture level", "CULTURELEVEL_";
    DamageType, DamageTypeId, "damage type", "DAMAGE_";
    Feature, FeatureId, "feature", "FEATURE_";
    GameOption, GameOptionId, "game option", "GAMEOPTION_";
    GameSpeed, GameSpeedId, "game speed", "GAMESPEED_";
    Handicap, HandicapId, "difficulty level", "HANDICAP_";
    Improvement, ImprovementId, "improvement", "IMPROVEMENT_";
    Leader, LeaderId, "leader", "LEADER_";
    Plot, PlotId, "plot type", "PLOT_";
    Promotion, PromotionId, "promotion", "PROMOTION_";
    Religion, ReligionId, "religion", "RELIGION_";
    Route, RouteId, "route", "ROUTE_";
    Spell, SpellId, "spell", "SPELL_";
    Tech, TechId, "technology", "TECH_";
    Terrain, TerrainId, "terrain", "TERRAIN_";
    Trait, TraitId, "trait", "TRAIT_";
    UnitClass, UnitClassId, "unit class", "UNITCLASS_";
    UnitCombat, UnitCombatId, "unit combat", "UNITCOMBAT_";
    UnitType, UnitTypeId, "unit", "UNIT_";
    Vote, VoteId, "vote", "VOTE_";
    VoteSource, VoteSourceId, "council", "DIPLOVOTE_";
}

impl PlotId {
    /// `PLOT_PEAK`.
    pub const PEAK: Self = Self(0);
    /// `PLOT_HILLS`.
    pub const HILLS: Self = Self(1);
    /// `PLOT_LAND`: flat land.
    pub const LAND: Self = Self(2);
    /// `PLOT_OCEAN`: any water, whatever its terrain.
    pub const OCEAN: Self = Self(3);
}

/// The only ids that the engine knows by name: the game's own code fixes them.
pub mod fixed_ids {
    /// The plot types with their names, in the game's order. They have no info file.
    pub const PLOTS: [(&str, &str); 4] = [
        ("PLOT_PEAK", "Peak"),
        ("PLOT_HILLS", "Hills"),
        ("PLOT_LAND", "Flat Land"),
        ("PLOT_OCEAN", "Water"),
    ];
    /// The damage type to which a caster's damage modifier does not apply.
    pub const PHYSICAL_DAMAGE: &str = "DAMAGE_PHYSICAL";
    /// The `Special` of units that are spells themselves, such as a fireball.
    pub const SPELL_UNIT: &str = "SPECIALUNIT_SPELL";
    /// The game option without which improvements need no distance from their like.
    pub const ADVANCED_TACTICS: &str = "GAMEOPTION_ADVANCED_TACTICS";
    /// The game option that forbids world spells.
    pub const NO_WORLD_SPELLS: &str = "GAMEOPTION_NO_WORLD_SPELLS";
    /// The option that stops the Armageddon counter.
    pub const NO_ARMAGEDDON: &str = "GAMEOPTION_NO_GLOBAL_COUNTER";
    /// The option that doubles its changes.
    pub const DOUBLE_ARMAGEDDON: &str = "GAMEOPTION_DOUBLE_GLOBAL_COUNTER";
}
