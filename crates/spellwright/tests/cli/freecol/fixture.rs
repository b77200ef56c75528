//! Small rule sets and mods in a scratch folder that is laid out like the game's `data`.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::support::{Run, run_in};

/// Each level with its `tileProduction` and `expertStartingUnits`.
pub const LEVELS: [(&str, &str, bool); 5] = [
    ("veryEasy", "veryHigh", true),
    ("easy", "high", true),
    ("medium", "medium", false),
    ("hard", "low", false),
    ("veryHard", "veryLow", false),
];

const TYPES: &str = r#"
<goods-types><goods-type id="grain"/><goods-type id="furs"/><goods-type id="ore"/></goods-types>
<unit-types><unit-type id="person" abstract="true"/><unit-type id="farmer" extends="person"/>
  <unit-type id="veteran"/><unit-type id="sloop"/><unit-type id="galleon"/></unit-types>
<roles><role id="model.role.default"/><role id="model.role.soldier"/></roles>
<tile-types>
  <tile-type id="heath">
    <production unattended="true"><output goods-type="grain" value="2"/></production>
    <production unattended="true" production-level="veryHigh"><output goods-type="grain" value="4"/></production>
    <production><output goods-type="grain" value="3"/></production>
    <production><output goods-type="furs" value="1"/></production>
  </tile-type>
</tile-types>
<european-nation-types>
  <european-nation-type id="settlers">
    <settlement id="colony"/>
    <unit id="guard" type="farmer" role="model.role.soldier"/>
    <unit id="guard" type="veteran" role="model.role.soldier" expert-starting-units="true"/>
    <unit id="ship" type="sloop"/>
  </european-nation-type>
</european-nation-types>
"#;

/// The five levels as groups of `element`, with the two options.
pub fn level_groups(element: &str) -> String {
    let group = |(id, production, experts)| {
        format!(
            r#"<{element} id="model.difficulty.{id}">
              <stringOption id="model.option.tileProduction" value="{production}"/>
              <booleanOption id="model.option.expertStartingUnits" value="{experts}"/>
            </{element}>"#
        )
    };
    LEVELS.map(group).concat()
}

pub fn options(levels: &str) -> String {
    format!(
        r#"<options><optionGroup id="difficultyLevels" recursive="false">{levels}</optionGroup></options>"#
    )
}

pub fn tiles(types: &str) -> String {
    format!("<tile-types>{types}</tile-types>")
}

pub fn nations(types: &str) -> String {
    format!("<european-nation-types>{types}</european-nation-types>")
}

pub fn nation(attributes: &str, children: &str) -> String {
    format!("<european-nation-type {attributes}>{children}</european-nation-type>")
}

/// Adds to the tile type `heath`.
pub fn heath(children: &str) -> String {
    tiles(&format!(
        r#"<tile-type id="heath" preserve="true">{children}</tile-type>"#
    ))
}

/// Adds to the nation type `settlers`.
pub fn settlers(children: &str) -> String {
    nations(&format!(
        r#"<european-nation-type id="settlers" preserve="true">{children}</european-nation-type>"#
    ))
}

pub fn worked(goods: &str, amount: &str) -> String {
    format!(r#"<production><output goods-type="{goods}" value="{amount}"/></production>"#)
}

pub struct Data(TempDir);

impl Data {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With the rule set `rules/base`, in today's dialect.
    pub fn new() -> Self {
        let data = Self::empty();
        let content = TYPES.to_owned() + &options(&level_groups("optionGroup"));
        data.specify("rules/base", r#"version="0.200""#, &content);
        data
    }

    /// With the mods `a`, `b` and so on as well.
    pub fn with_mods(contents: &[&str]) -> Self {
        let data = Self::new();
        for (name, content) in ('a'..).zip(contents) {
            data.specify(&name.to_string(), "", content);
        }
        data
    }

    /// Writes a specification whose content starts on line 2.
    pub fn specify(&self, folder: &str, attributes: &str, content: &str) {
        let text =
            format!("<freecol-specification {attributes}>\n{content}\n</freecol-specification>");
        self.write(&format!("{folder}/specification.xml"), text);
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Runs `spellwright freecol` with a command line without quotes.
    pub fn run(&self, line: &str) -> Run {
        let words = ["freecol"].into_iter().chain(line.split_whitespace());
        run_in(self.0.path(), &words.collect::<Vec<_>>())
    }

    pub fn resolve(&self, arguments: &str, level: &str) -> Run {
        self.run(&format!(
            "resolve {arguments} --difficulty {level} --format tsv"
        ))
    }

    /// The TSV of each level.
    #[track_caller]
    pub fn tables(&self, arguments: &str) -> [String; 5] {
        LEVELS.map(|(level, ..)| self.resolve(arguments, level).exits(0).out)
    }

    /// At each level, the rest of the row that starts with `key`, or a dash.
    #[track_caller]
    pub fn by_level(&self, arguments: &str, key: &str) -> [String; 5] {
        LEVELS.map(|(level, ..)| {
            let rows = self.resolve(arguments, level).exits(0).rows(key);
            rows.first().map_or("-".to_owned(), String::clone)
        })
    }
}

impl Run {
    /// The rest of each TSV row that starts with `key`, with spaces for tabs.
    pub fn rows(&self, key: &str) -> Vec<String> {
        let rest = |line: &str| Some(line.replace('\t', " ").strip_prefix(key)?.trim().to_owned());
        self.out.lines().filter_map(rest).collect()
    }
}
