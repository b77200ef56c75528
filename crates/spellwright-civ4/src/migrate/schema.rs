//! Teaches a mod's XDR schema the effect dialect. What it declares already stays, and in its order.

use std::sync::Arc;

use spellwright_core::language::{Scope, Section, Tag, ValueType};
use spellwright_source::xml::{Document, Element, Rewrite, comment};
use spellwright_source::{Diagnostic, SourceFile};

use crate::folder::ModFile;
use crate::infos::InfoFile;
use crate::spells::foreign::WRAPPER;
use crate::spells::schema::{children, element_type};

pub(crate) const SCHEMA_HEADING: &str = "The effect dialect";
/// What the `dt:type` of the new declarations relies on.
const PREFIX: &str = "xmlns:dt";

/// The new schema, unless the old one will do or declares no spell.
pub fn updated(file: &ModFile) -> Result<Option<Arc<SourceFile>>, Diagnostic> {
    let (schema, errors) = Document::parse(file.source()?);
    if let Some(first) = errors.into_iter().next() {
        return Err(first);
    }
    let Some(spell) = element_type(&schema, InfoFile::SPELLS.entry) else {
        return Ok(None);
    };
    let mut rewrite = Rewrite::new(&schema);
    let mut lines = declarations(|name| element_type(&schema, name).is_some());
    if !lines.is_empty() {
        lines.insert(0, comment(SCHEMA_HEADING));
        rewrite.insert_before(spell, &lines);
        let has_prefix = |root: &Element| root.attributes().any(|it| it.qualified_name() == PREFIX);
        if let Some(root) = schema.root().filter(|it| !has_prefix(it)) {
            rewrite.set_attribute(root, PREFIX, "urn:schemas-microsoft-com:datatypes");
        }
    }
    allow_in_spell(&mut rewrite, spell);
    let new = rewrite.finish()?;
    Ok((new.text() != schema.file().text()).then_some(new))
}

fn allow_in_spell(rewrite: &mut Rewrite, spell: Element) {
    let allowed = children(spell);
    let wanted = spellings(Scope::Spell)
        .map(|(name, _)| name)
        .chain([WRAPPER, "SpellEffects"]);
    let mut lines: Vec<String> = wanted
        .filter(|name| !allowed.iter().any(|it| it == name))
        .map(optional)
        .collect();
    if lines.is_empty() {
        return;
    }
    lines.insert(0, comment(SCHEMA_HEADING));
    match spell.children().last() {
        Some(last) => rewrite.insert_after(last, &lines),
        None => rewrite.prepend_children(spell, &lines),
    }
    // The dialect leaves the order free, and repeats a tag for each difficulty.
    rewrite.set_attribute(spell, "order", "many");
}

fn declarations(is_declared: impl Fn(&str) -> bool) -> Vec<String> {
    let mut all: Vec<(&str, Vec<String>)> = Vec::new();
    for (name, tag) in spellings(Scope::Spell).chain(spellings(Scope::Effect)) {
        if let ValueType::Ids { item, .. } = tag.value_type {
            all.push((item, declaration(item, TEXT, Vec::new())));
        }
        all.push((name, tag_declaration(name, tag)));
    }
    let mut effect = ["id", "difficulty"].map(attribute).concat();
    effect.extend(spellings(Scope::Effect).map(|(name, _)| optional(name)));
    for (name, content, inner) in [
        (WRAPPER, r#"content="eltOnly" model="open""#, Vec::new()),
        ("SpellEffect", ANY_ORDER, effect),
        ("SpellEffects", ANY_ORDER, vec![optional("SpellEffect")]),
    ] {
        all.push((name, declaration(name, content, inner)));
    }

    let mut seen = std::collections::HashSet::new();
    all.retain(|(name, _)| seen.insert(*name) && !is_declared(name));
    all.into_iter().flat_map(|(_, lines)| lines).collect()
}

const TEXT: &str = r#"content="textOnly""#;
const ANY_ORDER: &str = r#"content="eltOnly" order="many""#;

fn tag_declaration(name: &str, tag: &Tag) -> Vec<String> {
    match tag.value_type {
        ValueType::Flag => declaration(name, r#"content="textOnly" dt:type="boolean""#, Vec::new()),
        ValueType::Number { .. } => {
            declaration(name, r#"content="textOnly" dt:type="int""#, Vec::new())
        }
        // A list of one may be plain text.
        ValueType::Ids { item, .. } => {
            declaration(name, r#"content="mixed""#, vec![optional(item)])
        }
        _ => declaration(name, TEXT, Vec::new()),
    }
}

fn declaration(name: &str, content: &str, inner: Vec<String>) -> Vec<String> {
    let opening = format!("<ElementType name=\"{name}\" {content}");
    if inner.is_empty() {
        return vec![opening + "/>"];
    }
    let inner = inner.into_iter().map(|line| format!("\t{line}"));
    [opening + ">"]
        .into_iter()
        .chain(inner)
        .chain(["</ElementType>".to_owned()])
        .collect()
}

fn attribute(name: &str) -> [String; 2] {
    [
        format!("<AttributeType name=\"{name}\"/>"),
        format!("<attribute type=\"{name}\"/>"),
    ]
}

fn optional(name: &str) -> String {
    format!("<element type=\"{name}\" minOccurs=\"0\"/>")
}

fn spellings(scope: Scope) -> impl Iterator<Item = (&'static str, &'static Tag)> {
    let tags = scope.sections().flat_map(Section::tags);
    tags.flat_map(|tag| tag.spellings().map(move |name| (name, tag)))
}
