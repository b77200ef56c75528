//! The methods of `str` and `unicode` that search, split and join.

use rustc_hash::FxHashSet;

use super::{Native, codec, native, optional};
use crate::interpreter::{Interpreter, Outcome, raise, unsupported};
use crate::object::{Items, Object};
use crate::operation::slice_bounds;

pub(super) static METHODS: &[Native] = &[
    native("count", 2, 4, |_, a| {
        let part = a[1].text()?.as_str();
        Ok(window(a)?
            .map_or(0, |(_, text)| text.matches(part).count())
            .into())
    }),
    native("decode", 1, 3, codec::decode),
    native("encode", 1, 3, codec::encode),
    native("endswith", 2, 4, |_, a| {
        has_end(a, |text, part| text.ends_with(part))
    }),
    native("find", 2, 4, |_, a| {
        Ok(find(a, false)?.map_or(Object::Int(-1), Object::from))
    }),
    native("index", 2, 4, |_, a| index(a, false)),
    native("join", 2, 2, join),
    native("lstrip", 1, 2, |_, a| strip(a, true, false)),
    native("replace", 3, 4, replace),
    native("rfind", 2, 4, |_, a| {
        Ok(find(a, true)?.map_or(Object::Int(-1), Object::from))
    }),
    native("rindex", 2, 4, |_, a| index(a, true)),
    native("rsplit", 1, 3, |vm, a| split(vm, a, true)),
    native("rstrip", 1, 2, |_, a| strip(a, false, true)),
    native("split", 1, 3, |vm, a| split(vm, a, false)),
    native("splitlines", 1, 2, split_lines),
    native("startswith", 2, 4, |_, a| {
        has_end(a, |text, part| text.starts_with(part))
    }),
    native("strip", 1, 2, |_, a| strip(a, true, true)),
    native("translate", 2, 3, translate),
];

/// A result, which is `unicode` if any argument is.
pub(super) fn like(a: &[Object], text: impl Into<String>) -> Object {
    Object::string(text, a.iter().any(Object::is_unicode))
}

pub(super) fn is_space(character: char, is_unicode: bool) -> bool {
    character.is_whitespace() && (is_unicode || character.is_ascii())
}

/// The text between the optional start and end arguments, and the index at which it starts.
fn window(a: &[Object]) -> Outcome<Option<(usize, &str)>> {
    let text = a[0].text()?;
    let bound = |index| a.get(index).cloned().unwrap_or_default();
    let [start, end, _] = slice_bounds(&[bound(2), bound(3), Object::None], text.length)?;
    let exists = start <= end && bound(2).as_index() <= Some(text.length as i64);
    Ok(exists.then(|| {
        (
            start as usize,
            text.characters(start as usize..end as usize),
        )
    }))
}

fn has_end(a: &[Object], test: fn(&str, &str) -> bool) -> Outcome {
    let part = a[1].text()?;
    Ok(window(a)?.is_some_and(|(_, text)| test(text, part)).into())
}

fn find(a: &[Object], from_right: bool) -> Outcome<Option<usize>> {
    let part = a[1].text()?.as_str();
    Ok(window(a)?.and_then(|(start, text)| {
        let offset = if from_right {
            text.rfind(part)
        } else {
            text.find(part)
        }?;
        Some(start + text[..offset].chars().count())
    }))
}

fn index(a: &[Object], from_right: bool) -> Outcome {
    find(a, from_right)?.map_or_else(
        || raise!(ValueError, "substring not found"),
        |index| Ok(index.into()),
    )
}

/// An optional count, of which a negative one means no limit.
fn at_most(a: &[Object], index: usize) -> Outcome<usize> {
    Ok(a.get(index)
        .map_or(Ok(-1), Object::integer)?
        .try_into()
        .unwrap_or(usize::MAX))
}

fn join(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let separator = a[0].text()?;
    let (mut out, mut is_unicode) = (String::new(), separator.is_unicode);
    for (index, item) in vm.collect(&a[1])?.borrow().iter().enumerate() {
        let Object::Str(text) = item else {
            return raise!(
                TypeError,
                "sequence item {index}: expected string, {} found",
                item.type_name()
            );
        };
        if index > 0 {
            vm.append(&mut out, separator)?;
        }
        vm.append(&mut out, text)?;
        is_unicode |= text.is_unicode;
    }
    Ok(Object::string(out, is_unicode))
}

