//! What a node's result adds to the history tables.

use super::state::Node;
use crate::board::Move;
use crate::search::score::{UNKNOWN, is_decisive};
use crate::search::tt::Entry;
use crate::search::worker::Worker;
use crate::search::{Bound, formulas, params};

/// The first moves of a node that were searched and did not raise alpha.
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
    /// A quiet move that causes a TT cutoff earns the bonus that it would in a search.
    #[inline(always)]
    pub(super) fn update_history_on_tt_cutoff(&mut self, ply: usize, depth: i32, entry: Entry, beta: i32) {
        if entry.score < beta {
            return;
        }
        self.update_history_of_refuted(ply, depth);
        if entry.mv != Move::NONE && !self.position().is_capture(entry.mv) {
            let context = self.context(ply);
            self.history.update(self.game.position(), context, entry.mv, formulas::history_bonus(depth));
        }
    }

    /// A malus for the quiet move that led here and is refuted, if it was among the first to be tried.
    #[inline(always)]
    fn update_history_of_refuted(&mut self, ply: usize, depth: i32) {
        let parent = *self.earlier(ply, 1);
        if parent.is_quiet && (1..=2).contains(&parent.number) {
            self.history.update_continuations(self.context(ply - 1), parent.played, formulas::history_malus(depth));
        }
    }

    /// Static eval history: the quiet move that led here earns as much as it raised the eval.
    #[inline(always)]
    pub(super) fn update_history_by_eval(&mut self, node: &Node) {
        let parent = *self.earlier(node.ply, 1);
        if parent.is_quiet && parent.eval != UNKNOWN {
            let (bonus, context) = (formulas::gain_bonus(-node.eval - parent.eval), self.context(node.ply - 1));
            self.history.update_butterfly(parent.played, bonus);
            self.history.update_continuations(context, parent.played, bonus * params::gain_continuation_16ths() / 16);
        }
    }

    /// A bonus for the best move, which if quiet also becomes the killer and the refutation, and a malus for those
    /// tried before it.
    #[inline(always)]
    pub(super) fn update_history_by_search(&mut self, node: &Node, (score, best): (i32, Move), tried: &Tried) {
        if best == Move::NONE {
            return self.update_history_of_unanswered(node, score);
        }
        self.update_history_of_refuted(node.ply, node.depth);
        let (context, is_quiet) = (self.context(node.ply), !self.position().is_capture(best));
        if is_quiet {
            self.stack(node.ply).killer = best;
            if !node.in_check {
                self.history.parts.set_refutation(self.game.position(), best);
            }
        }
        let position = self.game.position();
        self.history.update(position, context, best, formulas::history_bonus(node.depth));
        for &mv in &tried.moves[..tried.count] {
            if is_quiet || position.is_capture(mv) {
                self.history.update(position, context, mv, formulas::history_malus(node.depth));
            }
        }
    }

    /// Prior countermove bonus: the node failed low, so the quiet move that led here was good. It earns more the less
    /// that was expected.
    #[inline(always)]
    fn update_history_of_unanswered(&mut self, node: &Node, score: i32) {
        let parent = *self.earlier(node.ply, 1);
        if parent.is_quiet && node.excluded == Move::NONE {
            let is_surprise = !node.in_check && score < node.eval - params::unanswered_surprise_margin();
            let share = if node.is_cut { params::unanswered_cut_16ths() } else { params::unanswered_16ths() }
                + params::unanswered_surprise_16ths() * i32::from(is_surprise)
                + params::unanswered_late_16ths() * i32::from(parent.number > params::unanswered_late_moves());
            let bonus = formulas::history_bonus(node.depth) * share / 16;
            self.history.update_quiet(self.context(node.ply - 1), parent.played, bonus);
        }
    }

    /// Correction history: notes how far the eval was out, if the search shows that and no capture explains it.
    #[inline(always)]
    pub(super) fn update_correction_history(&mut self, node: &Node, score: i32, bound: Bound, best: Move) {
        if node.in_check || is_decisive(score) || (best != Move::NONE && self.position().is_capture(best)) {
            return;
        }
        // The subtree has changed the correction since `node.eval`, and the same error must not count twice.
        let error = score - self.corrected_eval(node.entry.eval).0 - params::correction_tempo();
        let error = match bound {
            Bound::Lower => error.max(0),
            Bound::Upper => error.min(0),
            Bound::Exact => error,
        };
        if error != 0 {
            self.history.parts.update_correction(self.game.position(), node.depth, error);
        }
    }
}
