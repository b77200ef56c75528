//! Each kind of change, for people and for programs.

use serde_json::{Value, json};
use spellwright_core::words::{and_list, counted};
use spellwright_core::{
    Change, CityChange, Entity, Id, Names, PlayerChange, Shift, TileChange, Unit, UnitChange,
};

use super::json::{key, pos};
use crate::situation::Situation;

/// A change without its subject.
pub struct Told {
    /// The stable name of its kind.
    kind: &'static str,
    from: Value,
    to: Value,
    pub text: String,
}

impl Told {
    pub fn json(&self) -> Value {
        json!({ "change": self.kind, "from": self.from, "to": self.to, "text": self.text })
    }

    fn event(kind: &'static str, text: impl Into<String>) -> Self {
        Self {
            kind,
            from: Value::Null,
            to: Value::Null,
            text: text.into(),
        }
    }

    fn flag(kind: &'static str, set: bool, [on, off]: [&str; 2]) -> Self {
        Self {
            kind,
            from: json!(!set),
            to: json!(set),
            text: if set { on } else { off }.to_owned(),
        }
    }

    fn number(kind: &'static str, what: &str, Shift { from, to }: Shift<i32>) -> Self {
        Self {
            kind,
            from: json!(from),
            to: json!(to),
            text: format!("{what} {from} → {to}"),
        }
    }

    fn id<I: Id>(kind: &'static str, names: &Names, from: Option<I>, to: Option<I>) -> Self {
        let text = match (from.map(|it| names.name(it)), to.map(|it| names.name(it))) {
            (Some(from), Some(to)) => format!("{from} → {to}"),
            (Some(from), None) => format!("loses {from}"),
            (None, to) => format!("gains {}", to.unwrap_or_default()),
        };
        Self {
            kind,
            from: key(names, from),
            to: key(names, to),
            text,
        }
    }
}

impl Situation {
    pub fn tell(&self, change: &Change) -> Told {
        let names = self.names();
        match *change {
            Change::Unit(_, change) => tell_unit(change, names),
            Change::Tile(_, change) => tell_tile(change, names),
            Change::City(_, change) => tell_city(change, names),
            Change::Player(_, change) => tell_player(change),
            Change::UnitCreated(ref unit) => {
                Told::event("created", format!("appears{}", self.summon_details(unit)))
            }
            Change::War(_, other) => Told {
                to: json!(other.0),
                ..Told::event("war", format!("declares war on {}", self.team_name(other)))
            },
            Change::Message(_, ref text) => Told {
                to: json!(text),
                ..Told::event("message", format!("is told: {text}"))
            },
            Change::Miscast(_) => Told::event("miscast", "fumbles the spell"),
            ref other => untold(other),
        }
    }

    /// Where a change happens and to whom.
    pub fn subject_of(&self, change: &Change) -> (String, String) {
        match change {
            Change::UnitCreated(unit) => (
                unit.at.to_string(),
                self.names().name(unit.unit_type).to_owned(),
            ),
            Change::Miscast(caster) => self.label(Entity::Unit(*caster)),
            Change::War(team, _) => (String::new(), self.team_name(*team)),
            Change::Message(player, _) => self.label(Entity::Player(*player)),
            _ => change
                .entity()
                .map(|entity| self.label(entity))
                .unwrap_or_default(),
        }
    }

    /// " for 2 turns with Haste".
    pub fn summon_details(&self, unit: &Unit) -> String {
        let mut details = String::new();
        if unit.duration > 0 {
            details += &format!(" for {}", counted(unit.duration, "turn"));
        }
        if unit.immobile > 0 {
            details += " (immobile this turn)";
        }
        if !unit.promotions.is_empty() {
            details += &format!(
                " with {}",
                and_list(unit.promotions.iter().map(|it| self.names().name(it)))
            );
        }
        details
    }
}

fn tell_unit(change: UnitChange, names: &Names) -> Told {
    match change {
        UnitChange::Dies => Told::event("dies", "dies"),
        UnitChange::Damage(damage) => Told::number("damage", "damage", damage),
        UnitChange::Gains(promotion) => Told::id("promotion", names, None, Some(promotion)),
        UnitChange::Loses(promotion) => Told::id("promotion", names, Some(promotion), None),
        UnitChange::Converts { unit_type, .. } => {
            Told::id("type", names, Some(unit_type.from), Some(unit_type.to))
        }
        UnitChange::Moves(Shift { from, to }) => Told {
            kind: "position",
            from: pos(from),
            to: pos(to),
            text: format!("moves to {to}"),
        },
        UnitChange::HasCast(set) => Told::flag(
            "has_cast",
            set,
            ["cannot cast again this turn", "may cast again"],
        ),
        UnitChange::Immobile(turns) => Told::number("immobile", "turns immobile", turns),
        UnitChange::Duration(turns) => Told::number("duration", "turns to live", turns),
        UnitChange::Religion(Shift { from, to }) => Told::id("religion", names, from, to),
        UnitChange::ExtraLife(set) => Told::flag(
            "extra_life",
            set,
            ["gains an extra life", "loses its extra life"],
        ),
        UnitChange::PendingSpell(spell) => {
            let text = spell.map_or_else(
                || "is done casting".to_owned(),
                |it| format!("begins {}", names.name(it)),
            );
            Told {
                to: key(names, spell),
                ..Told::event("pending_spell", text)
            }
        }
        other => untold(&other),
    }
}

fn tell_tile(change: TileChange, names: &Names) -> Told {
    match change {
        TileChange::Plot(Shift { from, to }) => Told::id("plot", names, Some(from), Some(to)),
        TileChange::Terrain(Shift { from, to }) => Told::id("terrain", names, Some(from), Some(to)),
        TileChange::Feature(Shift { from, to }) => Told::id("feature", names, from, to),
        TileChange::Improvement(Shift { from, to }) => Told::id("improvement", names, from, to),
        TileChange::Bonus(Shift { from, to }) => Told::id("bonus", names, from, to),
        other => untold(&other),
    }
}

fn tell_city(change: CityChange, names: &Names) -> Told {
    match change {
        CityChange::GainsBuilding(building) => Told::id("building", names, None, Some(building)),
        CityChange::LosesBuilding(building) => Told::id("building", names, Some(building), None),
        CityChange::GainsReligion(religion) => Told::id("religion", names, None, Some(religion)),
        CityChange::Population(size) => Told::number("population", "population", size),
        other => untold(&other),
    }
}

fn tell_player(change: PlayerChange) -> Told {
    match change {
        PlayerChange::Gold(gold) => Told::number("gold", "gold", gold),
        PlayerChange::UsesWorldSpell => {
            Told::flag("world_spell_used", true, ["uses up its world spell", ""])
        }
        PlayerChange::DisableProduction(turns) => {
            Told::number("disable_production", "turns without production", turns)
        }
        PlayerChange::DisableResearch(turns) => {
            Told::number("disable_research", "turns without research", turns)
        }
        PlayerChange::DisableSpellcasting(turns) => {
            Told::number("disable_spellcasting", "turns without spells", turns)
        }
        other => untold(&other),
    }
}

/// A change from a newer engine than this program: shown raw rather than dropped.
fn untold(change: &impl std::fmt::Debug) -> Told {
    Told::event("other", format!("{change:?}"))
}
