//! Guesses what a misspelt word was meant to be.

use crate::words::or_list;

const MOST_SUGGESTIONS: usize = 3;
/// Jaro-Winkler similarity below which a guess misleads more than it helps.
const LEAST_SIMILARITY: f64 = 0.85;

/// Comparing costs the product of the lengths, and no real name comes near this one.
const LONGEST_WORD: usize = 200;

/// Up to three candidates that are spelt like `word`, the nearest first.
/// A `prefix` that they all share is left out of the comparison.
pub fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    prefix: &str,
) -> Vec<String> {
    if word.len() > LONGEST_WORD {
        return Vec::new();
    }
    let bare = |text: &str| {
        let upper = text.to_uppercase();
        upper.strip_prefix(prefix).unwrap_or(&upper).to_owned()
    };
    let word = bare(word);
    let similarity = |candidate: &str| {
        let candidate = bare(candidate);
        let is_part = word.len() >= 4 && candidate.contains(&word);
        // One slip in a short word costs it more similarity than it should.
        let is_slip = (3..=5).contains(&word.len()) && strsim::osa_distance(&word, &candidate) == 1;
        let least = if is_part || is_slip {
            LEAST_SIMILARITY
        } else {
            0.0
        };
        strsim::jaro_winkler(&word, &candidate).max(least)
    };
    let mut scored: Vec<(f64, &str)> = candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= LONGEST_WORD)
        .map(|candidate| (similarity(candidate), candidate))
        .filter(|&(score, _)| score >= LEAST_SIMILARITY)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    // Beside a close match, distant ones are noise.
    let best = scored.first().map_or(0.0, |&(score, _)| score);
    scored.retain(|&(score, _)| score >= best - 0.04);
    scored
        .iter()
        .take(MOST_SUGGESTIONS)
        .map(|&(_, name)| name.to_owned())
        .collect()
}

/// Whether at most so many letters are missing, added, wrong or swapped, whatever their case.
pub fn is_within_slips(a: &str, b: &str, most: usize) -> bool {
    if a.len().max(b.len()) > LONGEST_WORD {
        return a.eq_ignore_ascii_case(b);
    }
    // Most pairs differ too much in length or in their letters to be worth aligning.
    let letters = |word: &str| word.bytes().fold(0_u32, |set, it| set | 1 << (it % 32));
    if a.len().abs_diff(b.len()) > most
        || (letters(a) ^ letters(b)).count_ones() as usize > 2 * most
    {
        return false;
    }
    let [a, b] = [a, b].map(|it| it.to_ascii_uppercase().into_bytes());
    let start = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    strsim::generic_damerau_levenshtein(&a[start..], &b[start..]) <= most
}

/// The guess that differs from `word` only in letter case or by lacking `prefix`, and so is sure.
pub fn sure_correction(word: &str, nearest: &[String], prefix: &str) -> Option<String> {
    let is_meant = |it: &&String| {
        it.eq_ignore_ascii_case(word) || it.eq_ignore_ascii_case(&format!("{prefix}{word}"))
    };
    let mut sure = nearest.iter().filter(is_meant);
    sure.next().filter(|_| sure.next().is_none()).cloned()
}

/// "did you mean `A` or `B`?", unless there is nothing to offer.
pub fn did_you_mean(nearest: &[String]) -> Option<String> {
    let quoted = nearest.iter().map(|name| format!("`{name}`"));
    (!nearest.is_empty()).then(|| format!("did you mean {}?", or_list(quoted)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPELLS: [&str; 3] = ["SPELL_TSUNAMI", "SPELL_PILLAR_OF_FIRE", "SPELL_HASTE"];

    #[test]
    fn finds_slips_and_parts_of_names() {
        assert_eq!(nearest("tsunmai", SPELLS, "SPELL_"), ["SPELL_TSUNAMI"]);
        assert_eq!(nearest("fire", SPELLS, "SPELL_"), ["SPELL_PILLAR_OF_FIRE"]);
    }

    #[test]
    fn each_kind_of_slip_counts_once() {
        for slip in ["Tsunmai", "tsunam", "tsunamix", "tzunami"] {
            assert!(is_within_slips(slip, "TSUNAMI", 1), "{slip}");
            assert!(!is_within_slips(slip, "TSUNAMI", 0), "{slip}");
        }
        assert!(!is_within_slips("tzunmai", "TSUNAMI", 1));
    }

    #[test]
    fn a_shared_prefix_is_no_likeness() {
        assert!(nearest("SPELL_QUAKE", SPELLS, "SPELL_").is_empty());
    }
}
