use spellwright_civ4::defines::Defines;
use spellwright_civ4::text::{ENGLISH, Texts};

use crate::*;

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn real_mods_load_without_complaint() {
    let corpus =
        PathBuf::from(std::env::var_os("SPELLWRIGHT_CORPUS").expect("the corpus is named"));
    for name in ["more-naval-ai", "extramodmod"] {
        let folder = ModFolder::open(&corpus.join(name), &Layers::default()).unwrap();
        assert_eq!(folder.diagnostics(), []);

        for (path, name, entry, key) in [
            ("Units", "CIV4SpellInfos.xml", "SpellInfo", "Type"),
            ("Units", "CIV4UnitInfos.xml", "UnitInfo", "Type"),
            ("Units", "CIV4PromotionInfos.xml", "PromotionInfo", "Type"),
            ("Buildings", "CIV4BuildingInfos.xml", "BuildingInfo", "Type"),
            ("Terrain", "Civ4FeatureInfos.xml", "FeatureInfo", "Type"),
            ("GameInfo", "CIV4ReligionInfo.xml", "ReligionInfo", "Type"),
            ("Interface", "CIV4ColorVals.xml", "ColorVal", "Type"),
            ("Audio", "Audio3DScripts.xml", "Script3DSound", "ScriptID"),
        ] {
            let infos = Infos::load_keyed(
                &folder,
                InfoFile {
                    folder: path,
                    name,
                    entry,
                },
                key,
            );
            assert_eq!(infos.diagnostics, []);
            assert!(infos.present && !infos.entries.is_empty(), "{name}");
            assert!(
                infos
                    .entries
                    .iter()
                    .all(|entry| entry.location().text() == entry.id())
            );
        }

        let defines = Defines::load(&folder);
        assert_eq!(defines.diagnostics(), []);
        assert_eq!(defines.int("SPELL_RESIST_CHANCE_MAX"), Some(100));

        let texts = Texts::load(&folder);
        assert_eq!(texts.diagnostics(), []);
        assert_eq!(texts.get("TXT_KEY_SPELL_HASTE", ENGLISH).unwrap(), "Haste");
    }
}
