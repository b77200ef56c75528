//! `spellwright schema`, judged by `xmllint`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use spellwright_core::language::Section;
use spellwright_source::xml::escape;
use tempfile::TempDir;

use crate::corpus::corpus;
use crate::support::{Starter, crate_folder, effect, run_in};

const SPELLS: &str = "XML/Units/CIV4SpellInfos.xml";
const INVALID_DOCUMENT: i32 = 3;

struct Xsd(TempDir);

impl Xsd {
    fn of(game_mod: &Path, options: &[&str]) -> Self {
        let xsd = Self(TempDir::new().unwrap());
        let path = xsd.path();
        let command = ["schema", ".", "--out", path.to_str().unwrap()];
        run_in(game_mod, &[&command, options].concat()).exits(0);
        xsd
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("spells.xsd")
    }

    /// What is invalid in a file. A fault in the schema itself fails the test.
    #[track_caller]
    fn complaints(&self, file: &Path) -> Option<String> {
        let mut xmllint = Command::new("xmllint");
        xmllint.args(["--noout", "--nonet", "--schema"]);
        let output = xmllint.arg(self.path()).arg(file).output().unwrap();
        let complaints = String::from_utf8_lossy(&output.stderr).into_owned();
        match output.status.code() {
            Some(0) => None,
            Some(INVALID_DOCUMENT) => Some(complaints),
            _ => panic!("{complaints}"),
        }
    }
}

