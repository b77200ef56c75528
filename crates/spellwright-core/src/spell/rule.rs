//! A spell at one difficulty level: what the evaluator runs.

use super::{Area, Effect, validate};
use crate::conditions::properties::unit;
use crate::conditions::{Check, caster_tags, gather};
use crate::language::general_tags::{
    DELAY, DISPLAY_WHEN_DISABLED, FIRST_EFFECT_ONLY, HAS_CASTED, PY_HELP, PY_REQUIREMENT,
    RESIST_MODIFY,
};
use crate::language::{DefinitionError, Scope, Settings, SpellDefinition};
use crate::{Catalog, HandicapId, Names, Script, difficulty};

/// Caster prerequisites, an area and ordered effects.
#[derive(Debug)]
pub(crate) struct Rule {
    /// The cheap and selective ones first.
    pub prerequisites: Vec<Check>,
    pub requirement: Option<Script>,
    pub area: Area,
    pub effects: Vec<Effect>,
    pub first_effect_only: bool,
    pub ability: bool,
    pub world_spell: bool,
    pub marks_caster: bool,
    pub cost: i32,
    pub delay: i32,
    pub resist_modifier: i32,
    pub display_when_disabled: bool,
    pub help: Option<Script>,
}

impl Rule {
    /// What can be made of the definition. It is fit to run only if no error was added.
    pub fn compile(
        definition: &SpellDefinition,
        level: Option<HandicapId>,
        catalog: &Catalog,
        errors: &mut Vec<DefinitionError>,
    ) -> Self {
        let spell = Settings::at(&definition.settings, level);
        let area = Area::compile(&spell)
            .map_err(|error| errors.push(error))
            .unwrap_or(Area::World);
        let written = difficulty::resolve(&definition.effects, level.as_ref());
        errors.extend(validate::effect_count(&written, catalog));

        let mut effects = Vec::new();
        for effect in written {
            let settings = Settings::at(&effect.settings, level);
            let compiled = validate::target_entity(effect, &settings).and_then(|kind| {
                errors.extend(validate::misplaced_tags(kind, &settings));
                Effect::compile(kind, &settings, &spell, &catalog.names)
            });
            match compiled {
                Ok(compiled) => {
                    errors.extend(validate::fits_area(&compiled, effect, &area));
                    errors.extend(validate::fits_automation(&compiled, &spell));
                    effects.push(compiled);
                }
                Err(error) => errors.push(error),
            }
        }

        Self {
            prerequisites: prerequisites(&spell, &catalog.names)
                .map_err(|error| errors.push(error))
                .unwrap_or_default(),
            requirement: Script::of(&PY_REQUIREMENT, &spell),
            area,
            effects,
            first_effect_only: spell.flag(&FIRST_EFFECT_ONLY),
            ability: spell.flag(&caster_tags::ABILITY),
            world_spell: spell.flag(&caster_tags::WORLD_SPELL),
            marks_caster: spell.flag(&HAS_CASTED),
            cost: spell.number(&caster_tags::COST),
            delay: spell.number(&DELAY),
            resist_modifier: spell.number(&RESIST_MODIFY),
            display_when_disabled: spell.flag(&DISPLAY_WHEN_DISABLED),
            help: Script::of(&PY_HELP, &spell),
        }
    }
}

/// The spell's own prerequisites, and those that the game sets for every spell.
fn prerequisites(spell: &Settings, names: &Names) -> Result<Vec<Check>, DefinitionError> {
    let mut checks = gather(
        Scope::Spell.sections().flat_map(|it| it.conditions),
        spell,
        names,
    )?;
    checks.push(Check::implied(&unit::IMMOBILE, false));
    checks.push(Check::implied(&unit::CASTING_BLOCKED, false));
    let names_its_casters = [&caster_tags::UNITS, &caster_tags::ONE_UNIT]
        .iter()
        .any(|tag| spell.get(tag).is_some());
    if !names_its_casters {
        checks.push(Check::implied(&unit::OBJECT, false));
    }
    Check::sort(&mut checks);
    Ok(checks)
}
