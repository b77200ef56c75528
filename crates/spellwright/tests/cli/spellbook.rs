//! `spellwright explain --all` as a page to publish.

use pulldown_cmark::{Event, Options, Parser, Tag};
use spellwright_source::xml::escape;

use crate::support::{Starter, effect};

/// Text that would be markup in a page.
const UNRULY: [&str; 12] = [
    "<script>alert(1)</script>",
    "\"><img src=x>",
    "[a](http://example.com) ![b](c) &amp;",
    "*a* __b__ ~~c~~ $d$ a\\",
    "`<b>`",
    "a`<b>",
    "a``<b>`c`",
    "# a #",
    "- a",
    "12. a",
    "---",
    "> a | b",
];

/// The spellbook of a mod that has this text wherever a mod can put any.
fn book_with(text: &str, format: &str) -> String {
    let starter = Starter::new();
    let text = escape(text);
    let tags = "Type Description Help Civilopedia Strategy HotKey PyRequirement PyResult iGlow";
    let tags = String::from_iter(tags.split(' ').map(|it| format!("<{it}>{text}</{it}>")));
    starter.write("Spells/x.xml", &format!("<SpellInfo>{tags}</SpellInfo>"));
    let run = starter.run(&format!("explain . --all --format {format}"));
    run.exits(0).out
}

#[test]
fn a_book_has_an_index_and_the_mods_texts_but_no_graphical_spell() {
    let starter = Starter::new();
    let lore = "<Civilopedia>[H1]Old[\\H1][PARAGRAPH:1]tale</Civilopedia><Strategy>Wait</Strategy>";
    let kill = effect("UNIT", "<bKill>1</bKill>");
    for (format, expected) in [
        (
            "html",
            [
                "href=\"#spell_x\"",
                "id=\"spell_x\"",
                "<p>Old</p><p>tale</p>",
                "<p>Wait</p>",
            ],
        ),
        (
            "markdown",
            ["[X](#spell_x)", "id=\"spell_x\"", "Old\n\ntale", "\nWait"],
        ),
    ] {
        let command = format!("explain . --all --format {format} --out book");
        starter.add_spell(&format!("{lore}{kill}"));
        assert_eq!(starter.run(&command).exits(0).out, "");
        let book = starter.read("book");
        expected
            .iter()
            .for_each(|it| assert!(book.contains(it), "{it}"));

        starter.add_spell(&format!("<bGraphicalOnly>1</bGraphicalOnly>{kill}"));
        starter.run(&command).exits(0);
        assert!(!starter.read("book").contains("spell_x"));
    }
}

#[test]
fn mod_text_stays_text_in_html() {
    let elements = |page: &str| {
        let names = page.split('<').filter_map(|it| it.split([' ', '>']).next());
        let mut names = Vec::from_iter(names.filter(|it| !it.ends_with("code")).map(str::to_owned));
        names.sort();
        names
    };
    let usual = elements(&book_with("?", "html"));
    for text in UNRULY {
        let page = book_with(text, "html");
        assert_eq!(elements(&page), usual, "{text}");
        assert!(
            page.contains(&format!("<h2>{}</h2>", escape(text))),
            "{text}"
        );
    }
}

#[test]
fn mod_text_stays_text_in_markdown() {
    // How much markup a page has, and the text that a reader sees.
    let read = |page: &str| {
        let (mut markup, mut shown) = (0, String::new());
        for event in Parser::new_ext(page, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
            match event {
                Event::Text(text) | Event::Code(text) => shown += &text,
                Event::Start(Tag::Link { dest_url, .. }) => assert!(dest_url.starts_with('#')),
                _ => markup += 1,
            }
        }
        (markup, shown)
    };
    let (usual, _) = read(&book_with("?", "markdown"));
    for text in UNRULY {
        let (markup, shown) = read(&book_with(text, "markdown"));
        assert_eq!(markup, usual, "{text}");
        assert!(
            shown.contains(&format!("Strategy{text}Civilopedia{text}")),
            "{text}"
        );
    }
}
