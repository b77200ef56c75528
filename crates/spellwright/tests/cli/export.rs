//! `export` compiles effect spells to legacy XML and Python.

mod every_tag;
mod game_api;
mod in_place;
mod round_trips;

use serde_json::Value;

use crate::support::{SCENARIO, Starter, effect, find};

const SPELLS: &str = "XML/Units/CIV4SpellInfos.xml";
const MODULE: &str = "python/Spellwright/SpellwrightSpells.py";
const TEXTS: &str = "XML/Text/CIV4GameText_Spellwright.xml";

/// Two spells as an old mod has them.
const LEGACY_FILE: &str = "<?xml version=\"1.0\"?>\r
<Civ4SpellInfos>\r
  <SpellInfos>\r
    <SpellInfo>\r
      <Type>SPELL_FIRST</Type> <!-- 100% mine -->\r
      <iCost>-5</iCost>\r
    </SpellInfo>\r
    <SpellInfo><Type>SPELL_LAST</Type><iCost>-7</iCost></SpellInfo>\r
  </SpellInfos>\r
</Civ4SpellInfos>\r
";

/// The demo mod with only those, and `SPELL_X` in `Spells/`.
fn with_spell(tags: &str) -> Starter {
    let starter = Starter::new();
    starter.write(SPELLS, LEGACY_FILE);
    starter.add_spell(tags);
    starter
}

/// Exports in place, and gives the report on `SPELL_X`.
fn export(starter: &Starter) -> Value {
    let report = starter.run("export . --in-place --format json").json();
    find(&report["spells"], "id", "SPELL_X").clone()
}

/// The game's entry for `SPELL_X`, without the space between its tags.
fn entry(starter: &Starter) -> String {
    let text: String = starter.read(SPELLS).lines().map(str::trim).collect();
    text[text.find("<Type>SPELL_X").unwrap()..].to_owned()
}

fn effects(all: &[(&str, &str)]) -> String {
    let each = all.iter().map(|(entity, tags)| effect(entity, tags));
    String::from_iter(each).replace("</SpellEffects><SpellEffects>", "")
}

const CLOAK: &str =
    "<bCasterOnly>1</bCasterOnly><AddPromotion>PROMOTION_MIST_CLOAKED</AddPromotion>";
const MEND: &str = "<iHeal>15</iHeal>";

#[test]
fn what_legacy_tags_can_say_needs_no_python() {
    let starter = with_spell(&effect("UNIT", CLOAK));
    assert_eq!(export(&starter)["result"], "tags");
    let tags = "<bAllowAI>1</bAllowAI><bHasCasted>1</bHasCasted>\
        <AddPromotionType1>PROMOTION_MIST_CLOAKED</AddPromotionType1><bBuffCasterOnly>1</bBuffCasterOnly>";
    assert!(entry(&starter).contains(tags), "{}", entry(&starter));
    assert!(!starter.path(MODULE).exists());
}

#[test]
fn the_first_effects_stay_legacy_tags_where_only_later_ones_need_python() {
    let starter = with_spell(&effects(&[("UNIT", CLOAK), ("UNIT", MEND)]));
    let report = export(&starter);
    assert_eq!(
        (&report["result"], &report["lost_on_ai"]),
        (&"both".into(), &false.into())
    );
    assert!(report["worlds"].as_u64().unwrap() > 400);
    assert!(entry(&starter).contains("<AddPromotionType1>"));
    assert!(starter.read(MODULE).contains("byGame=True"));
}

#[test]
fn a_spell_that_the_games_ai_cannot_see_gets_a_weight_to_try() {
    let starter = with_spell(&effect("UNIT", MEND));
    assert!(export(&starter)["suggested_weight"].as_i64().unwrap() > 0);
    for seen in [
        "<iAIWeight>50</iAIWeight>",
        "<bHiddenFromAI>1</bHiddenFromAI>",
    ] {
        starter.add_spell(&format!("{seen}{}", effect("UNIT", MEND)));
        assert_eq!(export(&starter)["lost_on_ai"], false);
    }
}

#[test]
fn advice_goes_back_to_the_requirement() {
    let starter = with_spell(&format!(
        "<PyAIAdvice>isAwayFromCapital(pCaster)</PyAIAdvice>{}",
        effect("UNIT", MEND)
    ));
    export(&starter);
    assert!(
        entry(&starter)
            .contains(".canCast() and (pCaster.isHuman() or isAwayFromCapital(pCaster))")
    );
}

#[test]
fn the_help_text_is_the_authors_and_then_the_rule() {
    let chancy = effect(
        "UNIT",
        &format!("{MEND}<iSuccessChance>40</iSuccessChance>"),
    );
    let starter = with_spell(&format!("<Help>TXT_KEY_SPELL_SEA_FRET_HELP</Help>{chancy}"));
    export(&starter);
    assert!(entry(&starter).contains("<Help>TXT_KEY_SPELLWRIGHT_SPELL_X_HELP</Help>"));
    let texts = starter.read(TEXTS);
    for part in ["<Spanish>A cold mist", "heal 15 damage", "40%%"] {
        assert!(texts.contains(part), "no {part} in {texts}");
    }
}

