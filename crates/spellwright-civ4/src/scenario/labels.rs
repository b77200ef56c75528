//! What a scenario calls its players, cities and units.

use std::collections::BTreeMap;

use spellwright_core::{PlayerId, Pos, UnitId};

use super::Scenario;
use crate::catalog::Translator;

/// The names as written: prose or text keys.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    pub players: BTreeMap<PlayerId, PlayerLabel>,
    pub cities: BTreeMap<Pos, String>,
    pub units: BTreeMap<UnitId, String>,
}

#[derive(Clone, Debug)]
pub(super) struct PlayerLabel {
    pub written: Option<String>,
    /// For want of a better: the name of its leader or civilization.
    pub usual: String,
}

impl Scenario {
    /// The name of a living player: its own, or else that of its leader or civilization.
    pub fn player_name(&self, id: PlayerId, translator: &Translator) -> Option<String> {
        let PlayerLabel { written, usual } = self.labels.players.get(&id)?;
        let own = written.as_ref().and_then(|it| translator.name(it));
        own.or_else(|| Some(usual.clone()))
    }

    /// The name of a city, unless it has none or its text key is unknown.
    pub fn city_name(&self, at: Pos, translator: &Translator) -> Option<String> {
        translator.name(self.labels.cities.get(&at)?)
    }

    /// The name of a unit that has one of its own.
    pub fn unit_name(&self, id: UnitId, translator: &Translator) -> Option<String> {
        translator.name(self.labels.units.get(&id)?)
    }
}
