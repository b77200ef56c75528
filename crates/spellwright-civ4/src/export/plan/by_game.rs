//! Which of a spell's effects legacy tags can carry out, where Python does the others.

use spellwright_core::language::EntityKind;

use super::{Job, Planner, is_untyped_damage};
use crate::export::head::{self, Legacy};
use crate::export::legacy;
use crate::export::tags::{Effect, Entry, Version};

/// The effects that legacy tags carry out, by their places, with those tags.
#[derive(Default)]
pub(super) struct ByGame {
    pub places: Vec<usize>,
    pub tags: Vec<Legacy>,
    /// The prerequisites that those tags bring with them.
    pub demands: Vec<Entry>,
}

impl Planner<'_> {
    /// The longest run of first deeds that legacy tags can do, and a last one that kills the caster.
    /// The game runs `PyResult` between the two.
    pub(super) fn in_part(&mut self, job: &Job) -> Option<ByGame> {
        let version = &job.versions[0];
        let is_uniform = job.versions.iter().all(|other| {
            let tags = |it: &Version| Vec::from_iter(it.effects.iter().map(|it| it.tags.clone()));
            tags(other) == tags(version) && other.area() == version.area()
        });
        if !is_uniform || version.spell.has("bFirstEffectOnly") || version.is_rechecked() {
            return None;
        }
        let places = 0..version.effects.len();
        let deeds: Vec<usize> = places
            .filter(|&it| version.effects[it].has_deeds())
            .collect();
        let splits = (0..=deeds.len()).rev().flat_map(|length| {
            let last = deeds[length..]
                .last()
                .filter(|&&it| version.effects[it].tags.has("bKill"));
            [last, None].map(|last| (&deeds[..length], last))
        });
        let splits: Vec<_> = splits.collect();
        splits
            .into_iter()
            .find_map(|(first, last)| self.split(job, first, last.copied()))
    }

    fn split(&mut self, job: &Job, first: &[usize], last: Option<usize>) -> Option<ByGame> {
        let version = &job.versions[0];
        let places: Vec<usize> = first.iter().copied().chain(last).collect();
        let by_game: Vec<&Effect> = places.iter().map(|&it| &version.effects[it]).collect();
        let others = version.effects.iter().enumerate();
        let in_python: Vec<&Effect> = others
            .filter(|it| !places.contains(&it.0) && it.1.has_deeds())
            .map(|it| it.1)
            .collect();
        if places.is_empty() || !can_follow(version, first, &in_python) {
            return None;
        }

        // With a requirement the game asks for no reason to cast, and leaves that to it.
        let mut head = job.head.tags.clone();
        head.retain(|it| it.0 != "PyRequirement");
        head.push(("PyRequirement", "True".to_owned()));
        let found = legacy::matching(version, &by_game, &head, self.scratch.catalog_mut())?;
        let (old, new) = (&version.spell, &found.version.spell);
        let rolls = by_game
            .iter()
            .any(|it| it.tags.has("bResistable") && !it.is_only_a_result());
        let rolls_alike = !rolls || old.has("bResistEachEffect") == new.has("bResistEachEffect");
        let sides_alike = !new.has("bHiddenAreEnemies") || old.has("bHiddenAreEnemies");
        let mut demands = head::demands(new);
        demands.retain(|it| !job.head.demands.contains(it));
        let is_asked = |demand| {
            job.versions
                .iter()
                .all(|it| head::demands(&it.spell).contains(demand))
        };
        (rolls_alike
            && sides_alike
            && demands.iter().all(is_asked)
            && !is_untyped_damage(&found.tags))
        .then_some(ByGame {
            places,
            tags: found.tags,
            demands,
        })
    }
}

/// Whether some deeds can run in Python after the game has done the `first`. Python then cannot
/// know whom those affected or who has resisted them, nor tell their new units from old ones.
fn can_follow(version: &Version, first: &[usize], in_python: &[&Effect]) -> bool {
    let mut needed = in_python.to_vec();
    let mut checked = 0;
    while let Some(effect) = needed.get(checked) {
        let named = version.named_by(effect);
        if named.iter().any(|it| Some(it) <= first.last()) {
            return false;
        }
        let new = named.iter().map(|&it| &version.effects[it]);
        let new: Vec<_> = new
            .filter(|new| !needed.iter().any(|it| std::ptr::eq(*it, *new)))
            .collect();
        needed.extend(new);
        checked += 1;
    }
    let game_has = |tags: &[&str]| {
        first
            .iter()
            .any(|&it| version.effects[it].tags.has_any(tags))
    };
    let spares = [
        "bResistable",
        "bImmuneTeam",
        "bImmuneNeutral",
        "bImmuneEnemy",
        "bImmuneFlying",
        "bImmuneNotAlive",
    ];
    needed.iter().all(|effect| {
        let is_on_others = effect.is_on(EntityKind::Unit) && !effect.tags.has("bCasterOnly");
        let obstacles = [
            game_has(&["PyResult", "ConvertUnitType"]),
            is_on_others && game_has(&["CreateUnitType", "bPush"]),
            effect.tags.has("bResistable") && game_has(&spares),
        ];
        !obstacles.contains(&true)
    })
}
