//! The root node, which keeps a score and a line for each of its moves.

use std::cmp::Reverse;

use super::formulas::{self, PLY};
use super::history::Quiet;
use super::root_move::RootMove;
use super::score::{INFINITY, UNKNOWN, is_loss};
use super::shortlist::Shortlist;
use super::worker::{Worker, bound_of};
use super::{Bound, Pruning, params};
use crate::board::{PieceMask, Placement};
use crate::nnue::POLICY_SCALE;
use crate::platform::cpu::Cpu;

impl Worker<'_> {
    /// Readies the accumulators and the root's stack entry, and puts the likeliest moves first.
    #[inline(always)]
    pub(super) fn prepare_root<C: Cpu>(&mut self, cpu: C, moves: &mut [RootMove]) {
        self.accumulators.reset();
        let raw = self.raw_eval(cpu, UNKNOWN);
        self.stack(0).eval = if self.position().in_check() { UNKNOWN } else { self.corrected_eval(raw).0 };
        let (position, tt_move) = (self.position(), self.probe(0, false).0.mv);
        self.note_logit_gaps(cpu, moves);
        for root in moves.iter_mut() {
            root.line.score = raw;
            root.rank = match root.mv {
                mv if mv == tt_move => INFINITY * 4,
                mv if position.is_capture(mv) && position.see_ge(mv, 0) => INFINITY + position.cell(mv.to()).value(),
                mv => {
                    self.history.quiet(position, self.context(0), Quiet::new(position, PieceMask::EMPTY, mv))
                        - params::order_policy() * root.logit_gap / POLICY_SCALE
                }
            };
        }
        moves.sort_by_key(|root| Reverse(root.rank));
    }

    /// Where the game's last move put its piece.
    pub(super) fn last_arrival(&self) -> Placement {
        let game = self.shared.game;
        game.moves().next_back().map_or(Placement::NONE, |mv| Placement::of(game.position().cell(mv.to()), mv.to()))
    }

    #[inline(always)]
    fn note_logit_gaps<C: Cpu>(&self, cpu: C, moves: &mut [RootMove]) {
        let position = self.position();
        let policy = self.accumulators.policy(position.side_to_move(), self.last_arrival());
        let is_ranked = |root: &&mut RootMove| !position.in_check() && !position.is_capture(root.mv);
        let mut best = i32::MIN;
        for root in moves.iter_mut().filter(is_ranked) {
            let logit = i32::from(policy.logit(cpu, position, root.mv));
            (root.logit_gap, best) = (-logit, best.max(logit));
        }
        moves.iter_mut().filter(is_ranked).for_each(|root| root.logit_gap += best);
    }

    /// Searches `moves` once, leaves the best first, and returns its score.
    pub(super) fn search_root<C: Cpu>(
        &mut self,
        cpu: C,
        moves: &mut [RootMove],
        depth: i32,
        window: (i32, i32),
    ) -> i32 {
        let (mut alpha, beta, mut best_score) = (window.0, window.1, -INFINITY);
        moves.iter_mut().for_each(|root| root.rank = -INFINITY);
        self.stack(2).cutoffs = 0;
        let shortlist = Shortlist::new(self.shared.limits, self.root_depth);
        for (index, root) in moves.iter_mut().enumerate() {
            let is_left_out = shortlist.is_some_and(|shortlist| shortlist.leaves_out(index, root));
            if is_left_out && !is_loss(best_score) && !self.position().gives_check(root.mv) {
                continue;
            }
            let (nodes_before, reduced) = (self.nodes, depth - 1 - self.root_reduction(root, depth, index));
            self.play(0, root.mv);
            let mut score = alpha + 1;
            if index > 0 && reduced < depth - 1 {
                score = -self.zero_window(cpu, 1, reduced, -alpha, true);
            }
            if index > 0 && score > alpha {
                score = -self.zero_window(cpu, 1, depth - 1, -alpha, true);
            }
            if score > alpha {
                score = -self.search(cpu, 1, depth - 1, (-beta, -alpha));
            }
            self.take_back();
            root.nodes += self.nodes - nodes_before;
            if self.aborted {
                break;
            }
            best_score = best_score.max(score);
            root.rank = shortlist.map_or(-INFINITY, |shortlist| shortlist.rank(root, score));
            if index == 0 || score > alpha {
                root.rank = score;
                self.best_move_changes += f64::from(index > 0);
                let line = &mut root.line;
                (line.score, line.bound) = (score, bound_of(score, alpha, beta));
                (line.depth, line.selective_depth) = (self.root_depth, self.selective_depth);
                // A search that fails leaves no whole line, so the last one stands.
                if line.bound == Bound::Exact || line.replies.is_empty() {
                    line.replies.clone_from(&self.pvs[1]);
                }
            }
            if score >= beta {
                break;
            }
            alpha = alpha.max(score);
        }
        moves.sort_by_key(|root| Reverse(root.rank));
        best_score
    }

    fn root_reduction(&self, root: &RootMove, depth: i32, index: usize) -> i32 {
        if depth < 3 || index < 2 || self.pruning < Pruning::Medium {
            return 0;
        }
        let position = self.position();
        let relief = params::reduction_pv()
            + params::reduction_was_pv()
            + params::reduction_check() * i32::from(position.gives_check(root.mv))
            + if position.is_capture(root.mv) {
                params::reduction_capture()
            } else {
                -formulas::root_policy_reduction(root.logit_gap)
            };
        ((formulas::lmr(self.logarithms, depth, index as i32 + 1) - relief) / PLY).clamp(0, depth - 2)
    }
}
