//! The keys of a test. Setting up, changing and expecting an entity use the same ones.

use serde::Deserialize;
use toml::Spanned;

/// An id, with its place for error messages.
pub type Key = Spanned<String>;
pub type At = Spanned<[i32; 2]>;
pub type Number = Spanned<u8>;
pub type TeamPair = Spanned<[u8; 2]>;
pub type List<T> = Vec<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    #[serde(rename = "name")]
    pub _name: String,
    pub spell: Key,
    pub scenario: Option<Key>,
    pub size: Option<Spanned<[u16; 2]>>,
    pub wrap: Option<Spanned<[bool; 2]>>,
    pub speed: Option<Key>,
    #[serde(default)]
    pub options: Vec<Key>,
    #[serde(default)]
    pub votes_passed: Vec<Key>,
    #[serde(default)]
    pub built_before: Vec<Key>,
    #[serde(default)]
    pub players: List<PlayerFields>,
    pub wars: Option<Vec<TeamPair>>,
    #[serde(default)]
    pub permanent_peace: Vec<TeamPair>,
    #[serde(default)]
    pub vassals: Vec<TeamPair>,
    #[serde(default)]
    pub tiles: List<TileFields>,
    #[serde(default)]
    pub cities: List<CityFields>,
    pub units: Spanned<List<UnitFields>>,
    #[serde(default)]
    pub rolls: Rolls,
    #[serde(default)]
    pub end_turns: u16,
    #[serde(default)]
    pub steps: List<Step>,
    pub expect: Spanned<Expect>,
}

/// Changes to the world between turns.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    pub after_turns: u16,
    pub players: List<PlayerFields>,
    pub wars: Option<Vec<TeamPair>>,
    pub tiles: List<TileFields>,
    pub cities: List<CityFields>,
    pub units: List<UnitFields>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expect {
    pub state: Option<ExpectedState>,
    pub reasons: List<String>,
    pub help: List<String>,
    pub odds: List<OddsFields>,
    pub players: List<PlayerFields>,
    pub wars: Option<Vec<TeamPair>>,
    pub tiles: List<TileFields>,
    pub cities: List<CityFields>,
    pub units: List<UnitFields>,
    pub created: Option<List<UnitFields>>,
    pub messages: Option<Vec<String>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExpectedState {
    Castable,
    Disabled,
    Hidden,
    Unknown,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OddsFields {
    pub unit: Option<Key>,
    pub tile: Option<At>,
    pub city: Option<Key>,
    pub war: Option<Number>,
    pub dies: Option<f64>,
    pub mean_damage: Option<f64>,
    pub changes: Option<f64>,
    pub p: Option<f64>,
    pub within: Option<f64>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitFields {
    pub name: Option<Key>,
    pub address: Option<Key>,
    #[serde(rename = "type")]
    pub unit_type: Option<Key>,
    pub at: Option<At>,
    pub owner: Option<Number>,
    pub promotions: Option<Vec<Key>>,
    pub level: Option<i32>,
    pub experience: Option<i32>,
    pub damage: Option<i32>,
    pub has_cast: Option<bool>,
    pub immobile: Option<i32>,
    pub duration: Option<i32>,
    pub religion: Option<Key>,
    pub dead: Option<bool>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileFields {
    pub at: Option<At>,
    pub plot: Option<Key>,
    pub terrain: Option<Key>,
    pub feature: Option<Key>,
    pub improvement: Option<Key>,
    pub bonus: Option<Key>,
    pub river: Option<bool>,
    pub owner: Option<Spanned<Owner>>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(untagged, expecting = "expected a player's number or \"NONE\"")]
pub enum Owner {
    Player(u8),
    Nobody(Nobody),
}

#[derive(Clone, PartialEq, Deserialize)]
pub enum Nobody {
    #[serde(rename = "NONE")]
    None,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CityFields {
    pub name: Option<Key>,
    pub at: Option<At>,
    pub owner: Option<Number>,
    pub population: Option<i32>,
    pub capital: Option<bool>,
    pub buildings: Option<Vec<Key>>,
    pub religions: Option<Vec<Key>>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerFields {
    pub id: Option<Number>,
    pub team: Option<u8>,
    pub barbarian: Option<Spanned<bool>>,
    pub civilization: Option<Key>,
    pub state_religion: Option<Key>,
    pub gold: Option<i32>,
    pub human: Option<bool>,
    pub handicap: Option<Key>,
    pub techs: Option<Vec<Key>>,
    pub traits: Option<Vec<Key>>,
    pub councils: Option<Vec<Key>>,
    pub world_spell_used: Option<bool>,
    pub disable_production: Option<i32>,
    pub disable_research: Option<i32>,
    pub disable_spellcasting: Option<i32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rolls {
    pub chance: ChanceRoll,
    pub resist: ResistRoll,
    pub damage: DamageRoll,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChanceRoll {
    #[default]
    Succeed,
    Fail,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ResistRoll {
    #[default]
    None,
    All,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DamageRoll {
    #[default]
    Max,
    Min,
}
