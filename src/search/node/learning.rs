//! What a node teaches the statistics.

use super::Node;
use crate::board::Move;
use crate::search::score::{UNKNOWN, is_decisive};
use crate::search::table::Entry;
use crate::search::worker::Worker;
use crate::search::{Bound, params, pruning};

/// The first moves of a node that were searched and were no good.
pub(super) struct Tried {
    moves: [Move; 32],
    count: usize,
}

impl Tried {
    #[inline(always)]
    pub(super) fn new() -> Tried {
        Tried { moves: [Move::NONE; 32], count: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, mv: Move) {
        if let Some(place) = self.moves.get_mut(self.count) {
            *place = mv;
            self.count += 1;
        }
    }
}

impl Worker<'_> {
    /// A quiet move that cuts off from the table is as good as one that does so in a search.
    #[inline(always)]
    pub(super) fn learn_from_table(&mut self, ply: usize, depth: i32, entry: Entry, beta: i32) {
        if entry.score >= beta && entry.mv != Move::NONE && !self.position().is_capture(entry.mv) {
            let context = self.context(ply);
            self.statistics.reward(self.history.position(), context, entry.mv, pruning::bonus(depth));
        }
    }

    /// The quiet move that led here is as good as it made the static score.
    #[inline(always)]
    pub(super) fn learn_from_eval(&mut self, node: &Node) {
        let parent = *self.earlier(node.ply, 1);
        if parent.is_quiet && parent.eval != UNKNOWN {
            self.statistics.reward_anywhere(parent.played, pruning::gain_bonus(-node.eval - parent.eval));
        }
    }

    #[inline(always)]
    pub(super) fn learn_from_moves(&mut self, node: &Node, best: Move, tried: &Tried) {
        if best == Move::NONE {
            // Nothing answered the move that led here.
            let parent = *self.earlier(node.ply, 1);
            if parent.is_quiet && node.excluded == Move::NONE {
                let share = if node.is_cut { params::unanswered_cut_16ths() } else { params::unanswered_16ths() };
                let bonus = pruning::bonus(node.depth) * share / 16;
                self.statistics.reward_quiet(self.context(node.ply - 1), parent.played, bonus);
            }
            return;
        }
        let (context, is_quiet) = (self.context(node.ply), !self.position().is_capture(best));
        if is_quiet {
            self.frame(node.ply).killer = best;
        }
        let position = self.history.position();
        self.statistics.reward(position, context, best, pruning::bonus(node.depth));
        for &mv in &tried.moves[..tried.count] {
            if is_quiet || position.is_capture(mv) {
                self.statistics.reward(position, context, mv, pruning::malus(node.depth));
            }
        }
    }

    /// Notes how far the static score was out, if the search shows that and no capture explains it.
    #[inline(always)]
    pub(super) fn learn_error(&mut self, node: &Node, score: i32, bound: Bound, best: Move) {
        let shows_error = match bound {
            Bound::Lower => score > node.eval,
            Bound::Upper => score < node.eval,
            Bound::Exact => true,
        };
        let captures = best != Move::NONE && self.position().is_capture(best);
        if shows_error && !node.in_check && !captures && !is_decisive(score) {
            self.statistics.correct(self.history.position(), node.depth, score - node.eval);
        }
    }
}
