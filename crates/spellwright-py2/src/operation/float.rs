//! Floats as text, by the rules of C's `printf`.

/// Python 2.4 prints 17 digits, not the fewest that would do.
pub(crate) fn float_repr(value: f64) -> String {
    with_point(printf(value, 'g', 17, false))
}

pub(super) fn float_str(value: f64) -> String {
    with_point(printf(value, 'g', 12, false))
}

fn with_point(text: String) -> String {
    if text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'-')
    {
        text + ".0"
    } else {
        text
    }
}

/// `style` is `e`, `f` or `g`.
pub(super) fn printf(value: f64, style: char, precision: usize, keep_zeros: bool) -> String {
    if !value.is_finite() {
        return value.to_string().to_lowercase();
    }
    if style == 'f' {
        return format!("{value:.precision$}");
    }
    let decimals = if style == 'g' {
        precision.saturating_sub(1)
    } else {
        precision
    };
    let scientific = format!("{value:.decimals$e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: i64 = exponent.parse().unwrap_or(0);
    let trim = |digits: &str| {
        let is_trimmed = style == 'g' && !keep_zeros && digits.contains('.');
        if is_trimmed {
            digits.trim_end_matches('0').trim_end_matches('.')
        } else {
            digits
        }
        .to_owned()
    };
    if style == 'g' && (-4..=decimals as i64).contains(&exponent) {
        trim(&format!(
            "{value:.*}",
            (decimals as i64 - exponent) as usize
        ))
    } else {
        format!("{}e{exponent:+03}", trim(mantissa))
    }
}
