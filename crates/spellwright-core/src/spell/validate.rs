//! The mistakes that make a definition no spell at all.

use super::{Area, Effect};
use crate::conditions::{Test, state_tags};
use crate::difficulty::duplicates;
use crate::language::general_tags::{AUTOMATE_TERRAIN, NO_TILES, TARGET_ENTITY};
use crate::language::{
    DefinitionError, EffectDefinition, EntityKind, Section, Setting, Settings, SpellDefinition,
    ValueType,
};
use crate::parts::Part;
use crate::words::or_list;
use crate::{Catalog, HandicapId, Names};

/// Two entries for one slot and level, and levels without a slot.
pub fn overrides(definition: &SpellDefinition, names: &Names) -> Vec<DefinitionError> {
    let at_level = |level: Option<HandicapId>| {
        level
            .map(|level| format!(" for `{}`", names.key(level)))
            .unwrap_or_default()
    };
    let tag_lists = definition
        .effects
        .iter()
        .map(|it| &it.settings)
        .chain([&definition.settings]);
    let tags = tag_lists
        .flat_map(|settings| duplicates(settings))
        .map(|(_, repeat)| DefinitionError {
            code: "duplicate-tag",
            message: format!(
                "`{}` is given twice{}",
                repeat.tag.name,
                at_level(repeat.level)
            ),
            help: match repeat.tag.value_type {
                ValueType::Ids { item, .. } => {
                    format!("write it once, with a `<{item}>` for each id")
                }
                _ => "remove one, or give each its own `difficulty`".to_owned(),
            },
            origin: repeat.origin,
        });
    let effects = duplicates(&definition.effects)
        .into_iter()
        .map(|(_, repeat)| DefinitionError {
            code: "duplicate-effect",
            message: format!(
                "the effect `{}` is given twice{}",
                repeat.id.as_deref().unwrap_or_default(),
                at_level(repeat.level)
            ),
            help: "rename one, or give each its own `difficulty`".to_owned(),
            origin: repeat.origin,
        });
    let unnamed = definition
        .effects
        .iter()
        .filter(|it| it.level.is_some() && it.id.is_none());
    let unnamed = unnamed.map(|effect| DefinitionError {
        code: "missing-effect-id",
        message: "an effect with a `difficulty` needs an `id`".to_owned(),
        help: "add id=\"name\", the same as on the effect that it replaces, if any".to_owned(),
        origin: effect.origin,
    });
    tags.chain(effects).chain(unnamed).collect()
}

/// Numbers that a host set without parsing them, and that their tags cannot hold.
pub fn numbers(definition: &SpellDefinition) -> impl Iterator<Item = DefinitionError> {
    definition.all_settings().filter_map(|setting| {
        let error = setting.tag.check(&setting.value).err()?;
        Some(DefinitionError {
            code: error.code,
            message: error.message,
            help: "give a number within the bounds".to_owned(),
            origin: setting.origin,
        })
    })
}

pub fn effect_count(effects: &[&EffectDefinition], catalog: &Catalog) -> Option<DefinitionError> {
    let most = catalog.defines.max_spell_effects;
    effects.get(most).map(|first_too_many| DefinitionError {
        code: "too-many-effects",
        message: format!(
            "the spell has {} effects, but {most} is the most",
            effects.len()
        ),
        help: "raise NUM_SPELL_EFFECTS in GlobalDefinesAlt.xml, up to 500".to_owned(),
        origin: first_too_many.origin,
    })
}

pub fn target_entity(
    effect: &EffectDefinition,
    settings: &Settings,
) -> Result<EntityKind, DefinitionError> {
    EntityKind::of(settings).ok_or_else(|| DefinitionError {
        code: "missing-tag",
        message: format!("this effect has no `{}`", TARGET_ENTITY.name),
        help: format!("add one: {}", or_list(EntityKind::WORDS)),
        origin: effect.origin,
    })
}

pub fn misplaced_tags(kind: EntityKind, settings: &Settings) -> Vec<DefinitionError> {
    let allows = |kind: EntityKind, setting: &Setting| {
        kind.sections()
            .flat_map(Section::tags)
            .any(|tag| tag.name == setting.tag.name)
    };
    let error = |setting: &Setting| {
        let allowed = EntityKind::ALL
            .into_iter()
            .filter(|&other| allows(other, setting));
        DefinitionError {
            code: "wrong-entity",
            message: format!(
                "`{}` cannot be used with `{}`",
                setting.tag.name,
                kind.word()
            ),
            help: format!(
                "it belongs in an effect on {}",
                or_list(allowed.map(EntityKind::word))
            ),
            origin: setting.origin,
        }
    };
    settings
        .iter()
        .filter(|setting| !allows(kind, setting))
        .map(error)
        .collect()
}

pub fn follows_a_creation(effect: &Effect, written: &EffectDefinition) -> Option<DefinitionError> {
    (effect.created_only && effect.index == 0).then(|| DefinitionError {
        code: "missing-tag",
        message: "this effect has `bCreatedUnitsOnly`, but no effect comes before it".to_owned(),
        help: "put it right after the effect that creates the units".to_owned(),
        origin: written.origin,
    })
}

/// Bounds on a count that does not say what is counted.
pub fn missing_items(settings: &Settings) -> impl Iterator<Item = DefinitionError> {
    state_tags::OWNER.iter().filter_map(|condition| {
        let Some(Test::NotBelow(measure) | Test::NotAbove(measure)) = condition.tests[0] else {
            return None;
        };
        let item = measure.item.filter(|it| settings.get(it).is_none())?;
        Some(DefinitionError {
            code: "missing-tag",
            origin: settings.get(&condition.tag)?.origin,
            message: format!("`{}` needs a `{}`", condition.tag.name, item.name),
            help: "say what is counted".to_owned(),
        })
    })
}

pub fn fits_area(
    effect: &Effect,
    written: &EffectDefinition,
    area: &Area,
) -> Option<DefinitionError> {
    (*area == Area::None && effect.kind != EntityKind::Player).then(|| DefinitionError {
        code: "effect-without-area",
        message: format!(
            "a spell with `{NO_TILES}` cannot have an effect on `{}`",
            effect.kind.word()
        ),
        help: "remove the `TargetType` to reach the caster's tile".to_owned(),
        origin: written.origin,
    })
}

pub fn fits_automation(effect: &Effect, spell: &Settings) -> Option<DefinitionError> {
    let automate = spell.get(&AUTOMATE_TERRAIN)?;
    let only_edits_tiles = effect
        .parts
        .iter()
        .all(|part| matches!(part, Part::EditTile(_)) || part.only_tells());
    let fits = match effect.kind {
        _ if effect.is_only_a_result() => true,
        EntityKind::Tile => only_edits_tiles,
        _ => effect.caster_only && effect.is_prerequisite(),
    };
    (!fits).then(|| DefinitionError {
        code: "automation-beyond-tiles",
        message: format!(
            "`{}` is set, but the spell reaches beyond tiles",
            automate.tag.name
        ),
        help: "remove the tag, or the effects that concern units, cities or players".to_owned(),
        origin: automate.origin,
    })
}
