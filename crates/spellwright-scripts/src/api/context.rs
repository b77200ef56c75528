//! `CyGlobalContext`: the way to ids, defines, info files, players and the map.

use spellwright_core::{PlayerId, TeamId};
use spellwright_py2::{Error, Value};

use super::objects::{PlayerRef, TeamRef, object};
use super::table::Argument;
use super::{Game, enums};

/// The values of the base game's `GlobalDefines.xml` that spells use. Mods seldom ship that file.
const BASE_DEFINES: [(&str, &str); 17] = [
    ("BARBARIAN_CIVILIZATION", "CIVILIZATION_BARBARIAN"),
    ("BARBARIAN_LEADER", "LEADER_BARBARIAN"),
    ("CITY_HOME_PLOT", "0"),
    ("CITY_MAX_NUM_BUILDINGS", "1"),
    ("DEEP_WATER_TERRAIN", "TERRAIN_OCEAN"),
    ("EVENT_MESSAGE_TIME", "10"),
    ("GOLDEN_AGE_LENGTH", "8"),
    ("HURRY_ANGER_DIVISOR", "10"),
    ("LAND_TERRAIN", "TERRAIN_GRASS"),
    ("MAX_HIT_POINTS", "100"),
    ("MIN_WATER_SIZE_FOR_OCEAN", "10"),
    ("MOVE_DENOMINATOR", "60"),
    ("NUM_CITY_PLOTS", "21"),
    ("SHALLOW_WATER_TERRAIN", "TERRAIN_COAST"),
    ("STANDARD_GAMESPEED", "GAMESPEED_NORMAL"),
    ("STANDARD_HANDICAP", "HANDICAP_NOBLE"),
    ("TEMP_HAPPY", "1"),
];

methods! {
    fn method(game, _context: ());

    getInfoTypeForString | getTypesEnum(key: String) => game.type_index(&key);
    getDefineINT(name: String) => game.define(&name);
    getDefineFLOAT(name: String) =>
        Value::from(game.define_text(&name).and_then(|it| it.parse().ok()).unwrap_or(0.0));
    getDefineSTRING(name: String) => Value::from(game.define_text(&name).unwrap_or_default());

    getGame() => object("CyGame", [0, 0]);
    getMap() => object("CyMap", [0, 0]);
    getASyncRand() => object("CyRandom", [0, 0]);
    getPlayer(player: PlayerId) => PlayerRef(player);
    getTeam(team: TeamId) => TeamRef(team);
    getActivePlayer() => PlayerRef(game.call.caster.owner);

    getBARBARIAN_PLAYER() => game.barbarians();
    getBARBARIAN_TEAM() => game.team_of(game.barbarians());
    getMAX_CIV_PLAYERS | getMAX_CIV_TEAMS() => i32::from(game.civilized_slots());
    getMAX_PLAYERS | getMAX_TEAMS() =>
        i32::from(game.civilized_slots()).max(i32::from(game.barbarians().0) + 1);
    isDebugBuild() => false;
}

/// The methods that exist once for every info file or define.
enum Pattern<'a> {
    Count(&'a str),
    Entry(&'a str),
    Define(&'a str),
}

fn pattern(name: &str) -> Option<Pattern<'_>> {
    let rest = name.strip_prefix("get")?;
    let counted = rest
        .strip_prefix("Num")
        .and_then(|it| it.strip_suffix("Infos"));
    let is_define = rest.contains('_') && !rest.contains(char::is_lowercase);
    (counted.map(Pattern::Count))
        .or_else(|| rest.strip_suffix("Info").map(Pattern::Entry))
        .or(is_define.then_some(Pattern::Define(rest)))
}

pub(super) fn follows_a_pattern(name: &str) -> bool {
    pattern(name).is_some()
}

impl<'g> Game<'g, '_> {
    pub(super) fn ask_context(&mut self, name: &str, arguments: &[Value]) -> Result<Value, Error> {
        match pattern(name) {
            Some(Pattern::Count(kind)) => Ok((self.open_table(kind)?.1.count() as i64).into()),
            Some(Pattern::Entry(kind)) => {
                let entry = self.info(kind, i32::read(self, arguments.first())?)?;
                Ok(entry.map_or(Value::NONE, Value::from))
            }
            Some(Pattern::Define(define)) if self.define_text(define).is_some() => {
                Ok(self.define(define).into())
            }
            _ => Err(Error::unsupported(format!("`CyGlobalContext.{name}`"))),
        }
    }

    /// The index of any id, or -1.
    pub(super) fn type_index(&self, key: &str) -> i32 {
        let index = enums::fixed_index(key).or_else(|| self.data.type_index(key));
        index.unwrap_or(-1)
    }

    fn define_text(&self, name: &str) -> Option<&'g str> {
        let base = || BASE_DEFINES.iter().find(|it| it.0 == name).map(|it| it.1);
        self.data.define(name).or_else(base)
    }

    /// A define as a number. One that names an id is its index, and one that is absent is 0.
    pub(super) fn define(&self, name: &str) -> i32 {
        let number = |text: &str| {
            text.trim()
                .parse()
                .unwrap_or_else(|_| self.type_index(text))
        };
        self.define_text(name).map_or(0, number)
    }
}
