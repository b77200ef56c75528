//! Our AI against the shipped one, judged by what happens in the world, and our AI's speed.
//!
//! It needs `SPELLWRIGHT_CORPUS`. With `SPELLWRIGHT_CHECKOUTS` the duels also use the spells that
//! have Python. Arguments choose among `duels`, `terraforming` and `speed`.

mod duels;
mod speed;
mod terraforming;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;

fn open(folder: &Path, with: &[PathBuf]) -> Mod {
    let layers = Layers {
        with: with.to_vec(),
        ..Layers::default()
    };
    Mod::open(folder, &layers).expect("the mod is there")
}

fn main() -> ExitCode {
    let Some(corpus) = env::var_os("SPELLWRIGHT_CORPUS").map(PathBuf::from) else {
        eprintln!("Skipped: this benchmark needs SPELLWRIGHT_CORPUS.");
        return ExitCode::SUCCESS;
    };
    let folder = corpus.join("more-naval-ai");
    let scripted = env::var_os("SPELLWRIGHT_CHECKOUTS").map(|it| Path::new(&it).join("mnai"));
    let chosen: Vec<String> = env::args()
        .skip(1)
        .filter(|it| !it.starts_with('-'))
        .collect();
    let runs = |part: &str| chosen.is_empty() || chosen.iter().any(|it| it == part);

    let mut is_met = true;
    for folder in [Some(&folder), scripted.as_ref()].into_iter().flatten() {
        println!("{}", folder.display());
        is_met &= !runs("duels") || duels::run(&open(folder, &[]));
        is_met &= !runs("speed") || speed::run(folder);
    }
    let proposal = corpus.join("proposal/for-more-naval-ai.xml");
    is_met &= !runs("terraforming") || terraforming::run(open(&folder, &[proposal]));
    println!(
        "{}",
        if is_met {
            "Every target is met."
        } else {
            "A target is missed."
        }
    );
    ExitCode::from(u8::from(!is_met))
}
