//! What a node knows before it tries its moves.

use crate::board::Move;
use crate::search::Bound;
use crate::search::score::is_decisive;
use crate::search::tt::Entry;

pub(super) struct Node {
    pub(super) ply: usize,
    pub(super) depth: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) is_pv: bool,
    pub(super) is_cut: bool,
    /// TT PV: whether it is a PV node, or has been one.
    pub(super) was_pv: bool,
    pub(super) in_check: bool,
    pub(super) entry: Entry,
    /// The TT move, in the search that tests whether it is singular.
    pub(super) excluded: Move,
    /// The corrected static eval, or `UNKNOWN` in check.
    pub(super) eval: i32,
    pub(super) correction: i32,
    /// The eval, or the TT's score if that says more.
    pub(super) estimate: i32,
    /// Whether the eval has risen since this side's last move.
    pub(super) improving: bool,
    /// Whether the enemy threatens to win a heavy piece, and whether it has a safe check.
    pub(super) is_losing_piece: bool,
    pub(super) fears_check: bool,
    /// Whether the side to move has a safe check.
    pub(super) has_check: bool,
}

impl Node {
    /// Whether the TT's score is a lower bound from a search nearly as deep as this one.
    #[inline(always)]
    pub(super) fn has_deep_lower_bound(&self) -> bool {
        self.entry.has(Bound::Lower) && self.entry.depth >= self.depth - 3 && !is_decisive(self.entry.score)
    }
}
