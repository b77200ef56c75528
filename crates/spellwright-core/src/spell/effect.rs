//! One effect of a spell, at one difficulty level.

use crate::conditions::properties::unit;
use crate::conditions::{Check, caster_tags, filter_tags, gather};
use crate::language::general_tags::{
    CASTER_ONLY, CASTER_TILE_ONLY, CAUSES_WAR, FINAL, FIRST_EFFECT_ONLY, MAX_TARGETS, NOT_REQUIRED,
    PY_CITY_EFFECT, PY_RESULT, PY_TILE_EFFECT, PY_UNIT_EFFECT, RESISTABLE, SIDE_EFFECT,
    SUCCESS_CHANCE, TARGET_ENTITY,
};
use crate::language::{DefinitionError, EntityKind, Scope, Section, Settings};
use crate::parts::{Part, damage};
use crate::{Names, Script};

/// Whom an effect addresses and what it does to them.
#[derive(Debug)]
pub(crate) struct Effect {
    pub kind: EntityKind,
    pub caster_only: bool,
    pub caster_tile_only: bool,
    pub filters: Vec<Check>,
    /// Whether it may look at more of a tile than whether it is water.
    pub reads_tiles: bool,
    pub parts: Vec<Part>,
    pub callback: Option<Script>,
    /// `PyResult`, which runs whether or not anything was affected.
    pub result: Option<Script>,
    pub required: bool,
    pub is_side_effect: bool,
    pub chance: u32,
    pub max_targets: Option<i32>,
    pub resistable: bool,
    pub causes_war: bool,
    pub is_final: bool,
}

impl EntityKind {
    pub(crate) fn of(effect: &Settings) -> Option<Self> {
        let word = effect.text(&TARGET_ENTITY)?;
        Self::ALL.into_iter().find(|kind| kind.word() == word)
    }

    pub(crate) fn sections(self) -> impl Iterator<Item = &'static Section> {
        Scope::Effect
            .sections()
            .filter(move |section| section.entities.contains(&self))
    }
}

impl Effect {
    pub fn compile(
        kind: EntityKind,
        settings: &Settings,
        spell: &Settings,
        names: &Names,
    ) -> Result<Self, DefinitionError> {
        let caster_only = settings.flag(&CASTER_ONLY);
        let mut filters = gather(
            kind.sections().flat_map(|it| it.conditions),
            settings,
            names,
        )?;
        if kind == EntityKind::Unit && !caster_only {
            filters.push(Check::implied(&unit::OBJECT, false));
            if !spell.flag(&caster_tags::ABILITY) {
                filters.push(Check::implied(&unit::MAGIC_IMMUNE, false));
            }
        }
        Check::sort(&mut filters);

        let part_kinds = kind.sections().flat_map(|section| section.parts);
        let hooks = [&PY_UNIT_EFFECT, &PY_TILE_EFFECT, &PY_CITY_EFFECT];
        Ok(Self {
            kind,
            caster_only,
            caster_tile_only: settings.flag(&CASTER_TILE_ONLY),
            filters,
            reads_tiles: settings.flag(&damage::CAUSES_WAR)
                || filter_tags::PLACE
                    .iter()
                    .any(|it| settings.get(&it.tag).is_some()),
            parts: part_kinds
                .filter_map(|part| (part.build)(settings))
                .collect(),
            callback: hooks
                .into_iter()
                .find_map(|hook| Script::of(hook, settings)),
            result: Script::of(&PY_RESULT, settings),
            is_side_effect: settings.flag(&SIDE_EFFECT),
            required: !settings.flag(&NOT_REQUIRED) && !spell.flag(&FIRST_EFFECT_ONLY),
            chance: settings.number(&SUCCESS_CHANCE).unsigned_abs(),
            max_targets: settings.given_number(&MAX_TARGETS),
            resistable: settings.flag(&RESISTABLE),
            causes_war: settings.flag(&CAUSES_WAR),
            is_final: settings.flag(&FINAL),
        })
    }

    /// It does nothing, and only asks that some entity pass its filters.
    pub fn is_prerequisite(&self) -> bool {
        self.parts.is_empty() && !self.is_scripted()
    }

    pub fn is_scripted(&self) -> bool {
        self.callback.is_some() || self.result.is_some()
    }

    /// It has nothing to do to entities, and only runs its `PyResult`.
    pub fn is_only_a_result(&self) -> bool {
        self.parts.is_empty() && self.callback.is_none() && self.result.is_some()
    }
}
