//! Filling the catalog from info files.

use std::path::PathBuf;

use spellwright_civ4::catalog::{Loaded, load};
use spellwright_civ4::folder::{Layers, ModFolder};
use spellwright_civ4::text::ENGLISH;
use spellwright_core::*;

/// An info file such as `Units/Unit`, with each entry's id and tags.
fn infos(kind: &str, entries: &[(&str, &str)]) -> (String, String) {
    let (folder, kind) = kind.split_once('/').unwrap();
    let entry =
        |(id, tags): &(&str, &str)| format!("<{kind}Info><Type>{id}</Type>{tags}</{kind}Info>\n");
    let entries: String = entries.iter().map(entry).collect();
    (
        format!("XML/{folder}/CIV4{kind}Infos.xml"),
        format!("<Civ4{kind}Infos><{kind}Infos>\n{entries}</{kind}Infos></Civ4{kind}Infos>"),
    )
}

fn load_files(files: &[(String, String)], language: &str) -> Loaded {
    let files = files
        .iter()
        .map(|(path, text)| (path, text.clone().leak().as_bytes()));
    load(&ModFolder::from_memory("mod", files), language)
}

fn id<I: Id>(catalog: &Catalog, name: &str) -> I {
    catalog.names.search(name).unwrap()
}

#[test]
fn names_come_from_text_prose_or_the_id() {
    let text = "<Civ4GameText><TEXT><Tag>TXT_KEY_A</Tag><English>Adept</English>\
        <German>[COLOR_RED]Lehrling[COLOR_REVERT]</German></TEXT></Civ4GameText>";
    let units = [
        ("UNIT_A", "<Description>TXT_KEY_A</Description>"),
        ("UNIT_B", "<Description>Bog Witch</Description>"),
        ("UNIT_SEA_HAG", "<Description>TXT_KEY_LOST</Description>"),
    ];
    let files = [
        infos("Units/Unit", &units),
        ("XML/Text/A.xml".into(), text.into()),
    ];
    let names = load_files(&files, "German").catalog.names;
    let listed: Vec<_> = names.all::<UnitTypeId>().map(|it| names.name(it)).collect();
    assert_eq!(listed, ["Lehrling", "Bog Witch", "Sea Hag"]);
}

#[test]
fn exactly_the_families_without_a_file_are_open() {
    let units = infos(
        "Units/Unit",
        &[("UNIT_A", "<Combat>UNITCOMBAT_ANY</Combat>")],
    );
    let Loaded {
        catalog,
        diagnostics,
        ..
    } = load_files(&[units], ENGLISH);
    let closed = Family::ALL.iter().filter(|&&it| !catalog.names.is_open(it));
    assert!(closed.eq(&[Family::Plot, Family::Spell, Family::UnitType]));
    assert_eq!(
        catalog.units[id(&catalog, "a")].combat,
        Some(id(&catalog, "any"))
    );
    assert_eq!(diagnostics, []);
}

#[test]
fn an_undefined_id_is_dropped_with_a_warning() {
    let tags = "<PromotionPrereq>PROMOTION_FIER</PromotionPrereq>\
        <PromotionPrereqAnd>PROMOTION_FIRE</PromotionPrereqAnd>";
    let file = infos(
        "Units/Promotion",
        &[("PROMOTION_A", tags), ("PROMOTION_FIRE", "")],
    );
    let Loaded {
        catalog,
        diagnostics,
        ..
    } = load_files(&[file], ENGLISH);
    let needs = &catalog.promotions[id(&catalog, "a")].prereqs;
    assert_eq!(needs.all_of, [id(&catalog, "fire")]);
    let [warning] = &diagnostics[..] else {
        panic!("{diagnostics:?}");
    };
    assert_eq!(warning.place.location().unwrap().text(), "PROMOTION_FIER");
    assert_eq!(
        warning.help.as_deref(),
        Some("did you mean `PROMOTION_FIRE`?")
    );
}

