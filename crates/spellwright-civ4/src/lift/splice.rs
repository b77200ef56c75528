//! Puts drafts in the place of a translated spell's Python.

use spellwright_core::Names;
use spellwright_core::language::{EffectDefinition, Scope, Setting, SpellDefinition, Value};
use spellwright_scripts::lift::{Draft, DraftEffect};

use super::shared;
use crate::spells::legacy_dialect::NOWHERE;

/// The filters that mean the same as a prerequisite, each with the tags that it cannot stand beside.
const OF_THE_CASTER: [(&str, &[&str]); 5] = [
    ("PromotionAndPrereqs", &[]),
    ("PromotionAndBlocks", &[]),
    (
        "UnitAndBlocks",
        &["UnitPrereq", "UnitAndBlocks", "UnitInStackPrereq"],
    ),
    ("UnitCombatAndBlocks", &["UnitCombatPrereq"]),
    ("bNoSpellUnit", &[]),
];

/// The flags that tell a `PyResult` who is immune.
pub(super) fn immunities(definition: &SpellDefinition) -> Vec<&'static str> {
    let scripted = definition
        .effects
        .iter()
        .filter(|it| has(&it.settings, "PyResult"));
    let tags = scripted.flat_map(|it| &it.settings).map(|it| it.tag.name);
    tags.filter(|it| it.starts_with("bImmune")).collect()
}

/// The definition with its requirement, its result or both lifted.
pub(super) fn splice(
    original: &SpellDefinition,
    [requirement, result]: [Option<&Draft>; 2],
    names: &mut Names,
) -> Result<SpellDefinition, String> {
    let mut spell = Splice {
        definition: original.clone(),
        names,
    };
    let mut drafts =
        [requirement, result].map(|it| it.map(|it| it.effects.clone()).unwrap_or_default());
    let scripted = original
        .effects
        .iter()
        .position(|it| has(&it.settings, "PyResult"))
        .filter(|_| result.is_some());
    if let Some(place) = scripted {
        spell.definition.effects.remove(place);
    }

    if let Some(draft) = requirement {
        spell.retire_requirement(draft.has_ai_advice)?;
        spell.take_prerequisites(&mut drafts[0])?;
    }
    if let Some(place) = scripted {
        shared::share_picks(
            &mut drafts,
            &spell.definition.effects[..place],
            spell.has("iDelay"),
        );
    }
    spell.settle_area(&mut drafts)?;
    for (place, draft) in [(scripted, &drafts[1]), (Some(0), &drafts[0])] {
        let effects = draft
            .iter()
            .map(|it| spell.effect(it))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(place) = place {
            spell.definition.effects.splice(place..place, effects);
        }
    }

    // The game asks a spell with Python for no reason to cast it.
    let is_a_reason = |it: &EffectDefinition| {
        ![
            "bNotRequired",
            "bForbidden",
            "bCreatedUnitsOnly",
            "bSideEffect",
        ]
        .iter()
        .any(|tag| has(&it.settings, tag))
    };
    if !spell.has("bNoTargetNeeded") && !spell.definition.effects.iter().any(is_a_reason) {
        spell.put("bNoTargetNeeded", "1")?;
    }
    let mut pieces: Vec<String> = [requirement, result]
        .into_iter()
        .flatten()
        .flat_map(|it| &it.pieces)
        .map(ToString::to_string)
        .collect();
    let mut seen = std::collections::HashSet::new();
    pieces.retain(|it| seen.insert(it.clone()));
    if !pieces.is_empty() {
        spell.put("LiftedFrom", &pieces.join(" "))?;
    }
    Ok(spell.definition)
}

fn has(settings: &[Setting], tag: &str) -> bool {
    settings.iter().any(|it| it.tag.name == tag)
}

struct Splice<'a> {
    definition: SpellDefinition,
    names: &'a mut Names,
}

