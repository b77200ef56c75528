//! What only scripts do, in words and as JSON: details, and requests to the game.

use serde_json::{Value, json};
use spellwright_core::{Datum, DetailKey, Meaning, PlayerId, Request, Shift, TeamId};

use super::Told;
use crate::situation::Situation;

impl Situation {
    pub(super) fn tell_detail(&self, key: &DetailKey, Shift { from, to }: &Shift<Datum>) -> Told {
        let (detail, meaning) = (key.detail, key.detail.meaning());
        let item = detail
            .item()
            .map(|it| format!(" ({})", self.datum_in_words(it, &key.item)));
        let [old, new] = [from, to].map(|it| self.datum_in_words(meaning, it));
        let with_item = |value: Value| match detail.item() {
            Some(it) => json!({ "for": self.datum_json(it, &key.item), "value": value }),
            None => value,
        };
        Told {
            kind: detail.name().into(),
            from: with_item(self.datum_json(meaning, from)),
            to: with_item(self.datum_json(meaning, to)),
            text: format!(
                "{}{} {old} → {new}",
                detail.words(),
                item.unwrap_or_default()
            ),
        }
    }

    fn datum_in_words(&self, meaning: Meaning, datum: &Datum) -> String {
        match (
            meaning,
            u8::try_from(datum.number()),
            u32::try_from(datum.number()),
        ) {
            (Meaning::Flag, ..) => if datum.number() == 0 { "no" } else { "yes" }.to_owned(),
            (Meaning::Player, Ok(number), _) => self.player_name(PlayerId(number)),
            (Meaning::Team, Ok(number), _) => self.team_name(TeamId(number)),
            (Meaning::Id(family), _, Ok(index)) => self.names().name_at(family, index).to_owned(),
            (Meaning::Number, ..) => datum.to_string(),
            (Meaning::Text | Meaning::Key(_), ..) if !datum.text().is_empty() => datum.to_string(),
            _ => "none".to_owned(),
        }
    }

    fn datum_json(&self, meaning: Meaning, datum: &Datum) -> Value {
        match meaning {
            Meaning::Flag => json!(datum.number() != 0),
            Meaning::Id(family) => {
                let index = u32::try_from(datum.number()).ok();
                json!(index.map(|it| self.names().key_at(family, it)))
            }
            _ => raw(datum),
        }
    }
}

pub(super) fn tell_request(request: &Request) -> Told {
    let arguments: Vec<Value> = request.arguments.iter().map(raw).collect();
    let written: Vec<String> = arguments.iter().map(Value::to_string).collect();
    let text = format!(
        "left to the game: {}({})",
        request.method,
        written.join(", ")
    );
    Told {
        to: json!({ "method": request.method, "arguments": arguments }),
        ..Told::event("request", text)
    }
}

fn raw(datum: &Datum) -> Value {
    match datum {
        Datum::Number(number) => json!(number),
        Datum::Text(text) => json!(**text),
    }
}
