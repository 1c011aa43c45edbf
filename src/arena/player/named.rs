//! The words for a dialect in an engine's settings.

use crate::board::{Ranks, excerpt};

/// A choice between two words in an engine's settings.
pub(super) trait Named: Copy + PartialEq {
    const NAMES: [(&'static str, Self); 2];

    fn name(self) -> &'static str {
        Self::NAMES[usize::from(self != Self::NAMES[0].1)].0
    }

    fn parse(text: &str) -> Result<Self, String> {
        let [(first, _), (second, _)] = Self::NAMES;
        let found = Self::NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(_, value)| value).ok_or_else(|| format!("'{}' is not {first} or {second}", excerpt(text)))
    }

    /// The given choice, or else both, the usual one first.
    fn candidates(given: Option<Self>) -> Vec<Self> {
        given.map_or_else(|| Self::NAMES.map(|(_, value)| value).to_vec(), |value| vec![value])
    }
}

impl Named for Ranks {
    const NAMES: [(&'static str, Self); 2] = [("0-9", Ranks::FromZero), ("1-10", Ranks::FromOne)];
}

impl Named for bool {
    const NAMES: [(&'static str, Self); 2] = [("true", true), ("false", false)];
}
