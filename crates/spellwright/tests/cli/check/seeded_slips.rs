//! Typical slips, made at random in the real mods' spells, must be reported at their line.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use spellwright_core::GameRandom;
use tempfile::TempDir;

use super::diagnostics;
use crate::corpus::corpus;
use crate::support::run_in;

const SPELLS: &str = "XML/Units/CIV4SpellInfos.xml";
const SCHEMA: &str = "XML/Units/CIV4UnitSpellSchema.xml";
const ROUNDS: usize = 5;
/// Each in a spell of its own, and all in one file at once.
const SLIPS_PER_ROUND: usize = 25;

/// A line such as `  <iCost>5</iCost>`.
struct Line<'a> {
    indent: &'a str,
    name: &'a str,
    value: &'a str,
    /// The `TargetEntity` of its effect, if it is in one.
    entity: Option<&'a str>,
}

type Slip = fn(&Line, &mut GameRandom) -> Option<String>;

#[rustfmt::skip]
const SLIPS: [(&str, Slip); 8] = [
    ("a misspelt id", |it, random| it.holds_an_id().then(|| it.with(it.name, &misspelt(it.value, random), it.name))),
    ("an id of another family", |it, _| it.value.starts_with("PROMOTION_").then(|| it.with(it.name, "UNIT_WARRIOR", it.name))),
    ("a misspelt tag", |it, random| {
        let name = misspelt(it.name, random);
        Some(it.with(&name, it.value, &name))
    }),
    ("a misspelt end tag", |it, random| Some(it.with(it.name, it.value, &misspelt(it.name, random)))),
    ("a dropped slash", |it, _| Some(it.with(it.name, it.value, it.name).replace("</", "<"))),
    ("a dropped end tag", |it, _| Some(format!("{}<{}>{}", it.indent, it.name, it.value))),
    ("a bad number", |it, _| it.name.starts_with('i').then(|| it.with(it.name, &format!("{}.5", it.value), it.name))),
    ("a tag on the wrong entity", |it, _| {
        let name = if it.entity? == "ENTITY_CITY" { "iDamage" } else { "iChangePopulation" };
        (!["TargetEntity", "Promotion"].contains(&it.name)).then(|| it.with(name, "2", name))
    }),
];

impl<'a> Line<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (indent, rest) = text.split_once('<')?;
        let (name, rest) = rest.split_once('>')?;
        let value = rest.trim_end().strip_suffix(&format!("</{name}>"))?;
        Some(Self {
            indent,
            name,
            value,
            entity: None,
        })
    }

    /// A spell's own id cannot be misspelt.
    fn holds_an_id(&self) -> bool {
        let is_an_id = self.value.contains('_') && !self.value.contains(char::is_lowercase);
        is_an_id && self.name != "Type"
    }

    fn with(&self, opening: &str, value: &str, closing: &str) -> String {
        format!("{}<{opening}>{value}</{closing}>", self.indent)
    }
}

fn below(random: &mut GameRandom, bound: usize) -> usize {
    random.below(bound.try_into().unwrap()) as usize
}

/// With a letter dropped, doubled, replaced, or swapped with the next.
fn misspelt(word: &str, random: &mut GameRandom) -> String {
    loop {
        let mut letters: Vec<char> = word.chars().collect();
        let at = below(random, letters.len() - 1);
        match below(random, 4) {
            0 => drop(letters.remove(at)),
            1 => letters.insert(at, letters[at]),
            2 => letters[at] = if letters[at].is_lowercase() { 'e' } else { 'E' },
            _ => letters.swap(at, at + 1),
        }
        if !letters.iter().copied().eq(word.chars()) {
            return String::from_iter(letters);
        }
    }
}

