//! An XML Schema of a mod's spell files, made from the tag table, for editors to complete and
//! validate with.
//!
//! It is XSD 1.0, which every editor reads. That cannot make one tag depend on another, so it
//! checks names and values, and allows the tags of both dialects in every spell.

mod elements;
mod legacy_help;
mod types;
mod writer;

use spellwright_core::language::{Scope, ValueType};

use crate::Mod;
use crate::spells::foreign::WRAPPER;
use elements::{Declaration, ENTITY};
use types::Types;
use writer::Writer;

/// The namespace of the spell file that the game reads.
pub const GAME_NAMESPACE: &str = "x-schema:CIV4UnitSpellSchema.xml";

const ANY_NUMBER: [(&str, &str); 2] = [("minOccurs", "0"), ("maxOccurs", "unbounded")];

/// The schema for spell files whose root has this `xmlns`, or none.
pub fn spell_schema(game_mod: &Mod, namespace: Option<&str>) -> String {
    let mut root = vec![
        ("xmlns:xs", "http://www.w3.org/2001/XMLSchema"),
        ("elementFormDefault", "qualified"),
    ];
    if let Some(namespace) = namespace {
        root.extend([("xmlns", namespace), ("targetNamespace", namespace)]);
    }
    let mut types = Types::default();
    Writer::document(&root, |out| {
        out.documentation("Made by `spellwright schema`. Make it again when the mod gains ids.");
        lists(out);
        spell(out, game_mod, &mut types);
        effect(out, &mut types);
        types.write(out, game_mod.rules().names());
    })
}

/// Each of these may be the root, as may a spell.
fn lists(out: &mut Writer) {
    let lists: [(&str, &[&str]); 2] = [
        ("Civ4SpellInfos", &["SpellInfos", "SpellInfo"]),
        ("SpellInfos", &["SpellInfo"]),
    ];
    for (name, children) in lists {
        out.complex_element(name, "A list of spells.", |out| {
            out.nest("choice", &ANY_NUMBER, |out| {
                for child in children {
                    out.leaf("element", &[("ref", child)]);
                }
            });
        });
    }
}

fn spell(out: &mut Writer, game_mod: &Mod, types: &mut Types) {
    // `xs:all` would forbid a tag at two difficulty levels, so the one required tag stands between
    // two runs of the others.
    out.complex_element("SpellInfo", "One spell.", |out| {
        out.nest("sequence", &[], |out| {
            any_of(out, "spellTag");
            out.typed_element("Type", types::KEY, "The spell's id, such as SPELL_HASTE.");
            any_of(out, "spellTag");
        });
    });
    group(out, "spellTag", |out| {
        let declarations = elements::of_spell();
        declare(out, &declarations, types);
        let overwrite = "In a merged module, it replaces the earlier spell whole.";
        out.typed_element("bForceOverwrite", &types.of(ValueType::Flag), overwrite);
        let effects = "What the spell does, in order. With this tag it is in the effect dialect.";
        out.complex_element("SpellEffects", effects, |out| {
            out.nest("sequence", &ANY_NUMBER, |out| {
                out.typed_element("SpellEffect", "effect", "One step of the spell.");
            });
        });
        let wrapper = "Holds tags that only the mod's own game understands.";
        out.complex_element(WRAPPER, wrapper, |out| {
            out.nest("sequence", &ANY_NUMBER, |out| {
                out.leaf("any", &[("processContents", "skip")]);
            });
        });
        for name in elements::of_mod(game_mod, &declarations) {
            out.typed_element(name, "xs:anyType", "A tag of this mod's own game.");
        }
    });
}

fn effect(out: &mut Writer, types: &mut Types) {
    let (entity, others): (Vec<_>, Vec<_>) = elements::of_language(Scope::Effect)
        .into_iter()
        .partition(|it| it.name == ENTITY);
    out.nest("complexType", &[("name", "effect")], |out| {
        out.nest("sequence", &[], |out| {
            any_of(out, "effectTag");
            out.nest("sequence", &[("maxOccurs", "unbounded")], |out| {
                declare(out, &entity, types);
                any_of(out, "effectTag");
            });
        });
        let id = "Effects with the same id are one effect at different difficulty levels.";
        out.nest(
            "attribute",
            &[("name", "id"), ("type", "xs:token")],
            |out| {
                out.documentation(id);
            },
        );
        types::difficulty_attribute(out);
    });
    group(out, "effectTag", |out| declare(out, &others, types));
}

fn declare(out: &mut Writer, declarations: &[Declaration], types: &mut Types) {
    for it in declarations {
        out.typed_element(it.name, &types.of(it.value_type), &it.help);
    }
}

fn group(out: &mut Writer, name: &str, members: impl FnOnce(&mut Writer)) {
    out.nest("group", &[("name", name)], |out| {
        out.nest("choice", &[], members);
    });
}

fn any_of(out: &mut Writer, group: &str) {
    out.leaf("group", &[&[("ref", group)], &ANY_NUMBER[..]].concat());
}
