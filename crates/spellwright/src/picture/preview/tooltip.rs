//! The details of a tile, for the pointer.

use spellwright_core::{Change, DamageOdds, Entity, Outcome, Pos};

use super::{Events, PreviewPicture};
use crate::report::percent;

impl PreviewPicture<'_> {
    /// What the tile is, then a line for each thing that may change on it.
    pub(super) fn tooltip(&self, at: Pos, events: &Events) -> Vec<String> {
        let mut lines = vec![self.describe_tile(at)];
        for outcome in &events.outcomes {
            let subject = self.entity_name(outcome.entity);
            lines.push(format!("{subject}: {}", self.odds(outcome).join("; ")));
        }
        for (unit, chance) in &events.creations {
            let name = self.board.names.name(unit.unit_type);
            let appears = self
                .board
                .labels
                .change(&Change::UnitCreated(Box::new(unit.clone())));
            lines.push(format!("{name}: {appears} ({})", percent(*chance)));
        }
        lines
    }

    fn describe_tile(&self, at: Pos) -> String {
        let (names, tile) = (self.board.names, self.board.world.tile(at));
        let parts = [
            Some(names.name(tile.terrain)),
            Some(names.name(tile.plot)),
            tile.feature.map(|id| names.name(id)),
            tile.improvement.map(|id| names.name(id)),
            tile.bonus.map(|id| names.name(id)),
        ];
        format!(
            "{at}: {}",
            Vec::from_iter(parts.into_iter().flatten()).join(", ")
        )
    }

    fn entity_name(&self, entity: Entity) -> String {
        let name = match entity {
            Entity::Unit(id) => self.board.world.unit(id).map(|it| self.unit_name(&it)),
            Entity::City(at) => Some(self.board.labels.city(at)),
            Entity::Player(id) => Some(self.board.labels.player(id)),
            Entity::Tile(_) => None,
        };
        name.unwrap_or_else(|| format!("The {}", super::noun(entity)))
    }

    fn odds(&self, outcome: &Outcome) -> Vec<String> {
        let mut odds = Vec::new();
        if let Some(DamageOdds {
            min,
            mean,
            max,
            death,
            ..
        }) = outcome.damage()
        {
            odds.push(if mean < 0.0 {
                format!("healing {} to {}, mean {:.1}", -max, -min, -mean)
            } else {
                format!("damage {min} to {max}, mean {mean:.1}")
            });
            odds.extend((death > 0.0).then(|| format!("dies ({})", percent(death))));
        }
        for (change, chance) in outcome.changes() {
            odds.push(format!(
                "{} ({})",
                self.board.labels.change(change),
                percent(chance)
            ));
        }
        let resists = outcome.resists;
        odds.extend((resists > 0.0).then(|| format!("resists ({})", percent(resists))));
        odds
    }
}
