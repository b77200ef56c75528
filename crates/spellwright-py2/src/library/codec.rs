//! `encode` and `decode`, for ASCII, Latin-1 and UTF-8.

use super::optional;
use crate::interpreter::{Interpreter, Outcome, raise, unsupported};
use crate::object::Object;

#[derive(Clone, Copy)]
enum Codec {
    /// One byte for each character up to this one.
    UpTo(char),
    Utf8,
}

struct Request<'a> {
    text: &'a str,
    name: &'a str,
    codec: Codec,
    errors: &'a str,
}

impl<'a> Request<'a> {
    fn new(vm: &mut Interpreter, a: &'a [Object]) -> Outcome<Self> {
        let word = |index, default| {
            optional(a, index).map_or(Ok(default), |word| word.text().map(|word| word.as_str()))
        };
        let (text, name, errors) = (a[0].text()?.as_str(), word(1, "ascii")?, word(2, "strict")?);
        let codec = match name.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
            "ascii" | "usascii" => Codec::UpTo('\x7f'),
            "latin1" | "latin" | "iso88591" => Codec::UpTo('\u{ff}'),
            "utf8" => Codec::Utf8,
            _ => return unsupported!("the encoding '{name}'"),
        };
        vm.reserve(text.len() * 4)?;
        Ok(Request {
            text,
            name,
            codec,
            errors,
        })
    }

    /// What stands in for something that cannot be converted; nothing if that is an error.
    fn substitute(&self, replacement: &'static str) -> Outcome<Option<&'static str>> {
        match self.errors {
            "strict" => Ok(None),
            "ignore" => Ok(Some("")),
            "replace" => Ok(Some(replacement)),
            other => unsupported!("the error handler '{other}'"),
        }
    }
}

pub(super) fn encode(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let request = Request::new(vm, a)?;
    let Codec::UpTo(last) = request.codec else {
        return Ok(request
            .text
            .bytes()
            .map(char::from)
            .collect::<String>()
            .into());
    };
    let mut out = String::new();
    for character in request.text.chars() {
        if character <= last {
            out.push(character);
        } else if let Some(substitute) = request.substitute("?")? {
            out += substitute;
        } else {
            return raise!(
                UnicodeEncodeError,
                "'{}' codec can't encode character {character:?}",
                request.name
            );
        }
    }
    Ok(out.into())
}

pub(super) fn decode(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let request = Request::new(vm, a)?;
    let invalid = || match request.substitute("\u{fffd}")? {
        Some(substitute) => Ok(substitute),
        None => raise!(
            UnicodeDecodeError,
            "'{}' codec can't decode the string",
            request.name
        ),
    };
    let mut out = String::new();
    match request.codec {
        Codec::UpTo(last) => {
            for character in request.text.chars() {
                if character <= last {
                    out.push(character)
                } else {
                    out += invalid()?
                }
            }
        }
        Codec::Utf8 => {
            let bytes: Vec<u8> = request
                .text
                .chars()
                .map(|byte| byte.try_into().unwrap_or(0xff))
                .collect();
            for chunk in bytes.utf8_chunks() {
                out += chunk.valid();
                if !chunk.invalid().is_empty() {
                    out += invalid()?;
                }
            }
        }
    }
    Ok(Object::string(out, true))
}
