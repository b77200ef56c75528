//! `spellwright migrate`.

mod copies;
mod messy_files;
mod shuffled_layouts;

use std::fs;

use serde_json::json;

use crate::support::{Starter, find};

const MAIN: &str = "XML/Units/CIV4SpellInfos.xml";
const SCHEMA: &str = "XML/Units/CIV4UnitSpellSchema.xml";

const LEGACY: &str = "\
<!-- Sorts de l'été -->
<Civ4SpellInfos xmlns=\"x-schema:CIV4UnitSpellSchema.xml\">
  <SpellInfos>
    <SpellInfo> <!-- since 2009 -->
      <Type>SPELL_SCALD</Type>
      <PromotionPrereq1>PROMOTION_KILNCRAFT1</PromotionPrereq1>
      <PromotionPrereq2>NONE</PromotionPrereq2>
      <bAllowAI>0</bAllowAI> <!-- too strong -->
      <bCausesWar>1</bCausesWar>
      <bHasCasted>1</bHasCasted>
      <iRange>2</iRange>
      <!-- was 20 -->
      <iDamage>15</iDamage>
      <iDamageLimit>40</iDamageLimit> <!-- never kills -->
      <AddPromotionType2>PROMOTION_BLISTERED</AddPromotionType2>
      <iGlow>3</iGlow>
      <bHiss>1</bHiss>
      <Sound>AS3D_STEAM</Sound>
      <bGraphicalOnly>0</bGraphicalOnly>
    </SpellInfo>
    <!-- <SpellInfo><Type>SPELL_GONE</Type></SpellInfo> -->
  </SpellInfos>
</Civ4SpellInfos>
";

const MIGRATED: &str = "\
<!-- Sorts de l'été -->
<Civ4SpellInfos xmlns=\"x-schema:CIV4UnitSpellSchema.xml\">
  <SpellInfos>
    <SpellInfo> <!-- since 2009 -->
      <Type>SPELL_SCALD</Type>
      <PromotionPrereq1>PROMOTION_KILNCRAFT1</PromotionPrereq1>
      <bHiddenFromAI>1</bHiddenFromAI> <!-- too strong -->
      <bConfirmWar>1</bConfirmWar>
      <TargetType>SPELLTARGET_RING</TargetType>
      <iRange>2</iRange>
      <!-- <AddPromotionType2>PROMOTION_BLISTERED</AddPromotionType2>: the game ignores it without slot 1 -->
      <iGlow>3</iGlow>
      <ModTag><bHiss>1</bHiss></ModTag>
      <bNoTargetNeeded>1</bNoTargetNeeded>
      <SpellEffects>
        <SpellEffect>
          <TargetEntity>ENTITY_UNIT</TargetEntity>
          <bNotRequired>1</bNotRequired>
          <!-- was 20 -->
          <iDamage>15</iDamage>
          <iDamageLimit>40</iDamageLimit> <!-- never kills -->
          <bDamageCausesWar>1</bDamageCausesWar>
        </SpellEffect>
      </SpellEffects>
      <Sound>AS3D_STEAM</Sound>
    </SpellInfo>
    <!-- <SpellInfo><Type>SPELL_GONE</Type></SpellInfo> -->
  </SpellInfos>
</Civ4SpellInfos>
";

const OLD_SCHEMA: &str = r#"<Schema xmlns="urn:schemas-microsoft-com:xml-data" xmlns:dt="urn:schemas-microsoft-com:datatypes">
	<ElementType name="Type" content="textOnly"/>
	<ElementType name="iGlow" content="textOnly" dt:type="int"/>
	<ElementType name="SpellInfo" content="eltOnly">
		<element type="Type"/>
		<element type="iGlow" minOccurs="0"/>
	</ElementType>
</Schema>
"#;

fn legacy_mod() -> Starter {
    let starter = Starter::new();
    starter.write(MAIN, LEGACY);
    starter.write(SCHEMA, OLD_SCHEMA);
    starter
}

fn file_of(spells: &str) -> String {
    format!("<Civ4SpellInfos><SpellInfos>{spells}</SpellInfos></Civ4SpellInfos>")
}

