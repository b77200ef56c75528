//! What the lints find and let pass, beyond the examples in their manual.

use super::{findings, findings_of};
use crate::support::{Starter, effect};

const NONE: [&str; 0] = [];

/// Each effect on a line of its own, from line 3.
fn effects(all: &[(&str, &str)]) -> String {
    let line = |(entity, tags): &(&str, &str)| {
        format!(
            "\n<SpellEffect><TargetEntity>ENTITY_{entity}</TargetEntity>{}</SpellEffect>",
            xml(tags)
        )
    };
    format!(
        "<SpellEffects>{}\n</SpellEffects>",
        String::from_iter(all.iter().map(line))
    )
}

/// Tags from `iDamage=20; bFinal`.
fn xml(tags: &str) -> String {
    let tag = |it: &str| {
        let (name, value) = it.split_once('=').unwrap_or((it, "1"));
        format!("<{name}>{value}</{name}>")
    };
    tags.split("; ")
        .filter(|it| !it.is_empty())
        .map(tag)
        .collect()
}

#[test]
fn the_demo_mod_is_clean() {
    Starter::new()
        .run("check . --fail-on note")
        .exits(0)
        .prints("0 errors, 0 warnings");
}

#[test]
fn casters_that_cannot_exist() {
    let spell =
        |tags| findings_of(&(xml(tags) + &effect("TILE", "<ConvertBonus>NONE</ConvertBonus>")));
    for tags in [
        "PromotionAndPrereqs=PROMOTION_FLEET; PromotionAndBlocks=PROMOTION_FLEET",
        "PromotionOrPrereqs=PROMOTION_FLEET; PromotionAndBlocks=PROMOTION_FLEET",
        "UnitPrereq=UNIT_COG; UnitClassPrereq=UNITCLASS_SLINGER",
        "UnitPrereq=UNIT_MANGONEL; bCasterMustBeAlive",
        "UnitPrereq=UNIT_CINDER; bNoSpellUnit",
        "PromotionPrereq1=PROMOTION_PHANTOM; bNoIllusionary",
        "TargetType=SPELLTARGET_RING; iRange=0",
    ] {
        assert!(
            spell(tags)
                .iter()
                .map(|it| it.split(':').next())
                .eq([Some("never-castable")]),
            "{tags}"
        );
    }
    assert_eq!(
        spell("UnitPrereq=UNIT_APPRENTICE; PromotionPrereq1=PROMOTION_TIDECRAFT1"),
        NONE
    );
    assert_eq!(
        findings_of("<bSacrificeCaster>1</bSacrificeCaster>"),
        ["never-castable:1"]
    );
    assert_eq!(
        findings_of("<bRemoveHasCasted>1</bRemoveHasCasted>"),
        ["never-castable:2"]
    );
}

#[test]
fn a_promotion_is_out_of_reach_until_something_may_give_it() {
    let starter = Starter::new();
    let promotion = "<PromotionInfos><PromotionInfo><Type>PROMOTION_CROWNED</Type></PromotionInfo></PromotionInfos>";
    starter.write("Modules/A/A_CIV4PromotionInfos.xml", promotion);
    starter.write("python/Events.py", "pass");
    starter.add_spell("<PromotionPrereq1>PROMOTION_CROWNED</PromotionPrereq1><iCost>-1</iCost>");
    starter.write(
        "XML/Events/Events.xml",
        "<A><PrereqPromotion>PROMOTION_CROWNED</PrereqPromotion></A>",
    );
    assert_eq!(findings(&starter), ["never-castable:1"]);
    for (path, gift) in [
        (
            "XML/Events/Events.xml",
            "<A><Gift>PROMOTION_CROWNED</Gift></A>",
        ),
        ("python/Events.py", "GIFT = 'PROMOTION_CROWNED'"),
    ] {
        starter.write(path, gift);
        assert_eq!(findings(&starter), NONE);
        starter.write(path, "");
    }
}

#[test]
fn filters_that_nothing_passes() {
    for (entity, tags) in [
        ("UNIT", "bCasterOnly; bImmunePlayer; bDispel"),
        (
            "UNIT",
            "bImmunePlayer; bImmuneTeam; bImmuneEnemy; bImmuneNeutral; bDispel",
        ),
        (
            "UNIT",
            "PromotionAndPrereqs=PROMOTION_WINGED; bImmuneFlying; bDispel",
        ),
        ("UNIT", "bImmuneCasterTile; bDispel"),
        ("CITY", "bCapital; bNoCapital; iChangePopulation=1"),
        ("CITY", "bImmuneInCity; iChangePopulation=1"),
        (
            "TILE",
            "FeatureOrPrereqs=FEATURE_OASIS; bFlammableFeature; ConvertFeature=NONE",
        ),
    ] {
        assert_eq!(
            findings_of(&effects(&[(entity, tags)])),
            ["contradictory-filters:3"],
            "{tags}"
        );
    }
    let unowned = "bImmunePlayer; bImmuneTeam; bImmuneEnemy; bImmuneNeutral; ConvertBonus=NONE";
    assert_eq!(findings_of(&effects(&[("TILE", unowned)])), NONE);

    let lacks = (
        "UNIT",
        "bCasterOnly; PromotionAndBlocks=PROMOTION_FLEET; bSetHasCasted=0",
    );
    let has = xml("PromotionPrereq1=PROMOTION_FLEET");
    assert_eq!(
        findings_of(&(has.clone() + &effects(&[lacks]))),
        ["contradictory-filters:3"]
    );
    assert_eq!(
        findings_of(
            &(has
                + &effects(&[
                    ("UNIT", "bCasterOnly; RemovePromotion=PROMOTION_FLEET"),
                    lacks
                ]))
        ),
        NONE
    );
}

