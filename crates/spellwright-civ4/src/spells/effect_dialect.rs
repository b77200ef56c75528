//! Reads a `SpellInfo` of the effect dialect. The tag table in the core says what each tag holds.

use spellwright_core::language::{
    EffectDefinition, Scope, Setting, SpellDefinition, Tag, Value, ValueError, ValueType,
};
use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_core::{HandicapId, Names};
use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Edit, Location};

use super::foreign;
use super::legacy_dialect::tags::OF_THE_LOADER;
use crate::infos::Entry;

pub const EFFECTS: &str = "SpellEffects";
const EFFECT: &str = "SpellEffect";
const DIFFICULTY: &str = "difficulty";
const EFFECT_ID: &str = "id";

/// Whether a spell or an effect has a tag of that name.
pub fn has_tag(name: &str) -> bool {
    Scope::Spell.has(name) || Scope::Effect.has(name)
}

/// Whether the spell has effects, or plainly tries to. A slip must not make it a legacy spell.
pub fn is_meant(entry: &Entry) -> bool {
    let holds_effects =
        |tag: Element| tag.child(EFFECT).is_some() || tag.child("TargetEntity").is_some();
    entry
        .tags()
        .any(|tag| tag.name().eq_ignore_ascii_case(EFFECTS) || holds_effects(tag))
}

/// The definition that a spell's tags give, with the element behind each of its `origin`s.
/// A tag that `is_declared` by the mod's schema and unknown to us is the mod's own.
pub fn read<'a>(
    tags: &[Element<'a>],
    names: &mut Names,
    is_declared: &dyn Fn(&str) -> bool,
) -> Result<(SpellDefinition, Vec<Element<'a>>), Vec<Diagnostic>> {
    let (definition, origins, errors) = read_leniently(tags, names, is_declared);
    if errors.is_empty() {
        Ok((definition, origins))
    } else {
        Err(errors)
    }
}

/// The same without the tags that could not be read, and with their errors.
pub fn read_leniently<'a>(
    tags: &[Element<'a>],
    names: &mut Names,
    is_declared: &dyn Fn(&str) -> bool,
) -> (SpellDefinition, Vec<Element<'a>>, Vec<Diagnostic>) {
    let mut reader = Reader {
        names,
        origins: Vec::new(),
        errors: Vec::new(),
    };
    let is_foreign = |it: &Element| {
        it.name() == foreign::WRAPPER
            || (foreign::is_unambiguous(it.name()) && is_declared(it.name()))
    };
    let (own, ours): (Vec<Element>, Vec<Element>) = tags.iter().partition(|it| is_foreign(it));
    let mut definition = reader.spell(&ours);
    let unwrapped = |it: Element<'a>| {
        if it.name() == foreign::WRAPPER {
            it.children().collect()
        } else {
            vec![it]
        }
    };
    definition.foreign_tags = foreign::summarise(own.into_iter().flat_map(unwrapped));
    (definition, reader.origins, reader.errors)
}

struct Reader<'a, 'n> {
    names: &'n mut Names,
    /// The element behind each `origin` of the definition.
    origins: Vec<Element<'a>>,
    errors: Vec<Diagnostic>,
}

