use spellwright_civ4::folder::{ModFile, Origin};

use crate::*;

#[test]
fn a_mod_is_found_in_any_letter_case_with_or_without_assets() {
    let disk = Disk::new(&[
        ("plain/xml/UNITS/civ4spellinfos.XML", &spells("A=1")),
        (
            "Fée's mod/ASSETS/XML/Units/CIV4SpellInfos.xml",
            &spells("A=1"),
        ),
        ("Fée's mod/Tests/b.toml", ""),
        ("Fée's mod/Tests/A/z.toml", ""),
        ("Fée's mod/Tests/.hidden", ""),
    ]);
    assert_eq!(loaded(&disk.try_open("plain", &[], &[]).unwrap()), "A=1");
    for path in ["Fée's mod", "Fée's mod/ASSETS", "Fée's mod/ASSETS/XML/.."] {
        let folder = disk.try_open(path, &[], &[]).unwrap();
        assert_eq!(loaded(&folder), "A=1");
        let tests = folder.files_under("tests").unwrap();
        let paths: Vec<_> = tests.iter().map(ModFile::path).collect();
        assert_eq!(
            paths,
            ["Tests/A/z.toml", "Tests/b.toml"].map(|it| folder.root().join(it))
        );
        assert_eq!(folder.files_under("").unwrap().len(), 3);
        assert!(folder.files_under("absent").unwrap().is_empty());
        assert!(folder.file("tests\\a\\Z.toml").is_some() && folder.file("tests").is_none());
    }
}

#[test]
fn what_is_not_a_mod_is_refused() {
    let disk = Disk::new(&[(SPELL_FILE, ""), ("photos/a.jpg", "")]);
    let code = |path, base, with| disk.try_open(path, base, with).unwrap_err().code;
    assert_eq!(code("photos", &[], &[]), "not-a-mod");
    assert_eq!(code("mod/XML", &[], &[]), "not-a-mod");
    assert_eq!(code(SPELL_FILE, &[], &[]), "not-a-mod");
    assert_eq!(code("mod", &["photos"], &[]), "not-a-mod");
    assert_eq!(code("absent", &[], &[]), "unreadable-file");
    assert_eq!(code("mod", &[], &["absent"]), "unreadable-file");
}

#[test]
fn a_file_replaces_that_of_a_base_whole() {
    let disk = Disk::new(&[
        ("low/Assets/XML/Units/CIV4SpellInfos.xml", &spells("LOW=1")),
        ("high/XML/Units/CIV4SpellInfos.xml", &spells("HIGH=1")),
        ("mod/XML/GlobalDefinesAlt.xml", ""),
    ]);
    assert!(!Infos::load(&disk.open(&[], &[]), InfoFile::SPELLS).present);
    assert!(Infos::load(&disk.open(&["low"], &[]), InfoFile::SPELLS).present);
    assert_eq!(loaded(&disk.open(&["low", "high"], &[])), "HIGH=1");
    disk.write(SPELL_FILE, &spells("OWN=1"));
    assert_eq!(loaded(&disk.open(&["low", "high"], &[])), "OWN=1");
}

#[test]
fn overlays_replace_entries_in_place() {
    let disk = Disk::new(&[
        (SPELL_FILE, &spells("A=1 B=1 C=1")),
        ("mod/spells/fire/any name.xml", &spells("D=2 B=2 A=2")),
        ("mod/spells/CIV4UnitSpellSchema.xml", "<Schema/>"),
        ("mod/spells/notes.txt", "not XML"),
        (
            "bare.spell",
            "<SpellInfo><Type>A</Type><iCost>3</iCost></SpellInfo>",
        ),
        ("pack/XML/Units/CIV4SpellInfos.xml", &spells("C=4 E=4")),
        ("pack/loose.xml", &spells("E=5")),
        ("pack/Config/options.xml", "<options/>"),
    ]);
    assert_eq!(loaded(&disk.open(&[], &[])), "A=2 B=2 C=1 D=2");
    let folder = disk.open(&[], &["bare.spell", "pack"]);
    assert_eq!(loaded(&folder), "A=3 B=2 C=4 D=2 E=5");
    assert!(
        folder
            .layer_paths()
            .any(|path| path == disk.path("bare.spell"))
    );

    let first = &Infos::load(&folder, InfoFile::SPELLS).entries[0];
    let history: Vec<_> = first
        .replaced()
        .iter()
        .chain([first])
        .map(Entry::origin)
        .collect();
    assert_eq!(history, [Origin::Mod, Origin::Spells, Origin::With]);
}