#[test]
fn the_result_reads_as_if_written_by_hand() {
    let starter = legacy_mod();
    let run = starter.run("migrate . --out out").exits(0);
    run.prints("SPELL_SCALD")
        .prints("without slot 1")
        .prints("bHiss (1 spell)");
    assert_eq!(starter.read(&format!("out/{MAIN}")), MIGRATED);
    assert_eq!(starter.read(MAIN), LEGACY);
    starter.run("diff . out --exit-code").exits(0);
    starter
        .run("migrate out")
        .exits(0)
        .prints("nothing to change");
}

#[test]
fn line_ends_and_encoding_stay() {
    let latin = |text: &str| Vec::from_iter(text.replace('\n', "\r\n").chars().map(|it| it as u8));
    let wide = |text: &str| crate::support::utf16(text, u16::to_le_bytes);
    for encode in [&latin as &dyn Fn(&str) -> Vec<u8>, &wide] {
        let starter = legacy_mod();
        fs::write(starter.path(MAIN), encode(LEGACY)).unwrap();
        starter.run("migrate . --out out").exits(0);
        assert_eq!(
            fs::read(starter.path(&format!("out/{MAIN}"))).unwrap(),
            encode(MIGRATED)
        );
    }
}

#[test]
fn the_schema_declares_every_tag_that_is_written_and_keeps_its_own() {
    let starter = legacy_mod();
    starter.run("migrate . --out out").exits(0);
    let schema = starter.read(&format!("out/{SCHEMA}"));
    for name in [
        "bHiddenFromAI",
        "ModTag",
        "SpellEffects",
        "SpellEffect",
        "bDamageCausesWar",
        "iGlow",
    ] {
        assert_eq!(
            schema
                .matches(&format!("<ElementType name=\"{name}\""))
                .count(),
            1,
            "{name}"
        );
        assert!(
            schema.contains(&format!("<element type=\"{name}\"")),
            "{name}"
        );
    }
    assert!(
        schema
            .contains("order=\"many\">\n\t\t<element type=\"Type\"/>\n\t\t<element type=\"iGlow\"")
    );
}

#[test]
fn without_out_it_only_reports() {
    let starter = legacy_mod();
    let report = starter.run("migrate . --format json").exits(0).json();
    assert_eq!(report["files"], json!([MAIN, SCHEMA]));
    assert_eq!(
        (starter.read(MAIN).as_str(), starter.read(SCHEMA).as_str()),
        (LEGACY, OLD_SCHEMA)
    );
    starter.run("migrate . --in-place").exits(2);
    starter
        .run("migrate . --out XML")
        .exits(2)
        .complains("--force");
}

#[test]
fn one_spell_goes_to_a_file_of_its_own() {
    let (before, starter) = (legacy_mod(), legacy_mod());
    starter.write(
        "Spells/scald.xml",
        "<SpellInfo><Type>SPELL_OTHER</Type><SpellEffects/></SpellInfo>",
    );
    before.write("Spells/scald.xml", &starter.read("Spells/scald.xml"));
    starter
        .run("migrate . --only scald --in-place")
        .exits(0)
        .prints("Spells/scald_2.xml");
    assert_eq!(
        (starter.read(MAIN).as_str(), starter.read(SCHEMA).as_str()),
        (LEGACY, OLD_SCHEMA)
    );
    assert_eq!(
        starter.read("Spells/scald.xml"),
        before.read("Spells/scald.xml")
    );
    let entry = |text: &str| {
        text[text.find("    <SpellInfo>").unwrap()..text.find("</SpellInfo>").unwrap()].to_owned()
    };
    assert_eq!(entry(&starter.read("Spells/scald_2.xml")), entry(MIGRATED));

    let again = starter
        .run("migrate . --only scald --in-place --format json")
        .exits(0)
        .json();
    assert_eq!(
        (&again["spells"][0]["result"], &again["files"]),
        (&json!("unchanged"), &json!([]))
    );
    starter
        .run("migrate . --only scold --in-place")
        .exits(2)
        .complains("SPELL_SCALD");
}

