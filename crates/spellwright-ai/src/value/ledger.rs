//! A sum of points that can also say what it is made of.

use std::fmt;

use spellwright_core::words::counted;

/// Reasons past this many are summed up in one.
const MOST_REASONS: usize = 8;

/// One part of a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// What it adds, or takes away.
    pub points: f64,
    /// What happens, in English.
    pub text: String,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = usize::from(self.points.abs() < 10.0);
        write!(f, "{:+.decimals$} {}", self.points, self.text)
    }
}

#[derive(Default)]
pub(crate) struct Ledger {
    total: f64,
    /// Most casts are only compared, and wording them would cost more than valuing them.
    reasons: Option<Vec<Reason>>,
}

impl Ledger {
    pub fn with_reasons() -> Self {
        Self {
            total: 0.0,
            reasons: Some(Vec::new()),
        }
    }

    pub fn total(&self) -> f64 {
        self.total
    }

    pub fn add(&mut self, points: f64, text: impl FnOnce() -> String) {
        if points != 0.0 {
            self.total += points;
            if let Some(reasons) = &mut self.reasons {
                reasons.push(Reason {
                    points,
                    text: text(),
                });
            }
        }
    }

    /// Says that something is left out of the sum.
    pub fn remark(&mut self, text: impl FnOnce() -> String) {
        if let Some(reasons) = &mut self.reasons {
            let remark = Reason {
                points: 0.0,
                text: text(),
            };
            if !reasons.contains(&remark) {
                reasons.push(remark);
            }
        }
    }

    /// The weightiest first. They add up to the total.
    pub fn into_reasons(self) -> Vec<Reason> {
        let mut reasons = self.reasons.unwrap_or_default();
        reasons.sort_by(|a, b| b.points.abs().total_cmp(&a.points.abs()));
        if reasons.len() > MOST_REASONS {
            let rest = reasons.split_off(MOST_REASONS - 1);
            reasons.push(Reason {
                points: rest.iter().map(|it| it.points).sum(),
                text: counted(rest.len(), "lesser thing"),
            });
        }
        reasons
    }
}
