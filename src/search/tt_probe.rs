//! Probing and storing in the TT: which key a position has, and which stored scores hold in the present line.

use super::Pruning;
use super::score::{UNKNOWN, delayed, mate_plies};
use super::tt::{Entry, Slot};
use super::worker::Worker;
use crate::board::Move;

impl<'a> Worker<'a> {
    /// The TT's key. Scores fade as the move limit nears, so each stage of that has entries of its own.
    #[inline(always)]
    fn tt_key(&self, key: u64, halfmove_clock: u32) -> u64 {
        let stage = u64::from(self.shared.fade.stage(halfmove_clock));
        key ^ stage.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ self.shared.contempt.tt_salt
    }

    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        self.tt_key(self.position().key(), self.position().halfmove_clock())
    }

    /// Starts to fetch the entry of the position after a move. The sooner the better: it is seldom in the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, mv: Move) {
        let position = self.position();
        let halfmove_clock = if position.is_capture(mv) { 0 } else { position.halfmove_clock() + 1 };
        self.tt.prefetch(self.tt_key(position.key_after(mv), halfmove_clock));
    }

    /// The position's entry, made safe to use at `ply`, and its slot.
    #[inline(always)]
    pub(super) fn probe(&self, ply: usize, has_recurred: bool) -> (Entry, Slot<'a>) {
        let (found, slot) = self.tt.probe(self.key());
        let Some(mut entry) = found else {
            let depth = Entry::UNSEARCHED;
            return (Entry { mv: Move::NONE, score: UNKNOWN, eval: UNKNOWN, depth, bound: 0, was_pv: false }, slot);
        };
        let plies_left = self
            .rules
            .move_limit
            .map_or(i64::MAX, |limit| i64::from(limit) - i64::from(self.position().halfmove_clock()));
        let horizon = mate_plies(entry.score).unwrap_or(entry.depth.min(8));
        // A stored score knows nothing of this line's repetitions, nor of how near the move limit is.
        if has_recurred || i64::from(horizon) > plies_left || self.pruning == Pruning::None {
            entry.bound = 0;
        }
        entry.score = delayed(entry.score, ply as i32);
        (entry, slot)
    }

    /// Stores what a node found. Graph history interaction: a score that depends on the moves before the node is left out.
    #[inline(always)]
    pub(super) fn store(&self, slot: Slot, ply: usize, entry: Entry) {
        if self.anchor < ply as i32 {
            slot.store(Entry { bound: 0, ..entry });
        } else {
            slot.store(Entry { score: delayed(entry.score, -(ply as i32)), ..entry });
        }
    }

    /// The TT move, if it can be played here.
    #[inline(always)]
    pub(super) fn usable(&self, mv: Move) -> Move {
        if mv != Move::NONE && self.position().is_pseudo_legal(mv) { mv } else { Move::NONE }
    }
}
