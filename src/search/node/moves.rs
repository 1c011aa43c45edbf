//! How deep each of a node's moves is searched, if at all: move pruning, singular extensions and LMR.

use super::state::Node;
use crate::board::Move;
use crate::platform::cpu::Cpu;
use crate::search::formulas::{self, PLY};
use crate::search::history::Quiet;
use crate::search::move_picker::MovePicker;
use crate::search::score::is_decisive;
use crate::search::worker::Worker;
use crate::search::{Pruning, params};

/// A legal move, with what is known of it before it is played.
pub(super) struct Candidate {
    mv: Move,
    /// Its place in the order, from 1.
    number: i32,
    is_capture: bool,
    gives_check: bool,
    /// Whether it is a quiet move of a hanging piece.
    escapes: bool,
    /// Its history score.
    history: i32,
    /// How far its logit is below that of the policy's first choice.
    logit_gap: i32,
    /// The part of its LMR that is known before it is played. Pruning judges it by the depth that this leaves.
    reduction: i32,
}

impl Candidate {
    #[inline(always)]
    fn lmr_depth(&self, node: &Node) -> i32 {
        (node.depth - (self.reduction + params::futility_cut_node() * i32::from(node.is_cut)) / PLY).max(0)
    }
}

/// What comes of a singular search.
pub(super) enum Singularity {
    Extension(i32),
    /// Another move holds beta too, so the node is all but sure to fail high.
    MultiCut(i32),
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn candidate(&self, node: &Node, mv: Move, number: i32, picker: &MovePicker) -> Candidate {
        let (position, logit_gap) = (self.position(), picker.logit_gap());
        let is_capture = position.is_capture(mv);
        let context = self.context(node.ply);
        let quiet = Quiet::new(position, context.hanging, mv);
        let history = if is_capture {
            self.history.capture(position, mv)
        } else {
            self.history.quiet(position, context, quiet) + params::weight_refutation() * picker.refutations.count(mv)
        };
        let reduction = formulas::lmr(self.logarithms, node.depth, number)
            + params::reduction_not_improving() * i32::from(!node.improving)
            + formulas::policy_reduction(logit_gap, is_capture)
            - params::reduction_history_128ths() * history / 128;
        let (gives_check, escapes) = (position.gives_check(mv), quiet.escapes && !is_capture);
        Candidate { mv, number, is_capture, gives_check, escapes, history, logit_gap, reduction }
    }

    /// Futility pruning: the eval is too far below alpha for the move to make up. History pruning and policy pruning:
    /// such a quiet move has seldom been best.
    #[inline(always)]
    pub(super) fn is_futile(&self, node: &Node, candidate: &Candidate) -> bool {
        let depth = candidate.lmr_depth(node);
        let is_shallow = depth <= params::futility_depth() && !node.in_check;
        if candidate.gives_check {
            false
        } else if candidate.is_capture {
            let victim = self.position().cell(candidate.mv.to()).value();
            is_shallow && node.eval + victim + formulas::capture_futility(depth) <= node.alpha
        } else {
            let hope = formulas::futility(depth, candidate.logit_gap)
                + params::futility_escape() * i32::from(candidate.escapes);
            candidate.history < -params::history_pruning_step() * node.depth
                || candidate.logit_gap > formulas::policy_pruning(node.depth, candidate.history)
                || (is_shallow && node.eval + hope <= node.alpha)
        }
    }

    /// SEE pruning: the move gives away more than the search has depth left to win back.
    #[inline(always)]
    pub(super) fn fails_see(&mut self, node: &Node, candidate: &Candidate) -> bool {
        let allowed = if candidate.gives_check {
            params::see_check_step() * node.depth + candidate.history / 64
        } else if candidate.is_capture {
            params::see_capture_step() * node.depth + candidate.history / 64
        } else {
            params::see_quiet_step() * candidate.lmr_depth(node).pow(2)
        };
        !self.position().see_ge(candidate.mv, -allowed) && (!candidate.gives_check || self.can_be_taken(candidate.mv))
    }

