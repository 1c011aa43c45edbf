//! Forward pruning: settling a zero-window node without its move loop.

use super::state::Node;
use crate::board::{Move, PieceKind};
use crate::platform::cpu::Cpu;
use crate::search::history::Quiet;
use crate::search::move_picker::MovePicker;
use crate::search::score::{UNKNOWN, is_decisive, is_win};
use crate::search::tt::{Entry, Slot};
use crate::search::worker::Worker;
use crate::search::{Bound, Pruning, formulas, params};

impl Worker<'_> {
    /// Hindsight extension and reduction: corrects the LMR of the move that led here, now that its effect on the eval
    /// is known.
    #[inline(always)]
    pub(super) fn hindsight(&self, node: &mut Node) {
        let parent = self.earlier(node.ply, 1);
        if parent.eval != UNKNOWN {
            let gain = node.eval + parent.eval;
            let made_a_threat = parent.reduction > params::hindsight_threat() && node.is_losing_piece;
            node.depth += i32::from(made_a_threat || (parent.reduction >= 3 && gain < 0));
            node.depth -= i32::from(parent.reduction >= 1 && node.depth >= 2 && gain > params::hindsight_margin());
        }
    }

    /// The node's score, if it can be pruned. The side to move is not in check.
    #[inline(always)]
    pub(super) fn forward_prune<C: Cpu>(&mut self, cpu: C, node: &Node, slot: Slot) -> Option<i32> {
        if is_decisive(node.beta) {
            return None;
        }
        if self.pruning == Pruning::Large {
            // Razoring: so far below alpha, only a capture could help, unless a quiet move has been best here.
            let is_hopeless = node.estimate + formulas::razoring(node.depth, node.has_check) < node.alpha;
            if is_hopeless && (node.entry.mv == Move::NONE || self.has_tt_capture(node)) {
                return Some(self.zero_window(cpu, node.ply, 0, node.beta, false));
            }
            // Reverse futility pruning (RFP): so far above beta, a shallow search will not bring the score down.
            let margin = formulas::reverse_futility(node.depth, node.improving, node.correction)
                + formulas::threat_margin(node.depth, node.is_losing_piece, node.fears_check);
            if !node.was_pv && node.depth <= params::reverse_futility_depth() && node.estimate - margin >= node.beta {
                return Some((node.estimate + node.beta) / 2);
            }
        }
        let mut score = self.null_move(cpu, node);
        if score.is_none() && self.pruning == Pruning::Large {
            score = self.probcut(cpu, node, slot);
        }
        score
    }

    /// Null move pruning (NMP): if even a free move for the enemy leaves beta held, a real move will too.
    #[inline(always)]
    fn null_move<C: Cpu>(&mut self, cpu: C, node: &Node) -> Option<i32> {
        let &Node { ply, depth, beta, .. } = node;
        let is_worth_trying = self.pruning >= Pruning::Small
            && node.is_cut
            && depth >= 2
            && node.estimate >= beta
            && node.eval >= beta + formulas::null_margin(depth, node.is_losing_piece)
            // A capture that is known to cut is cheaper to try.
            && !(node.entry.has(Bound::Lower) && self.has_tt_capture(node))
            && ply >= self.first_null_ply
            && self.earlier(ply, 1).played.mv != Move::NONE
            // With only pawns and guards, zugzwang is common.
            && self.position().army(self.position().side_to_move()) & PieceKind::HEAVY != 0;
        if !is_worth_trying {
            return None;
        }
        let reduced = formulas::null_depth(depth, node.estimate - beta);
        let stack = self.stack(ply);
        (stack.played, stack.is_quiet) = (Quiet::NONE, false);
        self.game.push_null();
        self.tt.prefetch(self.key());
        self.nodes += 1;
        let score = -self.zero_window(cpu, ply + 1, reduced, 1 - beta, false);
        self.game.pop();
        if score < beta {
            return None;
        }
        // Verification search: at high depth the cutoff must also hold without null moves.
        if depth >= 12 && self.first_null_ply == 0 {
            self.first_null_ply = ply + (3 * reduced / 4).max(1) as usize;
            let verified = self.zero_window(cpu, ply, reduced, beta, false);
            self.first_null_ply = 0;
            if verified < beta {
                return None;
            }
        }
        Some(if is_win(score) { beta } else { score })
    }

    /// ProbCut: a good capture that clears beta by a margin in a shallow search would clear it in a deep one.
    #[inline(always)]
    fn probcut<C: Cpu>(&mut self, cpu: C, node: &Node, slot: Slot) -> Option<i32> {
        let (ply, raised) = (node.ply, node.beta + params::probcut_margin());
        if node.depth < 5 || (node.entry.bound != 0 && node.entry.score < raised) {
            return None;
        }
        let mut picker = MovePicker::all(node.entry.mv, Move::NONE, self.context(ply));
        picker.only_captures(self.position(), raised - node.eval);
        while let Some(mv) = picker.next(cpu, self.game.position(), self.history, self.accumulators) {
            if !self.position().is_safe(mv) {
                continue;
            }
            self.prefetch(mv);
            self.play(ply, mv);
            let mut score = -self.zero_window(cpu, ply + 1, 0, 1 - raised, false);
            if score >= raised {
                score = -self.zero_window(cpu, ply + 1, node.depth - 4, 1 - raised, !node.is_cut);
            }
            self.take_back();
            if score >= raised && !self.aborted {
                let (depth, bound) = (node.depth - 3, Bound::Lower as u8);
                self.store(slot, ply, Entry { mv, score, depth, bound, ..node.entry });
                return Some(if is_decisive(score) { score } else { score - params::probcut_margin() });
            }
        }
        None
    }
}
