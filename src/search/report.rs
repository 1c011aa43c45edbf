//! What a search tells of its progress.

use std::time::Duration;

use super::Score;
use crate::board::{Move, Position};

/// How a score stands to the true one. [`Info`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper,
    /// This is the score.
    Exact,
}

/// One line of play that a search has found, with the search's totals so far.
///
/// ```
/// use hanxin::{Bound, Engine, Game, Limits};
///
/// let line = &Engine::new().search(&Game::default(), &Limits::depth(4))[0];
/// assert_eq!((line.depth, line.bound, line.best_move()), (4, Bound::Exact, Some(line.pv[0])));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The line's place among those asked for, from 1 for the best.
    pub multipv: usize,
    /// The depth in plies. It is 0 if there was no move to search.
    pub depth: u32,
    /// The furthest that the search looked along the main lines.
    pub selective_depth: u32,
    /// For the side to move.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// The best move and the play expected after it. It is empty if there was no move to search.
    pub pv: Vec<Move>,
    /// Positions visited by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    /// How much of the table this search has filled, in thousandths.
    pub hash_full: u32,
    /// How many positions were found in the endgame tables.
    pub tablebase_hits: u64,
    /// Whether the score rests on an endgame table.
    pub is_from_tablebase: bool,
    /// Another engine's own chances.
    pub(crate) stated_wdl: Option<[u32; 3]>,
}

impl Info {
    /// A line that took no search.
    pub(crate) fn unsearched(score: Score, pv: Vec<Move>) -> Info {
        let (depth, time) = (pv.len().min(1) as u32, Duration::ZERO);
        Info {
            multipv: 1,
            depth,
            selective_depth: depth,
            score,
            bound: Bound::Exact,
            pv,
            nodes: 0,
            time,
            hash_full: 0,
            tablebase_hits: 0,
            is_from_tablebase: false,
            stated_wdl: None,
        }
    }

    /// The line's first move.
    pub fn best_move(&self) -> Option<Move> {
        self.pv.first().copied()
    }

    /// As [`Score::wdl`] for the position searched, except that a table's draw is certain.
    pub fn wdl(&self, position: &Position) -> [u32; 3] {
        if self.is_from_tablebase && self.score == Score::Centipawns(0) {
            [0, 1000, 0]
        } else {
            self.stated_wdl.unwrap_or_else(|| self.score.wdl(position))
        }
    }

    pub(crate) fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.time.as_micros().max(1)) as u64
    }
}
