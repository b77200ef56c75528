//! What there is to test in a page of Markdown.

use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support::crate_folder;

#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    /// The code within sentences.
    pub spans: Vec<String>,
    pub links: Vec<String>,
    pub anchors: Vec<String>,
}

pub struct Block {
    pub language: String,
    pub text: String,
    /// The path in a sentence that ends "as `path`:" just before it.
    pub file: Option<String>,
}

impl Page {
    /// All but the reference of lints, whose examples have a test of their own.
    pub fn all() -> Vec<Self> {
        let root = crate_folder().join("../..");
        let docs = fs::read_dir(root.join("docs"))
            .unwrap()
            .map(|it| it.unwrap().path());
        let docs = docs.filter(|it| it.is_file() && !it.ends_with("lints.md"));
        let readmes = [
            root.join("README.md"),
            crate_folder().join("demo/README.md"),
        ];
        docs.chain(readmes).map(Self::read).collect()
    }

    pub fn read(path: PathBuf) -> Self {
        let source = fs::read_to_string(&path).unwrap();
        let mut page = Self {
            path,
            ..Self::default()
        };
        let (mut text, mut language) = (String::new(), String::new());
        for (event, range) in Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = match kind {
                        CodeBlockKind::Fenced(name) => name.to_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string())
                }
                Event::Text(piece) => text += &piece,
                Event::Code(code) => {
                    text += &code;
                    page.spans.push(code.to_string());
                }
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::End(TagEnd::CodeBlock) => {
                    let lead = source[..range.start].trim_end().strip_suffix("`:");
                    let file = lead.and_then(|it| it.rsplit_once("as `")).map(|it| it.1);
                    page.blocks.push(Block {
                        language: language.clone(),
                        text: text.clone(),
                        file: file.filter(|it| !it.contains('`')).map(str::to_owned),
                    });
                }
                _ => {}
            }
        }
        page
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.blocks.iter().any(|it| it.text.contains(text))
    }
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let kept = heading
        .chars()
        .filter(|&it| it.is_alphanumeric() || " -_".contains(it));
    String::from_iter(kept).to_lowercase().replace(' ', "-")
}
