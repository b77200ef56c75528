//! Small pieces of English.

/// "A, B and C".
pub fn and_list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    join(items, " and ")
}

/// "A, B or C".
pub fn or_list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    join(items, " or ")
}

/// "1 turn", "2 turns".
pub fn counted(count: impl TryInto<i64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(i64::MAX);
    match (count, noun.strip_suffix("ty")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ties"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// "an improvement", "a unit".
pub fn with_article(noun: &str) -> String {
    let lower = noun.to_lowercase();
    let sounds_like_vowel =
        lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !lower.starts_with("uni");
    format!("{} {noun}", if sounds_like_vowel { "an" } else { "a" })
}

fn join<T: AsRef<str>>(items: impl IntoIterator<Item = T>, last_joint: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let mut text = String::new();
    for (place, item) in items.iter().enumerate() {
        if place > 0 {
            text.push_str(if place + 1 == items.len() {
                last_joint
            } else {
                ", "
            });
        }
        text.push_str(item.as_ref());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_english() {
        assert_eq!(or_list(["A"]), "A");
        assert_eq!(and_list(["A", "B", "C"]), "A, B and C");
    }

    #[test]
    fn nouns_agree() {
        assert_eq!(
            [counted(1, "city"), counted(2, "city")],
            ["1 city", "2 cities"]
        );
        assert_eq!(
            [with_article("unit"), with_article("Orc")],
            ["a unit", "an Orc"]
        );
    }
}
