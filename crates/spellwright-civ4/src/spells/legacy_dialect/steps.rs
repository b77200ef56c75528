//! The fixed steps of the game's cast, each as an effect.

mod on_the_spot;
mod on_units;

use spellwright_core::language::{EffectDefinition, EntityKind, Scope, Section, Value};
use spellwright_core::{Catalog, Id, PromotionId};

use super::reasons::Role;
use super::source::{Draft, Source};

/// Where a step acts.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Caster,
    /// The caster's tile or its city.
    Spot,
    /// Every unit within `iRange`.
    Square,
    /// The same, without the caster's tile.
    Ring,
    /// Wherever its Python pleases.
    Script,
}

pub struct Step<'s> {
    pub draft: Draft<'s>,
    pub reach: Reach,
    pub role: Role,
}

pub fn in_order<'s>(source: &'s Source<'s>, catalog: &Catalog) -> Vec<Step<'s>> {
    let mut steps = Vec::new();
    steps.extend(on_the_spot::summon(source, catalog));
    steps.extend(on_units::add_promotions(source, catalog));
    steps.extend(on_units::remove_promotions(source));
    steps.extend(on_the_spot::convert(source));
    steps.extend(on_the_spot::building(source, catalog));
    steps.extend(on_the_spot::feature(source));
    steps.extend(on_the_spot::improvement(source, catalog));
    steps.extend(on_the_spot::religion(source));
    steps.extend(on_units::damage(source, catalog));
    steps.extend(on_units::immobilise(source));
    steps.extend(on_units::push(source));
    steps.extend(on_the_spot::free_the_caster(source));
    steps.extend(on_the_spot::population(source));
    steps.extend(on_units::dispel(source));
    steps.extend(on_units::script(source));
    steps.extend(on_the_spot::sacrifice(source));
    steps
}

/// The area is a ring if no step needs more. A step that needs less says so itself.
pub fn choose_area(spell: &mut Draft, steps: &mut [Step]) {
    let range = spell.source.number("iRange").max(0);
    let any = |reach| steps.iter().any(|it| it.reach == reach);
    let is_ring = range > 0 && any(Reach::Ring) && !any(Reach::Square);
    let is_scripted = ["PyResult", "PyRequirement"]
        .iter()
        .any(|it| spell.source.has(it));
    let is_wide = range > 0 && (any(Reach::Ring) || any(Reach::Square) || is_scripted);

    if is_ring {
        spell.put(
            "iRange",
            "TargetType",
            Value::Text("SPELLTARGET_RING".to_owned()),
        );
    }
    if is_wide && !(is_ring && range == 1) {
        spell.carry("iRange", "iRange");
    }
    for step in steps {
        step.draft
            .flag_if(step.reach == Reach::Ring && !is_ring, "bImmuneCasterTile");
        step.draft
            .flag_if(step.reach == Reach::Spot && is_wide, "bCasterTileOnly");
    }
}

impl<'s> Step<'s> {
    fn new(source: &'s Source<'s>, kind: EntityKind, reach: Reach, role: Role) -> Self {
        let mut draft = Draft::new(source, Scope::Effect);
        draft.put("", "TargetEntity", Value::Text(kind.word().to_owned()));
        draft.flag_if(reach == Reach::Caster, "bCasterOnly");
        Self { draft, reach, role }
    }

    pub fn has(&self, name: &str) -> bool {
        self.draft.has(name)
    }

    pub fn may_be_automated(&self) -> bool {
        self.reach == Reach::Script || self.has("ConvertFeature") || self.has("ConvertImprovement")
    }

    pub fn rolls_resistance(&self) -> bool {
        self.has("bResistable") && self.reach != Reach::Script
    }

    pub fn reaches_the_caster(&self) -> bool {
        self.reach == Reach::Caster || (self.reach == Reach::Square && !self.has("bImmunePlayer"))
    }

    /// The promotions in one of its lists.
    pub fn promotions(&self, list: &str) -> Vec<PromotionId> {
        let found = self.draft.settings.iter().find(|it| it.tag.name == list);
        match found.map(|it| &it.value) {
            Some(Value::Ids(ids)) => ids.iter().flatten().copied().map(Id::from_index).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it removes hidden nationality, which the game refuses beside an enemy.
    pub fn unmasks(&self, catalog: &Catalog) -> bool {
        let mask = catalog.defines.hidden_nationality_promotion;
        mask.is_some_and(|it| self.promotions("RemovePromotion").contains(&it))
    }

    /// With its tags in the order of the reference: whom it addresses, and then what it does.
    pub fn into_effect(self) -> EffectDefinition {
        let order: Vec<&str> = Scope::Effect
            .sections()
            .flat_map(Section::tags)
            .map(|it| it.name)
            .collect();
        let place = |name: &str| match name {
            "PyResult" => None,
            _ => order.iter().position(|it| *it == name),
        };
        let mut effect = EffectDefinition::default();
        effect.origin = super::NOWHERE;
        effect.settings = self.draft.settings;
        effect
            .settings
            .sort_by_key(|it| place(it.tag.name).unwrap_or(usize::MAX));
        effect
    }
}
