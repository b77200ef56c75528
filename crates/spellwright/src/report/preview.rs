//! A preview for people and for programs.

mod json;
mod picture;
mod text;

use spellwright_core::{Outcome, PlayerId, Preview, SpellId, Standing, UnitId};

use crate::situation::Situation;

pub struct PreviewReport<'a> {
    pub situation: &'a Situation,
    pub caster: UnitId,
    pub spell: SpellId,
    pub preview: &'a Preview,
}

impl PreviewReport<'_> {
    /// How an owner stands to the caster's player.
    pub fn standing(&self, owner: PlayerId) -> Standing {
        let own = self.situation.owner_of(self.caster).map(|player| player.id);
        Standing::of(owner, own.unwrap_or_default(), self.situation.view())
    }

    /// In the order in which the spell comes to them.
    fn outcomes(&self) -> Vec<&Outcome> {
        let mut outcomes: Vec<&Outcome> = self.preview.outcomes.iter().collect();
        outcomes.sort_by_key(|outcome| self.situation.position(outcome.entity));
        outcomes
    }
}
