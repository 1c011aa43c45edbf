//! The root moves that self-play searches. Its searches are so short that most of their nodes would otherwise go on
//! refuting the rest.

use super::Limits;
use super::root::RootMove;
use super::score::INFINITY;
use crate::eval::GUIDE_ONE;

/// The first iteration tries every move that the guide doubts no more than this.
const LARGEST_DOUBT: i32 = 11 * GUIDE_ONE / 4;
/// The score that a move's rank loses for a doubt of 1.
const COST_OF_DOUBT: i32 = 22;

#[derive(Clone, Copy)]
pub(super) struct Shortlist {
    length: usize,
    /// Whether this is the first iteration, which ranks the moves for the others.
    is_choosing: bool,
}

impl Shortlist {
    /// Only a search with a soft limit on nodes has one.
    pub(super) fn new(limits: &Limits, depth: i32) -> Option<Shortlist> {
        limits
            .soft_nodes
            .map(|nodes| Shortlist { length: 6 + (nodes / 100).min(128) as usize, is_choosing: depth == 1 })
    }

    pub(super) fn leaves_out(self, index: usize, root: &RootMove) -> bool {
        index >= self.length && (!self.is_choosing || root.doubt > LARGEST_DOUBT)
    }

    /// The rank of a move that is not the best so far.
    pub(super) fn rank(self, root: &RootMove, score: i32) -> i32 {
        if self.is_choosing { score - COST_OF_DOUBT * root.doubt / GUIDE_ONE } else { -INFINITY }
    }
}
