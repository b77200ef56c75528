//! The help texts of spells whose rule the game cannot read off their tags.

use spellwright_core::{HandicapId, SpellId, Topic};
use spellwright_source::xml::escape_text;

use crate::Mod;
use crate::catalog::looks_like_a_key;

/// The game finds a language by its place, so all of its own must be there.
const LANGUAGES: [&str; 5] = ["English", "French", "German", "Italian", "Spanish"];

const TOPICS: [Topic; 6] = [
    Topic::Caster,
    Topic::Place,
    Topic::Conditions,
    Topic::Casting,
    Topic::Area,
    Topic::Effects,
];

pub(super) fn key(spell: &str) -> String {
    format!("TXT_KEY_SPELLWRIGHT_{spell}_HELP")
}

/// "Sea Fret", for a spell that has only its id.
pub(super) fn plain_name(spell: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters
            .next()
            .into_iter()
            .chain(letters.flat_map(char::to_lowercase))
            .collect::<String>()
    };
    let words = spell.trim_start_matches("SPELL_").split('_');
    Vec::from_iter(words.map(capitalised)).join(" ")
}

/// The content of the text file: for each spell its author's help, and then its rule in English.
pub(super) fn texts(game_mod: &Mod, spells: &[SpellId]) -> String {
    let mut lines = vec!["<Civ4GameText xmlns=\"http://www.firaxis.com\">".to_owned()];
    for &id in spells {
        let own = game_mod
            .rules()
            .spell(id)
            .and_then(|it| it.text("Help", None));
        let rule = rule(game_mod, id);
        lines.push("\t<TEXT>".to_owned());
        lines.push(format!(
            "\t\t<Tag>{}</Tag>",
            xml_text(&key(game_mod.rules().names().key(id)))
        ));
        for language in LANGUAGES {
            let own = own.and_then(|written| {
                let text = game_mod.translator().texts().get(written, language);
                text.or((!looks_like_a_key(written)).then(|| written.into()))
            });
            let text = Vec::from_iter(
                own.as_deref()
                    .into_iter()
                    .chain(rule.iter().map(String::as_str)),
            );
            lines.push(format!(
                "\t\t<{language}>{}</{language}>",
                xml_text(&text.join("[NEWLINE]"))
            ));
        }
        lines.push("\t</TEXT>".to_owned());
    }
    lines.push("</Civ4GameText>\n".to_owned());
    lines.join("\n")
}

fn rule(game_mod: &Mod, id: SpellId) -> Vec<String> {
    let (names, mut lines) = (game_mod.rules().names(), Vec::new());
    let Some(spell) = game_mod.rules().spell(id) else {
        return lines;
    };
    for topic in TOPICS {
        let sentences = spell.explain(topic, names, None);
        // Effects name each other by number.
        let is_numbered = topic == Topic::Effects && sentences.len() > 1;
        lines.extend(
            sentences
                .into_iter()
                .zip(1..)
                .map(|(text, number)| match is_numbered {
                    true => format!("{number}. {text}"),
                    false => text,
                }),
        );
        for difference in spell.explain_levels(topic, names) {
            let level = difference.level.and_then(|it| names.get(&it));
            let level = level.map_or("", |it: HandicapId| names.name(it));
            lines.extend(match difference.after {
                Some(text) => Some(format!("On {level}: {text}")),
                None => difference
                    .before
                    .map(|text| format!("Not on {level}: {text}")),
            });
        }
    }
    // To the game `%` begins an argument and `[` a piece of markup.
    let literal = |line: String| {
        line.replace('%', "%%")
            .replace('[', "(")
            .replace(']', ")")
            .replace('`', "")
    };
    lines
        .into_iter()
        .map(|it| format!("[ICON_BULLET]{}", literal(it)))
        .collect()
}

/// XML allows these not even as references.
pub(super) fn is_forbidden_in_xml(character: char) -> bool {
    (character < ' ' && !matches!(character, '\t' | '\n' | '\r'))
        || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// As XML text that reads the same in any encoding.
pub(super) fn xml_text(text: &str) -> String {
    escape_text(&text.replace(is_forbidden_in_xml, "?")).into_owned()
}