/// The lines that hold one tag, with their index and their spell's number.
fn candidates(text: &str) -> Vec<(usize, usize, Line<'_>)> {
    let (mut spell, mut entity, mut in_comment) = (0, None, false);
    let mut found = Vec::new();
    for (index, text) in text.lines().enumerate() {
        spell += usize::from(text.contains("<SpellInfo>"));
        entity = entity.filter(|_| !text.contains("</SpellEffect>"));
        in_comment = (in_comment || text.contains("<!--")) && !text.contains("-->");
        if let Some(line) = Line::parse(text).filter(|_| !in_comment) {
            entity = if line.name == "TargetEntity" {
                Some(line.value)
            } else {
                entity
            };
            found.push((index, spell, Line { entity, ..line }));
        }
    }
    found
}

/// The text with slips in it, and the kind of each by its line number.
fn with_slips(text: &str, random: &mut GameRandom) -> (String, BTreeMap<u64, &'static str>) {
    let (candidates, mut lines) = (
        candidates(text),
        Vec::from_iter(text.lines().map(str::to_owned)),
    );
    let kinds = if text.contains("<SpellEffect>") {
        SLIPS.len()
    } else {
        SLIPS.len() - 1
    };
    let (mut slips, mut spoilt) = (BTreeMap::new(), BTreeSet::new());
    while slips.len() < SLIPS_PER_ROUND {
        let (kind, slip) = SLIPS[slips.len() % kinds];
        let (index, spell, line) = &candidates[below(random, candidates.len())];
        if let Some(new) = slip(line, random).filter(|_| spoilt.insert(spell)) {
            lines[*index] = new;
            slips.insert(*index as u64 + 1, kind);
        }
    }
    (lines.join("\n"), slips)
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn at_least_95_of_100_slips_are_reported_at_their_line() {
    let mut random = GameRandom::new(2010);
    let (mut made, mut missed, mut stray) = (0, Vec::new(), Vec::new());
    for name in ["more-naval-ai", "extramodmod"] {
        let (scratch, base) = (TempDir::new().unwrap(), corpus().join(name));
        let (migrated, spoilt) = (
            scratch.path().join("migrated"),
            scratch.path().join("spoilt"),
        );
        run_in(
            scratch.path(),
            &["migrate", base.to_str().unwrap(), "--out", "migrated"],
        )
        .exits(0);
        fs::create_dir_all(spoilt.join("XML/Units")).unwrap();
        let lines_reported = |text: &str| {
            fs::write(spoilt.join(SPELLS), text).unwrap();
            let run = run_in(
                &spoilt,
                &[
                    "check",
                    ".",
                    "--base",
                    base.to_str().unwrap(),
                    "--format",
                    "json",
                ],
            );
            let own = diagnostics(&run)
                .into_iter()
                .filter(|it| it["file"] == SPELLS);
            BTreeMap::from_iter(
                own.map(|it| (it["line"].as_u64().unwrap(), it["message"].to_string())),
            )
        };

        for version in [&base, &migrated] {
            fs::write(spoilt.join(SCHEMA), fs::read(version.join(SCHEMA)).unwrap()).unwrap();
            let text = fs::read_to_string(version.join(SPELLS)).unwrap();
            let before = lines_reported(&text);
            for _ in 0..ROUNDS {
                let (text, slips) = with_slips(&text, &mut random);
                let mut reported = lines_reported(&text);
                reported.retain(|line, message| before.get(line) != Some(message));
                let quote = |line: &u64| {
                    text.lines()
                        .nth(*line as usize - 1)
                        .unwrap()
                        .trim()
                        .to_owned()
                };
                made += slips.len();
                missed.extend(
                    slips
                        .iter()
                        .filter(|(line, _)| !reported.contains_key(line))
                        .map(|(line, kind)| format!("{kind}: {}", quote(line))),
                );
                stray.extend(
                    reported
                        .iter()
                        .filter(|(line, _)| !slips.contains_key(line))
                        .map(|(line, message)| format!("{message}: {}", quote(line))),
                );
            }
        }
    }
    println!("{made} slips; missed: {missed:#?}; reported elsewhere: {stray:#?}");
    assert!(made == 500 && missed.len() <= 25 && stray.len() <= 25);
}
