//! The sizes past which input is refused.

use super::ReadError;

pub(crate) const LINE_BYTES: usize = 1 << 20;
pub(crate) const LINE_TOO_LONG: &str = "the line is longer than the limit of 1 MiB";
pub(super) const RECORD_BYTES: usize = 16 << 20;
pub(crate) const PLIES: usize = 20_000;
pub(super) const VARIATION_DEPTH: usize = 1_000;

#[derive(Clone, Copy)]
pub(super) enum Limit {
    Line,
    Record,
    Plies,
    VariationDepth,
}

impl Limit {
    pub(super) fn exceeded(self, line: usize) -> ReadError {
        let cause = match self {
            Limit::Line => LINE_TOO_LONG,
            Limit::Record => "the game record is larger than the limit of 16 MiB",
            Limit::Plies => "the game is longer than the limit of 20,000 plies",
            Limit::VariationDepth => "variations are nested deeper than the limit of 1,000",
        };
        let mut error = ReadError::new(line, cause);
        error.is_over_limit = true;
        error
    }
}
