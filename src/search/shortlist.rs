//! The root moves that self-play keeps to in iterative deepening. Its searches are so short that most of their nodes
//! would otherwise go on refuting the rest.

use super::Limits;
use super::root_move::RootMove;
use super::score::INFINITY;
use crate::nnue::POLICY_SCALE;

/// The first iteration tries every move whose logit gap is no more than this, and 1 more for each 200 nodes. Without
/// that the policy would never learn of a move that it had come to rank low.
const LARGEST_GAP: i32 = 11 * POLICY_SCALE / 4;
/// The score that a move's rank loses for a logit gap of 1.
const COST_OF_GAP: i32 = 22;

#[derive(Clone, Copy)]
pub(super) struct Shortlist {
    length: usize,
    policy_pruning: i32,
    /// Whether this is the first iteration, which ranks the moves for the others.
    is_choosing: bool,
}

impl Shortlist {
    /// Only a search with a soft limit on nodes has one.
    pub(super) fn new(limits: &Limits, depth: i32) -> Option<Shortlist> {
        let hundreds = (limits.soft_nodes? / 100).min(128) as i32;
        let policy_pruning = LARGEST_GAP + hundreds / 2 * POLICY_SCALE;
        Some(Shortlist { length: 6 + hundreds as usize, policy_pruning, is_choosing: depth == 1 })
    }

    pub(super) fn leaves_out(self, index: usize, root: &RootMove) -> bool {
        index >= self.length && (!self.is_choosing || root.logit_gap > self.policy_pruning)
    }

    /// The rank of a move that is not the best so far.
    pub(super) fn rank(self, root: &RootMove, score: i32) -> i32 {
        if self.is_choosing { score - COST_OF_GAP * root.logit_gap / POLICY_SCALE } else { -INFINITY }
    }
}
