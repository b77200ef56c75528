//! The values of number and string tokens.

use crate::ast::ExprKind;

pub(super) fn number(token: &str) -> Option<ExprKind> {
    if let Some(digits) = token.strip_suffix(['j', 'J']) {
        return digits.parse().ok().map(ExprKind::Imaginary);
    }
    let integer = token.trim_end_matches(['l', 'L']);
    let (digits, radix) = match integer.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&integer[2..], 16),
        _ if token.contains(['.', 'e', 'E']) => return token.parse().ok().map(ExprKind::Float),
        [b'0', ..] => (integer, 8),
        _ => (integer, 10),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    Some(match i32::from_str_radix(digits, radix) {
        Ok(value) if integer == token => ExprKind::Int(value),
        _ => ExprKind::Long {
            digits: digits.into(),
            radix,
        },
    })
}

/// Appends a string token's value to `out`, and says whether it is `unicode`.
pub(super) fn string(token: &str, out: &mut String) -> Result<bool, &'static str> {
    let quoted = token.trim_start_matches(['u', 'U', 'r', 'R']);
    let prefix = &token[..token.len() - quoted.len()];
    let (is_unicode, is_raw) = (prefix.contains(['u', 'U']), prefix.contains(['r', 'R']));
    let quotes = if quoted.starts_with("'''") || quoted.starts_with("\"\"\"") {
        3
    } else {
        1
    };
    let body = &quoted[quotes..quoted.len() - quotes];
    if body.contains('\r') {
        unescape(
            &body.replace("\r\n", "\n").replace('\r', "\n"),
            is_unicode,
            is_raw,
            out,
        )?;
    } else {
        unescape(body, is_unicode, is_raw, out)?;
    }
    Ok(is_unicode)
}

/// Appends `text` to `out` with its backslash escapes replaced.
pub(crate) fn unescape(
    mut text: &str,
    is_unicode: bool,
    is_raw: bool,
    out: &mut String,
) -> Result<(), &'static str> {
    while let Some((plain, escape)) = text.split_once('\\') {
        out.push_str(plain);
        let mut characters = escape.chars();
        let letter = characters.next().ok_or("a string ends with a backslash")?;
        text = characters.as_str();
        match letter {
            'u' if is_unicode => out.push(hexadecimal(&mut text, 4).ok_or("invalid \\u escape")?),
            'U' if is_unicode => out.push(hexadecimal(&mut text, 8).ok_or("invalid \\U escape")?),
            _ if is_raw => out.extend(['\\', letter]),
            'x' => out.push(hexadecimal(&mut text, 2).ok_or("invalid \\x escape")?),
            '0'..='7' => {
                let digits = escape.chars().take(3).map_while(|digit| digit.to_digit(8));
                text = &escape[digits.clone().count()..];
                let code = digits.fold(0, |code, digit| code * 8 + digit);
                out.extend(char::from_u32(if is_unicode { code } else { code & 0xff }));
            }
            '\n' => {}
            '\\' | '\'' | '"' => out.push(letter),
            'a' => out.push('\x07'),
            'b' => out.push('\x08'),
            'f' => out.push('\x0c'),
            'n' => out.push('\n'),
            'r' => out.push('\r'),
            't' => out.push('\t'),
            'v' => out.push('\x0b'),
            _ => out.extend(['\\', letter]),
        }
    }
    out.push_str(text);
    Ok(())
}

fn hexadecimal(text: &mut &str, length: usize) -> Option<char> {
    let (digits, rest) = text.split_at_checked(length)?;
    let code = digits
        .chars()
        .try_fold(0, |code, digit| Some(code * 16 + digit.to_digit(16)?))?;
    *text = rest;
    // Rust's strings cannot hold a lone surrogate.
    (code <= char::MAX.into()).then(|| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}
