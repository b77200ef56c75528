//! A spell at one difficulty level: what the evaluator runs.

use super::{Area, Effect, validate};
use crate::conditions::properties::unit;
use crate::conditions::{Check, caster_tags, gather};
use crate::language::general_tags::{
    DELAY, DISPLAY_WHEN_DISABLED, DISPLAY_WHEN_UNAFFORDABLE, FIRST_EFFECT_ONLY, HAS_CASTED,
    HIDDEN_ARE_ENEMIES, MISCAST_CHANCE, NO_RECHECK, NO_TARGET_NEEDED, PY_ALTERNATE_REQUIREMENT,
    PY_HELP, PY_MISCAST, PY_REQUIREMENT, RESIST_EACH_EFFECT, RESIST_MODIFY,
};
use crate::language::{DefinitionError, Scope, Settings, SpellDefinition};
use crate::parts::convert_unit::UPGRADE;
use crate::{Catalog, HandicapId, Names, Script, difficulty};

/// Caster prerequisites, an area and ordered effects.
#[derive(Debug)]
pub(crate) struct Rule {
    /// The cheap and selective ones first.
    pub prerequisites: Vec<Check>,
    pub requirement: Option<Script>,
    pub alternate_requirement: Option<Script>,
    pub area: Area,
    pub effects: Vec<Effect>,
    pub first_effect_only: bool,
    pub ability: bool,
    pub world_spell: bool,
    pub marks_caster: bool,
    pub ignores_has_cast: bool,
    pub cost: i32,
    pub delay: i32,
    pub resist_modifier: i32,
    pub resists_each_effect: bool,
    pub hidden_are_enemies: bool,
    pub needs_a_target: bool,
    pub is_rechecked: bool,
    /// An effect has `bUpgrade`, so traits change the cost.
    pub is_upgrade: bool,
    pub miscast_chance: i32,
    pub on_miscast: Option<Script>,
    /// The names of the tags that only the mod's own game understands.
    pub foreign_tags: Vec<String>,
    pub display_when_unaffordable: bool,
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
        let mut is_upgrade = false;
        let ids: Vec<Option<&str>> = written.iter().map(|it| it.id.as_deref()).collect();
        let allowed = written
            .into_iter()
            .take(catalog.defines.max_spell_effects.saturating_add(1));
        for (index, effect) in allowed.enumerate() {
            let settings = Settings::at(&effect.settings, level);
            is_upgrade |= settings.flag(&UPGRADE);
            let compiled = validate::target_entity(effect, &settings).and_then(|kind| {
                errors.extend(validate::misplaced_tags(kind, &settings));
                Effect::compile(kind, &settings, &spell, &ids[..index], &catalog.names)
            });
            match compiled {
                Ok(compiled) => {
                    errors.extend(validate::follows_a_creation(&compiled, effect));
                    errors.extend(validate::missing_items(&settings));
                    errors.extend(validate::fits_area(&compiled, effect, &area));
                    errors.extend(validate::fits_automation(&compiled, &spell));
                    effects.push(compiled);
                }
                Err(error) => errors.push(error),
            }
        }

        note_links(&mut effects);
        Self {
            prerequisites: prerequisites(&spell, &catalog.names)
                .map_err(|error| errors.push(error))
                .unwrap_or_default(),
            requirement: Script::of(&PY_REQUIREMENT, &spell),
            alternate_requirement: Script::of(&PY_ALTERNATE_REQUIREMENT, &spell),
            area,
            effects,
            first_effect_only: spell.flag(&FIRST_EFFECT_ONLY),
            ability: spell.flag(&caster_tags::ABILITY),
            world_spell: spell.flag(&caster_tags::WORLD_SPELL),
            marks_caster: spell.flag(&HAS_CASTED),
            ignores_has_cast: spell.flag(&caster_tags::IGNORE_HAS_CAST),
            cost: spell.number(&caster_tags::COST),
            delay: spell.number(&DELAY),
            resist_modifier: spell.number(&RESIST_MODIFY),
            resists_each_effect: spell.flag(&RESIST_EACH_EFFECT),
            hidden_are_enemies: spell.flag(&HIDDEN_ARE_ENEMIES),
            needs_a_target: !spell.flag(&NO_TARGET_NEEDED),
            is_rechecked: !spell.flag(&NO_RECHECK),
            is_upgrade,
            miscast_chance: spell.number(&MISCAST_CHANCE),
            on_miscast: Script::of(&PY_MISCAST, &spell),
            foreign_tags: definition
                .foreign_tags
                .iter()
                .map(|(name, _)| name.clone())
                .collect(),
            display_when_unaffordable: spell.flag(&DISPLAY_WHEN_UNAFFORDABLE),
            display_when_disabled: spell.flag(&DISPLAY_WHEN_DISABLED),
            help: Script::of(&PY_HELP, &spell),
        }
    }
}

/// Only what is asked about is marked in a cast.
fn note_links(effects: &mut [Effect]) {
    let links = effects.iter().flat_map(|it| &it.links);
    let asked: Vec<(usize, bool)> = links
        .flat_map(|link| link.effects.iter().map(|&it| (it, link.is_of_entity)))
        .collect();
    for effect in effects {
        effect.is_counted = asked.contains(&(effect.index, false));
        effect.is_traced = asked.contains(&(effect.index, true));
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
    checks.push(Check::implied(&unit::CASTING_BLOCKED, false).innate());
    let names_its_casters = [&caster_tags::UNITS, &caster_tags::ONE_UNIT]
        .iter()
        .any(|tag| spell.get(tag).is_some());
    if !names_its_casters {
        checks.push(Check::implied(&unit::OBJECT, false).innate());
    }
    Check::sort(&mut checks);
    Ok(checks)
}