#[test]
fn minus_one_is_no_limit_and_an_absent_limit_is_zero() {
    let tags = "<iMaxGlobalInstances>-1</iMaxGlobalInstances>\
        <iMaxPlayerInstances>1</iMaxPlayerInstances><iExtraPlayerInstances>2</iExtraPlayerInstances>";
    let file = infos("Buildings/BuildingClass", &[("BUILDINGCLASS_A", tags)]);
    let catalog = load_files(&[file], ENGLISH).catalog;
    let limits = catalog.building_limits[id(&catalog, "a")];
    assert_eq!(
        (limits.world, limits.team, limits.player),
        (None, Some(0), Some(3))
    );
}

#[test]
fn defines_replace_the_defaults() {
    let define = |name, value| {
        format!(
            "<Define><DefineName>{name}</DefineName><iDefineIntVal>{value}</iDefineIntVal></Define>"
        )
    };
    let all = define("NUM_SPELL_EFFECTS", 8) + &define("SPELL_RESIST_CHANCE_MAX", 90);
    let file = (
        "XML/GlobalDefinesAlt.xml".into(),
        format!("<Civ4Defines>{all}</Civ4Defines>"),
    );
    let it = load_files(&[file], ENGLISH).catalog.defines;
    assert_eq!(
        (it.max_spell_effects, it.resist_max, it.resist_min),
        (8, 90, 5)
    );
}

fn real_mod(name: &str) -> Catalog {
    let corpus =
        PathBuf::from(std::env::var_os("SPELLWRIGHT_CORPUS").expect("the corpus is named"));
    let folder = ModFolder::open(&corpus.join(name), &Layers::default()).unwrap();
    let loaded = load(&folder, ENGLISH);
    assert_eq!(loaded.diagnostics, []);
    loaded.catalog
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn real_mods_fill_every_family_without_complaint() {
    for (name, promotions, commander) in [
        ("more-naval-ai", 262, "great_commander"),
        ("extramodmod", 305, "great_general"),
    ] {
        let it = &real_mod(name);
        for &family in Family::ALL
            .iter()
            // Neither mod has a corporation.
            .filter(|family| !matches!(family, Family::Spell | Family::Corporation))
        {
            assert!(
                it.names.count(family) > 0 && !it.names.is_open(family),
                "{family:?}"
            );
        }
        assert_eq!(it.names.count(Family::Promotion), promotions);
        assert_eq!(it.defines.commander_promotion, Some(id(it, commander)));
        assert_eq!(it.names.name::<PromotionId>(id(it, "fire2")), "Fire II");
        assert_eq!(it.names.name::<CivilizationId>(id(it, "bannor")), "Bannor");

        let illusions = it.promotions.iter().filter(|(_, info)| info.illusion);
        assert!(illusions.map(|(id, _)| id).eq([id(it, "illusion")]));
        assert!(it.units[id(it, "fireball")].spell_unit);
        assert!(
            it.units[id(it, "mage")]
                .free_promotions
                .contains(id(it, "channeling2"))
        );
        assert!(!it.units[id(it, "spectre")].affinities.is_empty());
        assert!(it.units[id(it, "fire_elemental")].typed_strength > 0);
        assert!(
            it.promotions[id(it, "orc")]
                .damage_resistances
                .contains(&(id(it, "fire"), 25))
        );
        assert!(
            it.promotions[id(it, "combat1")]
                .prereqs
                .combats
                .contains(id(it, "melee"))
        );
        assert!(
            it.improvements[id(it, "mine")]
                .connects
                .contains(id(it, "iron"))
        );
        assert!(it.improvements[id(it, "barrow")].wild);
        assert!(
            it.civilizations[id(it, "bannor")]
                .traits
                .contains(id(it, "guardsman"))
        );
        assert!(
            it.leaders[id(it, "jonas")]
                .traits
                .contains(id(it, "expansive"))
        );
        assert!(
            it.traits[id(it, "aggressive")]
                .promoted_combats
                .contains(id(it, "melee"))
        );
        assert!(it.votes.iter().any(|(_, vote)| !vote.councils.is_empty()));
        assert!(
            it.culture_levels[Id::from_index(3)]
                .thresholds
                .contains(&(id(it, "normal"), 100))
        );
    }
}
