//! A move in a book.

use crate::board::Move;

/// A move of a position, and how it has done for the side that plays it. [`Book`](crate::Book) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move, which is legal.
    pub mv: Move,
    /// Its share of the choice. A move of weight 0 is never played, and only leads to the answers to it.
    pub weight: u32,
    /// Wins, draws and losses.
    pub results: [u32; 3],
}

impl BookMove {
    /// How many games it was played in.
    pub fn games(&self) -> u64 {
        self.results.iter().copied().map(u64::from).sum()
    }

    pub(crate) fn points(&self) -> f64 {
        f64::from(self.results[0]) + f64::from(self.results[1]) / 2.0
    }

    /// The points for each game, if there are any games.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }
}
