//! How much a script may use.

/// The most that one [`Interpreter`](crate::Interpreter) may use over its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Units of work: an instruction, or a like amount inside a built-in function.
    pub steps: u64,
    /// Calls under way at once, and levels of nested data being printed, compared or copied.
    pub depth: usize,
    /// Bytes allocated for the script's data.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            steps: 50_000_000,
            depth: 200,
            memory: 256 << 20,
        }
    }
}
