//! A bound on how many units one cast creates, which the area would otherwise multiply without limit.

use super::steps::Fate;
use super::{Casting, Plan};
use crate::language::EntityKind;
use crate::parts::Part;
use crate::spell::Effect;

/// Twincast aside. Real scenarios hold a few hundred units.
const MOST_CREATED: usize = 50_000;

impl Plan<'_> {
    /// Why the cast is too large to be made, if it is.
    pub(super) fn excess(&self) -> Option<String> {
        let effects = self.effects();
        let per_tile = effects.iter().map(creations).sum::<usize>();
        if per_tile.saturating_mul(self.attempt.scene.world.map().tile_count()) <= MOST_CREATED {
            return None;
        }
        let creating = effects.iter().filter(|it| creations(it) > 0);
        let created = creating.map(|it| creations(it).saturating_mul(self.tiles_reached(it)));
        (created.fold(0, usize::saturating_add) > MOST_CREATED)
            .then(|| format!("it could create more than the limit of {MOST_CREATED} units"))
    }

    /// At most how many tiles the effect acts on.
    fn tiles_reached(&self, effect: &Effect) -> usize {
        let most = effect.max_targets.and_then(|it| usize::try_from(it).ok());
        let earlier = &self.effects()[..effect.index];
        // Its filters can be tried now only if no earlier effect changes what they find.
        let is_settled =
            effect.links.is_empty() && earlier.iter().all(|it| it.kind != EntityKind::Tile);
        let casting = Casting::dry_run(self);
        let may_pass = |&tile: &_| {
            !is_settled || !matches!(casting.foresee(effect.index, tile), Fate::FilteredOut(_))
        };
        self.targets(effect)
            .filter(may_pass)
            .take(most.unwrap_or(usize::MAX))
            .count()
    }
}

fn creations(effect: &Effect) -> usize {
    effect.parts.iter().map(Part::creations).sum()
}
