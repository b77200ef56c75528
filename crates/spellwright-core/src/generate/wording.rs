//! Twists in a modder's words.

use super::twist::{Gauge, HERE, Mark, Offset, Side, Site, Spot, State, Twist};
use crate::words::and_list;
use crate::{Datum, Family, Meaning, Names};

impl Twist {
    pub(super) fn describe(&self, names: &Names) -> String {
        let (subject, mark) = match self {
            Self::Stand(at) => return format!("the caster is on the map's edge, at {at}"),
            Self::Wrap => return "the map wraps".to_owned(),
            Self::Border(spot, None) => return format!("{} is unowned", spot.words()),
            Self::Border(spot, Some(side)) => {
                return format!("{} belongs to {}", spot.words(), side.words());
            }
            Self::Found(at, side) => {
                return format!("a city of {} is on {}", side.words(), tile(*at));
            }
            Self::Unit(extra) => {
                let (name, owner) = (names.key(extra.unit_type), extra.side.words());
                let place = match extra.site {
                    Site::At(at) => format!("on {}", tile(at)),
                    Site::Home(_) => "far away".to_owned(),
                };
                let marks = extra.marks.iter().map(|it| it.predicate(names));
                let all = [format!("is {place}")].into_iter().chain(marks);
                return format!("one {name} of {owner} {}", and_list(all));
            }
            Self::Caster(mark) => ("the caster".to_owned(), mark),
            Self::Tile(spot, mark) => (spot.words(), mark),
            Self::City(Site::At(at), mark) => (format!("the city on {}", tile(*at)), mark),
            Self::City(Site::Home(side), mark) => {
                (format!("the first city of {}", side.words()), mark)
            }
            Self::Player(side, mark) => (side.words().to_owned(), mark),
            Self::Game(mark) => ("the game".to_owned(), mark),
        };
        format!("{subject} {}", mark.predicate(names))
    }
}

fn tile(at: Offset) -> String {
    match at {
        HERE => "the caster's tile".to_owned(),
        (east, north) => format!("the tile at {east:+},{north:+}"),
    }
}

impl Spot {
    fn words(self) -> String {
        match self {
            Self::At(at) => tile(at),
            Self::Region => "the land around the caster".to_owned(),
        }
    }
}

impl Side {
    fn words(self) -> &'static str {
        match self {
            Self::Own => "the caster's player",
            Self::Teammate => "the teammate",
            Self::Enemy => "the enemy",
            Self::Neutral => "the neutral player",
            Self::Barbarian => "the barbarian player",
        }
    }
}

impl Mark {
    fn predicate(&self, names: &Names) -> String {
        let datum = |meaning, datum: &Datum| match (meaning, u32::try_from(datum.number())) {
            (Meaning::Id(family), Ok(index)) => names.key_at(family, index).to_owned(),
            (Meaning::Id(_), Err(_)) => "none".to_owned(),
            _ => datum.to_string(),
        };
        match *self {
            Self::Has(family @ (Family::UnitType | Family::Civilization | Family::Plot), id) => {
                format!("is {}", names.key_at(family, id))
            }
            Self::Has(family, id) => format!("has {}", names.key_at(family, id)),
            Self::Amount(gauge, amount) => match gauge {
                Gauge::Damage => format!("has {amount} damage"),
                Gauge::Level => format!("has level {amount}"),
                Gauge::Experience => format!("has {amount} experience"),
                Gauge::Duration => format!("has a duration of {amount}"),
                Gauge::Immobile => format!("has an immobile timer of {amount}"),
                Gauge::Population => format!("has size {amount}"),
                Gauge::Gold => format!("has {amount} gold"),
            },
            Self::Is(state) => state.predicate().to_owned(),
            Self::Detail(detail, ref item, ref value) => {
                let item = detail.item().map(|it| format!(" ({})", datum(it, item)));
                let (words, value) = (detail.words(), datum(detail.meaning(), value));
                format!("has {words}{} set to {value}", item.unwrap_or_default())
            }
        }
    }
}

impl State {
    fn predicate(self) -> &'static str {
        match self {
            Self::HasCast => "has cast this turn",
            Self::CastersSummon => "was summoned by the caster",
            Self::CastersSummoner => "summoned the caster",
            Self::Lurks => "has slipped in among its enemies",
            Self::River => "has a river",
            Self::TemporaryTerrain => "has temporary terrain",
            Self::Bare => "has no feature, improvement or bonus",
            Self::Occupied => "is in disorder",
            Self::Capital => "is the capital",
            Self::Computer => "is a computer player",
            Self::Human => "is human",
            Self::NoCapital => "has no capital",
            Self::NoCity => "has no city",
            Self::AtWar => "is at war with the caster",
            Self::AtPeace => "is at peace with the caster",
            Self::HeroesFallen => "has seen every world unit die",
        }
    }
}
