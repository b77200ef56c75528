//! The scenarios that the page may ask for. It names one, and never gives a path.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spellwright_civ4::Mod;
use spellwright_civ4::folder::ModFile;
use spellwright_core::{Family, Names};
use spellwright_source::{SourceFile, display_path};

use crate::failure::Failure;
use crate::situation::find_scenario;

/// An empty map, so that a mod needs no scenario of its own.
pub const PRACTICE_FIELD: &str = "Practice field";

pub struct Scenarios {
    all: Vec<(String, Source)>,
    /// The file that was named on the command line.
    given: Option<PathBuf>,
}

enum Source {
    InMod(ModFile),
    Outside(PathBuf),
    PracticeField,
}

impl Scenarios {
    pub fn of(game_mod: &Mod, typed: Option<&Path>) -> Result<Self, Failure> {
        let given = typed.map(|it| find_scenario(game_mod, it)).transpose()?;
        Ok(Self::list(game_mod, given.map(|it| it.path().to_owned())))
    }

    /// The same for the mod as it is now.
    pub fn again(&self, game_mod: &Mod) -> Self {
        Self::list(game_mod, self.given.clone())
    }

    fn list(game_mod: &Mod, given: Option<PathBuf>) -> Self {
        let mut sources: Vec<Source> = game_mod
            .scenario_files()
            .into_iter()
            .map(Source::InMod)
            .collect();
        if let Some(given) = &given {
            let place = sources
                .iter()
                .position(|it| it.path().is_some_and(|it| is_same_file(it, given)));
            let source =
                place.map_or_else(|| Source::Outside(given.clone()), |it| sources.remove(it));
            sources.insert(0, source);
        }
        let mut all: Vec<(String, Source)> = Vec::new();
        for source in sources {
            let path = source.path().unwrap_or(Path::new(""));
            let mut name = path.file_stem().unwrap_or_default().display().to_string();
            if name == PRACTICE_FIELD || all.iter().any(|it| it.0 == name) {
                name = display_path(path, game_mod.folder().root());
            }
            all.push((name, source));
        }
        all.push((PRACTICE_FIELD.to_owned(), Source::PracticeField));
        Self { all, given }
    }

    pub fn names(&self) -> Vec<&str> {
        self.all.iter().map(|it| it.0.as_str()).collect()
    }

    /// The one to show unless the page asks for another.
    pub fn first(&self) -> &str {
        self.all.first().map_or(PRACTICE_FIELD, |it| &it.0)
    }

    pub fn is_given(&self, name: &str) -> bool {
        self.given.is_some() && name == self.first()
    }

    pub fn outside(&self) -> Option<&Path> {
        self.all.iter().find_map(|it| match &it.1 {
            Source::Outside(path) => Some(path.as_path()),
            _ => None,
        })
    }

    pub fn read(&self, name: &str, names: &Names) -> Result<Arc<SourceFile>, Failure> {
        match self.all.iter().find(|it| it.0 == name).map(|it| &it.1) {
            Some(Source::InMod(file)) => Ok(file.source()?),
            Some(Source::Outside(path)) => Ok(SourceFile::read(path)?),
            Some(Source::PracticeField) => {
                Ok(SourceFile::from_text(PRACTICE_FIELD, practice_field(names)))
            }
            None => Err(Failure::request(
                format!("the mod has no scenario `{name}`"),
                "pick one from the list",
            )),
        }
    }
}

impl Source {
    fn path(&self) -> Option<&Path> {
        match self {
            Self::InMod(file) => Some(file.path()),
            Self::Outside(path) => Some(path),
            Self::PracticeField => None,
        }
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b
        || a.canonicalize()
            .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Flat land beside a sea, with a player, its enemy and a neutral.
fn practice_field(names: &Names) -> String {
    const SIZE: [u32; 2] = [16, 12];
    const SEA: u32 = 3;
    let pick = |family, usual: String, index: u32| match names.count(family) {
        count if count == 0 || names.is_open(family) || names.index(family, &usual).is_some() => {
            usual
        }
        count => names.key_at(family, index % count).to_owned(),
    };
    let mut text = "Version=11\nBeginGame\nEndGame\n".to_owned();
    for (team, war) in ["\tAtWar=1\n", "\tAtWar=0\n", ""].into_iter().enumerate() {
        _ = writeln!(text, "BeginTeam\n\tTeamID={team}\n{war}EndTeam");
    }
    for (team, name) in (0..).zip(["Player", "Enemy", "Neutral"]) {
        let civilization = pick(
            Family::Civilization,
            format!("CIVILIZATION_{}", name.to_uppercase()),
            team,
        );
        _ = writeln!(
            text,
            "BeginPlayer\n\tLeaderName={name}\n\tCivType={civilization}\n\tTeam={team}\n\tStartingGold=1000\nEndPlayer"
        );
    }
    let [width, height] = SIZE;
    _ = writeln!(
        text,
        "BeginMap\n\tgrid width={width}\n\tgrid height={height}\n\twrap X=0\n\twrap Y=0\n\tnum plots written={}\nEndMap",
        width * height
    );
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        let (usual, plot) = if y < SEA {
            ("TERRAIN_COAST", 3)
        } else {
            ("TERRAIN_GRASS", 2)
        };
        let terrain = pick(Family::Terrain, usual.to_owned(), 0);
        _ = writeln!(
            text,
            "BeginPlot\n\tx={x},y={y}\n\tTerrainType={terrain}\n\tPlotType={plot}\nEndPlot"
        );
    }
    text
}
