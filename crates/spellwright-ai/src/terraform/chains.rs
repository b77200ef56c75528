//! What some casts in a row would make of the land around one tile.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use spellwright_core::*;

use crate::likely::{self, LIKELY};
use crate::value::{Appraiser, Ledger};

/// The longest chain of a real mod, from snow to grass, has three casts.
const MOST_CASTS: usize = 5;
const MOST_CHAINS: usize = 32;

/// The net change to one tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edit {
    pub at: Pos,
    pub before: Tile,
    pub after: Tile,
    chance: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chain {
    pub spells: Vec<SpellId>,
    pub turns: u32,
    pub edits: Vec<Edit>,
    /// Those of the first cast alone.
    pub first_edits: Vec<Edit>,
    /// The points for all but the tiles, such as the gold.
    other_points: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub engine: Engine<'a>,
    pub world: &'a dyn World,
    pub appraiser: &'a Appraiser<'a>,
    pub history: &'a FxHashMap<Pos, Vec<Tile>>,
}

impl Chain {
    pub fn value(&self, appraiser: &Appraiser) -> f64 {
        let of_tile = |it: &Edit| it.chance * appraiser.tile_gain(it.at, &it.before, &it.after);
        self.other_points + self.edits.iter().map(of_tile).sum::<f64>()
    }

    fn add(&mut self, edit: Edit) {
        match self.edits.iter_mut().find(|it| it.at == edit.at) {
            Some(earlier) => {
                (earlier.after, earlier.chance) = (edit.after, earlier.chance * edit.chance)
            }
            None => self.edits.push(edit),
        }
        self.edits.retain(|it| it.before != it.after);
    }
}

impl Search<'_> {
    /// The shortest chain to each state that can be reached, the shorter ones first.
    pub fn chains(self, caster: UnitId, spells: &[SpellId], at: Pos) -> Vec<Chain> {
        let mut chains: Vec<Chain> = Vec::new();
        let mut open = VecDeque::from([(Chain::default(), Vec::<Preview>::new())]);
        while let Some((chain, casts)) = open.pop_front().filter(|_| chains.len() < MOST_CHAINS) {
            let mut now = likely::with_unit_at(self.world, caster, at);
            casts.iter().for_each(|cast| likely::assume(&mut now, cast));
            now.apply(Change::Unit(caster, UnitChange::HasCast(false)));
            for &spell in spells
                .iter()
                .filter(|&&it| self.engine.can_cast(&now, caster, it))
            {
                let preview = self.engine.preview(&now, caster, spell);
                let longer = self.extend(&chain, spell, &now, &preview);
                let Some(longer) =
                    longer.filter(|new| !chains.iter().any(|it| it.edits == new.edits))
                else {
                    continue;
                };
                if longer.spells.len() < MOST_CASTS
                    && longer.edits.iter().all(|it| it.chance >= LIKELY)
                {
                    open.push_back((longer.clone(), [&casts[..], &[preview]].concat()));
                }
                chains.push(longer);
            }
        }
        chains
    }

    /// The chain with one more cast, unless that changes nothing for good or undoes our work.
    fn extend(
        self,
        chain: &Chain,
        spell: SpellId,
        now: &dyn World,
        preview: &Preview,
    ) -> Option<Chain> {
        let is_passing = |(event, _): &(Change, f64)| matches!(event, Change::Detail(key, turns) if key.detail == Detail::TemporaryTerrainTurns && turns.to.number() > 0);
        if !preview.gaps.is_empty() || preview.events.iter().any(is_passing) {
            return None;
        }
        let mut longer = chain.clone();
        for outcome in &preview.outcomes {
            let likeliest = outcome
                .possibilities
                .iter()
                .max_by(|a, b| a.chance.total_cmp(&b.chance));
            if let (Entity::Tile(at), Some(likeliest)) = (outcome.entity, likeliest) {
                let (before, chance) = (now.tile(at), likeliest.chance);
                let after = Appraiser::tile_after(before, likeliest);
                if self
                    .history
                    .get(&at)
                    .is_some_and(|states| states.contains(&after))
                {
                    return None;
                }
                longer.add(Edit {
                    at,
                    before,
                    after,
                    chance,
                });
            }
        }
        let mut ledger = Ledger::default();
        self.appraiser
            .appraise_all_but_tiles(now, preview, &mut ledger);
        longer.other_points += ledger.total();
        let turns = 1 + preview.delay.max(0).unsigned_abs();
        longer.turns = longer.turns.saturating_add(turns);
        longer.spells.push(spell);
        if chain.spells.is_empty() {
            longer.first_edits.clone_from(&longer.edits);
        }
        (!longer.edits.is_empty() && longer.edits != chain.edits).then_some(longer)
    }
}