impl Splice<'_> {
    fn has(&self, tag: &str) -> bool {
        has(&self.definition.settings, tag)
    }

    fn setting(&mut self, scope: Scope, tag: &str, text: &str) -> Result<Setting, String> {
        let tag = scope.tag(tag).map_err(|it| it.message)?;
        let mut setting = Setting::new(tag, tag.parse(text, self.names).map_err(|it| it.message)?);
        setting.origin = NOWHERE;
        Ok(setting)
    }

    fn put(&mut self, tag: &str, text: &str) -> Result<(), String> {
        let setting = self.setting(Scope::Spell, tag, text)?;
        self.definition.settings.push(setting);
        Ok(())
    }

    fn effect(&mut self, draft: &DraftEffect) -> Result<EffectDefinition, String> {
        let mut effect = EffectDefinition::default();
        (effect.id, effect.origin) = (draft.id.clone(), NOWHERE);
        for (tag, text) in &draft.tags {
            effect.settings.extend(
                Some(self.setting(Scope::Effect, tag, text)?).filter(|it| !it.is_default()),
            );
        }
        Ok(effect)
    }

    fn retire_requirement(&mut self, is_advice: bool) -> Result<(), String> {
        let advice = Scope::Spell.tag("PyAIAdvice").map_err(|it| it.message)?;
        self.definition.settings.retain_mut(|it| match it.tag.name {
            "PyRequirement" => {
                it.tag = advice;
                is_advice
            }
            _ => true,
        });
        Ok(())
    }

    /// A prerequisite is quicker and plainer than a test of the caster. But its failure hides the
    /// spell, and keeps the unit from counting as a caster.
    fn take_prerequisites(&mut self, effects: &mut Vec<DraftEffect>) -> Result<(), String> {
        let is_test = |it: &&mut DraftEffect| {
            let has = |tag| it.tags.iter().any(|it| it.0 == tag);
            it.id.is_none() && has("bCasterOnly") && !has("bForbidden")
        };
        let may_hide = !self.has("bDisplayWhenDisabled") && !self.has("OnePerCasterPrereq");
        let Some(test) = effects.last_mut().filter(|it| may_hide && is_test(it)) else {
            return Ok(());
        };
        for (tag, rivals) in OF_THE_CASTER {
            if let Some(place) = test
                .tags
                .iter()
                .position(|it| it.0 == tag)
                .filter(|_| !rivals.iter().any(|it| self.has(it)))
            {
                self.put(tag, &test.tags.remove(place).1)?;
            }
        }
        if test
            .tags
            .iter()
            .all(|it| it.0 == "TargetEntity" || it.0 == "bCasterOnly")
        {
            effects.pop();
        }
        Ok(())
    }

    /// A spell whose area was all in its script takes that of its first deed. An effect then names its
    /// own only if it is another.
    fn settle_area(&mut self, drafts: &mut [Vec<DraftEffect>; 2]) -> Result<(), String> {
        let uses_area = |it: &EffectDefinition| {
            let is_global = it
                .settings
                .iter()
                .any(|it| it.value == Value::Text("ENTITY_GLOBAL".to_owned()));
            !is_global && !has(&it.settings, "bCasterOnly") && !has(&it.settings, "bCasterTileOnly")
        };
        if !self.has("iRange")
            && !self.has("TargetType")
            && !self.definition.effects.iter().any(uses_area)
        {
            match drafts[1]
                .iter()
                .flat_map(|it| &it.tags)
                .find(|it| it.0 == "iEffectRange" || it.0 == "bWholeWorld")
            {
                Some((tag, range)) if tag == "iEffectRange" => self.put("iRange", range)?,
                Some(_) => self.put("TargetType", "SPELLTARGET_WORLD")?,
                None => {}
            }
        }
        let value = |tag| {
            self.definition
                .settings
                .iter()
                .find(|it| it.tag.name == tag)
                .map(|it| &it.value)
        };
        let range = |absent: i32| match value("iRange") {
            Some(Value::Number(range)) => range.to_string(),
            _ => absent.to_string(),
        };
        let on = |tag| (tag, "1".to_owned());
        let implied = match value("TargetType") {
            Some(Value::Text(word)) if word == "SPELLTARGET_WORLD" => vec![on("bWholeWorld")],
            Some(_) => vec![("iEffectRange", range(1)), on("bImmuneCasterTile")],
            None if range(0) == "0" => vec![on("bCasterTileOnly")],
            None => vec![("iEffectRange", range(0))],
        };
        let is_implied =
            |(tag, text): &(String, String)| implied.iter().any(|it| it.0 == tag && it.1 == *text);
        for effect in drafts.iter_mut().flatten() {
            if effect.tags.iter().filter(|it| is_implied(it)).count() == implied.len() {
                effect.tags.retain(|it| !is_implied(it));
            }
        }
        Ok(())
    }
}