impl<'a> Reader<'a, '_> {
    fn spell(&mut self, tags: &[Element<'a>]) -> SpellDefinition {
        let mut definition = SpellDefinition::default();
        for &element in tags {
            let name = element.name();
            if name != EFFECTS
                && name
                    .get(..EFFECT.len())
                    .is_some_and(|it| it.eq_ignore_ascii_case(EFFECT))
            {
                self.refuse(
                    "unknown-tag",
                    element,
                    format!("each `<{EFFECT}>` belongs inside `<{EFFECTS}>`, spelt exactly so"),
                );
                continue;
            }
            if name != EFFECTS && !OF_THE_LOADER.contains(&name) {
                definition
                    .settings
                    .extend(self.setting(element, Scope::Spell));
                continue;
            }
            self.refuse_attributes(element, &[]);
            if tags.iter().find(|it| it.name() == name) != Some(&element) {
                self.refuse("duplicate-tag", element, format!("`{name}` is given twice"));
            } else if name == EFFECTS {
                let effects = self.items(element, EFFECT).into_iter();
                definition.effects = effects.map(|effect| self.effect(effect)).collect();
            }
        }
        definition
    }

    fn effect(&mut self, element: Element<'a>) -> EffectDefinition {
        let errors_before = self.errors.len();
        self.refuse_attributes(element, &[EFFECT_ID, DIFFICULTY]);
        let mut effect = EffectDefinition::default();
        effect.origin = self.remember(element);
        effect.level = self.level(element);
        let id = element
            .attribute(EFFECT_ID)
            .map(|id| id.value().trim().to_owned());
        // Without its level it would pass for a repeat of the general effect.
        let is_misread = effect.level.is_none() && self.errors.len() > errors_before;
        effect.id = id.filter(|id| !id.is_empty() && !is_misread);
        effect.settings = element
            .children()
            .filter_map(|tag| self.setting(tag, Scope::Effect))
            .collect();
        effect
    }

    fn setting(&mut self, element: Element<'a>, scope: Scope) -> Option<Setting> {
        let tag = self.report(scope.tag(element.name()), element.name_location(), |it| {
            element.renaming(it)
        })?;
        self.refuse_attributes(element, &[DIFFICULTY]);
        let level = self.level(element);
        // Without its level it would pass for a repeat of the general tag.
        let is_misread = level.is_none()
            && element
                .attributes()
                .any(|it| !is_namespace(it.qualified_name()));
        let mut setting = Setting::new(tag, self.value(element, tag)?);
        setting.level = level;
        setting.origin = self.remember(element);
        Some(setting).filter(|_| !is_misread)
    }

    fn value(&mut self, element: Element<'a>, tag: &Tag) -> Option<Value> {
        match (tag.value_type, element.children().next()) {
            (ValueType::Ids { item, .. }, Some(_)) => Some(self.list(element, tag, item)),
            _ => self.text(element, tag),
        }
    }

    fn list(&mut self, element: Element<'a>, tag: &Tag, item: &str) -> Value {
        let mut ids = Vec::new();
        for child in self.items(element, item) {
            self.refuse_attributes(child, &[]);
            if let Some(Value::Ids(more)) = self.text(child, tag) {
                ids.extend(more);
            }
        }
        if ids.is_empty() {
            Value::Absent
        } else {
            Value::Ids(ids)
        }
    }

    fn text(&mut self, element: Element<'a>, tag: &Tag) -> Option<Value> {
        if let Some(child) = element.children().next() {
            let message = format!("`{}` holds one value, not further tags", element.name());
            self.refuse("unexpected-element", child, message);
            return None;
        }
        let parsed = tag.parse(&element.text(), self.names);
        // In a list that is written as text, the correction is for one id of several.
        let is_one_word = !element.text().contains(char::is_whitespace);
        self.report(parsed, element.text_location(), |it| {
            Vec::from_iter(element.retexting(it).filter(|_| is_one_word))
        })
    }

    /// The children of a list, which must all have one name.
    fn items(&mut self, list: Element<'a>, item: &str) -> Vec<Element<'a>> {
        let holds = format!("`{}` holds `<{item}>` tags", list.name());
        if !list.text().is_empty() {
            self.refuse("unexpected-text", list, format!("{holds}, not loose text"));
        }
        for stranger in list.children().filter(|child| child.name() != item) {
            self.refuse(
                "unexpected-element",
                stranger,
                format!("{holds}, not `<{}>`", stranger.name()),
            );
        }
        list.children_named(item).collect()
    }

    fn level(&mut self, element: Element<'a>) -> Option<HandicapId> {
        let attribute = element.attribute(DIFFICULTY)?;
        let unknown = match self.names.resolve(attribute.value().trim()) {
            Ok(level) => return Some(level),
            Err(unknown) => unknown,
        };
        let place = element.locate(attribute.value_span());
        let mut error = Diagnostic::error("undefined-id", place, unknown.to_string());
        error.help = unknown.hint();
        self.errors.push(error);
        None
    }

    fn refuse_attributes(&mut self, element: Element<'a>, allowed: &[&str]) {
        for attribute in element.attributes() {
            let name = attribute.qualified_name();
            if !allowed.contains(&name) && !is_namespace(name) {
                let message = format!("`{}` has no attribute `{name}`", element.name());
                let mut error = Diagnostic::error(
                    "unknown-attribute",
                    element.locate(attribute.name_span()),
                    message,
                );
                error.help = did_you_mean(&nearest(name, allowed.iter().copied(), ""));
                self.errors.push(error);
            }
        }
    }

    fn refuse(&mut self, code: &'static str, element: Element<'a>, message: String) {
        self.errors
            .push(Diagnostic::error(code, element.name_location(), message));
    }

    fn report<T>(
        &mut self,
        result: Result<T, ValueError>,
        place: Location,
        repair: impl FnOnce(&str) -> Vec<Edit>,
    ) -> Option<T> {
        let note = |error: ValueError| {
            let mut diagnostic = Diagnostic::error(error.code, place, error.message);
            diagnostic.help = error.help;
            let edits = error.correction.as_deref().map(repair).unwrap_or_default();
            self.errors
                .push(edits.into_iter().fold(diagnostic, Diagnostic::with_repair));
        };
        result.map_err(note).ok()
    }

    fn remember(&mut self, element: Element<'a>) -> usize {
        self.origins.push(element);
        self.origins.len() - 1
    }
}

fn is_namespace(attribute: &str) -> bool {
    attribute == "xmlns" || attribute.contains(':')
}