#[test]
fn a_module_is_migrated_with_the_entry_that_it_replaces() {
    let starter = legacy_mod();
    let module = "Modules/Hot/Hot_CIV4SpellInfos.xml";
    starter.write(
        module,
        &file_of("<SpellInfo><Type>SPELL_SCALD</Type><iCost>-3</iCost></SpellInfo>"),
    );
    starter.run("migrate . --out out").exits(0);
    assert_eq!(starter.read(&format!("out/{MAIN}")), MIGRATED);
    assert!(
        starter
            .read(&format!("out/{module}"))
            .contains("<SpellEffects/></SpellInfo>")
    );
}

#[test]
fn fragments_are_merged_into_a_file_of_their_own() {
    let starter = legacy_mod();
    let controls = "<Civ4ModularLoadControls><DefaultConfiguration>A</DefaultConfiguration><ConfigurationInfos>\
        <ConfigurationInfo><Type>A</Type><Modules><Module><Directory>Hot</Directory><bLoad>1</bLoad></Module></Modules>\
        </ConfigurationInfo></ConfigurationInfos></Civ4ModularLoadControls>";
    starter.write("Modules/MLF_CIV4ModularLoadingControls.xml", controls);
    starter.write(
        "Modules/Hot/Hot_CIV4SpellInfos.xml",
        &file_of("<SpellInfo><Type>SPELL_SCALD</Type><iDamage>99</iDamage></SpellInfo>"),
    );
    starter.run("migrate . --out out").exits(0);
    assert_eq!(starter.read(&format!("out/{MAIN}")), LEGACY);
    let merged = starter.read("out/Spells/scald.xml");
    assert!(
        merged.contains("<iDamage>99<") && merged.contains("<iDamageLimit>40<"),
        "{merged}"
    );
}

#[test]
fn messy_tags_keep_the_meaning_that_the_game_gave_them() {
    let starter = Starter::new();
    starter.add_spell(
        "<bAbility>2</bAbility><iCost>0.5</iCost><iDelay>1</iDelay><iDelay>4</iDelay>\n\
        <TechPrereq>TECH_NOSUCH</TechPrereq><iAIWeight difficulty=\"HANDICAP_DEITY\">5</iAIWeight>\n\
        <TargetType>SELF</TargetType><PyResult>act(pCaster, \"a &amp; b\")</PyResult>",
    );
    let report = starter
        .run("migrate . --out out --format json")
        .exits(0)
        .json();
    let found = &find(&report["spells"], "id", "SPELL_X")["diagnostics"];
    for code in ["bad-flag", "bad-number", "undefined-id", "idle-tag"] {
        find(found, "code", code);
    }
    let text = starter.read("out/Spells/x.xml");
    for piece in [
        "<bAbility>1</bAbility>",
        "<!-- <iCost>0.5</iCost>",
        "<!-- <iDelay>4</iDelay>",
        "<!-- <TechPrereq>TECH_NOSUCH",
        "<iAIWeight>5<",
        "<ModTag><TargetType>SELF",
        "\"a &amp; b\"",
    ] {
        assert!(text.contains(piece), "no {piece} in {text}");
    }
}

#[test]
fn a_damaged_spell_stays_as_it_is_and_the_others_go_ahead() {
    let starter = legacy_mod();
    let damaged = "<SpellInfo><Type>SPELL_BAD</Type><iCost>3<iCost></SpellInfo>";
    starter.replace(MAIN, "</SpellInfos>", &format!("{damaged}</SpellInfos>"));
    starter
        .run("migrate . --out out")
        .exits(1)
        .prints("1 spell could not")
        .complains("malformed-xml");
    let text = starter.read(&format!("out/{MAIN}"));
    assert!(text.contains(damaged) && text.contains("<SpellEffects>"));
}

#[test]
fn a_translation_that_may_differ_asks_for_a_person() {
    let starter = Starter::new();
    starter.add_spell("<CreateUnitType>UNIT_CINDER</CreateUnitType><iCreateUnitNum>1</iCreateUnitNum><AddPromotionType1>PROMOTION_FLEET</AddPromotionType1>");
    starter
        .run("migrate .")
        .exits(0)
        .prints("need a person")
        .prints("SPELL_X (Spells/x.xml:2)");
}
