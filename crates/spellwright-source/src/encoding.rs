//! Finding a file's encoding, and converting from and to it.

use std::borrow::Cow;

use encoding_rs::{EncoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use memchr::memmem;

/// An XML declaration that does not end within this many bytes is not looked at.
const DECLARATION_BYTES: usize = 256;

/// How a text is stored as bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Storage {
    encoding: &'static Encoding,
    bom: &'static [u8],
}

impl Storage {
    pub(crate) fn utf8() -> Self {
        Self {
            encoding: UTF_8,
            bom: b"",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.encoding.name()
    }

    /// The bytes of `text`, or the first character that the encoding cannot hold.
    pub(crate) fn encode(self, text: &str) -> Result<Vec<u8>, char> {
        let mut bytes = self.bom.to_vec();
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            let mut encoder = self.encoding.new_encoder();
            let mut rest = text;
            while !rest.is_empty() {
                // The margin guarantees room for one character, and so progress.
                bytes.reserve(rest.len() + 8);
                let (result, read) =
                    encoder.encode_from_utf8_to_vec_without_replacement(rest, &mut bytes, false);
                if let EncoderResult::Unmappable(character) = result {
                    return Err(character);
                }
                rest = &rest[read..];
            }
        }
        Ok(bytes)
    }
}

/// The result of [`decode`].
pub(crate) struct Decoded {
    pub(crate) text: String,
    pub(crate) storage: Storage,
    /// The bytes as read, kept only when encoding the text would not give them back.
    pub(crate) original: Option<Vec<u8>>,
}

pub(crate) fn decode(mut bytes: Vec<u8>) -> Decoded {
    let mut storage = detect(&bytes);
    let is_utf8 =
        storage.encoding == UTF_8 || (storage.encoding.is_ascii_compatible() && bytes.is_ascii());
    if is_utf8 {
        match String::from_utf8(bytes) {
            Ok(mut text) => {
                text.drain(..storage.bom.len());
                return Decoded {
                    text,
                    storage,
                    original: None,
                };
            }
            Err(error) => {
                bytes = error.into_bytes();
                storage.encoding = WINDOWS_1252;
            }
        }
    }

    let (text, _) = storage
        .encoding
        .decode_without_bom_handling(&bytes[storage.bom.len()..]);
    let mut text = Cow::into_owned(text);
    text.shrink_to_fit();
    // Windows-1252 gives every byte a character of its own, so the common case needs no check.
    let is_faithful = storage.encoding == WINDOWS_1252
        || storage.encode(&text).is_ok_and(|encoded| encoded == bytes);
    Decoded {
        text,
        storage,
        original: (!is_faithful).then_some(bytes),
    }
}

/// The character that Windows-1252 gives to `byte`.
pub(crate) fn windows_1252(byte: u8) -> Option<char> {
    WINDOWS_1252
        .decode_without_bom_handling(&[byte])
        .0
        .chars()
        .next()
}

fn detect(bytes: &[u8]) -> Storage {
    let (encoding, bom): (_, &[u8]) = match bytes {
        [0xEF, 0xBB, 0xBF, ..] => (UTF_8, b"\xEF\xBB\xBF"),
        [0xFF, 0xFE, ..] => (UTF_16LE, b"\xFF\xFE"),
        [0xFE, 0xFF, ..] => (UTF_16BE, b"\xFE\xFF"),
        [1..=0x7F, 0, 1..=0x7F, 0, ..] => (UTF_16LE, b""),
        [0, 1..=0x7F, 0, 1..=0x7F, ..] => (UTF_16BE, b""),
        _ => (declared(bytes).unwrap_or(UTF_8), b""),
    };
    Storage { encoding, bom }
}

/// The encoding named by an XML declaration. `encoding_rs` takes ISO-8859-1 to mean
/// Windows-1252, which is what files with that label hold.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(DECLARATION_BYTES)];
    let head = head.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = &head[..memmem::find(head, b"?>")?];
    let setting = &declaration[memmem::find(declaration, b"encoding")?..];
    let label = setting.split(|byte| matches!(byte, b'"' | b'\'')).nth(1)?;
    // A declaration that was legible as ASCII cannot truthfully say UTF-16.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}