#[test]
fn it_has_every_tag_with_its_help_and_the_mods_ids_with_their_names() {
    let run = Starter::new().run("schema .").exits(0);
    for tag in Section::ALL.iter().flat_map(Section::tags) {
        assert!(run.out.contains(&*escape(tag.help)), "{}", tag.name);
        for name in tag.spellings() {
            assert!(run.out.contains(&format!("name=\"{name}\"")), "{name}");
        }
    }
    run.prints("<xs:enumeration value=\"TECH_DYKES\">")
        .prints("<xs:documentation>Dykes<");
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_accepts_the_demo_and_conformance_mods() {
    let mods: [(&str, &[&str]); 2] = [("demo", &[]), ("tests/data/conformance", &["--game"])];
    for (folder, options) in mods {
        let folder = crate_folder().join(folder);
        assert_eq!(
            Xsd::of(&folder, options).complaints(&folder.join(SPELLS)),
            None
        );
    }
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_accepts_every_way_to_write_a_spell() {
    let starter = Starter::new();
    starter.write(
        "XML/Units/CIV4UnitSpellSchema.xml",
        r#"<Schema><ElementType name="SpellInfo"><element type="Type"/><element type="iGlow"/>
        <element type="iCost"/><element type="no name"/></ElementType></Schema>"#,
    );
    fs::remove_file(starter.path("XML/Technologies/CIV4TechInfos.xml")).unwrap();
    starter.write(
        "Spells/x.xml",
        r#"<SpellInfo>
        <SpellEffects>
            <SpellEffect id="a" difficulty=" HANDICAP_DEITY ">
                <AddPromotion>PROMOTION_FLEET</AddPromotion>
                <TargetEntity> ENTITY_UNIT </TargetEntity>
                <RemovePromotion><Promotion> PROMOTION_FLEET </Promotion><Promotion/></RemovePromotion>
                <FeatureAndBlocks><Feature>NO_FEATURE</Feature><Feature>FEATURE_NONE</Feature></FeatureAndBlocks>
                <iDamage> +5 </iDamage><iDamage difficulty="HANDICAP_DEITY">NONE</iDamage>
                <bKill>true</bKill><bPush/><ConvertUnitType>NONE</ConvertUnitType><iMaxTargets> </iMaxTargets>
            </SpellEffect>
        </SpellEffects>
        <bNoIllusion>1</bNoIllusion><TargetType/><TechPrereq>TECH_OF_THE_BASE_GAME</TechPrereq>
        <Type>SPELL_X</Type>
        <iGlow>3</iGlow><ModTag><iDamage><Any thing="1"/></iDamage></ModTag>
        </SpellInfo>"#,
    );
    starter.write(
        "Spells/legacy.xml",
        "<SpellInfos><SpellInfo><Type>SPELL_Y</Type><iRange>-1</iRange><bForceOverwrite>1</bForceOverwrite>\
        <AddPromotionType1>PROMOTION_FLEET</AddPromotionType1></SpellInfo></SpellInfos>",
    );
    starter.run("explain . --all").exits(0);
    let xsd = Xsd::of(&starter.path(""), &[]);
    for file in ["Spells/x.xml", "Spells/legacy.xml"] {
        assert_eq!(xsd.complaints(&starter.path(file)), None);
    }
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_rejects_slips_at_their_line() {
    let starter = Starter::new();
    let xsd = Xsd::of(&starter.path(""), &[]);
    let in_effect = [
        "<bResistible>1</bResistible>",
        "<iCost>1</iCost>",
        "<bKill>yes</bKill>",
        "<iDamage>1O</iDamage>",
        "<iSuccessChance>101</iSuccessChance>",
        "<ConvertUnitType>PROMOTION_FLEET</ConvertUnitType>",
        "<AddPromotion><Promotion>PROMOTION_FLET</Promotion></AddPromotion>",
        "<AddPromotion><Unit>PROMOTION_FLEET</Unit></AddPromotion>",
        r#"<iDamage difficulty="HANDICAP_DIETY">1</iDamage>"#,
        r#"<iDamage dificulty="HANDICAP_DEITY">1</iDamage>"#,
    ];
    let in_spell = [
        "<iCots>1</iCots>",
        "<iCost>0.5</iCost>",
        "<Type>SPELL_Y</Type>",
        "<TargetType>SPELLTARGET_RIGN</TargetType>",
        "<AddPromotionType1>PROMOTION_FLET</AddPromotionType1>",
        "<SpellEffects><SpellEffect><bKill>1</bKill></SpellEffect></SpellEffects>",
    ];
    let in_effect = in_effect.map(|it| effect("UNIT", it));
    for slip in in_effect.iter().map(String::as_str).chain(in_spell) {
        starter.add_spell(slip);
        let complaints = xsd.complaints(&starter.path("Spells/x.xml"));
        assert!(
            complaints.is_some_and(|it| it.contains("x.xml:2:")),
            "{slip}"
        );
    }
}

#[test]
#[ignore = "needs xmllint"]
fn xmllint_wants_the_namespace_that_was_asked_for() {
    let starter = Starter::new();
    let module = "x-schema:Tide_CIV4UnitSpellSchema.xml";
    let kinds: [(&str, &[&str]); 3] = [
        ("", &[]),
        ("x-schema:CIV4UnitSpellSchema.xml", &["--game"]),
        (module, &["--xmlns", module]),
    ];
    for (wanted, options) in kinds {
        let xsd = Xsd::of(&starter.path(""), options);
        for (namespace, _) in kinds {
            let spell = format!("<SpellInfo xmlns=\"{namespace}\"><Type>X</Type></SpellInfo>");
            starter.write("x.xml", &spell);
            let complaints = xsd.complaints(&starter.path("x.xml"));
            assert_eq!(complaints.is_none(), namespace == wanted, "{complaints:?}");
        }
    }
}

#[test]
#[ignore = "needs xmllint and SPELLWRIGHT_CORPUS"]
fn xmllint_accepts_the_real_mods_before_and_after_migration() {
    for name in ["more-naval-ai", "extramodmod"] {
        let (original, migrated) = (corpus().join(name), TempDir::new().unwrap());
        let out = migrated.path();
        run_in(&original, &["migrate", ".", "--out", out.to_str().unwrap()]).exits(0);
        for folder in [&original, out] {
            let complaints = Xsd::of(folder, &["--game"]).complaints(&folder.join(SPELLS));
            assert_eq!(complaints, None);
        }
    }
}
