//! One effect of a spell, at one difficulty level.

use super::links::Link;
use super::{Area, Rule};
use crate::conditions::properties::unit;
use crate::conditions::{Check, caster_tags, filter_tags, gather, state_tags};
use crate::language::general_tags::{
    CASTER_ONLY, CASTER_TILE_ONLY, CAUSES_WAR, CREATED_ONLY, EFFECT_RANGE, FINAL,
    FIRST_EFFECT_ONLY, FORBIDDEN, IGNORE_IMMUNITY, MAX_TARGETS, MIN_TARGETS, NOT_REQUIRED, ORDERS,
    PY_CITY_EFFECT, PY_RESULT, PY_TILE_EFFECT, PY_UNIT_EFFECT, RESISTABLE, SIDE_EFFECT,
    SUCCESS_CHANCE, TARGET_ENTITY, TARGET_ORDER, WHOLE_WORLD,
};
use crate::language::{DefinitionError, EntityKind, Scope, Section, Settings};
use crate::parts::{Part, damage};
use crate::{Names, Script};

/// Whom an effect addresses and what it does to them.
#[derive(Debug)]
pub(crate) struct Effect {
    /// Its place among the effects.
    pub index: usize,
    pub kind: EntityKind,
    pub caster_only: bool,
    pub caster_tile_only: bool,
    pub created_only: bool,
    /// What it addresses in place of the spell's area.
    pub own_area: Option<Area>,
    pub order: Option<Order>,
    pub ignores_immunity: bool,
    pub filters: Vec<Check>,
    pub links: Vec<Link>,
    /// Whether a later effect asks if it affected something, and if it affected a certain entity.
    pub is_counted: bool,
    pub is_traced: bool,
    /// Whether it may look at more of a tile than whether it is water.
    pub reads_tiles: bool,
    pub parts: Vec<Part>,
    pub callback: Option<Script>,
    /// `PyResult`, which runs whether or not anything was affected.
    pub result: Option<Script>,
    pub required: bool,
    pub is_forbidden: bool,
    pub min_targets: i32,
    pub is_side_effect: bool,
    pub chance: u32,
    pub max_targets: Option<i32>,
    pub resistable: bool,
    pub causes_war: bool,
    pub is_final: bool,
}

/// A `TargetOrder`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Last,
    Strongest,
    Weakest,
}

impl Order {
    fn of(settings: &Settings) -> Option<Self> {
        let word = settings.text(&TARGET_ORDER)?;
        Some(
            [Self::Last, Self::Strongest, Self::Weakest]
                [ORDERS.iter().position(|it| *it == word)?],
        )
    }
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
        earlier: &[Option<&str>],
        names: &Names,
    ) -> Result<Self, DefinitionError> {
        let caster_only = settings.flag(&CASTER_ONLY);
        let (created_only, is_forbidden) =
            (settings.flag(&CREATED_ONLY), settings.flag(&FORBIDDEN));
        let ignores_immunity = created_only || settings.flag(&IGNORE_IMMUNITY);
        let mut filters = gather(
            kind.sections().flat_map(|it| it.conditions),
            settings,
            names,
        )?;
        if kind == EntityKind::Unit && !caster_only && !ignores_immunity {
            filters.push(Check::implied(&unit::OBJECT, false));
            if !spell.flag(&caster_tags::ABILITY) {
                filters.push(Check::implied(&unit::MAGIC_IMMUNE, false));
            }
        }
        Check::sort(&mut filters);

        let part_kinds = kind.sections().flat_map(Section::parts);
        let hooks = [&PY_UNIT_EFFECT, &PY_TILE_EFFECT, &PY_CITY_EFFECT];
        Ok(Self {
            index: earlier.len(),
            kind,
            caster_only,
            created_only,
            own_area: match settings.flag(&WHOLE_WORLD) {
                true => Some(Area::World),
                false => settings.given_number(&EFFECT_RANGE).map(Area::Radius),
            },
            order: Order::of(settings),
            ignores_immunity,
            links: Link::all_of(settings, earlier)?,
            is_counted: false,
            is_traced: false,
            is_forbidden,
            min_targets: settings.number(&MIN_TARGETS),
            caster_tile_only: settings.flag(&CASTER_TILE_ONLY),
            filters,
            reads_tiles: settings.flag(&damage::CAUSES_WAR)
                || filter_tags::PLACE
                    .iter()
                    .chain(state_tags::PLACE)
                    .any(|it| settings.get(&it.tag).is_some()),
            parts: part_kinds
                .filter_map(|part| (part.build)(settings))
                .collect(),
            callback: hooks
                .into_iter()
                .find_map(|hook| Script::of(hook, settings)),
            result: Script::of(&PY_RESULT, settings),
            is_side_effect: settings.flag(&SIDE_EFFECT),
            required: !settings.flag(&NOT_REQUIRED)
                && !is_forbidden
                && !created_only
                && !spell.flag(&FIRST_EFFECT_ONLY),
            chance: settings.number(&SUCCESS_CHANCE).unsigned_abs(),
            max_targets: settings.given_number(&MAX_TARGETS),
            resistable: settings.flag(&RESISTABLE),
            causes_war: settings.flag(&CAUSES_WAR),
            is_final: settings.flag(&FINAL),
        })
    }

    /// Whether it addresses the spell's area, as it comes.
    pub fn uses_area(&self) -> bool {
        !self.caster_only && !self.caster_tile_only && !self.created_only && self.own_area.is_none()
    }

    /// Whether it reaches no further than the caster's tile.
    pub fn is_local(&self, rule: &Rule) -> bool {
        self.caster_only
            || self.caster_tile_only
            || *self.own_area.as_ref().unwrap_or(&rule.area) == Area::Radius(0)
    }

    /// It does nothing, and only asks that some entity pass its filters.
    pub fn is_prerequisite(&self) -> bool {
        self.parts.is_empty() && !self.is_scripted()
    }

    /// It only picks out entities for later effects, and so is no reason to cast.
    pub fn is_only_asked_about(&self) -> bool {
        self.is_prerequisite() && !self.required && (self.is_counted || self.is_traced)
    }

    pub fn is_scripted(&self) -> bool {
        self.callback.is_some() || self.result.is_some()
    }

    /// It has nothing to do to entities, and only runs its `PyResult`.
    pub fn is_only_a_result(&self) -> bool {
        self.parts.is_empty() && self.callback.is_none() && self.result.is_some()
    }
}