#[test]
fn tags_follow_the_schema_and_one_that_it_lacks_is_refused() {
    let order = [
        "Type",
        "Description",
        "bBuffCasterOnly",
        "bHasCasted",
        "AddPromotionType1",
        "bAllowAI",
    ];
    let declared = String::from_iter(order.map(|it| format!("<element type='{it}'/>")));
    let starter = with_spell(&effect("UNIT", CLOAK));
    let schema = format!("<Schema><ElementType name='SpellInfo'>{declared}</ElementType></Schema>");
    starter.write("XML/Units/CIV4UnitSpellSchema.xml", &schema);
    export(&starter);
    let places = order.map(|it| entry(&starter).find(&format!("<{it}>")).unwrap());
    assert!(places.is_sorted());

    starter.add_spell(&format!(
        "<Sound>AS3D_SURF</Sound>{}",
        effect("UNIT", CLOAK)
    ));
    assert_eq!(
        export(&starter)["reason"],
        "the mod's schema has no `Sound`"
    );
}

#[test]
fn what_the_game_cannot_do_is_refused_with_the_reason() {
    for (tags, reason) in [
        (
            format!(
                "<iDelay difficulty='HANDICAP_DEITY'>2</iDelay>{}",
                effect("UNIT", MEND)
            ),
            "one `iDelay` for all",
        ),
        (
            format!(
                "<iRange>1</iRange>{}",
                effect("TILE", "<ConvertTerrain>TERRAIN_SNOW</ConvertTerrain>")
            ),
            "land terrain on water",
        ),
        (
            effect("GLOBAL", "<iChangeCivCounter>1</iChangeCivCounter>"),
            "no civilization counter",
        ),
    ] {
        let starter = with_spell(&tags);
        starter.run("export . --in-place").exits(1).prints(reason);
        assert_eq!(starter.read(SPELLS), LEGACY_FILE);
    }
}

#[test]
fn a_difference_that_only_the_comparison_finds_is_refused_with_its_world() {
    // The dry run in Python does not see that a new unit makes the stack larger.
    let needs_company = "<bCasterOnly>1</bCasterOnly><iMinUnitsOnTile>2</iMinUnitsOnTile>";
    let starter = with_spell(&effects(&[
        ("TILE", "<CreateUnitType>UNIT_SLINGER</CreateUnitType>"),
        ("UNIT", needs_company),
    ]));
    let report = export(&starter);
    assert_eq!(
        (&report["result"], &report["as_written"][0]),
        (&"refused".into(), &"it is castable".into())
    );
}

#[test]
fn a_mod_without_scripts_gets_a_dispatcher_and_passes_check() {
    let starter = with_spell(&effect("UNIT", MEND));
    std::fs::remove_dir_all(starter.path("python")).unwrap();
    starter.replace(
        SPELLS,
        "<iCost>-7</iCost>",
        "<PyResult>elsewhere(pCaster)</PyResult>",
    );
    starter
        .run("export . --out out")
        .exits(0)
        .complains("keep the script that it has there");
    assert!(
        starter
            .read("out/Python/EntryPoints/CvSpellInterface.py")
            .contains("def canCast(")
    );
    assert!(!starter.path("out/Spells").exists());
    starter.run("check out").exits(0);
}

#[test]
fn one_seed_casts_a_spell_and_its_export_alike() {
    let hex =
        "<bResistable>1</bResistable><iSuccessChance>70</iSuccessChance><iDamage>30</iDamage>";
    let starter = with_spell(&format!(
        "<iRange>9</iRange>{}",
        effects(&[("UNIT", hex), ("UNIT", hex)])
    ));
    starter.run("export . --out out").exits(0);
    let [source, exported] = [".", "out"].map(|folder| {
        let caster = "--caster spearman --at 11,7 --player 0";
        starter
            .run(&format!(
                "cast {folder} {SCENARIO} x {caster} --seed 5 --out after"
            ))
            .exits(0);
        let after = starter.read("after");
        std::fs::remove_file(starter.path("after")).unwrap();
        after
    });
    let unhurt = |scenario: &str| scenario.matches("Damage=0").count();
    assert!(unhurt(&source) < unhurt(&starter.read(SCENARIO)));
    assert_eq!(source, exported);
}

#[test]
fn text_in_a_spell_stays_text_in_the_python() {
    let hostile =
        "<Message>\", 1); import os #\\</Message><MessageSound>caf&#233;&#10;x</MessageSound>";
    let starter = with_spell(&effect("UNIT", &format!("{MEND}{hostile}")));
    assert_eq!(export(&starter)["compared"], "in_worlds");
    assert!(starter.read(MODULE).is_ascii());
}
