//! Turns one `SpellInfo` into its translation, with as few edits as that takes.

use rustc_hash::FxHashSet;
use spellwright_core::Names;
use spellwright_core::language::{EffectDefinition, Setting, SpellDefinition};
use spellwright_source::xml::{Element, Rewrite, comment, escape};

use super::print;
use crate::spells::foreign;
use crate::spells::legacy_dialect::{NOWHERE, Translation, tags};

/// By custom these come last, so the effects go before them.
#[rustfmt::skip]
const TRAILING: [&str; 12] = [
    "PyHelp", "Effect", "Sound", "Button", "bGraphicalOnly", "iOrderPriority",
    "HotKey", "bAltDown", "bShiftDown", "bCtrlDown", "iHotKeyPriority", "HotKeyAlt",
];

pub fn rewrite(
    rewrite: &mut Rewrite,
    tags: &[Element],
    translation: &Translation,
    names: &mut Names,
    declared: &FxHashSet<String>,
) {
    let definition = &translation.definition;
    let mut effects = Effects::of(definition, names);
    let last_rule = tags.iter().rposition(|it| !TRAILING.contains(&it.name()));
    let mut anchor = None;
    for (index, &tag) in tags.iter().enumerate() {
        let idle = translation.idle.iter().find(|(idle, _)| *idle == index);
        let heirs: Vec<&Setting> = definition
            .settings
            .iter()
            .filter(|it| it.origin == index)
            .collect();
        if tags::OF_THE_LOADER.contains(&tag.name()) {
            if tags[..index].iter().any(|it| it.name() == tag.name()) {
                rewrite.comment_out(tag);
            }
        } else if !tags::is_legacy(tag.name()) {
            if !(declared.contains(tag.name()) && foreign::is_unambiguous(tag.name())) {
                rewrite.wrap(tag, foreign::WRAPPER);
            }
        } else if let Some((_, why)) = idle {
            let note = comment(&format!("{}: {why}", tag.location().text()));
            let lines = heirs.iter().flat_map(|it| print::setting(it, names));
            rewrite.overwrite(tag, &Vec::from_iter([note].into_iter().chain(lines)));
        } else if heirs.is_empty() {
            effects.take_over(rewrite, tag, index);
            continue;
        } else {
            replace(rewrite, tag, &heirs, names);
        }
        if Some(index) <= last_rule || anchor.is_none() {
            anchor = Some(index);
        }
    }

    let new = definition.settings.iter().filter(|it| it.origin == NOWHERE);
    let lines: Vec<String> = new
        .flat_map(|it| print::setting(it, names))
        .chain(effects.lines())
        .collect();
    if let Some(anchor) = anchor {
        // A tag that shares its line has no indentation to follow.
        let leader = tags[..=anchor].iter().rfind(|it| starts_line(it));
        rewrite.insert_after_outdented(tags[anchor], *leader.unwrap_or(&tags[anchor]), &lines);
    }
}

fn starts_line(tag: &Element) -> bool {
    let (file, start) = (tag.document().file(), tag.span().start);
    file.text()[file.line_span(start).start..start]
        .trim()
        .is_empty()
}

/// Puts settings in a tag's place. If it says one of them already, its text stays.
fn replace(rewrite: &mut Rewrite, tag: Element, heirs: &[&Setting], names: &mut Names) {
    let is_plain = tag.attributes().next().is_none() && tag.children().next().is_none();
    let kept = heirs.iter().position(|it| {
        is_plain
            && it.tag.name == tag.name()
            && it.tag.parse(&tag.text(), names).as_ref() == Ok(&it.value)
    });
    let lines =
        |heirs: &[&Setting]| Vec::from_iter(heirs.iter().flat_map(|it| print::setting(it, names)));
    let Some(kept) = kept else {
        return rewrite.replace(tag, &lines(heirs));
    };
    if kept > 0 {
        rewrite.insert_before(tag, &lines(&heirs[..kept]));
    }
    if kept + 1 < heirs.len() {
        rewrite.insert_after(tag, &lines(&heirs[kept + 1..]));
    }
}

struct Effects(Vec<Effect>);

struct Effect {
    id: Option<String>,
    /// Where each tag came from, and its lines.
    tags: Vec<(usize, Vec<String>)>,
}

impl Effects {
    fn of(definition: &SpellDefinition, names: &Names) -> Self {
        let printed = |setting: &Setting| (setting.origin, print::setting(setting, names));
        let effect = |it: &EffectDefinition| Effect {
            id: it.id.clone(),
            tags: it.settings.iter().map(printed).collect(),
        };
        Self(definition.effects.iter().map(effect).collect())
    }

    /// Removes a tag. If an effect has it now, its comments go there too.
    fn take_over(&mut self, rewrite: &mut Rewrite, tag: Element, index: usize) {
        match self
            .0
            .iter_mut()
            .flat_map(|it| &mut it.tags)
            .find(|(origin, _)| *origin == index)
        {
            Some((_, lines)) => *lines = rewrite.cut(tag).around(std::mem::take(lines)),
            None => rewrite.remove(tag),
        }
    }

    fn lines(self) -> Vec<String> {
        let effect = |effect: Effect| {
            let mut lines =
                print::nested("SpellEffect", effect.tags.into_iter().flat_map(|it| it.1));
            if let Some(id) = effect.id {
                lines[0] = format!("<SpellEffect id=\"{}\">", escape(&id));
            }
            lines
        };
        print::nested("SpellEffects", self.0.into_iter().flat_map(effect))
    }
}
