//! Rewriting the units of a plot.

use std::borrow::Cow;

use spellwright_core::{Holder, IdSet, Pos, PromotionId, Unit, UnitId, World};

use super::{Draft, Writer, change_count};
use crate::scenario::document::Kind;
use crate::scenario::promoted_defence;

/// What the game does not carry over when a unit becomes another type.
const KEYS_OF_A_TYPE: [&str; 3] = ["UnitAIType", "CombatStr", "ExtraCargo"];

/// The units on a tile, from the bottom.
pub(super) fn stack(world: &dyn World, at: Pos) -> Vec<Cow<'_, Unit>> {
    let ids = world.stack(at).into_iter();
    ids.filter_map(|id| world.unit(id)).collect()
}

impl Writer<'_> {
    /// Leaves in place the blocks that are still in stack order, and adds the others behind them.
    pub(super) fn change_stack(&self, plot: &mut Draft, at: Pos) {
        let mut wanted = stack(self.after, at).into_iter().peekable();
        for old in stack(self.before, at) {
            if let Some(&span) = self.scenario.layout.units.get(&old.id) {
                let stays = wanted.next_if(|unit| unit.id == old.id);
                let block = stays.map(|unit| self.unit_block(plot, &unit));
                plot.put_block(span, block.as_ref());
            }
        }
        for unit in wanted {
            plot.add_block(&self.unit_block(plot, &unit));
        }
    }

    /// A unit from the file keeps its block wherever it goes, and with it its name and the like.
    fn unit_block(&self, plot: &Draft, unit: &Unit) -> Draft {
        self.changed_unit(unit.id, unit)
            .unwrap_or_else(|| self.new_unit(plot, unit))
    }

    fn changed_unit(&self, id: UnitId, new: &Unit) -> Option<Draft> {
        let old = self.before.unit(id)?;
        let mut draft = self.draft(Kind::Unit, *self.scenario.layout.units.get(&id)?);
        let reborn = (old.unit_type, old.owner) != (new.unit_type, new.owner);
        if reborn {
            self.set_type(&mut draft, new);
        }
        if old.unit_type != new.unit_type {
            KEYS_OF_A_TYPE.iter().for_each(|key| draft.remove(key));
        }
        if (old.level, old.experience) != (new.level, new.experience) {
            set_level(&mut draft, new);
        }
        if reborn || old.promotions != new.promotions {
            self.list_promotions(&mut draft, new, &self.free_promotions(new));
        }
        if reborn || old.religion != new.religion {
            self.set_religion(&mut draft, new);
        }
        self.change_numbers(&mut draft, &old, new);
        self.change_details(&mut draft, Kind::Unit, Holder::unit(id));
        Some(draft)
    }

    fn new_unit(&self, plot: &Draft, unit: &Unit) -> Draft {
        let mut draft = plot.child(Kind::Unit);
        self.set_type(&mut draft, unit);
        set_level(&mut draft, unit);
        self.list_promotions(&mut draft, unit, &IdSet::new());
        self.set_religion(&mut draft, unit);
        self.change_numbers(&mut draft, &Unit::default(), unit);
        self.change_details(&mut draft, Kind::Unit, Holder::unit(unit.id));
        draft
    }

    fn set_type(&self, draft: &mut Draft, unit: &Unit) {
        let key = self.catalog.names.key(unit.unit_type);
        draft.set(&[("UnitType", &key), ("UnitOwner", &unit.owner)]);
    }

    fn set_religion(&self, draft: &mut Draft, unit: &Unit) {
        let of_type = self.catalog.units[unit.unit_type].religion;
        let key = unit.religion.map(|id| self.catalog.names.key(id));
        draft.put("UnitReligion", key.or(of_type.map(|_| "NONE")));
    }

    /// What the game gives this unit on loading, whatever its block lists.
    fn free_promotions(&self, unit: &Unit) -> IdSet<PromotionId> {
        let owner = self.after.player(unit.owner).unwrap_or_default();
        let fresh = self.catalog.new_unit(unit.unit_type, &owner, unit.at);
        fresh.promotions
    }

    fn list_promotions(&self, draft: &mut Draft, unit: &Unit, implied: &IdSet<PromotionId>) {
        const KEY: &str = "PromotionType";
        let names = &self.catalog.names;
        self.remove_all_but(draft, KEY, &unit.promotions);
        let mut covered = implied.clone();
        covered.extend(
            draft
                .values(KEY)
                .filter_map(|key| names.get::<PromotionId>(key)),
        );

        // The game grants them in order, so one that bars others must come after those.
        let mut missing: Vec<PromotionId> = unit.promotions.difference(&covered).collect();
        missing.sort_by_key(|&id| !self.catalog.promotions[id].immunities.is_empty());
        for id in missing {
            draft.add(KEY, names.key(id));
        }
    }

    fn change_numbers(&self, draft: &mut Draft, old: &Unit, new: &Unit) {
        change_count(draft, "Damage", old.damage, new.damage);
        change_count(draft, "Immobile", old.immobile, new.immobile);
        change_count(draft, "Duration", old.duration, new.duration);
        change_count(draft, "HasCasted", old.has_cast, new.has_cast);

        let is_immortal = |unit: &Unit| {
            let mut held = unit.promotions.iter();
            unit.extra_life || held.any(|id| self.catalog.promotions[id].immortal)
        };
        change_count(draft, "Immortal", is_immortal(old), is_immortal(new));

        let defence = |unit: &Unit| {
            let promoted = promoted_defence(unit, self.catalog);
            unit.base_defence.map(|base| base.saturating_add(promoted))
        };
        if defence(old) != defence(new) {
            draft.put("CombatDefenseStr", defence(new));
        }
    }
}

fn set_level(draft: &mut Draft, unit: &Unit) {
    draft.set(&[("Level", &unit.level), ("Experience", &unit.experience)]);
}
