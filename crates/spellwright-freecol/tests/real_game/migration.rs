//! A migrated mod gives the rows that its old dialect meant, apart from the slots it warns of.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use spellwright_freecol::{Rules, migrate};
use tempfile::TempDir;

use crate::dice::Dice;
use crate::old_mods::{COMMENT, Dialect, LEVELS, saved};
use crate::{DEFAULT_SEEDS, in_the_game, path_in, rows, seeds, write_mod};

struct Case {
    scratch: TempDir,
    old: Rules,
    /// The slots of which the migration says that their meaning is not kept.
    excused: Vec<String>,
    description: String,
}

impl Case {
    /// Migrates a mod for `todays_rules`, or else for the migrated rules of its own day.
    fn new(seed: u64, todays_rules: Option<PathBuf>) -> Self {
        let (dice, scratch) = (Dice::new(seed), TempDir::new().unwrap());
        let written = |name: &str, bytes: &[u8]| {
            let folder = scratch.path().join(name);
            write_mod(&folder, bytes);
            folder
        };
        let dialect = Dialect::ALL[dice.below(3)];
        let text = dialect.a_mod(&dice);
        let old_rules = written("old-rules", dialect.rules().as_bytes());
        let old_mod = written("old-mod", &saved(&text, &dice));
        let rules = todays_rules.unwrap_or_else(|| {
            written("rules", &migrate(&old_rules, None).unwrap().file.to_bytes())
        });

        let migration = migrate(&old_mod, Some(&rules)).expect(&text);
        let bytes = migration.file.to_bytes();
        let new_text = str::from_utf8(&bytes).expect("the game reads only UTF-8");
        let description = format!("seed {seed}\n{text}\n{new_text}");
        assert_eq!(
            new_text.matches(COMMENT).count(),
            text.matches(COMMENT).count(),
            "{description}"
        );
        let again = migrate(&written("mod", &bytes), Some(&rules)).unwrap();
        assert_eq!(again.changes, [], "{description}");

        let warnings = migration
            .findings
            .iter()
            .filter(|it| it.code == "meaning-not-kept");
        let excused = warnings.map(|it| format!("\t{}\t", it.message.split('`').nth(1).unwrap()));
        Self {
            old: Rules::load(&old_rules, &[old_mod]).unwrap(),
            excused: excused.collect(),
            description,
            scratch,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Compares the types that the old rules and the mod have.
    fn assert_meant(&self, level: &str, mut actual: BTreeSet<String>) {
        let subjects = [
            "model.tile.lake",
            "moor",
            "fen",
            "model.nationType.default",
            "whalers",
            "miners",
        ];
        let counts = |row: &String| {
            subjects.contains(&row.split('\t').nth(1).unwrap())
                && !self.excused.iter().any(|slot| row.contains(slot))
        };
        let meant = rows(&self.old, level).into_iter().filter(counts);
        let meant: BTreeSet<String> = meant
            .map(|it| it.replace("goods.food", "goods.grain"))
            .collect();
        actual.retain(counts);
        assert_eq!(actual, meant, "on {level}, {}", self.description);
    }

    fn assert_meant_here(&self, rule_set: &Path) {
        let rules = Rules::load(rule_set, &[self.path("mod")]).unwrap();
        for (level, _) in LEVELS {
            self.assert_meant(level, rows(&rules, level));
        }
    }
}

#[test]
fn generated_mods_of_2010_keep_their_meaning() {
    for seed in 0..seeds(300) {
        let case = Case::new(seed, None);
        case.assert_meant_here(&case.path("rules"));
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS"]
fn real_game_plays_generated_mods_of_2010_as_they_were_meant() {
    let rule_set = path_in("SPELLWRIGHT_CORPUS").join("freecol/data/rules/freecol");
    for (seed, (level, _)) in (0..seeds(DEFAULT_SEEDS)).zip(LEVELS.iter().cycle()) {
        let case = Case::new(seed, Some(rule_set.clone()));
        case.assert_meant_here(&rule_set);
        case.assert_meant(
            level,
            in_the_game(level, &[case.path("mod")]).expect(&case.description),
        );
    }
}
