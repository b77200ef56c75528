//! The tags that hold Python, and how the game runs each.

use rustc_hash::FxHashMap;
use spellwright_scripts::analysis::{Calling, Hook, Role};
use spellwright_source::xml::{Document, Element};

use super::InfoSummary;
use crate::Mod;
use crate::infos::InfoFile;

const SPELL_SCRIPT: &str = "CvSpellInterface";
const EVENT_SCRIPT: &str = "CvRandomEventInterface";

/// What each hook may use, where the mod has no dispatcher of its own for it.
#[rustfmt::skip]
const LOCALS: [(&str, &str, &[&str]); 16] = [
    ("SpellInfo", "PyRequirement", &["pCaster", "eSpell", "spell"]),
    ("SpellInfo", "PyAlternateReq", &["pCaster", "eSpell", "spell"]),
    ("SpellInfo", "PyResult", &["pCaster", "eSpell", "spell"]),
    ("SpellInfo", "PyMiscast", &["pCaster", "eSpell", "spell"]),
    ("SpellInfo", "PyAIAdvice", &["pCaster", "eSpell", "spell"]),
    ("SpellInfo", "PyTargetTiles", &["pCaster", "eSpell", "spell", "iRange"]),
    ("SpellInfo", "PyUnitEffect", &["pCaster", "eSpell", "spell", "pUnit", "lpUnits"]),
    ("SpellInfo", "PyTileEffect", &["pCaster", "eSpell", "spell", "pPlot", "lpPlots"]),
    ("SpellInfo", "PyCityEffect", &["pCaster", "eSpell", "spell", "pCity", "lpCities"]),
    ("SpellInfo", "PyHelp", &["eSpell", "pSpell", "ePlayer", "pPlayer", "lpUnits", "lpCasters", "pCaster"]),
    ("PromotionInfo", "PyPerTurn", &["pCaster", "eProm", "prom"]),
    ("UnitInfo", "PythonPostCombatWon", &["pCaster", "pOpponent", "unit"]),
    ("UnitInfo", "PythonPostCombatLost", &["pCaster", "pOpponent", "unit"]),
    ("ImprovementInfo", "PythonAtRange", &["pCaster", "pPlot", "eImp", "imp"]),
    ("ImprovementInfo", "PythonOnMove", &["pCaster", "pPlot", "eImp", "imp"]),
    ("FeatureInfo", "PythonOnMove", &["pCaster", "pPlot", "eFeature", "feature"]),
];

/// The hooks in force: those of spells, then those of the other info files.
pub(super) fn collect(files: Vec<InfoSummary>, game_mod: &Mod) -> Vec<Hook> {
    let mut hooks = Vec::new();
    for tag in game_mod.spells().iter().flat_map(|it| it.entry.tags()) {
        add_within(tag, InfoFile::SPELLS.entry, &mut hooks);
    }
    let merges = game_mod.folder().merges_modules();
    let mut entries: Vec<Vec<Hook>> = Vec::new();
    let mut indices = FxHashMap::default();
    for (id, own) in files.into_iter().flat_map(|it| it.entries) {
        let index = *indices.entry(id).or_insert(entries.len());
        match entries.get_mut(index) {
            None => entries.push(own),
            Some(earlier) => {
                earlier.retain(|old| merges && own.iter().all(|new| new.tag != old.tag));
                earlier.extend(own);
            }
        }
    }
    hooks.extend(entries.into_iter().flatten());
    hooks
}

/// The id and the hooks of each entry that is no spell.
pub(super) fn by_entry(document: &Document) -> Vec<(String, Vec<Hook>)> {
    let has_hooks = document.file().text().contains("<Py");
    let lists = document.roots().flat_map(Element::children);
    let entries = lists
        .flat_map(Element::children)
        .filter(|it| it.name() != InfoFile::SPELLS.entry);
    let summary = |entry: Element| {
        let (id, mut hooks) = (entry.child("Type")?.text(), Vec::new());
        if has_hooks {
            add_within(entry, entry.name(), &mut hooks);
        }
        Some((id.into_owned(), hooks))
    };
    entries.filter_map(summary).collect()
}

fn add_within(top: Element, entry: &str, hooks: &mut Vec<Hook>) {
    let mut pending = vec![top];
    while let Some(element) = pending.pop() {
        if element.name().starts_with("Py") {
            hooks.extend(hook(element, entry));
        }
        pending.extend(element.children());
    }
}

fn hook(element: Element, entry: &str) -> Option<Hook> {
    let (tag, code) = (element.name(), element.text());
    if element.is_damaged() || matches!(&*code, "" | "NONE") {
        return None;
    }
    let stock = LOCALS.iter().find(|it| (it.0, it.1) == (entry, tag));
    let calling = match stock {
        Some(&(_, _, locals)) => Calling::Evaluated {
            module: SPELL_SCRIPT,
            locals,
        },
        None if matches!(entry, "EventInfo" | "EventTriggerInfo") => Calling::ByName {
            module: EVENT_SCRIPT,
        },
        None => Calling::OnlyByDispatcher,
    };
    Some(Hook {
        entry: entry.to_owned(),
        tag: tag.to_owned(),
        code: code.into_owned(),
        location: element.text_location(),
        role: if tag.ends_with("Help") {
            Role::Help
        } else {
            Role::Rule
        },
        calling,
    })
}
