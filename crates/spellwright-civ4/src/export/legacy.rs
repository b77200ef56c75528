//! Finds the legacy tags that translate to some effects.

use spellwright_core::Catalog;
use spellwright_core::language::{EntityKind, SpellDefinition};
use spellwright_source::SourceFile;
use spellwright_source::xml::{Document, Element, escape_text};

use super::head::Legacy;
use super::tags::{Effect, Entry, Reach, Version};
use crate::spells::legacy_dialect::{self, tags};

/// The tags of effects that legacy spells have under the same or another name.
const RENAMED: [(&str, &str); 19] = [
    ("CreateUnitType", "CreateUnitType"),
    ("bCopyCastersPromotions", "bCopyCastersPromotions"),
    ("CreateUnitPromotion", "CreateUnitPromotion"),
    ("bImmobileUnitCreate", "bImmobileUnitCreate"),
    ("ConvertUnitType", "ConvertUnitType"),
    ("CreateBuildingType", "CreateBuildingType"),
    ("ConvertFeature", "CreateFeatureType"),
    ("ConvertImprovement", "CreateImprovementType"),
    ("SpreadReligion", "SpreadReligion"),
    ("iDamage", "iDamage"),
    ("DamageType", "DamageType"),
    ("iImmobileTurns", "iImmobileTurns"),
    ("bPush", "bPush"),
    ("iChangePopulation", "iChangePopulation"),
    ("PyResult", "PyResult"),
    ("bKill", "bSacrificeCaster"),
    ("bResistable", "bResistable"),
    ("bImmuneFlying", "bImmuneFlying"),
    ("bImmuneNotAlive", "bImmuneNotAlive"),
];

/// A dispel adds its own to these, so they cannot be read off its effects.
const SIDES: [&str; 3] = ["bImmuneTeam", "bImmuneNeutral", "bImmuneEnemy"];

/// The tags that say where an effect acts and what it means for the dry run.
const PLACING: [&str; 6] = [
    "bNotRequired",
    "bSideEffect",
    "bCasterTileOnly",
    "bImmuneCasterTile",
    "iEffectRange",
    "bWholeWorld",
];

/// Legacy tags that do what some effects do, and all that they translate to beside a `head`.
pub(super) struct Match {
    pub tags: Vec<Legacy>,
    pub definition: SpellDefinition,
    pub version: Version,
}

/// The legacy tags for exactly these effects, if there are any.
pub(super) fn matching(
    source: &Version,
    effects: &[&Effect],
    head: &[Legacy],
    catalog: &mut Catalog,
) -> Option<Match> {
    let guess = guess(source, effects)?;
    let mut choices: Vec<Vec<&'static str>> = (0..1 << SIDES.len())
        .map(|bits| {
            (0..SIDES.len())
                .filter(|it| bits >> it & 1 == 1)
                .map(|it| SIDES[it])
                .collect()
        })
        .collect();
    choices.sort_by_key(Vec::len);
    choices.into_iter().find_map(|sides| {
        let mut tags = guess.clone();
        tags.extend(sides.into_iter().map(|it| (it, "1".to_owned())));
        let definition = translate(&[head, &tags].concat(), catalog);
        let version = Version::at(&definition, None, &catalog.names);
        let is_alike = |(old, new): (&&Effect, &Effect)| {
            shape(source, old) == shape(&version, new)
                && (source.is_required(old) || !version.is_required(new) || new.is_only_a_result())
        };
        (effects.len() == version.effects.len()
            && effects.iter().zip(&version.effects).all(is_alike))
        .then_some(Match {
            tags,
            definition,
            version,
        })
    })
}

fn shape<'e>(version: &Version, effect: &'e Effect) -> (Reach, Vec<&'e Entry>) {
    let mut tags: Vec<&Entry> = effect
        .tags
        .0
        .iter()
        .filter(|it| !PLACING.contains(&it.0))
        .collect();
    tags.sort();
    (version.reach(effect), tags)
}

/// What the tags would have to be. Translating them shows whether they are.
fn guess(source: &Version, effects: &[&Effect]) -> Option<Vec<Legacy>> {
    let mut guess: Vec<Legacy> = Vec::new();
    let mut put = |tag: &'static str, text: &dyn ToString| {
        if guess.iter().all(|it| it.0 != tag) && text.to_string() != "0" {
            guess.push((tag, text.to_string()));
        }
    };
    for effect in effects {
        let own = &effect.tags;
        for (tag, legacy) in RENAMED {
            own.word(tag).inspect(|it| put(legacy, it));
        }
        if own.has("CreateUnitType") {
            put("iCreateUnitNum", &own.number("iCreateUnitNum").unwrap_or(1));
            put(
                "bPermanentUnitCreate",
                &u8::from(own.number("iUnitDuration") == Some(-1)),
            );
        }
        if own.has("iDamage") {
            put("iDamageLimit", &own.number("iDamageLimit").unwrap_or(100));
        }
        let is_a_buff = own.has_any(&["AddPromotion", "RemovePromotion"]);
        put(
            "bBuffCasterOnly",
            &u8::from(is_a_buff && own.has("bCasterOnly")),
        );
        put("bRemoveHasCasted", &u8::from(own.has("bSetHasCasted")));
        put(
            "bDispel",
            &u8::from(own.has_any(&["bDispelHelpful", "bDispelHarmful"])),
        );
    }
    for (list, slots) in [
        ("AddPromotion", tags::ADDED),
        ("RemovePromotion", tags::REMOVED),
    ] {
        let promotions: Vec<&String> = effects.iter().flat_map(|it| it.tags.words(list)).collect();
        if promotions.len() > slots.len() {
            return None;
        }
        slots
            .iter()
            .zip(promotions)
            .for_each(|(slot, id)| put(slot, id));
    }
    let on_units = effects.iter().filter(|it| it.is_on(EntityKind::Unit));
    let mut reaches = on_units.map(|it| source.reach(it)).chain([source.area()]);
    let range = reaches.find_map(|reach| match reach {
        Reach::Square(range) | Reach::Ring(range) => Some(range),
        _ => None,
    });
    put("iRange", &range.unwrap_or(0));
    Some(guess)
}

pub(super) fn leaf((tag, text): &Legacy) -> String {
    format!("<{tag}>{}</{tag}>", escape_text(text))
}

fn translate(tags: &[Legacy], catalog: &mut Catalog) -> SpellDefinition {
    let text = format!(
        "<SpellInfo>{}</SpellInfo>",
        String::from_iter(tags.iter().map(leaf))
    );
    let (document, _) = Document::parse(SourceFile::from_text("", text));
    let tags: Vec<Element> = document.roots().flat_map(Element::children).collect();
    legacy_dialect::translate(&tags, catalog).definition
}
