//! The search stack: what is kept for each ply of the line being searched.

use super::history::Quiet;
use super::score::UNKNOWN;
use crate::board::{Move, PieceMask};

#[derive(Clone, Copy)]
pub(super) struct StackEntry {
    /// The corrected static eval, or `UNKNOWN` in check.
    pub(super) eval: i32,
    /// The mover's pieces that the enemy threatens to win, where that is known.
    pub(super) hanging: PieceMask,
    /// The move being searched, and whether it is indeed quiet.
    pub(super) played: Quiet,
    pub(super) is_quiet: bool,
    /// Its place in the order, from 1.
    pub(super) number: i32,
    /// By how many plies its search is reduced.
    pub(super) reduction: i32,
    /// The move that a singular search leaves out.
    pub(super) excluded: Move,
    pub(super) killer: Move,
    /// Beta cutoffs at this ply since the node two plies up began.
    pub(super) cutoffs: i32,
}

impl StackEntry {
    pub(super) const EMPTY: StackEntry = StackEntry {
        eval: UNKNOWN,
        hanging: PieceMask::EMPTY,
        played: Quiet::NONE,
        is_quiet: false,
        number: 0,
        reduction: 0,
        excluded: Move::NONE,
        killer: Move::NONE,
        cutoffs: 0,
    };
}
