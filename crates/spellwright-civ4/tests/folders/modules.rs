use spellwright_civ4::folder::Origin;

use crate::*;

const CONTROL: &str = "mod/Modules/MLF_CIV4ModularLoadingControls.xml";

/// A control file whose configuration `ALL` lists folders with their `bLoad`.
fn control(chosen: &str, modules: &[(&str, u8)]) -> String {
    let module = |(name, load): &(&str, u8)| {
        format!("<Module><Directory>{name}</Directory><bLoad>{load}</bLoad></Module>")
    };
    format!(
        "<Civ4ModularLoadControls><DefaultConfiguration>{chosen}</DefaultConfiguration>\
         <ConfigurationInfos><ConfigurationInfo><Type>ALL</Type><Modules>{}</Modules>\
         </ConfigurationInfo></ConfigurationInfos></Civ4ModularLoadControls>",
        modules.iter().map(module).collect::<String>()
    )
}

fn modular_mod() -> Disk {
    Disk::new(&[
        (SPELL_FILE, &spells("MAIN=1")),
        ("mod/Modules/B/b_CIV4SpellInfos.xml", &spells("B=1 MAIN=2")),
        ("mod/Modules/a/x/x_civ4spellinfos.xml", &spells("AX=1")),
        ("mod/Modules/a/y/y_CIV4SpellInfos.xml", &spells("AY=1")),
        ("mod/Modules/a/CIV4SpellInfos.xml", &spells("NO_PREFIX=1")),
        (
            "mod/Unloaded Modules/c_CIV4SpellInfos.xml",
            &spells("UNLOADED=1"),
        ),
    ])
}

#[test]
fn the_stock_rule_loads_modules_by_path_and_replaces_whole_entries() {
    let disk = modular_mod();
    assert_eq!(loaded(&disk.open(&[], &[])), "MAIN=2 AX=1 AY=1 B=1");
    disk.write(
        "mod/Modules/z_CIV4SpellInfos.xml",
        &spell_file(&["<Type>MAIN</Type>"]),
    );
    assert_eq!(loaded(&disk.open(&[], &[])), "MAIN=0 AX=1 AY=1 B=1");
}

#[test]
fn the_ini_switches_the_stock_rule() {
    for (name, content, is_on) in [
        (
            "mod/mod.ini",
            "[CONFIG]\r\n; ModularLoading = 0\r\nModularLoading = 1\r\n",
            true,
        ),
        (
            "mod/mod.ini",
            "[CONFIG]\nModularLoading = 0 ; for now",
            false,
        ),
        ("mod/MOD.ini", "[CONFIG]", false),
        ("mod/Former Name.ini", "modularloading=0", false),
        ("mod/desktop.ini", "[ViewState]", true),
    ] {
        let disk = modular_mod();
        disk.write(name, content);
        let folder = disk.open(&[], &[]);
        assert_eq!(loaded(&folder) != "MAIN=1", is_on, "{content}");
        assert_eq!(folder.diagnostics().is_empty(), is_on);
    }
}

#[test]
fn control_files_choose_and_order_the_modules() {
    let disk = modular_mod();
    let check = |path, content: &str, expected| {
        disk.write(path, content);
        let folder = disk.open(&[], &[]);
        assert_eq!(loaded(&folder), expected);
        assert_eq!(folder.diagnostics(), []);
    };
    let inner = "mod/Modules/a/MLF_CIV4ModularLoadingControls.xml";
    check(
        CONTROL,
        &control("ALL", &[("b", 0), ("A\\y", 1)]),
        "MAIN=1 AY=1",
    );
    let listed = [("b", 1), ("absent", 1), ("A", 1), ("b", 1)];
    check(CONTROL, &control("ALL", &listed), "MAIN=2 B=1 AX=1 AY=1");
    check(
        inner,
        &control("ALL", &[("y", 1), ("x", 1)]),
        "MAIN=2 B=1 AY=1 AX=1",
    );
    check(
        inner,
        &control("OTHER", &[("y", 1)]),
        "MAIN=2 B=1 AX=1 AY=1",
    );
    check(inner, "", "MAIN=2 B=1 AX=1 AY=1");
}

#[test]
fn a_control_file_cannot_list_a_folder_elsewhere() {
    let disk = modular_mod();
    disk.write(
        CONTROL,
        &control("ALL", &[("../Unloaded Modules", 1), (".", 1)]),
    );
    let folder = disk.open(&[], &[]);
    assert_eq!(loaded(&folder), "MAIN=1");
    assert_eq!(
        found(folder.diagnostics()),
        [("path-outside-mod", "../Unloaded Modules")]
    );
}

#[test]
fn the_extended_rule_merges_unless_forced() {
    let whole = |id| format!("<Type>{id}</Type><a>1</a><b>1</b><b>7</b><c>X</c><d>1</d>");
    let module = spell_file(&[
        "<Type>A</Type><e>2</e><e>3</e><a>0</a><b>2</b><c>NONE</c><bForceOverwrite>0</bForceOverwrite>",
        "<Type>B</Type><bForceOverwrite>1</bForceOverwrite><a>0</a>",
    ]);
    let disk = Disk::new(&[
        (SPELL_FILE, &spell_file(&[&whole("A"), &whole("B")])),
        (CONTROL, &control("ALL", &[("one", 1), ("two", 1)])),
        ("mod/Modules/one/one_CIV4SpellInfos.xml", &module),
        (
            "mod/Modules/two/two_CIV4SpellInfos.xml",
            &spell_file(&["<Type>A</Type><d>4</d>"]),
        ),
    ]);
    let entries = Infos::load(&disk.open(&[], &[]), InfoFile::SPELLS).entries;
    let tags = |entry: &Entry| {
        entry
            .tags()
            .map(|tag| format!("{}={}", tag.name(), tag.text()))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(tags(&entries[0]), "Type=A a=1 b=2 c=X d=4 e=2 e=3");
    assert_eq!(tags(&entries[1]), "Type=B bForceOverwrite=1 a=0");
    assert_eq!(
        (entries[0].origin(), entries[0].replaced().len()),
        (Origin::Module, 2)
    );
    assert!(entries[0].is_merged() && !entries[1].is_merged());
}
