//! A spellbook as one web page. It has no script and loads nothing.

use spellwright_source::printable;
use spellwright_source::xml::escape;

use super::spellbook::{GROUND_RULES, with_calls};
use super::{Article, Passage, Reader, Spellbook, paragraphs};

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"#;
const STYLE: &str = include_str!("spellbook.css");

pub fn page(book: &Spellbook) -> Vec<String> {
    let mut lines = vec![
        HEAD.to_owned(),
        element("title", &book.title),
        format!("<style>\n{STYLE}</style>\n</head>\n<body>\n<header>"),
        element("h1", &book.title),
        element("p", &book.summary),
        element("p", GROUND_RULES),
        "</header>".to_owned(),
    ];
    let index = index(book);
    let has_index = !index.is_empty();
    if has_index {
        lines.push(format!("<nav id=\"Index\">\n{index}</nav>"));
    }
    lines.push("<main>".to_owned());
    lines.extend(book.articles.iter().map(|it| article(it, has_index)));
    lines.push("</main>\n</body>\n</html>".to_owned());
    lines
}

fn index(book: &Spellbook) -> String {
    let link = |it: &Article| {
        let label = text(&book.label(it));
        format!("<li><a href=\"#{}\">{label}</a></li>\n", it.anchor())
    };
    let group = |(initial, articles): (String, &[Article])| {
        let links = String::from_iter(articles.iter().map(link));
        format!("{}<ul>\n{links}</ul>\n", element("b", &initial))
    };
    book.index().map(group).collect()
}

fn article(article: &Article, has_index: bool) -> String {
    let mut html = format!("<article id=\"{}\">\n<header>", article.anchor());
    html.extend([element("h2", &article.name), element("code", &article.id)]);
    if has_index {
        html += "<a href=\"#Index\">Index</a>";
    }
    html += "</header>\n";
    if let Some(help) = &article.help {
        html += &format!("<blockquote>{}</blockquote>\n", prose(help));
    }
    let passages = String::from_iter(article.passages(Reader::Player).iter().map(passage));
    html += &format!("<dl>\n{passages}</dl>\n");
    for (title, lore) in article.lore() {
        let (title, lore) = (element("h3", title), prose(lore));
        html += &format!("<section>{title}{lore}</section>\n");
    }
    html + "</article>"
}

fn passage(passage: &Passage) -> String {
    let item = |line: &String| {
        let line = with_calls(line, text, |call| element("code", call));
        format!("<li>{line}</li>")
    };
    let list = if passage.is_numbered { "ol" } else { "ul" };
    let items = String::from_iter(passage.lines.iter().map(item));
    let title = element("dt", passage.title);
    format!("{title}<dd><{list}>{items}</{list}></dd>\n")
}

fn prose(text: &str) -> String {
    paragraphs(text).map(|it| element("p", it)).collect()
}

fn element(name: &str, content: &str) -> String {
    format!("<{name}>{}</{name}>", text(content))
}

/// All that a mod wrote passes through here, so that none of it can become markup.
fn text(text: &str) -> String {
    escape(&printable(text)).into_owned()
}
