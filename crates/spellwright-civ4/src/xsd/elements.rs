//! Which tags the schema declares, with what an editor says about each.

use spellwright_core::language::{Scope, Section, Tag, ValueType};
use spellwright_core::words::or_list;

use super::legacy_help;
use crate::Mod;
use crate::spells::effect_dialect::EFFECTS;
use crate::spells::foreign::WRAPPER;
use crate::spells::legacy_dialect::tags::{self as legacy, OF_THE_LOADER};

/// The one tag that every effect needs.
pub const ENTITY: &str = "TargetEntity";

pub struct Declaration {
    pub name: &'static str,
    pub value_type: ValueType,
    pub help: String,
}

/// The tags of the effect dialect, under each of their spellings.
pub fn of_language(scope: Scope) -> Vec<Declaration> {
    let mut declarations = Vec::new();
    for section in scope.sections() {
        for tag in section.tags() {
            declarations.extend(tag.spellings().map(|name| Declaration {
                name,
                value_type: tag.value_type,
                help: help(tag, section),
            }));
        }
    }
    declarations
}

/// The tags of a spell in either dialect.
pub fn of_spell() -> Vec<Declaration> {
    let mut declarations = of_language(Scope::Spell);
    for (name, value_type) in legacy::changed() {
        let meaning = legacy_help::of(name).unwrap_or_default();
        match declarations.iter_mut().find(|it| it.name == name) {
            Some(shared) => {
                // One name has one type, and the legacy dialect's is the wider.
                shared.value_type = value_type;
                shared.help += &format!(" In a legacy spell: {meaning}");
            }
            None => declarations.push(Declaration {
                name,
                value_type,
                help: format!("Only in a legacy spell: {meaning}"),
            }),
        }
    }
    declarations
}

/// The further tags that the mod's own schemas allow in a spell, sorted.
pub fn of_mod<'a>(game_mod: &'a Mod, known: &[Declaration]) -> Vec<&'a str> {
    let is_known = |name: &str| {
        [EFFECTS, WRAPPER].contains(&name)
            || OF_THE_LOADER.contains(&name)
            || known.iter().any(|it| it.name == name)
    };
    let declared = game_mod.declared_spell_tags().iter().map(String::as_str);
    let mut own = Vec::from_iter(declared.filter(|it| is_name(it) && !is_known(it)));
    own.sort_unstable();
    own
}

/// One declaration of something that cannot be a tag would make the whole schema invalid.
fn is_name(text: &str) -> bool {
    text.starts_with(|it: char| it.is_alphabetic() || it == '_')
        && text
            .chars()
            .all(|it| it.is_alphabetic() || it.is_ascii_digit() || matches!(it, '_' | '-' | '.'))
}

fn help(tag: &Tag, section: &Section) -> String {
    let mut help = tag.help.to_owned();
    if let Some(default) = tag.default.filter(|&it| it != 0) {
        help += &format!(" The default is {default}.");
    }
    if section.scope == Scope::Effect && tag.name != ENTITY {
        let entities = section.entities.iter().map(|kind| kind.word());
        help += &format!(" For {}.", or_list(entities));
    }
    help
}
