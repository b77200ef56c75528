//! Each kind of change, for people and for programs.

mod details;

use std::borrow::Cow;

use serde_json::{Value, json};
use spellwright_core::words::{and_list, counted};
use spellwright_core::{
    Change, CityChange, Holder, Id, Names, PlayerChange, PlayerId, Shift, TileChange, Unit,
    UnitChange,
};

use super::json::{key, pos};
use crate::situation::Situation;

/// A change without its subject.
pub struct Told {
    /// The stable name of its kind.
    kind: Cow<'static, str>,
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
            kind: kind.into(),
            from: Value::Null,
            to: Value::Null,
            text: text.into(),
        }
    }

    fn flag(kind: &'static str, set: bool, [on, off]: [&str; 2]) -> Self {
        Self {
            kind: kind.into(),
            from: json!(!set),
            to: json!(set),
            text: if set { on } else { off }.to_owned(),
        }
    }

    fn number(kind: &'static str, what: &str, Shift { from, to }: Shift<i32>) -> Self {
        Self {
            kind: kind.into(),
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
            kind: kind.into(),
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
            Change::Tile(_, TileChange::Owner(Shift { from, to })) => self.tell_owner(from, to),
            Change::City(_, CityChange::Owner(Shift { from, to })) => {
                self.tell_owner(Some(from), Some(to))
            }
            Change::Tile(_, change) => tell_tile(change, names),
            Change::City(_, change) => tell_city(change, names),
            Change::Player(_, change) => tell_player(change, names),
            Change::UnitCreated(ref unit) => {
                Told::event("created", format!("appears{}", self.summon_details(unit)))
            }
            Change::War(_, other) => Told {
                to: json!(other.0),
                ..Told::event("war", format!("declares war on {}", self.team_name(other)))
            },
            Change::Peace(_, other) => Told {
                to: json!(other.0),
                ..Told::event(
                    "peace",
                    format!("makes peace with {}", self.team_name(other)),
                )
            },
            Change::Tech(_, tech, true) => Told::id("tech", names, None, Some(tech)),
            Change::Tech(_, tech, false) => Told::id("tech", names, Some(tech), None),
            Change::Detail(ref key, ref value) => self.tell_detail(key, value),
            Change::Request(ref request) => details::tell_request(request),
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
            _ => match change.subject() {
                Holder::Game => (String::new(), "the game".to_owned()),
                Holder::Team(team) => (String::new(), self.team_name(team)),
                Holder::Entity(entity) => self.label(entity),
            },
        }
    }

    fn tell_owner(&self, from: Option<PlayerId>, to: Option<PlayerId>) -> Told {
        let heir = to.map_or_else(|| "nobody".to_owned(), |it| self.player_name(it));
        Told {
            from: json!(from.map(|it| it.0)),
            to: json!(to.map(|it| it.0)),
            ..Told::event("owner", format!("passes to {heir}"))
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
            kind: "position".into(),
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
        UnitChange::Level(level) => Told::number("level", "level", level),
        UnitChange::Experience(points) => Told::number("experience", "experience", points),
        UnitChange::BaseDefence(Shift { from, to }) => {
            let strength = to.map_or_else(|| "that of its type".to_owned(), |it| it.to_string());
            Told {
                from: json!(from),
                to: json!(to),
                ..Told::event("base_defence", format!("base defence becomes {strength}"))
            }
        }
        UnitChange::Summoner(summoner) => Told::flag(
            "summoner",
            summoner.is_some(),
            ["is bound to a summoner", "is free of its summoner"],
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
        TileChange::Route(Shift { from, to }) => Told::id("route", names, from, to),
        other => untold(&other),
    }
}

fn tell_city(change: CityChange, names: &Names) -> Told {
    match change {
        CityChange::GainsBuilding(building) => Told::id("building", names, None, Some(building)),
        CityChange::LosesBuilding(building) => Told::id("building", names, Some(building), None),
        CityChange::GainsReligion(religion) => Told::id("religion", names, None, Some(religion)),
        CityChange::LosesReligion(religion) => Told::id("religion", names, Some(religion), None),
        CityChange::Occupied(set) => {
            Told::flag("disorder", set, ["falls into disorder", "returns to order"])
        }
        CityChange::DefenceDamage(damage) => {
            Told::number("defence_damage", "percent of defence lost", damage)
        }
        CityChange::Population(size) => Told::number("population", "population", size),
        other => untold(&other),
    }
}

fn tell_player(change: PlayerChange, names: &Names) -> Told {
    match change {
        PlayerChange::Gold(gold) => Told::number("gold", "gold", gold),
        PlayerChange::UsesWorldSpell => {
            Told::flag("world_spell_used", true, ["uses up its world spell", ""])
        }
        PlayerChange::RegainsWorldSpell => {
            Told::flag("world_spell_used", false, ["", "regains its world spell"])
        }
        PlayerChange::StateReligion(Shift { from, to }) => {
            Told::id("state_religion", names, from, to)
        }
        PlayerChange::GainsTrait(gained) => Told::id("trait", names, None, Some(gained)),
        PlayerChange::LosesTrait(lost) => Told::id("trait", names, Some(lost), None),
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
