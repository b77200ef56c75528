//! The game's bracketed markup.

/// Turns the game's markup into plain text.
///
/// Colours, emphasis and links leave only their text; breaks become `\n`; an icon becomes its
/// name, since it stands for a word; a choice by number takes its plural. Other bracketed text
/// and arguments such as `%s1` stay as they are.
///
/// ```
/// use spellwright_civ4::text::plain;
///
/// let help = "[COLOR_POSITIVE_TEXT]+10%%[ICON_GOLD][COLOR_REVERT][NEWLINE][ICON_BULLET]Once";
/// assert_eq!(plain(help), "+10% gold\n• Once");
/// ```
pub fn plain(markup: &str) -> String {
    let markup = markup.replace("%%", "%");
    let mut pieces = markup.split('[');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece
            .split_once(']')
            .and_then(|(code, after)| Some((meaning(code)?, after)))
        {
            Some((Meaning::Text(replacement), after)) => text.extend([replacement, after]),
            Some((Meaning::Icon(name), after)) => {
                if text.ends_with(|last: char| !last.is_whitespace() && last != '(') {
                    text.push(' ');
                }
                let gap = if after.starts_with(char::is_alphanumeric) {
                    " "
                } else {
                    ""
                };
                text.extend([&name, gap, after]);
            }
            None => text.extend(["[", piece]),
        }
    }
    text.trim().to_owned()
}

enum Meaning<'a> {
    Text(&'a str),
    /// A word, to be set off from its neighbours by spaces.
    Icon(String),
}

/// What the text between two brackets stands for, if it is markup.
fn meaning(code: &str) -> Option<Meaning<'_>> {
    let lower = code.to_lowercase();
    if let Some(icon) = lower.strip_prefix("icon_") {
        let name = if icon == "bullet" {
            "•".to_owned()
        } else {
            icon.replace('_', " ")
        };
        return Some(Meaning::Icon(name));
    }
    let name = lower
        .trim_start_matches(['\\', '/'])
        .split([':', '='])
        .next()?;
    let is_choice = name
        .strip_prefix("num")
        .is_some_and(|index| index.parse::<u8>().is_ok());
    Some(Meaning::Text(match name {
        "paragraph" if !matches!(&*lower, "paragraph" | "paragraph:1") => "\n\n",
        "paragraph" | "newline" => "\n",
        "tab" | "space" => " ",
        "bold" | "h1" | "h2" | "h3" | "link" => "",
        _ if name.starts_with("color_") => "",
        _ if is_choice => code.split(':').skip(1).take(2).last()?,
        _ => return None,
    }))
}

/// Cuts a text into its grammatical forms, at the colons that are not part of markup.
pub(super) fn forms(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_brackets = false;
    text.split(move |character| {
        is_in_brackets = character == '[' || (is_in_brackets && character != ']');
        character == ':' && !is_in_brackets
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_becomes_plain_text() {
        for (markup, text) in [
            (
                "[H1]Title[\\H1][PARAGRAPH:2][bold]a[\\BOLD][PARAGRAPH:1]b",
                "Title\n\na\nb",
            ),
            (
                "[TAB]See[SPACE][LINK=UNIT_ADEPT]Adepts[\\LINK].",
                "See Adepts.",
            ),
            ("%d1 [NUM1:Turn:Turns] [NUM2:x]", "%d1 Turns x"),
            (
                "2[ICON_BAD_FOOD]lost ([ICON_GOLD])",
                "2 bad food lost (gold)",
            ),
            (
                "[ALT + M] [NUMBERS:1] [[NEWLINE]] [é",
                "[ALT + M] [NUMBERS:1] [\n] [é",
            ),
        ] {
            assert_eq!(plain(markup), text);
        }
    }

    #[test]
    fn colons_in_markup_do_not_separate_forms() {
        assert_eq!(
            forms("a [NUM1:b:c]:d").collect::<Vec<_>>(),
            ["a [NUM1:b:c]", "d"]
        );
    }
}
