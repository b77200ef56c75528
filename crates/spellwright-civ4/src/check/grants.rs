//! Whether anything that spellwright does not model may hand out a promotion.
//!
//! Events, buildings, scripts and the mod's own tags all can. So any mention counts, unless it
//! plainly asks for the promotion or forbids it.

use std::sync::OnceLock;

use memchr::memmem;
use spellwright_core::PromotionId;

use crate::Mod;
use crate::folder::ModFile;
use crate::scenario::Scenario;

/// Parts of the names of tags that mention a promotion and give none.
const NO_GIFTS: [&str; 7] = [
    "Prereq",
    "Immune",
    "Remove",
    "Block",
    "Exclude",
    "NextLevel",
    "CombatType",
];
/// The catalog and the rules hold all that these say of it.
const MODELLED: [&str; 2] = ["CIV4UnitInfos.xml", "CIV4SpellInfos.xml"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Xml,
    Python,
    Scenario,
}

const SEARCHED: [(&str, Kind); 3] = [
    (".xml", Kind::Xml),
    (".py", Kind::Python),
    (Scenario::SUFFIX, Kind::Scenario),
];

pub struct Grants<'a> {
    game_mod: &'a Mod,
    /// Read when the first doubt arises, which in most mods is never.
    contents: OnceLock<Vec<(Kind, Vec<u8>)>>,
}

impl<'a> Grants<'a> {
    pub fn new(game_mod: &'a Mod) -> Self {
        Self {
            game_mod,
            contents: OnceLock::new(),
        }
    }

    pub fn may_give(&self, promotion: PromotionId) -> bool {
        let rules = self.game_mod.rules();
        let (key, info) = (
            rules.names().key(promotion),
            &rules.catalog().promotions[promotion],
        );
        let has_unseen_scripts = self.game_mod.script_library().is_none()
            && self
                .game_mod
                .spells()
                .iter()
                .any(|it| !it.python.is_empty());
        // What nobody can earn must be meant to come from somewhere else.
        let is_never_earned = info.prereqs.min_level < 0 || info.prereqs.combats.is_empty();
        let is_in_own_tag = || {
            rules
                .spells()
                .flat_map(|(_, it)| &it.definition().foreign_tags)
                .any(|(_, text)| text.contains(key))
        };
        info.mutation
            || info.equipment
            || (has_unseen_scripts && is_never_earned)
            || is_in_own_tag()
            || self.contents().iter().any(|(kind, content)| {
                // A scenario's units mostly have what they could have earned.
                (*kind != Kind::Scenario || is_never_earned)
                    && mentions_as_gift(content, key, *kind)
            })
    }

    fn contents(&self) -> &[(Kind, Vec<u8>)] {
        self.contents.get_or_init(|| {
            let folder = self.game_mod.folder();
            let in_folders = ["XML", "python", "PrivateMaps"].into_iter();
            let files = folder.packs().flat_map(|pack| {
                in_folders
                    .clone()
                    .flat_map(|it| pack.files_under(it, &mut Vec::new()))
            });
            let is_searched = |file: &ModFile| {
                let is_text = file
                    .path()
                    .parent()
                    .and_then(|it| it.file_name())
                    .is_some_and(|it| it.eq_ignore_ascii_case("Text"));
                !MODELLED.iter().any(|it| file.has_suffix(it)) && !is_text
            };
            let files = files
                .chain(folder.module_files().cloned())
                .filter(is_searched);
            let read = |file: ModFile| {
                let (_, kind) = SEARCHED
                    .into_iter()
                    .find(|(suffix, _)| file.has_suffix(suffix))?;
                Some((kind, file.bytes().ok()?))
            };
            files.filter_map(read).collect()
        })
    }
}

fn mentions_as_gift(content: &[u8], key: &str, kind: Kind) -> bool {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    memmem::find_iter(content, key).any(|at| {
        let (before, after) = (&content[..at], &content[at + key.len()..]);
        if before.last().is_some_and(is_word) || after.first().is_some_and(is_word) {
            return false;
        }
        let since =
            |byte| String::from_utf8_lossy(&before[memchr::memrchr(byte, before).unwrap_or(0)..]);
        match kind {
            Kind::Xml => {
                since(b'<').trim_end() != "<Type>"
                    && !NO_GIFTS.iter().any(|it| since(b'<').contains(it))
            }
            Kind::Python => {
                !since(b'\n').contains("isHasPromotion") || since(b'\n').contains("setHasPromotion")
            }
            Kind::Scenario => true,
        }
    })
}
