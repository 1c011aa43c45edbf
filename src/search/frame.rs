//! What the search keeps for each ply of the line that it is in.

use super::score::UNKNOWN;
use super::statistics::Quiet;
use crate::board::{Move, Roster};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The corrected static score, or `UNKNOWN` in check.
    pub(super) eval: i32,
    /// The mover's pieces that the enemy threatens to win, where that is known.
    pub(super) hanging: Roster,
    /// The move being searched, and whether it is indeed quiet.
    pub(super) played: Quiet,
    pub(super) is_quiet: bool,
    /// By how many plies its search is reduced.
    pub(super) reduction: i32,
    /// A move that is being tested for being the only good one.
    pub(super) excluded: Move,
    pub(super) killer: Move,
    /// Cut-offs at this ply since the node two plies up began.
    pub(super) cutoffs: i32,
}

impl Frame {
    pub(super) const EMPTY: Frame = Frame {
        eval: UNKNOWN,
        hanging: Roster::EMPTY,
        played: Quiet::NONE,
        is_quiet: false,
        reduction: 0,
        excluded: Move::NONE,
        killer: Move::NONE,
        cutoffs: 0,
    };
}