#[test]
fn effects_that_never_apply() {
    let feed = ("UNIT", "bImmuneEnemy; AddPromotion=PROMOTION_WELL_FED");
    assert_eq!(
        findings_of(&effects(&[("UNIT", "bKill"), feed])),
        ["dead-effect:4"]
    );
    assert_eq!(
        findings_of(&effects(&[("UNIT", "bKill; bImmuneFlying"), feed])),
        NONE
    );
    assert_eq!(
        findings_of(&effects(&[("UNIT", "bDispel; iSuccessChance=0")])),
        ["dead-effect:3"]
    );
    let again = "PromotionAndPrereqs=PROMOTION_FLEET; AddPromotion=PROMOTION_FLEET";
    assert_eq!(findings_of(&effects(&[("UNIT", again)])), ["dead-effect:3"]);
}

#[test]
fn steps_cascade_only_where_one_entity_can_take_both() {
    let [thaw, green] = [
        "TerrainOrPrereqs=TERRAIN_SNOW; ConvertTerrain=TERRAIN_TUNDRA",
        "TerrainOrPrereqs=TERRAIN_TUNDRA; ConvertTerrain=TERRAIN_GRASS",
    ];
    let steps = |first: &str, second: &str| {
        effects(&[
            ("TILE", &format!("{thaw}; {first}")),
            ("TILE", &format!("{green}; {second}")),
        ])
    };
    assert_eq!(findings_of(&steps("", "")), ["cascading-steps:3"]);
    assert_eq!(findings_of(&steps("bFinal", "")), NONE);
    assert_eq!(
        findings_of(&steps(
            "PlotTypeOrPrereqs=PLOT_HILLS",
            "PlotTypeOrPrereqs=PLOT_LAND"
        )),
        NONE
    );
    assert_eq!(
        findings_of(&(xml("bFirstEffectOnly") + &steps("", ""))),
        NONE
    );

    let ladder = [
        (
            "UNIT",
            "PromotionAndBlocks=PROMOTION_TEEMING1; AddPromotion=PROMOTION_TEEMING1",
        ),
        (
            "UNIT",
            "PromotionAndPrereqs=PROMOTION_TEEMING1; AddPromotion=PROMOTION_TEEMING2",
        ),
    ];
    assert_eq!(findings_of(&effects(&ladder)), ["cascading-steps:3"]);
}

#[test]
fn a_mistake_at_one_level_is_found_and_one_at_all_levels_is_told_once() {
    let tags = r#"<bImmunePlayer>1</bImmunePlayer><iDamage>9</iDamage><iDamageLimit difficulty="HANDICAP_DEITY">0</iDamageLimit>"#;
    assert_eq!(findings_of(&effect("UNIT", tags)), ["damage-limit-zero:2"]);
    let tags = r#"<iDamageLimit>0</iDamageLimit><iDamage>9</iDamage><iDamage difficulty="HANDICAP_DEITY">5</iDamage>"#;
    assert_eq!(findings_of(&effect("UNIT", tags)), ["damage-limit-zero:2"]);
    let tags = r#"<iDamageLimit>50</iDamageLimit><iDamage difficulty="HANDICAP_DEITY">5</iDamage>"#;
    assert_eq!(findings_of(&effect("UNIT", tags)), NONE);
}

#[test]
fn all_mistakes_of_a_spell_come_in_one_run_and_without_cascades() {
    let spell = effects(&[
        ("UNIT", "AddPromotion=PROMOTION_FLEAT"),
        ("UNIT", "ConvertTerrain=TERRAIN_SNOW"),
        ("UNTI", "bKill"),
    ]);
    assert_eq!(
        findings_of(&spell),
        ["undefined-id:3", "wrong-entity:4", "bad-value:5"]
    );
    let damaged = "<iCost>1<iCost>\n<TechPrereq>TECH_DIKES</TechPrereq>";
    assert_eq!(findings_of(damaged), ["malformed-xml:2", "undefined-id:3"]);
    assert_eq!(
        findings_of("<iRange>1</iRange><iDamage>9</iDamage>\n<iDamageLimt>50</iDamageLimt>"),
        ["unknown-tag:3"]
    );
    let wrong_level = r#"<iCost>1</iCost><iCost difficulty="HANDICAP_DIETY">2</iCost>"#;
    assert_eq!(
        findings_of(&format!("{wrong_level}{}", effect("UNIT", ""))),
        ["undefined-id:2"]
    );
}

#[test]
fn what_belongs_to_the_mod_or_to_an_absent_game_is_no_mistake() {
    let starter = Starter::new();
    starter.add_spell("<CorporationPrereq>CORPORATION_A</CorporationPrereq><Sound>AS3D_A</Sound><Help>TXT_KEY_POPUP_YES</Help>\n<iGlow>1</iGlow>\n<iHum>1</iHum>");
    assert_eq!(findings(&starter), NONE);
    let schema =
        r#"<Schema><ElementType name="SpellInfo"><element type="iGlow"/></ElementType></Schema>"#;
    starter.write("XML/Units/CIV4UnitSpellSchema.xml", schema);
    assert_eq!(findings(&starter), ["unknown-tag:4"]);
    starter.run("check .").exits(0);
}

#[test]
fn a_replaced_spell_is_checked_too_since_the_game_still_reads_it() {
    let starter = Starter::new();
    starter.replace(
        "XML/Units/CIV4SpellInfos.xml",
        "<SpellInfos>",
        "<SpellInfos><SpellInfo><Type>SPELL_X</Type><TechPrereq>TECH_NO</TechPrereq></SpellInfo>",
    );
    starter.add_spell("<iCost>-1</iCost>");
    starter.run("check .").exits(1).prints("TECH_NO");
}
