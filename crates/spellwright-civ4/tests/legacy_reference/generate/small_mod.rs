//! Turns `small_mod.txt` and some random spells into a mod.

use spellwright_civ4::Mod;
use spellwright_civ4::folder::ModFolder;

use super::Random;
use super::spells::random_spell;

const SOURCE: &str = include_str!("../small_mod.txt");

/// Each list's tag, and those of an item's id and of its flag or amount.
const LISTS: &[[&str; 3]] = &[
    ["BonusAffinities", "BonusType", "iAffinity"],
    ["BonusTypeStructs", "BonusType", "bBonusMakesValid"],
    ["DamageTypeCombats", "DamageType", "iCombat"],
    ["DamageTypeResists", "DamageType", "iResist"],
    ["DiploVotes", "DiploVoteType", "bValid"],
    ["FeatureMakesValids", "FeatureType", "bMakesValid"],
    [
        "FreePromotionUnitCombats",
        "UnitCombatType",
        "bFreePromotionUnitCombat",
    ],
    ["FreePromotions", "PromotionType", "bFreePromotion"],
    ["MaintainFeatures", "FeatureType", "bMaintain"],
    ["TerrainBooleans", "TerrainType", "bTerrain"],
    ["TerrainMakesValids", "TerrainType", "bMakesValid"],
    ["UnitCombats", "UnitCombatType", "bUnitCombat"],
];

const PROMOTION_DEFINES: &[[&str; 2]] = &[
    ["GREAT_COMMANDER_PROMOTION", "PROMOTION_COMMANDER"],
    ["HIDDEN_NATIONALITY_PROMOTION", "PROMOTION_DISGUISED"],
    ["MUTATED_PROMOTION", "PROMOTION_MUTATED"],
    ["WEAPON_PROMOTION_TIER1", "PROMOTION_BRONZE"],
    ["WEAPON_PROMOTION_TIER2", "PROMOTION_IRON"],
    ["WEAPON_PROMOTION_TIER3", "PROMOTION_MITHRIL"],
];

/// The mod with `spells` random spells. Odd seeds count permanent summons per caster.
pub fn small_mod(seed: u64, spells: usize) -> Mod {
    let mut files = vec![defines(seed % 2)];
    let mut ids = Vec::new();
    for section in SOURCE.split("\n[").skip(1) {
        let (heading, lines) = section.split_once("]\n").expect(section);
        let mut entries = Vec::new();
        for line in lines.lines().filter(|line| !line.is_empty()) {
            let mut words = line.split(' ');
            let id = words.next().expect(line);
            let tags = words.map(|tag| tag.split_once('=').unwrap_or((tag, "1")));
            entries.push(entry(id, tags));
            ids.push(id);
        }
        files.push(info_file(heading, &entries));
    }
    let mut random = Random(seed);
    let spell = |number| entry(&format!("SPELL_{number}"), random_spell(&mut random, &ids));
    let spells: Vec<String> = (0..spells).map(spell).collect();
    files.push(info_file("Units/SpellInfos SpellInfo", &spells));

    let files = files
        .into_iter()
        .map(|(path, text)| (path, text.leak().as_bytes()));
    Mod::load(ModFolder::from_memory("small", files))
}

fn element(name: &str, content: &str) -> String {
    format!("<{name}>{content}</{name}>")
}

fn entry<'a>(id: &str, tags: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let tags = tags
        .into_iter()
        .map(|(name, value)| element(name, &content(name, value)));
    element("Type", id) + &tags.collect::<String>()
}

fn content(name: &str, value: &str) -> String {
    let items = value.split(',');
    if let Some([_, id_tag, amount_tag]) = LISTS.iter().find(|[list, ..]| *list == name) {
        let pairs = items.map(|item| item.split_once(':').unwrap_or((item, "1")));
        pairs
            .map(|(id, amount)| {
                element(
                    "Item",
                    &(element(id_tag, id) + &element(amount_tag, amount)),
                )
            })
            .collect()
    } else if name.contains("Yield") {
        items.map(|amount| element("iYield", amount)).collect()
    } else {
        value.to_owned()
    }
}

fn info_file(heading: &str, entries: &[String]) -> (String, String) {
    let (path, kind) = heading.split_once(' ').expect(heading);
    let entries: String = entries.iter().map(|it| element(kind, it) + "\n").collect();
    let list = element(&format!("{kind}s"), &entries);
    (
        format!("XML/{}.xml", path.replace('/', "/CIV4")),
        element(&format!("Civ4{kind}s"), &list),
    )
}

fn defines(count_per_caster: u64) -> (String, String) {
    let define = |name, kind, value: &str| {
        element(
            "Define",
            &(element("DefineName", name) + &element(kind, value)),
        )
    };
    let mut all = define(
        "COUNT_SUMMONS_PER_CASTER",
        "iDefineIntVal",
        &count_per_caster.to_string(),
    );
    all.extend(
        PROMOTION_DEFINES
            .iter()
            .map(|[name, id]| define(name, "DefineTextVal", id)),
    );
    (
        "XML/GlobalDefinesAlt.xml".to_owned(),
        element("Civ4Defines", &all),
    )
}
