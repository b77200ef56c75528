//! Explanations for the terminal: headings on the left, and their lines beside them.

use textwrap::Options;

use super::{Article, Passage, Reader, paragraphs};
use crate::console::{BOLD, DIM, paint, plain};

const MARGIN: usize = 16;
const NARROWEST_COLUMN: usize = 20;

pub fn lines(articles: &[Article], width: Option<u16>) -> Vec<String> {
    let column = width.map_or(usize::MAX, |it| {
        usize::from(it).saturating_sub(MARGIN).max(NARROWEST_COLUMN)
    });
    let articles = Vec::from_iter(articles.iter().map(|it| article(it, column)));
    articles.join(&String::new())
}

fn article(article: &Article, column: usize) -> Vec<String> {
    let id = paint(DIM, format!("({})", article.id));
    let mut lines = vec![format!("{} {id}", paint(BOLD, &article.name))];
    let help = paragraphs(article.help.as_deref().unwrap_or("(nothing)"));
    let help = Passage {
        title: "The mod says",
        lines: help.map(str::to_owned).collect(),
        is_numbered: false,
    };
    for it in [help].into_iter().chain(article.passages(Reader::Modder)) {
        lines.extend(passage(&it, column));
    }
    lines
}

fn passage(passage: &Passage, column: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (line, number) in passage.lines.iter().zip(1..) {
        let number = passage.is_numbered.then(|| format!("{number}. "));
        let number = number.unwrap_or_default();
        let hanging = " ".repeat(number.len());
        let options = Options::new(column)
            .initial_indent(&number)
            .subsequent_indent(&hanging);
        for piece in textwrap::wrap(&plain(line), options) {
            let title = if lines.is_empty() { passage.title } else { "" };
            lines.push(paint(BOLD, format!("{title:MARGIN$}")) + &piece);
        }
    }
    lines
}
