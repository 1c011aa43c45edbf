//! How deep each of a node's moves is searched, if at all.

use super::Node;
use crate::board::Move;
use crate::platform::cpu::Cpu;
use crate::search::pruning::{self, PLY};
use crate::search::score::is_decisive;
use crate::search::statistics::Quiet;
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
    /// How well such a move has done so far.
    tally: i32,
    /// How much less the policy likes it than its favourite.
    doubt: i32,
    /// What its place, its tally and that doubt earn it.
    reduction: i32,
}

impl Candidate {
    #[inline(always)]
    fn reduced_depth(&self, node: &Node) -> i32 {
        (node.depth - self.reduction / PLY).max(0)
    }
}

/// What comes of asking whether the table's move is the only good one.
pub(super) enum Singularity {
    Extension(i32),
    /// Another move also holds beta.
    Cutoff(i32),
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn candidate(&self, node: &Node, mv: Move, number: i32, doubt: i32) -> Candidate {
        let position = self.position();
        let is_capture = position.is_capture(mv);
        let context = self.context(node.ply);
        let quiet = Quiet::new(position, context.hanging, mv);
        let tally = if is_capture {
            self.statistics.capture(position, mv)
        } else {
            self.statistics.quiet(position, context, quiet)
        };
        let reduction = pruning::lateness(self.logarithms, node.depth, number)
            + params::reduction_not_improving() * i32::from(!node.improving)
            + pruning::doubtfulness(doubt, is_capture)
            - params::reduction_history_128ths() * tally / 128;
        let (gives_check, escapes) = (position.gives_check(mv), quiet.escapes && !is_capture);
        Candidate { mv, number, is_capture, gives_check, escapes, tally, doubt, reduction }
    }

    /// Whether a move is too unlikely to raise alpha to be searched.
    #[inline(always)]
    pub(super) fn is_hopeless(&self, node: &Node, candidate: &Candidate) -> bool {
        let depth = candidate.reduced_depth(node);
        let is_shallow = depth <= params::futility_depth() && !node.in_check;
        if candidate.gives_check {
            false
        } else if candidate.is_capture {
            let victim = self.position().cell(candidate.mv.to()).value();
            is_shallow && node.eval + victim + pruning::capture_futility(depth) <= node.alpha
        } else {
            let hope =
                pruning::futility(depth, candidate.doubt) + params::futility_escape() * i32::from(candidate.escapes);
            candidate.tally < -params::history_pruning_step() * node.depth
                || candidate.doubt > pruning::largest_doubt(node.depth, candidate.tally)
                || (is_shallow && node.eval + hope <= node.alpha)
        }
    }

    /// Whether a move gives away more than the search has depth left to win back.
    #[inline(always)]
    pub(super) fn loses_too_much(&mut self, node: &Node, candidate: &Candidate) -> bool {
        let allowed = if candidate.gives_check {
            params::check_exchange_step() * node.depth + candidate.tally / 64
        } else if candidate.is_capture {
            params::capture_exchange_step() * node.depth + candidate.tally / 64
        } else {
            params::quiet_exchange_step() * candidate.reduced_depth(node).pow(2)
        };
        !self.position().exchange_gains(candidate.mv, -allowed)
            && (!candidate.gives_check || self.can_be_taken(candidate.mv))
    }

    /// Searches the other moves shallowly, to see whether the table's move stands alone.
    #[inline(always)]
    pub(super) fn singularity<C: Cpu>(&mut self, cpu: C, node: &Node, candidate: &Candidate) -> Singularity {
        let is_testable = candidate.mv == node.entry.mv
            && node.depth >= params::singular_depth()
            && node.has_solid_floor()
            && (node.ply as i32) < 2 * self.root_depth;
        if !is_testable {
            return Singularity::Extension(0);
        }
        let margin = params::singular_margin_16ths() * node.depth * (1 + i32::from(node.was_pv && !node.is_pv)) / 16;
        let bar = node.entry.score - margin;
        self.frame(node.ply).excluded = candidate.mv;
        let score = self.scout(cpu, node.ply, (node.depth - 1) / 2, bar, node.is_cut);
        self.frame(node.ply).excluded = Move::NONE;
        if score < bar {
            let by_far = !node.is_pv && score < bar - params::double_extension_margin();
            let by_very_far = by_far && !candidate.is_capture && score < bar - params::triple_extension_margin();
            Singularity::Extension(1 + i32::from(by_far) + i32::from(by_very_far))
        } else if !node.is_pv && score >= node.beta && !is_decisive(score) {
            Singularity::Cutoff(score)
        } else {
            Singularity::Extension(-2 * i32::from(node.entry.score >= node.beta || node.is_cut))
        }
    }

    /// The plies by which a late move, which has been played, is first searched less deeply.
    #[inline(always)]
    fn reduction(&mut self, node: &Node, candidate: &Candidate) -> i32 {
        let table_captures = node.entry.mv != Move::NONE && self.position().is_capture(node.entry.mv);
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let reduction = candidate.reduction + when(node.is_cut, params::reduction_cut_node())
            - when(candidate.is_capture, params::reduction_capture())
            - when(node.is_pv, params::reduction_pv())
            - when(node.was_pv, params::reduction_was_pv())
            - when(candidate.gives_check, params::reduction_check())
            - when(node.in_check, params::reduction_in_check())
            - when(self.position().heavy_pieces() <= 2, params::reduction_ending())
            - when(candidate.escapes, params::reduction_escape())
            + when(table_captures && !candidate.is_capture, params::reduction_table_capture())
            + when(self.frame(node.ply + 1).cutoffs > 2, params::reduction_many_cutoffs())
            - params::reduction_correction() * node.correction.abs();
        reduction / PLY
    }

    /// The score of a move that has been played.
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
            let reduced = (depth - self.reduction(node, candidate)).clamp(1, depth.max(1) + i32::from(node.is_pv));
            self.frame(node.ply).reduction = depth - reduced;
            score = -self.scout(cpu, child, reduced, -alpha, true);
            self.frame(node.ply).reduction = 0;
            if score > alpha && reduced < depth {
                depth += i32::from(score > best_score + params::deeper_margin() + 2 * depth);
                depth -= i32::from(score < best_score + params::shallower_margin());
                if reduced < depth {
                    score = -self.scout(cpu, child, depth, -alpha, !node.is_cut);
                }
            }
        } else if !node.is_pv || !is_first {
            score = -self.scout(cpu, child, depth, -alpha, !node.is_cut);
        }
        if node.is_pv && score > alpha {
            score = -self.search(cpu, child, depth, (-node.beta, -alpha));
        }
        score
    }
}
