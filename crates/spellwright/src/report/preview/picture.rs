//! A preview as a picture.

use spellwright_core::{Change, PlayerId, Pos, TeamId, UnitId, World};

use super::PreviewReport;
use crate::picture::{Board, Labels, PreviewPicture};
use crate::situation::Situation;

impl PreviewReport<'_> {
    /// The text of an SVG file.
    pub fn picture(&self) -> String {
        let situation = self.situation;
        let caster = situation.world.unit(self.caster).unwrap_or_default();
        let picture = PreviewPicture {
            board: Board {
                world: situation.view(),
                names: situation.names(),
                rivers: situation.scenario.rivers(),
                viewer: caster.owner,
                labels: situation,
            },
            preview: self.preview,
            spell_name: situation.names().name(self.spell),
            caster: &caster,
        };
        picture.svg()
    }
}

impl Labels for Situation {
    fn player(&self, id: PlayerId) -> String {
        self.player_name(id)
    }

    fn team(&self, id: TeamId) -> String {
        self.team_name(id)
    }

    fn city(&self, at: Pos) -> String {
        self.city_name(at)
    }

    fn unit(&self, id: UnitId) -> String {
        self.unit_name(id)
    }

    fn change(&self, change: &Change) -> String {
        self.tell(change).text
    }
}
