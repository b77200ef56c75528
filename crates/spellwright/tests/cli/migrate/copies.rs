//! The folder that `migrate --out` writes.

use std::fs;

use super::{MAIN, MIGRATED, legacy_mod};

#[test]
fn relative_layers_still_lead_to_the_same_folders() {
    let base = legacy_mod();
    let config = "base = ['..\\..'] # the game\nwith = [\"extra\"]\n";
    base.write("mods/mine/spellwright.toml", config);
    base.write(
        "mods/mine/extra/a.xml",
        "<SpellInfo><Type>SPELL_A</Type></SpellInfo>",
    );
    let copy = tempfile::TempDir::new().unwrap();
    let arguments = [
        "migrate",
        "mods/mine",
        "--out",
        copy.path().to_str().unwrap(),
    ];
    crate::support::run_in(&base.path(""), &arguments)
        .exits(0)
        .prints("spellwright.toml");
    let moved = fs::read_to_string(copy.path().join("spellwright.toml")).unwrap();
    assert!(moved.starts_with("base = [\"../"), "{moved}");
    assert!(
        moved.ends_with("] # the game\nwith = [\"extra\"]\n"),
        "{moved}"
    );

    base.run("migrate mods/mine --out mods/beside").exits(0);
    assert_eq!(base.read("mods/beside/spellwright.toml"), config);
}

#[test]
fn a_copy_may_not_become_part_of_the_original() {
    let starter = legacy_mod();
    for place in ["Spells/new", "modules/new"] {
        starter
            .run(&format!("migrate . --out {place}"))
            .exits(2)
            .complains("part of the mod");
        assert!(!starter.path(place).exists());
    }
    starter
        .run("migrate . --out . --force")
        .exits(2)
        .complains("the folder that is read");
}

#[test]
fn read_only_files_and_empty_folders_are_copied() {
    let starter = legacy_mod();
    fs::create_dir(starter.path("PrivateMaps")).unwrap();
    let mut permissions = fs::metadata(starter.path(MAIN)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(starter.path(MAIN), permissions).unwrap();
    for line in ["migrate . --out out", "migrate . --out out --force"] {
        starter.run(line).exits(0).prints("do not play from");
    }
    assert_eq!(starter.read(&format!("out/{MAIN}")), MIGRATED);
    assert!(starter.path("out/PrivateMaps").is_dir() && !starter.path("out/out").exists());
}

#[cfg(unix)]
#[test]
fn only_links_within_the_mod_are_followed() {
    let (starter, other) = (legacy_mod(), legacy_mod());
    let links = [
        ("within", starter.path(MAIN)),
        ("outside", other.path("XML")),
        ("dangling", starter.path("gone")),
        ("circle", starter.path("")),
    ];
    for (name, target) in &links {
        std::os::unix::fs::symlink(target, starter.path(name)).unwrap();
    }
    starter
        .run("migrate . --out out")
        .exits(0)
        .complains("leads out of the mod")
        .complains("leads nowhere");
    let copied = links.map(|(name, _)| starter.path("out").join(name).exists());
    assert_eq!(copied, [true, false, false, false]);
}
