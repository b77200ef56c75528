//! The lints on Python. A line of a fixture that ends in `#! severity code` must have that finding,
//! and no other line may have any.

mod files;
mod ids;
mod multiplayer;
mod names;
mod tags;

use super::diagnostics;
use crate::support::Starter;

const SCRIPT: &str = "python/entrypoints/CvSpellInterface.py";
const HEADER: &str = "from CvPythonExtensions import *\ngc = CyGlobalContext()\n";
const CALLS_RULE: &str = "<PyRequirement>rule(pCaster)</PyRequirement>";

/// The demo mod with one more spell, and with `script` at the end of its spell script.
struct Fixture {
    starter: Starter,
    expected: Vec<String>,
}

impl Fixture {
    fn new(tags: &str, script: &str) -> Self {
        let starter = Starter::new();
        let own = std::fs::read_to_string(starter.path(SCRIPT)).unwrap_or_default();
        let fixture = Self {
            starter,
            expected: Vec::new(),
        };
        let spell = format!("<SpellInfo><Type>SPELL_X</Type>\n{tags}\n</SpellInfo>");
        fixture
            .with("Spells/x.xml", &spell)
            .with(SCRIPT, &format!("{own}{HEADER}{script}\n"))
    }

    fn with(mut self, path: &str, text: &str) -> Self {
        let mut plain = String::new();
        for (index, line) in text.lines().enumerate() {
            let mut parts = line.split("#! ");
            plain += parts.next().unwrap();
            plain.push('\n');
            let expected = parts.map(|it| format!("{path}:{} {}", index + 1, it.trim()));
            self.expected.extend(expected);
        }
        self.starter.write(path, &plain);
        self
    }

    #[track_caller]
    fn check(mut self) -> Starter {
        let all = diagnostics(&self.starter.run("check . --format json"));
        let tell = |it: &serde_json::Value| {
            let [file, severity, code] =
                ["file", "severity", "code"].map(|key| it[key].as_str().unwrap());
            format!("{file}:{} {severity} {code}", it["line"])
        };
        let mut found: Vec<String> = all.iter().map(tell).collect();
        found.sort();
        self.expected.sort();
        assert_eq!(found, self.expected);
        self.starter
    }
}
