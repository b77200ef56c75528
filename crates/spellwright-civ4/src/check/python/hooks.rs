//! The tags that hold Python, and how the game runs each.

use rustc_hash::FxHashMap;
use spellwright_scripts::analysis::{Calling, Hook, Role};
use spellwright_source::xml::Element;

use super::InfoDocument;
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
pub(super) fn collect(documents: &[InfoDocument], game_mod: &Mod) -> Vec<Hook> {
    let mut hooks = Vec::new();
    for tag in game_mod.spells().iter().flat_map(|it| it.entry.tags()) {
        add_within(tag, InfoFile::SPELLS.entry, &mut hooks);
    }
    let merges = game_mod.folder().packs().any(|it| it.merges_modules());
    let mut entries: Vec<Vec<Hook>> = Vec::new();
    let mut indices = FxHashMap::default();
    for file in documents.iter().filter(|it| it.is_loaded) {
        let lists = file.document.roots().flat_map(Element::children);
        for entry in lists.flat_map(Element::children) {
            let Some(id) = entry.child("Type") else {
                continue;
            };
            if entry.name() == InfoFile::SPELLS.entry {
                continue;
            }
            let mut own = Vec::new();
            add_within(entry, entry.name(), &mut own);
            let index = *indices.entry(id.text()).or_insert(entries.len());
            match entries.get_mut(index) {
                None => entries.push(own),
                Some(earlier) => {
                    earlier.retain(|old| merges && own.iter().all(|new| new.tag != old.tag));
                    earlier.extend(own);
                }
            }
        }
    }
    hooks.extend(entries.into_iter().flatten());
    hooks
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
