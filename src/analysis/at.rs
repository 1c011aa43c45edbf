//! Which positions of a game are meant.

use std::ops::RangeInclusive;

use crate::records::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum At {
    /// Where a puzzle that is saved with its solution starts.
    Start,
    End,
    Each,
}

impl At {
    /// The plies that lead to each.
    pub(crate) fn plies(self, entry: &Entry) -> RangeInclusive<usize> {
        match self {
            At::Start => entry.plies_before_solution()..=entry.plies_before_solution(),
            At::End => entry.plies_meant()..=entry.plies_meant(),
            At::Each => 0..=entry.record().moves().count(),
        }
    }
}
