//! The C interface as a C++ game uses it, against the command line.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_core::World;
use spellwright_source::SourceFile;

use crate::support::{Starter, crate_folder};

const STRICT: [&str; 4] = ["-pedantic-errors", "-Wall", "-Wextra", "-Werror"];
const CASTER: &str = "--unit 4,2 --format json";

fn ffi_folder() -> PathBuf {
    crate_folder().join("../spellwright-ffi")
}

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Cargo leaves the libraries beside this test's own program.
fn build_host(starter: &Starter, library: &str) -> PathBuf {
    let (sources, host) = (
        crate_folder().join("../../examples/cpp-host"),
        starter.path("host"),
    );
    output_of(
        Command::new("g++")
            .args(["-std=c++03", "-g", "-Wl,--gc-sections"])
            .args(STRICT)
            .arg("-I")
            .arg(ffi_folder().join("include"))
            .args(["main.cpp", "bridge.cpp", "scenario.cpp"].map(|it| sources.join(it)))
            .arg(env::current_exe().unwrap().with_file_name(library))
            .args(["-lpthread", "-ldl", "-lm", "-o"])
            .arg(&host),
    );
    host
}

/// What the host should print, from what the command line says of its scenario.
fn expected_lines(starter: &Starter) -> Vec<String> {
    let ask = |line: &str| starter.run(&format!("{line} {CASTER}")).json();
    let all = |report: &Value, field: &str| report[field].as_array().unwrap().clone();
    let text = |it: &Value| it.as_str().unwrap().to_owned();
    let number = |it: &Value| it.as_f64().unwrap();
    let place = |it: &Value| format!("{},{}", it["at"][0], it["at"][1]);

    let mut lines = Vec::new();
    for it in all(&ask("spells . before --all"), "spells") {
        let reasons = String::from_iter(
            all(&it, "reasons")
                .iter()
                .map(|it| format!("; {}", text(it))),
        );
        lines.push(format!(
            "spell {} {}{reasons}",
            text(&it["id"]),
            text(&it["state"])
        ));
        lines.extend((it["state"] == "castable").then(|| format!("castable {}", text(&it["id"]))));
    }
    let preview = ask("preview . before king_tide");
    for it in all(&preview, "outcomes") {
        lines.push(match &it["damage"] {
            Value::Null => format!("tile {} changes {:.6}", place(&it), number(&it["chance"])),
            damage => format!(
                "unit {} damage {:.6} dies {:.6}",
                place(&it),
                number(&damage["mean"]),
                number(&damage["death"])
            ),
        });
    }
    lines.extend(
        all(&preview, "wars")
            .iter()
            .map(|it| format!("war {} {:.6}", it["team"], number(&it["chance"]))),
    );
    for it in all(&ask("advise . before"), "advice") {
        lines.push(format!(
            "advice {} from {} worth {:.3}",
            text(&it["spell"]),
            place(&it),
            number(&it["value"])
        ));
    }
    lines.push("again: has cast this turn".to_owned());
    lines
}

fn world_in(starter: &Starter, file: &str) -> String {
    let mut game_mod = Mod::open(&starter.path(""), &Layers::default()).unwrap();
    let (scenario, _) = game_mod
        .read_scenario(&SourceFile::read(&starter.path(file)).unwrap())
        .unwrap();
    let world = scenario.world();
    let tiles = Vec::from_iter(world.map().tiles().map(|at| world.tile(at)));
    format!(
        "{tiles:?} {:?} {:?}",
        Vec::from_iter(world.units()),
        Vec::from_iter(world.wars())
    )
}

fn run_host(starter: &Starter, command: &mut Command, seed: u32) -> String {
    output_of(command.current_dir(starter.path("")).args([
        ".",
        &seed.to_string(),
        "before",
        "after",
    ]))
}

#[test]
#[ignore = "needs g++"]
fn native_host_gets_the_results_of_the_command_line_from_both_libraries() {
    for library in ["libspellwright_ffi.so", "libspellwright_ffi.a"] {
        let starter = Starter::new();
        let host = build_host(&starter, library);
        for seed in 1..=4 {
            let printed = run_host(&starter, &mut Command::new(&host), seed);
            let [mut lines, mut expected] = [
                Vec::from_iter(printed.lines().map(str::to_owned)),
                expected_lines(&starter),
            ];
            lines.sort();
            expected.sort();
            assert_eq!(lines, expected);
            for kind in ["castable", "unit", "tile", "war", "advice"] {
                assert!(
                    lines.iter().any(|it| it.starts_with(kind)),
                    "no {kind} in {printed}"
                );
            }

            starter
                .run(&format!(
                    "cast . before king_tide {CASTER} --seed {seed} --out cast"
                ))
                .exits(0);
            assert_eq!(world_in(&starter, "after"), world_in(&starter, "cast"));
            assert_ne!(world_in(&starter, "after"), world_in(&starter, "before"));
        }
    }
}

#[test]
#[ignore = "needs g++ and valgrind"]
fn native_host_is_clean_under_valgrind() {
    let starter = Starter::new();
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-exitcode=9", "--leak-check=full"]);
    // The tables that are made once per process are reached only by pointers into their middle.
    valgrind.args([
        "--errors-for-leak-kinds=definite,indirect",
        "--show-possibly-lost=no",
    ]);
    let printed = run_host(
        &starter,
        valgrind.arg(build_host(&starter, "libspellwright_ffi.so")),
        1,
    );
    assert!(printed.contains("again: "));
}

#[test]
#[ignore = "needs gcc and cbindgen"]
fn native_header_is_up_to_date_and_is_c89() {
    let header = Path::new("include/spellwright.h");
    output_of(
        Command::new("gcc")
            .current_dir(ffi_folder())
            .args(STRICT)
            .args(["-std=c89", "-fsyntax-only"])
            .arg(header),
    );
    let generated = output_of(Command::new("cbindgen").current_dir(ffi_folder()));
    assert!(
        generated == std::fs::read_to_string(ffi_folder().join(header)).unwrap(),
        "in crates/spellwright-ffi, run: cbindgen --output include/spellwright.h"
    );
}
