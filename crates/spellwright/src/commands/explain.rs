//! `spellwright explain`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_civ4::text::ENGLISH;
use spellwright_core::words::and_list;
use spellwright_core::{HandicapId, SpellId};

use super::Answer;
use crate::arguments::{ModFiles, find_spell};
use crate::console::Console;
use crate::failure::Failure;
use crate::harmless;
use crate::report::explanation::{Article, Spellbook, html, markdown, text};
use crate::report::folder_name;

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    game_mod: ModFiles,
    /// The spell's id or name
    #[arg(required_unless_present = "all", conflicts_with = "all")]
    spell: Option<String>,
    /// Every spell; as html or markdown, a spellbook to publish
    #[arg(long)]
    all: bool,
    /// The language of the mod's names and texts
    #[arg(long, default_value = ENGLISH)]
    language: String,
    /// Word the rule at this level alone
    #[arg(long, value_name = "HANDICAP_X")]
    difficulty: Option<String>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// For programs
    Json,
    /// One web page that needs no other file
    Html,
    /// For a wiki or a repository
    Markdown,
}

impl Explain {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let game_mod = self.game_mod.load_in(&self.language, console)?;
        check_language(&game_mod, &self.language)?;
        let names = game_mod.rules().names();
        let level = self.difficulty.as_ref().map(|it| names.search(it));
        let level: Option<HandicapId> = level.transpose()?;
        let spells: Vec<SpellId> = match &self.spell {
            Some(typed) => vec![find_spell(&game_mod, typed)?],
            None => game_mod.rules().spells().map(|(id, _)| id).collect(),
        };
        let articles = spells
            .into_iter()
            .filter_map(|spell| Article::new(&game_mod, spell, level))
            .collect();
        let lines = self.render(articles, &game_mod, level, console);
        console.deliver(&lines, self.out.as_deref())?;

        let lacks_spells = self.all && game_mod.spells().iter().any(|it| it.left_out);
        Ok(if lacks_spells {
            console.warn("the spells with errors are left out");
            Answer::No
        } else {
            Answer::Yes
        })
    }

    fn render(
        &self,
        mut articles: Vec<Article>,
        game_mod: &Mod,
        level: Option<HandicapId>,
        console: &Console,
    ) -> Vec<String> {
        let names = game_mod.rules().names();
        if self.all && matches!(self.format, Format::Html | Format::Markdown) {
            articles.retain(|it| !it.is_graphical_only);
        }
        let book = |articles| {
            let level = level.map(|it| names.name(it));
            Spellbook::new(&folder_name(game_mod.folder().root()), level, articles)
        };
        match self.format {
            Format::Text => text::lines(&articles, console.width().filter(|_| self.out.is_none())),
            Format::Json => {
                let report = json!({
                    "difficulty": level.map(|it| names.key(it)),
                    "spells": Value::from_iter(articles.iter().map(Article::json)),
                });
                vec![harmless::json(&report)]
            }
            Format::Html => html::page(&book(articles)),
            Format::Markdown => markdown::page(&book(articles)),
        }
    }
}

fn check_language(game_mod: &Mod, language: &str) -> Result<(), Failure> {
    if language.eq_ignore_ascii_case(ENGLISH) {
        return Ok(());
    }
    let mut languages = game_mod.translator().texts().languages();
    if languages.iter().any(|it| it.eq_ignore_ascii_case(language)) {
        return Ok(());
    }
    if languages.is_empty() {
        languages.push(ENGLISH);
    }
    Err(Failure::request(
        format!("the mod has no text in `{language}`"),
        format!("it has {}", and_list(languages)),
    ))
}
