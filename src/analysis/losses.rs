//! Saying what a format cannot hold.

use std::collections::HashSet;
use std::fmt::Display;

use crate::records::{GameFormat, Written};
use crate::runs::Observer;

/// Each caveat is given once, since a collection may have it in every game.
#[derive(Default)]
pub(super) struct Losses {
    said: HashSet<String>,
}

impl Losses {
    /// `game` says which was written.
    pub(super) fn report(&mut self, written: Written, game: &dyn Display, observer: &dyn Observer) -> Vec<u8> {
        written.loss.iter().for_each(|loss| observer.problem(&format_args!("{game}: {loss}")));
        written.caveats.into_iter().for_each(|caveat| self.warn(caveat, observer));
        written.bytes
    }

    /// `count` games now stand in one file.
    pub(super) fn check_count(&mut self, format: GameFormat, count: usize, observer: &dyn Observer) {
        if format == GameFormat::Xqf && count == 2 {
            let caveat = "an XQF file holds one game, and other programs read only the first of these; \
                          `hanxin convert --output-dir` writes a file for each";
            self.warn(caveat.to_owned(), observer);
        }
    }

    fn warn(&mut self, caveat: String, observer: &dyn Observer) {
        if !self.said.contains(&caveat) {
            observer.warn(&caveat);
            self.said.insert(caveat);
        }
    }
}