fn replace(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let (text, old, new) = (a[0].text()?, a[1].text()?.as_str(), a[2].text()?);
    let count = text.matches(old).take(at_most(a, 3)?).count();
    vm.steps(count)?;
    vm.reserve(count.saturating_mul(new.len()).saturating_add(text.len()))?;
    Ok(like(a, text.replacen(old, new, count)))
}

fn strip(a: &[Object], left: bool, right: bool) -> Outcome {
    let whole = a[0].text()?;
    let listed = optional(a, 1).map(Object::text).transpose()?;
    let listed: Option<FxHashSet<char>> = listed.map(|listed| listed.chars().collect());
    let unwanted = |character| {
        listed.as_ref().map_or_else(
            || is_space(character, whole.is_unicode),
            |listed| listed.contains(&character),
        )
    };
    let text = if left {
        whole.trim_start_matches(unwanted)
    } else {
        whole
    };
    Ok(like(
        a,
        if right {
            text.trim_end_matches(unwanted)
        } else {
            text
        },
    ))
}

fn split(vm: &mut Interpreter, a: &[Object], from_right: bool) -> Outcome {
    let text = a[0].text()?;
    let separator = optional(a, 1)
        .map(Object::text)
        .transpose()?
        .map(|separator| separator.as_str());
    if separator == Some("") {
        return raise!(ValueError, "empty separator");
    }
    let space = |character| is_space(character, text.is_unicode);
    let (mut rest, most) = (text.as_str(), at_most(a, 2)?);
    let parts: Items = Vec::new().into();
    loop {
        if separator.is_none() {
            rest = if from_right {
                rest.trim_end_matches(space)
            } else {
                rest.trim_start_matches(space)
            };
            if rest.is_empty() {
                break;
            }
        }
        let cut = match (separator, from_right) {
            _ if parts.len() == most => None,
            (Some(separator), false) => rest.split_once(separator),
            (None, false) => rest.split_once(space),
            (Some(separator), true) => rest.rsplit_once(separator).map(|(rest, part)| (part, rest)),
            (None, true) => rest.rsplit_once(space).map(|(rest, part)| (part, rest)),
        };
        vm.push(&parts, like(a, cut.map_or(rest, |(part, _)| part)))?;
        let Some((_, remainder)) = cut else { break };
        rest = remainder;
    }
    if from_right {
        vm.change(&parts, |parts| parts.reverse());
    }
    Ok(Object::List(parts))
}

fn split_lines(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let keeps_ends = a.get(1).map_or(Ok(false), |keep| vm.truth(keep))?;
    let mut rest = a[0].text()?.as_str();
    let lines: Items = Vec::new().into();
    while !rest.is_empty() {
        let end = rest.find(['\n', '\r']).unwrap_or(rest.len());
        let next = if rest[end..].starts_with("\r\n") {
            end + 2
        } else {
            rest.len().min(end + 1)
        };
        vm.push(
            &lines,
            like(a, &rest[..if keeps_ends { next } else { end }]),
        )?;
        rest = &rest[next..];
    }
    Ok(Object::List(lines))
}

fn translate(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let text = a[0].text()?;
    if text.is_unicode {
        return unsupported!("unicode.translate");
    }
    let table: Vec<char> = a[1].text()?.chars().take(257).collect();
    if table.len() != 256 {
        return raise!(ValueError, "translation table must be 256 characters long");
    }
    let deleted: FxHashSet<char> = a
        .get(2)
        .map(Object::text)
        .transpose()?
        .iter()
        .flat_map(|deleted| deleted.chars())
        .collect();
    vm.reserve(text.len() * 4)?;
    let kept = text
        .chars()
        .filter(|character| !deleted.contains(character));
    Ok(kept
        .map(|character| table.get(character as usize).copied().unwrap_or(character))
        .collect::<String>()
        .into())
}
