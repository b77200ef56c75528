//! State beyond the fields of units, tiles, cities and players. Mostly scripts read and write it.

use std::fmt;
use std::sync::Arc;

use crate::{Entity, Family, Id, PlayerId, Pos, TeamId, UnitId};

/// What a [`Detail`] belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    /// The whole game.
    Game,
    /// A team.
    Team(TeamId),
    /// A unit, tile, city or player.
    Entity(Entity),
}

impl Holder {
    /// A unit as a holder.
    pub fn unit(id: UnitId) -> Self {
        Self::Entity(Entity::Unit(id))
    }

    /// A tile as a holder.
    pub fn tile(at: Pos) -> Self {
        Self::Entity(Entity::Tile(at))
    }

    /// A city as a holder.
    pub fn city(at: Pos) -> Self {
        Self::Entity(Entity::City(at))
    }

    /// A player as a holder.
    pub fn player(id: PlayerId) -> Self {
        Self::Entity(Entity::Player(id))
    }

    /// The key of one of its details.
    pub fn key(self, detail: Detail) -> DetailKey {
        self.key_for(detail, 0)
    }

    /// The key of a detail that it has once for each [item](Detail::item), such as each player.
    pub fn key_for(self, detail: Detail, item: impl Into<Datum>) -> DetailKey {
        DetailKey {
            holder: self,
            detail,
            item: item.into(),
        }
    }
}

/// Names one value in a world.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DetailKey {
    /// Whose it is.
    pub holder: Holder,
    /// Which of its details.
    pub detail: Detail,
    /// For which item; 0 if the detail has none.
    pub item: Datum,
}

/// The value of a detail. Its [`Meaning`] says how to read it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Datum {
    /// A number, a flag, or the index of an id; -1 is none.
    Number(i32),
    /// Text, or an id of a kind that the catalog does not hold.
    Text(Arc<str>),
}

impl Datum {
    /// An id's index, or -1.
    pub fn of_id(id: Option<impl Id>) -> Self {
        Self::Number(id.map_or(-1, |it| it.index() as i32))
    }

    /// The number, or 0 for text.
    pub fn number(&self) -> i32 {
        match self {
            Self::Number(number) => *number,
            Self::Text(_) => 0,
        }
    }

    /// The number as an id, unless it is -1.
    pub fn id<I: Id>(&self) -> Option<I> {
        self.number().try_into().ok().map(I::from_index)
    }

    /// The text, or nothing for a number.
    pub fn text(&self) -> &str {
        match self {
            Self::Number(_) => "",
            Self::Text(text) => text,
        }
    }
}

