//! The scripts in `tests/data/language`, and what differs from the CPython that checks them.

use std::fs;
use std::path::PathBuf;

use crate::support::TestHost;

/// Each script's path, text and expected output.
pub fn scripts() -> Vec<(PathBuf, String, String)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/language");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let read =
        |path: PathBuf, extension| fs::read_to_string(path.with_extension(extension)).unwrap();
    let scripts: Vec<_> = paths
        .filter(|path| path.extension().unwrap() == "py")
        .map(|path| (path.clone(), read(path.clone(), "py"), read(path, "out")))
        .collect();
    assert!(!scripts.is_empty());
    scripts
}

#[test]
fn scripts_print_what_is_expected() {
    for (path, script, expected) in scripts() {
        let script = format!("__name__ = '__main__'\n{script}");
        let printed = TestHost::with(&[("main", &script)]).printed();
        for (printed, expected) in printed.lines().zip(expected.lines()) {
            assert_eq!(printed, expected, "{}", path.display());
        }
        assert_eq!(printed, expected, "{}", path.display());
    }
}

#[test]
fn the_language_is_that_of_the_games_32_bit_python_2_4() {
    let script = "\
import sys
print [sys.maxint, sys.maxint + 1, -sys.maxint - 1, 1 << 31, 0.1], isinstance(KeyError(), object), type(KeyError)
try: any([])
except NameError, error: print error
try: raise 'text'
except 'text': print 'caught'
";
    assert_eq!(
        TestHost::with(&[("main", script)]).printed(),
        "[2147483647, 2147483648L, -2147483648, 2147483648L, 0.10000000000000001] True <type 'classobj'>\nname 'any' is not defined\ncaught\n"
    );
}

#[test]
fn what_cpython_leaves_to_chance_repeats() {
    let script = "\
class A: pass
first, second = A(), A()
print {'z': 1, 'a': 2, 0: 3}, set([3, 1, 2]), first < second
print first, id(second), hash('a'), hash((first, 1))
";
    let mut host = TestHost::with(&[("main", script)]);
    let printed = host.printed();
    assert!(printed.starts_with("{'z': 1, 'a': 2, 0: 3} set([3, 1, 2]) True\n"));
    assert_eq!(host.printed(), printed);
}