    /// Singular extension: if a shallow search of all the other moves fails well below the TT score, the line rests on
    /// the TT move, which is searched deeper.
    #[inline(always)]
    pub(super) fn singular_extension<C: Cpu>(&mut self, cpu: C, node: &Node, candidate: &Candidate) -> Singularity {
        let is_testable = candidate.mv == node.entry.mv
            && node.depth >= params::singular_depth() + i32::from(node.was_pv)
            && node.has_deep_lower_bound()
            && (node.ply as i32) < 2 * self.root_depth;
        if !is_testable {
            return Singularity::Extension(0);
        }
        let margin = params::singular_margin_16ths() * node.depth * (1 + i32::from(node.was_pv && !node.is_pv)) / 16;
        let singular_beta = node.entry.score - margin;
        self.stack(node.ply).excluded = candidate.mv;
        let score = self.zero_window(cpu, node.ply, (node.depth - 1) / 2, singular_beta, node.is_cut);
        self.stack(node.ply).excluded = Move::NONE;
        if score < singular_beta && node.entry.score > params::singular_largest_score() {
            // A winning score grows with depth, so the shallower search makes any move look singular. Extending them
            // all is a search explosion: the depth left never falls.
            Singularity::Extension(0)
        } else if score < singular_beta {
            // Double and triple extensions.
            let by_far = !node.is_pv && score < singular_beta - params::double_extension_margin();
            let by_very_far =
                by_far && !candidate.is_capture && score < singular_beta - params::triple_extension_margin();
            Singularity::Extension(1 + i32::from(by_far) + i32::from(by_very_far))
        } else if !node.is_pv && score >= node.beta && !is_decisive(score) {
            Singularity::MultiCut((score + node.beta) / 2)
        } else {
            // Negative extension: other moves are about as good, so this one needs less depth.
            Singularity::Extension(-2 * i32::from(node.entry.score >= node.beta || node.is_cut))
        }
    }

    #[inline(always)]
    pub(super) fn has_tt_capture(&self, node: &Node) -> bool {
        node.entry.mv != Move::NONE && self.position().is_capture(node.entry.mv)
    }

    /// Late move reduction (LMR), in plies, for a move that has been played.
    #[inline(always)]
    fn lmr(&mut self, node: &Node, candidate: &Candidate) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let is_idle = !candidate.is_capture && !candidate.escapes && !candidate.gives_check;
        let reduction = candidate.reduction + when(node.is_cut, params::reduction_cut_node())
            - when(candidate.is_capture, params::reduction_capture())
            - when(node.is_pv, params::reduction_pv())
            - when(node.was_pv, params::reduction_was_pv())
            - when(candidate.gives_check, params::reduction_check())
            - when(node.in_check, params::reduction_in_check())
            - when(self.is_ending(), params::reduction_ending())
            - when(candidate.escapes, params::reduction_escape())
            + when(self.has_tt_capture(node) && !candidate.is_capture, params::reduction_tt_capture())
            + when(node.entry.bound != 0 && node.entry.score <= node.alpha, params::reduction_tt_low())
            + when(!node.in_check && !candidate.is_capture, formulas::deficit_reduction(node.alpha - node.eval))
            + when(self.stack(node.ply + 1).cutoffs > 2, params::reduction_many_cutoffs())
            + when(node.is_losing_piece && is_idle, params::reduction_ignores_threat())
            + when(node.excluded != Move::NONE, params::reduction_singular_search())
            + formulas::ply_reduction(node.ply)
            - params::reduction_correction() * node.correction.abs();
        reduction / PLY
    }

    /// The score of a move that has been played. PVS: each move after the first gets a zero window, at a reduced depth,
    /// and is searched again in full only if it beats alpha.
    #[inline(always)]
    pub(super) fn search_move<C: Cpu>(
        &mut self,
        cpu: C,
        node: &Node,
        candidate: &Candidate,
        extension: i32,
        best_score: i32,
    ) -> i32 {
        let (child, alpha) = (node.ply + 1, node.alpha);
        let (mut depth, is_first) = (node.depth - 1 + extension, candidate.number == 1);
        let mut score = alpha + 1;
        if !is_first && node.depth >= 2 && self.pruning >= Pruning::Medium {
            // Near the leaves a move may be reduced all the way to quiescence.
            let keeps_a_ply =
                node.was_pv || candidate.gives_check || node.depth > params::reduction_to_quiescence_depth();
            let reduced =
                (depth - self.lmr(node, candidate)).clamp(i32::from(keeps_a_ply), depth.max(1) + i32::from(node.is_pv));
            self.stack(node.ply).reduction = depth - reduced;
            score = -self.zero_window(cpu, child, reduced, -alpha, true);
            self.stack(node.ply).reduction = 0;
            if score > alpha && reduced < depth {
                // The re-search goes deeper for a move that did far better than the best so far, and shallower for one
                // that barely did.
                depth += i32::from(score > best_score + params::deeper_margin() + 2 * depth);
                depth -= i32::from(score < best_score + params::shallower_margin());
                if reduced < depth {
                    score = -self.zero_window(cpu, child, depth, -alpha, !node.is_cut);
                }
            }
        } else if !node.is_pv || !is_first {
            score = -self.zero_window(cpu, child, depth, -alpha, !node.is_cut);
        }
        if node.is_pv && score > alpha {
            score = -self.search(cpu, child, depth, (-node.beta, -alpha));
        }
        score
    }
}
