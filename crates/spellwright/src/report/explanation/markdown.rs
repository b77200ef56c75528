//! A spellbook in CommonMark.

use spellwright_source::printable;

use super::spellbook::{GROUND_RULES, with_calls};
use super::{Article, Passage, Reader, Spellbook, paragraphs};

/// What starts markup anywhere in a line, in CommonMark or on the sites that extend it.
const MARKUP: &str = "\\`*_[]<>&#|~${}@";

pub fn page(book: &Spellbook) -> Vec<String> {
    let mut blocks = vec![
        format!("# {}", text(&book.title)),
        format!("{} {GROUND_RULES}", text(&book.summary)),
    ];
    for (initial, articles) in book.index() {
        let link = |it: &Article| format!("[{}](#{})", text(&book.label(it)), it.anchor());
        let links = Vec::from_iter(articles.iter().map(link)).join(" · ");
        blocks.push(format!("{}: {links}", text(&initial)));
    }
    blocks.extend(book.articles.iter().flat_map(article));
    vec![blocks.join("\n\n")]
}

fn article(article: &Article) -> Vec<String> {
    let mut blocks = vec![
        format!(
            "## <a id=\"{}\"></a>{}",
            article.anchor(),
            text(&article.name)
        ),
        paragraph(&article.id),
    ];
    if let Some(help) = &article.help {
        let quoted = paragraphs(help).map(|it| format!("> {}", paragraph(it)));
        blocks.push(Vec::from_iter(quoted).join("\n>\n"));
    }
    let passages = article.passages(Reader::Player);
    blocks.push(Vec::from_iter(passages.iter().map(passage)).join("\n"));
    for (title, lore) in article.lore() {
        blocks.push(format!("### {title}"));
        blocks.extend(paragraphs(lore).map(paragraph));
    }
    blocks
}

/// Each line of a rule starts with a word of ours or with a call, so none can open a block.
fn passage(passage: &Passage) -> String {
    let mut markdown = format!("- **{}:**", passage.title);
    for (line, number) in passage.lines.iter().zip(1..) {
        if passage.is_numbered {
            markdown += &format!("\n  {number}.");
        }
        let line = with_calls(line, text, |call| format!("`{}`", printable(call)));
        markdown.extend([" ", &line]);
    }
    markdown
}

/// Text that starts a line, where `-`, `+` and `1.` would open a list.
fn paragraph(content: &str) -> String {
    let mut escaped = text(content);
    let after_digits = escaped.trim_start_matches(|it: char| it.is_ascii_digit());
    if after_digits.starts_with(['-', '+', '=', '.', ')']) {
        escaped.insert(escaped.len() - after_digits.len(), '\\');
    }
    escaped
}

/// All that a mod wrote passes through here or stands in a code span, so none of it is markup.
fn text(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        if MARKUP.contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    // Some sites make links of bare addresses.
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}
