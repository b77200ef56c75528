//! A step in English.

use spellwright_core::words::with_article;
use spellwright_core::{Names, World};

use super::Step;

impl Step {
    /// The step as an order: "research Sorcery".
    pub fn describe(&self, names: &Names, world: &dyn World) -> String {
        match *self {
            Self::Research(tech) => format!("research {}", names.name(tech)),
            Self::Build(building) => format!("build {}", names.name(building)),
            Self::Connect(bonus, Some((improvement, at))) => {
                format!(
                    "connect {} with {} at {at}",
                    names.name(bonus),
                    with_article(names.name(improvement))
                )
            }
            Self::Connect(bonus, None) => format!("win or trade for {}", names.name(bonus)),
            Self::Spread(religion) => format!("bring {} to a city", names.name(religion)),
            Self::Convert(religion) => {
                format!("adopt {} as the state religion", names.name(religion))
            }
            Self::Adopt(civic) => format!("adopt {}", names.name(civic)),
            Self::Use(id) => match world.unit(id) {
                Some(unit) => format!("take the {} at {}", names.name(unit.unit_type), unit.at),
                None => "take the unit".to_owned(),
            },
            Self::Train(unit) => format!("train {}", with_article(names.name(unit))),
            Self::Summon(unit, spell) => format!(
                "get {} by casting {}",
                with_article(names.name(unit)),
                names.name(spell)
            ),
            Self::Level(level) => format!("bring it to level {level}"),
            Self::Promote(promotion) => format!("pick {}", names.name(promotion)),
            Self::Upgrade(unit) => format!("upgrade it to {}", with_article(names.name(unit))),
            Self::Receive(promotion, spell) => format!(
                "give it {} by casting {}",
                names.name(promotion),
                names.name(spell)
            ),
            Self::Arrange(ref text) => text.clone(),
            Self::FindUnit(unit) => {
                format!(
                    "unknown: get {}, which only a script or an event can give",
                    with_article(names.name(unit))
                )
            }
            Self::FindPromotion(promotion) => {
                format!(
                    "unknown: get {}, which only a script, an event or a find can give",
                    names.name(promotion)
                )
            }
        }
    }
}
