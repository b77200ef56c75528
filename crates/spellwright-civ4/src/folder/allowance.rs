//! How much a mod may hold in all. Files that are each within their limit could still exhaust memory together.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use spellwright_source::Diagnostic;

/// What even an empty file costs, which bounds the number of files.
const LEAST_BYTES: usize = 4096;

/// A measure of the files whose trees stay in memory.
struct Quota {
    suffix: &'static str,
    measure: fn(&str) -> usize,
    most: usize,
    wording: &'static str,
}

/// More Naval AI has a fifth of each or less, but a third of the signs.
const QUOTAS: [Quota; 4] = [
    Quota {
        suffix: ".xml",
        measure: size,
        most: 160 << 20,
        wording: "160 MiB of XML",
    },
    Quota {
        suffix: ".xml",
        measure: tags,
        most: 8_000_000,
        wording: "8 million XML tags",
    },
    Quota {
        suffix: ".py",
        measure: size,
        most: 32 << 20,
        wording: "32 MiB of Python",
    },
    Quota {
        suffix: ".py",
        measure: signs,
        most: 3_000_000,
        wording: "3 million signs and lines of Python",
    },
];

/// What a mod and its layers have used of each quota.
#[derive(Debug, Default)]
pub(super) struct Allowance([AtomicUsize; QUOTAS.len()]);

impl Allowance {
    /// Counts a file in, unless it does not fit. `key` is its path in lower case.
    pub fn admit(&self, path: &Path, key: &str, text: &str) -> Result<(), Diagnostic> {
        let quotas = QUOTAS.iter().zip(&self.0);
        for (quota, used) in quotas.filter(|it| key.ends_with(it.0.suffix)) {
            let amount = (quota.measure)(text);
            let add = |sum: usize| sum.checked_add(amount).filter(|&it| it <= quota.most);
            if used
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, add)
                .is_err()
            {
                let message = format!(
                    "this is not read: with it, the mod passes the limit of {}",
                    quota.wording
                );
                return Err(Diagnostic::error("unreadable-file", path, message));
            }
        }
        Ok(())
    }
}

fn size(text: &str) -> usize {
    text.len().max(LEAST_BYTES)
}

fn tags(text: &str) -> usize {
    memchr::memchr_iter(b'<', text.as_bytes()).count()
}

/// Roughly the size of a script's tree.
fn signs(text: &str) -> usize {
    text.bytes()
        .filter(|&it| it.is_ascii_punctuation() || it == b'\n')
        .count()
}
