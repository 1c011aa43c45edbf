//! A move at the root, with what the search has found of it.

use super::Bound;
use super::score::INFINITY;
use crate::board::Move;

#[derive(Clone, Debug)]
pub(super) struct RootMove {
    pub(super) mv: Move,
    /// Its score in the last pass if it led there, or else `-INFINITY`.
    pub(super) rank: i32,
    /// The last that a search found of it as a main line.
    pub(super) line: Line,
    pub(super) nodes: u64,
    /// How far its logit is below that of the policy's first choice.
    pub(super) logit_gap: i32,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) score: i32,
    pub(super) bound: Bound,
    /// 0 until the move has been searched.
    pub(super) depth: i32,
    pub(super) selective_depth: usize,
    pub(super) replies: Vec<Move>,
}

impl RootMove {
    pub(super) fn new(mv: Move) -> RootMove {
        let line = Line { score: 0, bound: Bound::Exact, depth: 0, selective_depth: 0, replies: Vec::new() };
        RootMove { mv, rank: -INFINITY, line, nodes: 0, logit_gap: 0 }
    }
}