impl From<i32> for Datum {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Datum {
    fn from(flag: bool) -> Self {
        Self::Number(flag.into())
    }
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<PlayerId> for Datum {
    fn from(player: PlayerId) -> Self {
        Self::Number(player.0.into())
    }
}

impl From<TeamId> for Datum {
    fn from(team: TeamId) -> Self {
        Self::Number(team.0.into())
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// How a [`Datum`] is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// An amount.
    Number,
    /// 0 or 1.
    Flag,
    /// Any text.
    Text,
    /// An id of this family.
    Id(Family),
    /// As text, an id from the info file of this kind, such as `Specialist`.
    Key(&'static str),
    /// A player's number.
    Player,
    /// A team's number.
    Team,
}

macro_rules! details {
    ($($detail:ident $([$item:expr])?: $meaning:expr $(=> $default:literal)?, $words:literal;)*) => {
        /// A declared piece of state. A world that does not hold one has its default.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Detail {
            $(#[doc = concat!("Its ", $words, ".")] $detail,)*
        }

        impl Detail {
            /// Every detail.
            pub const ALL: &[Self] = &[$(Self::$detail,)*];

            /// What a modder calls it.
            pub const fn words(self) -> &'static str {
                match self {
                    $(Self::$detail => $words,)*
                }
            }

            /// What its value means.
            pub const fn meaning(self) -> Meaning {
                use Meaning::*;
                match self {
                    $(Self::$detail => $meaning,)*
                }
            }

            /// What its holder has one of these for, if it has several.
            pub const fn item(self) -> Option<Meaning> {
                use Meaning::*;
                match self {
                    $($(Self::$detail => Some($item),)?)*
                    _ => None,
                }
            }

            /// Its value where nothing has set it.
            pub fn default_value(self) -> Datum {
                match (self, self.meaning()) {
                    $($((Self::$detail, _) => Datum::Number($default),)?)*
                    (_, Meaning::Number | Meaning::Flag) => Datum::Number(0),
                    (_, Meaning::Text | Meaning::Key(_)) => "".into(),
                    _ => Datum::Number(-1),
                }
            }
        }
    };
}

details! {
    // Of anything.
    Name: Text, "name";
    ScriptData: Text, "script data";
    ScenarioCounter: Number, "scenario counter";
    Culture[Player]: Number, "culture";

    // Of the game.
    Turn: Number, "turn";
    Barbarians: Player => 50, "barbarian player";
    IsScenario: Flag, "being a scenario";
    WorldSize: Key("World"), "world size";
    Era: Key("Era"), "era";
    ArmageddonPoints: Number, "Armageddon points";
    ArmageddonLimit: Number, "limit of Armageddon points";
    Trophy[Text]: Number, "trophy";

    // Of a team.
    Contact[Team]: Flag, "contact";
    VassalOf[Team]: Flag, "vassalage";
    OpenBorders[Team]: Flag, "open borders";
    ResearchProgress[Id(Family::Tech)]: Number, "research";
    Projects[Key("Project")]: Number, "projects";
    MapRevealed: Flag, "view of the whole map";

    // Of a player.
    Leader: Id(Family::Leader), "leader";
    Civic[Key("CivicOption")]: Id(Family::Civic), "civic";
    Alignment: Key("Alignment"), "alignment";
    Feat[Text]: Flag, "feat";
    CurrentResearch: Id(Family::Tech), "current research";
    GoldenAgeTurns: Number, "turns of golden age";
    AnarchyTurns: Number, "turns of anarchy";
    SanctuaryTurns: Number, "turns of sanctuary";
    CivCounter: Number, "civilization counter";
    CivCounterModifier: Number, "civilization counter modifier";
    GreatPeopleCreated: Number, "great people so far";
    GreatPeopleThreshold: Number, "modifier to the cost of great people";
    ExtraAttitude[Player]: Number, "extra attitude";
    CombatExperience: Number, "combat experience";

    // Of a unit.
    BaseStrength: Number, "base strength";
    UnitCounter: Number => -1, "counter for scripts";
    MovesSpent: Number, "movement points spent";
    MadeAttack: Flag, "attack this turn";
    FortifyTurns: Number, "turns fortified";
    IgnoresHiding: Flag, "refusal to hide";
    Role: Key("UnitAI"), "role for the AI";
    ArtStyle: Key("UnitArtStyleType"), "art style";
    Avatar: Flag, "being its leader's avatar";
    PermanentSummon: Flag, "being a permanent summon";
    FreePromotionPicks: Number, "free promotion picks";

    // Of a tile.
    Revealed[Team]: Flag, "being revealed";
    RealTerrain: Id(Family::Terrain), "lasting terrain";
    TemporaryTerrainTurns: Number, "turns of temporary terrain";
    RealFeature: Id(Family::Feature), "lasting feature";
    TemporaryFeatureTurns: Number, "turns of temporary feature";
    RealImprovement: Id(Family::Improvement), "lasting improvement";
    TemporaryImprovementTurns: Number, "turns of temporary improvement";
    RealBonus: Id(Family::Bonus), "lasting bonus";
    TemporaryBonusTurns: Number, "turns of temporary bonus";
    HellCounter: Number, "plot counter";
    ScriptsActive: Flag => 1, "running its scripts";
    LeastLevel: Number, "least level to enter";
    PortalExitX: Number, "portal's exit column";
    PortalExitY: Number, "portal's exit row";
    Wilderness: Number, "wilderness";

    // Of a city.
    HolyCity[Id(Family::Religion)]: Flag, "being the holy city";
    FreeSpecialists[Key("Specialist")]: Number, "free specialists";
    HappinessTurns: Number, "turns of happiness";
    AngerTurns: Number, "turns of anger";
    OccupationTurns: Number, "turns of disorder";
    Settlement: Flag, "being a settlement";
    Radius: Number => 2, "working radius";
    StoredFood: Number, "stored food";
    StoredProduction: Number, "stored production";
    GreatPeopleProgress: Number, "great people points";
    ExtraHappiness: Number, "extra happiness";
    ExtraHealth: Number, "extra health";
    Crime: Number, "crime";
    RevolutionIndex: Number, "revolution index";
}

impl Detail {
    /// Its stable name in reports: `golden_age_turns`.
    pub fn name(self) -> String {
        let mut name = String::new();
        for letter in format!("{self:?}").chars() {
            if letter.is_ascii_uppercase() && !name.is_empty() {
                name.push('_');
            }
            name.push(letter.to_ascii_lowercase());
        }
        name
    }
}