#[test]
fn an_overlay_does_not_stand_in_for_an_absent_main_file() {
    let file = "pack/XML/Units/CIV4SpellInfos.xml";
    let disk = Disk::new(&[("mod/spellwright.toml", ""), (file, &spells("A=1"))]);
    let infos = Infos::load(&disk.open(&[], &["pack"]), InfoFile::SPELLS);
    assert_eq!((infos.present, infos.entries.len()), (false, 1));
}

#[test]
fn the_settings_name_layers_that_come_before_the_callers() {
    let disk = Disk::new(&[
        (
            "mod/spellwright.toml",
            "\u{feff}base = ['..\\game']\r\nwith = ['more.xml']",
        ),
        ("game/XML/Units/CIV4SpellInfos.xml", &spells("A=1")),
        ("mod/more.xml", &spells("B=2 C=2")),
        ("last.xml", &spells("C=3")),
    ]);
    assert_eq!(loaded(&disk.open(&[], &["last.xml"])), "A=1 B=2 C=3");
}

#[test]
fn a_wrong_setting_is_pointed_at() {
    for (settings, expected) in [
        ("base = []\nbsae = []", ("bad-config", "bsae")),
        ("base = 'game'", ("bad-config", "'game'")),
        ("with = ['gone.xml']", ("unreadable-file", "'gone.xml'")),
    ] {
        let error = Disk::new(&[("mod/spellwright.toml", settings)]).try_open("mod", &[], &[]);
        assert_eq!(found(&[error.unwrap_err()]), [expected]);
    }
}

#[test]
fn a_mod_in_memory_reads_like_one_on_disk() {
    let file = |list| spells(list).leak().as_bytes();
    let folder = ModFolder::from_memory(
        "demo",
        [
            ("Assets/XML/Units/CIV4SpellInfos.xml", file("A=1 B=1")),
            ("Assets/Modules/x/x_CIV4SpellInfos.xml", file("C=2")),
            ("Spells/a.xml", file("A=3")),
            ("Assets/Python/a.py", b"pass"),
        ],
    );
    assert_eq!(loaded(&folder), "A=3 B=1 C=2");
    let script = &folder.files_under("python").unwrap()[0];
    assert_eq!(script.path(), PathBuf::from("demo/Assets/Python/a.py"));
    assert_eq!(script.bytes().unwrap(), b"pass");
}

#[test]
fn no_path_leads_out_of_the_mod() {
    let disk = Disk::new(&[(SPELL_FILE, ""), ("other.txt", "")]);
    let folder = disk.open(&[], &[]);
    assert!(folder.file("../other.txt").is_none());
    assert!(
        folder
            .file(disk.path("other.txt").to_str().unwrap())
            .is_none()
    );
    assert!(folder.files_under("..").unwrap().is_empty());
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_within_the_mod() {
    let disk = Disk::new(&[("mod/XML/a.txt", "inside"), ("other/b.txt", "outside")]);
    let link =
        |target, name| std::os::unix::fs::symlink(disk.path(target), disk.path(name)).unwrap();
    link("mod/XML/a.txt", "mod/in.txt");
    link("mod/XML", "mod/XML/loop");
    link("other", "mod/out");
    let folder = disk.open(&[], &[]);
    assert_eq!(folder.file("in.txt").unwrap().bytes().unwrap(), b"inside");
    assert_eq!(folder.files_under("XML").unwrap().len(), 1);
    assert_eq!(
        folder.file("out/b.txt").unwrap().bytes().unwrap_err().code,
        "path-outside-mod"
    );
    assert_eq!(
        folder.files_under("out").unwrap_err().code,
        "path-outside-mod"
    );
}
