//! Keeps text from being taken for a formula.

/// `text` as a CSV cell that a spreadsheet shows as it is. A number stays a number.
pub fn spreadsheet_text(text: &str) -> String {
    let looks_like_a_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i32>().is_err();
    if looks_like_a_formula {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_formulas_are_quoted() {
        assert_eq!(
            ["=A1", "-2", "Grain"].map(spreadsheet_text),
            ["'=A1", "-2", "Grain"]
        );
    }
}
