//! What a scenario calls its players, cities and units.

use std::collections::BTreeMap;

use spellwright_core::{Detail, Holder, PlayerId, Pos, UnitId, World};

use super::Scenario;
use crate::catalog::Translator;

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// For a player without a name of its own: that of its leader or civilization.
    pub players: BTreeMap<PlayerId, String>,
}

impl Scenario {
    /// The name of a living player: its own, or else that of its leader or civilization.
    pub fn player_name(&self, id: PlayerId, translator: &Translator) -> Option<String> {
        let usual = self.labels.players.get(&id)?;
        let own = self.name(Holder::player(id), translator);
        own.or_else(|| Some(usual.clone()))
    }

    /// The name of a city, unless it has none or its text key is unknown.
    pub fn city_name(&self, at: Pos, translator: &Translator) -> Option<String> {
        self.name(Holder::city(at), translator)
    }

    /// The name of a unit that has one of its own.
    pub fn unit_name(&self, id: UnitId, translator: &Translator) -> Option<String> {
        self.name(Holder::unit(id), translator)
    }

    /// A name is written as prose or as a text key.
    fn name(&self, holder: Holder, translator: &Translator) -> Option<String> {
        translator.name(self.world.detail(&holder.key(Detail::Name))?.text())
    }
}
