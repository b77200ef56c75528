//! Whole runs at ten times the spells, the map or the units.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::processes::{check, peak_memory, preview};
use crate::stopwatch::at_most;
use crate::{SCENARIO, race};

const COPIES: usize = 10;
const SPELLS: &str = "XML/Units/CIV4SpellInfos.xml";

/// A copy of the mod in which one file is rewritten.
fn with_edit(folder: &Path, file: &str, edit: fn(&str) -> String) -> TempDir {
    let copy = TempDir::new().expect("there is room");
    for entry in WalkDir::new(folder).min_depth(1).into_iter().flatten() {
        let place = copy
            .path()
            .join(entry.path().strip_prefix(folder).expect("it is inside"));
        match entry.file_type().is_dir() {
            true => fs::create_dir(place),
            false => fs::read(entry.path()).and_then(|it| fs::write(place, it)),
        }
        .expect("there is room");
    }
    let text = fs::read(folder.join(file)).expect("the mod has it");
    fs::write(
        copy.path().join(file),
        edit(&String::from_utf8_lossy(&text)),
    )
    .expect("there is room");
    copy
}

/// Rewrites each piece from `begin` to `end`.
fn map_blocks(text: &str, [begin, end]: [&str; 2], edit: impl Fn(&str) -> String) -> String {
    let pieces = text
        .split_inclusive(end)
        .map(|piece| match piece.find(begin) {
            Some(start) => piece[..start].to_owned() + &edit(&piece[start..]),
            None => piece.to_owned(),
        });
    pieces.collect()
}

fn number_after(text: &str, key: &str) -> usize {
    let digits = text
        .split(key)
        .nth(1)
        .and_then(|it| it.split(|it: char| !it.is_ascii_digit()).next());
    digits
        .and_then(|it| it.parse().ok())
        .expect("the file has it")
}

fn more_spells(text: &str) -> String {
    map_blocks(text, ["<SpellInfo>", "</SpellInfo>"], |spell| {
        let copies =
            (1..COPIES).map(|copy| spell.replacen("</Type>", &format!("_COPY{copy}</Type>"), 1));
        spell.to_owned() + &String::from_iter(copies)
    })
}

fn more_units(text: &str) -> String {
    map_blocks(text, ["BeginUnit", "EndUnit"], |unit| {
        [unit; COPIES].join("\n")
    })
}

/// The copies lie side by side, and have neither units nor cities.
fn more_tiles(text: &str) -> String {
    let (width, count) = (
        number_after(text, "grid width="),
        number_after(text, "num plots written="),
    );
    let tiles = map_blocks(text, ["BeginPlot", "EndPlot"], |plot| {
        let bare = [["BeginUnit", "EndUnit"], ["BeginCity", "EndCity"]]
            .into_iter()
            .fold(plot.to_owned(), |plot, block| {
                map_blocks(&plot, block, |_| String::new())
            });
        let x = number_after(plot, "x=");
        let copies = (1..COPIES)
            .map(|copy| bare.replacen(&format!("x={x},"), &format!("x={},", x + copy * width), 1));
        Vec::from_iter([plot.to_owned()].into_iter().chain(copies)).join("\n")
    });
    let scale = |text: String, (key, number)| {
        text.replacen(
            &format!("{key}{number}"),
            &format!("{key}{}", number * COPIES),
            1,
        )
    };
    [("grid width=", width), ("num plots written=", count)]
        .into_iter()
        .fold(tiles, scale)
}

pub fn run(folder: &Path) -> bool {
    let grow = |what: &str, command: fn(&Path) -> Command, file, edit| {
        println!("{what}");
        let large = with_edit(folder, file, edit);
        let memory = peak_memory(&command(large.path())) / peak_memory(&command(folder));
        let time = race::ratio(
            [
                ("tenfold", command(large.path())),
                ("usual", command(folder)),
            ],
            |_| true,
        );
        at_most("time", time, 12.0) & at_most("memory", memory, 12.0)
    };
    grow(
        "check, with ten times the spells",
        check,
        SPELLS,
        more_spells as fn(&str) -> String,
    ) & grow(
        "preview, with ten times the spells",
        preview,
        SPELLS,
        more_spells,
    ) & grow(
        "preview, with ten times the map",
        preview,
        SCENARIO,
        more_tiles,
    ) & grow(
        "preview, with ten times the units",
        preview,
        SCENARIO,
        more_units,
    )
}
