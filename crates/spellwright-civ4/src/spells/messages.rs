//! The words of spells' messages, which the engine cannot look up itself.

use spellwright_core::Names;
use spellwright_core::language::{SpellDefinition, Value};

use crate::catalog::Translator;
use crate::text::plain;

pub(crate) fn define(definition: &SpellDefinition, names: &mut Names, translator: &Translator) {
    for setting in definition.all_settings() {
        if let ("Message" | "OwnerMessage", Value::Text(key)) = (setting.tag.name, &setting.value) {
            names.define_text(key, &plain(&translator.markup(key).unwrap_or(key.into())));
        }
    }
}
