//! Ways to settle a node that is off the main line without trying its moves in full.

use super::Node;
use crate::board::{Move, PieceKind};
use crate::platform::cpu::Cpu;
use crate::search::picker::Picker;
use crate::search::score::{UNKNOWN, is_decisive, is_win};
use crate::search::statistics::Quiet;
use crate::search::table::{Entry, Slot};
use crate::search::worker::Worker;
use crate::search::{Bound, Pruning, params, pruning};

impl Worker<'_> {
    /// Gives back or adds to the reduction of the move that led here, now that its effect is known.
    #[inline(always)]
    pub(super) fn reconsider_depth(&self, node: &mut Node) {
        let parent = self.earlier(node.ply, 1);
        if parent.eval != UNKNOWN {
            let gain = node.eval + parent.eval;
            let made_a_threat = parent.reduction > params::hindsight_threat() && node.is_losing_piece;
            node.depth += i32::from(made_a_threat || (parent.reduction >= 3 && gain < 0));
            node.depth -= i32::from(parent.reduction >= 1 && node.depth >= 2 && gain > params::hindsight_margin());
        }
    }

    /// The node's score, if it is plain enough. The side to move is not in check.
    #[inline(always)]
    pub(super) fn shortcut<C: Cpu>(&mut self, cpu: C, node: &Node, slot: Slot) -> Option<i32> {
        if is_decisive(node.beta) {
            return None;
        }
        if self.pruning == Pruning::Large {
            if node.estimate + pruning::razoring(node.depth, node.has_check) < node.alpha {
                return Some(self.scout(cpu, node.ply, 0, node.beta, false));
            }
            let margin = pruning::reverse_futility(node.depth, node.improving, node.correction)
                + pruning::danger(node.depth, node.is_losing_piece, node.fears_check);
            if !node.was_pv && node.depth <= params::reverse_futility_depth() && node.estimate - margin >= node.beta {
                return Some((node.estimate + node.beta) / 2);
            }
        }
        let mut score = self.null_move(cpu, node);
        if score.is_none() && self.pruning == Pruning::Large {
            score = self.probable_cut(cpu, node, slot);
        }
        score
    }

    /// Cuts off if even passing holds beta.
    #[inline(always)]
    fn null_move<C: Cpu>(&mut self, cpu: C, node: &Node) -> Option<i32> {
        let &Node { ply, depth, beta, .. } = node;
        let is_worth_trying = self.pruning >= Pruning::Small
            && node.is_cut
            && depth >= 2
            && node.estimate >= beta
            && node.eval >= beta + pruning::null_margin(depth, node.is_losing_piece)
            && ply >= self.first_null_ply
            && self.earlier(ply, 1).played.mv != Move::NONE
            // With only pawns and guards, having to move is often what loses.
            && self.position().army(self.position().side_to_move()) & PieceKind::HEAVY != 0;
        if !is_worth_trying {
            return None;
        }
        let reduced = pruning::null_depth(depth, node.estimate - beta);
        let frame = self.frame(ply);
        (frame.played, frame.is_quiet) = (Quiet::NONE, false);
        self.history.push_pass();
        self.table.prefetch(self.key());
        self.nodes += 1;
        let score = -self.scout(cpu, ply + 1, reduced, 1 - beta, false);
        self.history.pop();
        if score < beta {
            return None;
        }
        if depth >= 12 && self.first_null_ply == 0 {
            self.first_null_ply = ply + (3 * reduced / 4).max(1) as usize;
            let verified = self.scout(cpu, ply, reduced, beta, false);
            self.first_null_ply = 0;
            if verified < beta {
                return None;
            }
        }
        Some(if is_win(score) { beta } else { score })
    }

    /// Cuts off if a good capture clears beta by a margin in a shallow search.
    #[inline(always)]
    fn probable_cut<C: Cpu>(&mut self, cpu: C, node: &Node, slot: Slot) -> Option<i32> {
        let (ply, raised) = (node.ply, node.beta + params::probcut_margin());
        if node.depth < 5 || (node.entry.bound != 0 && node.entry.score < raised) {
            return None;
        }
        let mut picker = Picker::all(node.entry.mv, Move::NONE, self.context(ply));
        picker.only_captures(self.position(), raised - node.eval);
        while let Some(mv) = picker.next(cpu, self.history.position(), self.statistics, self.accumulators) {
            if !self.position().is_safe(mv) {
                continue;
            }
            self.prefetch(mv);
            self.play(ply, mv);
            let mut score = -self.scout(cpu, ply + 1, 0, 1 - raised, false);
            if score >= raised {
                score = -self.scout(cpu, ply + 1, node.depth - 4, 1 - raised, !node.is_cut);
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
