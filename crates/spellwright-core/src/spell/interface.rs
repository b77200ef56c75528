//! In plain words, the tags that the game's interface and AI read and no rule does.

use crate::language::{Settings, Value};

/// A sentence for each tag, in which `{}` stands for its value.
#[rustfmt::skip]
const PRESENTATION: &[(&str, &str)] = &[
    ("bDisplayWhenDisabled", "Its button stays, greyed out, while it cannot be cast for the moment."),
    ("bDisplayWhenUnaffordable", "Its button stays, greyed out, while only gold is missing."),
    ("iOrderPriority", "Its button's place has priority {}."),
    ("bConfirmWar", "A human player is warned that it may start a war."),
    ("bAllowAutomateTerrain", "A player may automate it."),
    ("bAllowAuto", "It is marked as automatic, which the game ignores."),
    ("bNoInterruptUnitCycling", "Being able to cast it does not keep a unit awake."),
    ("bGraphicalOnly", "It is left out of the Civilopedia."),
    ("bHiddenFromAI", "The AI never chooses it."),
    ("bAIExploreLair", "The AI casts it only where it dares to explore a lair."),
    ("iAIWeight", "The AI adds {} to its value."),
    ("PyHelp", "`{}` adds to its help."),
    ("PyAIAdvice", "The game's own AI casts it only if `{}`."),
    ("LiftedFrom", "It was lifted from Python: {}."),
];

/// The tags that name something outside the spell, each with what that is.
const REFERENCES: [(&str, &[(&str, &str)]); 2] = [
    (
        "Art",
        &[("Button", "icon"), ("Effect", "effect"), ("Sound", "sound")],
    ),
    (
        "Texts",
        &[
            ("Description", "name"),
            ("Help", "help"),
            ("Civilopedia", "Civilopedia"),
            ("Strategy", "strategy"),
        ],
    ),
];

pub fn presentation(settings: &Settings) -> Vec<String> {
    let sentence = |(tag, text): &(&str, &str)| Some(text.replace("{}", &value(settings, tag)?));
    let references = |(heading, tags): &(&str, &[(&str, &str)])| {
        let named = |(tag, what): &(&str, &str)| Some(format!("{what} {}", value(settings, tag)?));
        let named = Vec::from_iter(tags.iter().filter_map(named));
        (!named.is_empty()).then(|| format!("{heading}: {}.", named.join("; ")))
    };
    let sentences = PRESENTATION.iter().filter_map(sentence);
    sentences
        .chain(REFERENCES.iter().filter_map(references))
        .collect()
}

pub fn keyboard(settings: &Settings) -> Vec<String> {
    // The tags of the second key are those of the first with a suffix.
    let shortcut = |(suffix, lead): (&str, &str)| {
        let of = |tag: &str| value(settings, &format!("{tag}{suffix}"));
        let key = of("HotKey")?;
        let held = ["Ctrl", "Alt", "Shift"]
            .into_iter()
            .filter(|it| of(&format!("b{it}Down")).is_some());
        let keys = Vec::from_iter(held.chain([key.trim_start_matches("KB_")])).join("+");
        let priority = of("iHotKeyPriority").map(|it| format!(", with priority {it}"));
        Some(format!("{lead} {keys}{}.", priority.unwrap_or_default()))
    };
    [("", "Press"), ("Alt", "Or press")]
        .into_iter()
        .filter_map(shortcut)
        .collect()
}

/// What a tag of the spell is set to, unless that is its default.
pub fn value(settings: &Settings, tag: &str) -> Option<String> {
    match &settings.iter().find(|it| it.tag.name == tag)?.value {
        Value::Number(number) => Some(number.to_string()),
        Value::Text(text) => Some(text.clone()),
        Value::Absent | Value::Ids(_) => None,
    }
}
