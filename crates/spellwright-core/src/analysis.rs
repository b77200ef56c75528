//! What can be told of a spell without a world: whether its conditions can ever hold.
//!
//! Every answer errs towards "it can". What a script decides is never guessed.

mod casters;
pub(crate) mod conflicts;
mod needs;

pub use needs::Need;

use crate::conditions::properties::place;
use crate::conditions::{Check, Condition};
use crate::language::EntityKind;
use crate::parts::Part;
use crate::spell::{Area, Effect, Rule};
use crate::{Family, HandicapId, PromotionId, Ruleset, Spell, Standing};

/// Questions about one spell at one difficulty level. Effects are known by their place, from 0.
#[derive(Clone, Copy)]
pub struct Analysis<'a> {
    rules: &'a Ruleset,
    rule: &'a Rule,
}

impl<'a> Analysis<'a> {
    /// Prepares to ask about a spell of these rules.
    pub fn new(rules: &'a Ruleset, spell: &'a Spell, level: Option<HandicapId>) -> Self {
        Self {
            rules,
            rule: spell.rule(level),
        }
    }

    /// Why no unit can ever meet the prerequisites, if none can.
    ///
    /// `is_granted` tells whether anything that the catalog does not hold, such as an event or a
    /// script, may give a promotion to any unit. It is asked only where that decides.
    pub fn why_no_caster(self, is_granted: &dyn Fn(PromotionId) -> bool) -> Option<String> {
        let demands = conditions(&self.rule.prerequisites);
        conflicts::among(&demands, EntityKind::Unit, self.rules.catalog())
            .or_else(|| casters::unreachable_promotion(&demands, self.rules, is_granted))
    }

    /// Why no entity can ever pass an effect's filters, if none can.
    pub fn why_no_target(self, index: usize) -> Option<String> {
        let effect = self
            .rule
            .effects
            .get(index)
            .filter(|it| !it.is_only_a_result())?;
        let mut demands = conditions(&effect.filters);
        let spares_own = |it: &&Condition| matches!(it, Condition::Spares(all) if all.contains(&Some(Standing::Own)));
        if effect.caster_only && demands.iter().any(spares_own) {
            return Some("it is for the caster alone, and spares the caster's player".to_owned());
        }
        let givens = self.givens(effect);
        demands.extend(&givens);
        let catalog = self.rules.catalog();
        let found = conflicts::among(&demands, effect.kind, catalog);

        // Until an effect has changed something, the caster is as its prerequisites describe it.
        let prerequisites = self
            .rule
            .prerequisites
            .iter()
            .filter(|it| it.weight.innate || !it.weight.implied);
        let prerequisites: Vec<&Condition> = prerequisites.map(|it| &it.condition).collect();
        let is_untouched = effect.caster_only
            && self.rule.effects[..index]
                .iter()
                .all(Effect::is_prerequisite)
            && conflicts::among(&prerequisites, effect.kind, catalog).is_none();
        demands.extend(prerequisites);
        found.or_else(|| conflicts::among(&demands, effect.kind, catalog).filter(|_| is_untouched))
    }

    /// Whether all that it does is to change tiles, as far as its XML tells.
    pub fn changes_only_tiles(self) -> bool {
        let edits_tiles = |it: &Effect| {
            !it.is_scripted()
                && it
                    .parts
                    .iter()
                    .all(|part| matches!(part, Part::EditTile(_)) || part.only_tells())
        };
        let effects = &self.rule.effects;
        effects.iter().all(edits_tiles) && !effects.iter().all(Effect::is_prerequisite)
    }

    /// Whether it reaches the same entities wherever and by whomever it is cast. A world spell
    /// that is all script is taken to.
    pub fn is_placeless(self) -> bool {
        let rule = self.rule;
        let is_whole = matches!(rule.area, Area::World | Area::None);
        rule.effects.iter().all(|it| {
            let is_of_players = it.kind == EntityKind::Player && !it.is_scripted();
            let is_far_reaching = it
                .own_area
                .as_ref()
                .map_or(is_whole, |it| *it == Area::World)
                || is_of_players
                || (rule.world_spell && it.is_only_a_result());
            it.created_only || (is_far_reaching && !it.caster_only && !it.caster_tile_only)
        })
    }

    /// Whether the filters of one effect let through all that those of another do.
    pub fn covers(self, wider: usize, narrower: usize) -> bool {
        self.pair(wider, narrower).is_some_and(|(wider, narrower)| {
            let is_implied = |wide: &Check| {
                narrower
                    .filters
                    .iter()
                    .any(|it| conflicts::implies(&it.condition, &wide.condition))
            };
            (wider.caster_only, wider.caster_tile_only)
                == (narrower.caster_only, narrower.caster_tile_only)
                && wider.own_area == narrower.own_area
                && wider.links.is_empty()
                && !wider.created_only
                && !narrower.created_only
                && wider.filters.iter().all(is_implied)
        })
    }

    /// Whether one entity could pass the filters of both effects, leaving aside those on `changed`.
    pub fn may_overlap(self, first: usize, second: usize, changed: Family) -> bool {
        self.pair(first, second).is_some_and(|(first, second)| {
            let mut demands = [conditions(&first.filters), conditions(&second.filters)].concat();
            demands.retain(|it| conflicts::family(it) != Some(changed));
            second.links.is_empty()
                && conflicts::among(&demands, first.kind, self.rules.catalog()).is_none()
        })
    }

    fn pair(self, a: usize, b: usize) -> Option<(&'a Effect, &'a Effect)> {
        let effects = &self.rule.effects;
        effects
            .get(a)
            .zip(effects.get(b))
            .filter(|(a, b)| a.kind == b.kind)
    }

    /// What holds of every entity that an effect addresses.
    fn givens(self, effect: &Effect) -> Vec<Condition> {
        let is_here = effect.is_local(self.rule) && !effect.created_only;
        let givens = [
            (
                effect.kind == EntityKind::City,
                Condition::Is(&place::IN_CITY, true),
            ),
            (is_here, Condition::Is(&place::WITH_CASTER, true)),
        ];
        givens
            .into_iter()
            .filter(|it| it.0)
            .map(|it| it.1)
            .collect()
    }
}

fn conditions(checks: &[Check]) -> Vec<&Condition> {
    checks.iter().map(|check| &check.condition).collect()
}
