//! What FreeCol 1.0.0 accepts inside an element. At anything else it gives up on the file.

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_source::Span;
use spellwright_source::xml::Element;

use super::sections::{INDIAN_NATIONS, MIGRATE, NATIONS, TILES};
use super::{Loader, Read};
use crate::Game;

/// The children that every type may have.
const COMMON_CHILDREN: [&str; 3] = ["ability", "modifier", "scope"];

/// FreeCol 1.0.0's sections of types, with the further children that their types may have.
pub const SECTIONS: [(&str, &[&str]); 14] = [
    (
        "building-types",
        &["limit", "production", "required-ability", "required-goods"],
    ),
    ("disasters", &["effect"]),
    (NATIONS, &["settlement", "unit"]),
    ("events", &["limit"]),
    ("founding-fathers", &["event", "unit", "upgrade"]),
    ("goods-types", &["market"]),
    (INDIAN_NATIONS, &["region", "settlement", "skill"]),
    ("nations", &[]),
    ("resource-types", &[]),
    (
        "roles",
        &["limit", "required-ability", "required-goods", "role-change"],
    ),
    (
        "tile-improvement-types",
        &["change", "disaster", "tile-type-change", "worker"],
    ),
    (
        TILES,
        &[
            "disaster",
            "gen",
            "primary-production",
            "production",
            "resource",
            "secondary-production",
        ],
    ),
    ("unit-change-types", &["unit-type-change"]),
    (
        "unit-types",
        &[
            "consumes",
            "default-equipment",
            "default-role",
            "downgrade",
            "limit",
            "required-ability",
            "required-goods",
            "upgrade",
        ],
    ),
];

/// What may stand inside a type's child, where that is known.
fn inner_children(name: &str) -> Option<&'static [&'static str]> {
    match name {
        "ability" | "modifier" => Some(&["scope"]),
        "gen"
        | "input"
        | "output"
        | "primary-production"
        | "resource"
        | "scope"
        | "secondary-production"
        | "unit" => Some(&[]),
        _ => None,
    }
}

impl Loader {
    /// Reads each child in turn, as far as the game's parser gets.
    pub(super) fn each_child(
        &mut self,
        parent: Element,
        mut read: impl FnMut(&mut Self, Element) -> Read,
    ) -> Read {
        let content = parent.content_span();
        let mut from = content.start;
        // A CDATA section may hold mere spaces, which only the whole text shows.
        let has_stray_text = self.game == Game::Current && !parent.text().is_empty();
        for child in parent.children() {
            if has_stray_text {
                self.refuse_text(parent, Span::new(from, child.span().start))?;
            }
            self.reach(child.content_span().start)?;
            read(self, child)?;
            from = child.span().end;
        }
        if has_stray_text {
            self.refuse_text(parent, Span::new(from, content.end))?;
        }
        self.reach(content.end)
    }

    /// Passes over the content of an element that gives no row, but at which the game may stop.
    pub(super) fn skim(&mut self, element: Element) -> Read {
        self.each_child(element, |this, child| {
            if let Some(known) = inner_children(element.name()) {
                this.accept(child, known)?;
            }
            this.skim(child)
        })
    }

    /// Stops at a child that the section's types cannot have.
    pub(super) fn accept_child(&mut self, section: &str, child: Element) -> Read {
        let own = SECTIONS
            .iter()
            .filter(|(name, _)| *name == section)
            .flat_map(|(_, children)| *children);
        self.accept(
            child,
            &own.chain(&COMMON_CHILDREN).copied().collect::<Vec<_>>(),
        )
    }

    pub(super) fn accept(&mut self, child: Element, known: &[&str]) -> Read {
        let name = child.name();
        if self.game < Game::Current || known.contains(&name) {
            return Ok(());
        }
        let help = match name {
            "art" => Some(MIGRATE.to_owned()),
            _ => did_you_mean(&nearest(name, known.iter().copied(), "")),
        };
        Err(self.abort(
            "unknown-element",
            child.name_location(),
            format!("`<{name}>` does not belong here"),
            help,
        ))
    }

    fn refuse_text(&mut self, parent: Element, gap: Span) -> Read {
        let text = after_blanks(parent.document().file().slice(gap));
        if text.is_empty() {
            return Ok(());
        }
        let start = gap.end - text.len();
        let line = text.lines().next().unwrap_or(text).trim_ascii_end();
        let help = if line.trim().is_empty() {
            "it is an invisible character, such as a no-break space from a web page: delete it"
        } else {
            "delete it, or make it a comment: <!-- like this -->"
        };
        Err(self.abort(
            "stray-text",
            parent.locate(Span::new(start, start + line.len())),
            "there is text between the elements".to_owned(),
            Some(help.to_owned()),
        ))
    }
}

/// What follows the spaces, comments and processing instructions that `gap` starts with.
fn after_blanks(mut gap: &str) -> &str {
    loop {
        gap = gap.trim_ascii_start();
        let within = |open, close| gap.strip_prefix(open)?.split_once(close);
        let space = within("&#", ";").filter(|(code, _)| is_code_of_space(code));
        match space
            .or_else(|| within("<!--", "-->"))
            .or_else(|| within("<?", "?>"))
        {
            Some((_, rest)) => gap = rest,
            None => return gap,
        }
    }
}

fn is_code_of_space(code: &str) -> bool {
    let (digits, radix) = code.strip_prefix('x').map_or((code, 10), |it| (it, 16));
    u8::from_str_radix(digits, radix).is_ok_and(|it| it.is_ascii_whitespace())
}
