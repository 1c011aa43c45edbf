//! A node of the principal variation search (PVS).

mod forward_pruning;
mod history_updates;
mod moves;
mod state;

use super::move_picker::MovePicker;
use super::score::{INFINITY, MATE, MAX_PLY, UNKNOWN, is_decisive, is_loss};
use super::tt::Entry;
use super::worker::{UNANCHORED, Worker, bound_of};
use super::{Pruning, formulas, params};
use crate::board::{Move, PieceKind, PieceMask};
use crate::platform::cpu::Cpu;
use history_updates::Tried;
use moves::Singularity;
use state::Node;

/// Knuth's node types: whether an exact score is expected, or a beta cutoff, or that all moves fail low.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeType {
    Pv,
    Cut,
    All,
}

impl Worker<'_> {
    /// The score of the position at `ply`, or a bound on it if that is outside the window. It also finds the line.
    #[inline(always)]
    pub(super) fn search<C: Cpu>(&mut self, cpu: C, ply: usize, depth: i32, window: (i32, i32)) -> i32 {
        self.descend(cpu, ply, depth, window, NodeType::Pv)
    }

    /// A zero-window search, which only asks whether the score reaches `beta`.
    #[inline(always)]
    pub(super) fn zero_window<C: Cpu>(&mut self, cpu: C, ply: usize, depth: i32, beta: i32, is_cut: bool) -> i32 {
        self.descend(cpu, ply, depth, (beta - 1, beta), if is_cut { NodeType::Cut } else { NodeType::All })
    }

    #[inline(always)]
    fn descend<C: Cpu>(&mut self, cpu: C, ply: usize, depth: i32, window: (i32, i32), node_type: NodeType) -> i32 {
        if depth <= 0 {
            self.quiesce(cpu, ply, window, node_type == NodeType::Pv)
        } else {
            self.enter(cpu, ply, depth, window, node_type)
        }
    }

    #[inline(never)]
    fn enter<C: Cpu>(&mut self, cpu: C, ply: usize, depth: i32, window: (i32, i32), node_type: NodeType) -> i32 {
        cpu.run(
            #[inline(always)]
            || self.node(cpu, ply, depth, window, node_type),
        )
    }

    #[inline(always)]
    fn node<C: Cpu>(&mut self, cpu: C, ply: usize, depth: i32, window: (i32, i32), node_type: NodeType) -> i32 {
        let (is_pv, is_cut) = (node_type == NodeType::Pv, node_type == NodeType::Cut);
        // Repetition, the move limit and dead material end the line.
        let has_recurred = match self.arrive(ply, is_pv) {
            Ok(has_recurred) => has_recurred,
            Err(score) => return score,
        };
        // Mate distance pruning: no line from here beats a mate that is nearer the root.
        let (alpha, beta) = (window.0.max(ply as i32 - MATE), window.1.min(MATE - ply as i32));
        if alpha >= beta {
            return alpha;
        }

        self.prepare_eval(cpu);
        // TT cutoff: a search at least as deep has settled this window. A singular search asks another question.
        let excluded = self.stack(ply).excluded;
        let (mut entry, slot) = self.probe(ply, has_recurred);
        entry.mv = self.usable(entry.mv);
        if !is_pv && excluded == Move::NONE && entry.depth >= depth && entry.decides(beta) {
            self.update_history_on_tt_cutoff(ply, depth, entry, beta);
            return entry.score;
        }

        let mut node = Node {
            ply,
            depth: depth.min(MAX_PLY as i32),
            alpha,
            beta,
            is_pv,
            is_cut,
            was_pv: is_pv || entry.was_pv,
            in_check: self.position().in_check(),
            entry,
            excluded,
            eval: UNKNOWN,
            correction: 0,
            estimate: UNKNOWN,
            improving: false,
            is_losing_piece: false,
            fears_check: false,
            has_check: false,
        };
        // Static eval. It goes into the TT at once, since pruning may leave the node before it stores anything.
        if !node.in_check {
            node.entry.eval = self.raw_eval(cpu, entry.eval);
            if entry.eval == UNKNOWN {
                slot.store(Entry { was_pv: node.was_pv, ..node.entry });
            }
            self.evaluate(cpu, &mut node);
        }
        self.stack(ply).eval = node.eval;
        self.stack(ply + 2).cutoffs = 0;

        if !node.in_check && excluded == Move::NONE {
            self.update_history_by_eval(&node);
            self.hindsight(&mut node);
            // Razoring, reverse futility pruning, null move pruning and ProbCut.
            if !is_pv && let Some(score) = self.forward_prune(cpu, &node, slot) {
                return score;
            }
        }
        // Internal iterative reduction (IIR): with no TT move, a shallower search finds one for the next iteration.
        if (is_pv || is_cut)
            && node.depth >= params::iir_depth().max(2)
            && entry.mv == Move::NONE
            && self.pruning >= Pruning::Medium
        {
            node.depth -= 1;
        }

        let (mut score, best_move) = self.move_loop(cpu, &mut node);
        if score >= beta && self.pruning == Pruning::Large && !is_decisive(score) && !is_decisive(alpha) {
            score = formulas::fail_firm(score, beta, node.depth);
        }
        if !self.aborted && excluded == Move::NONE {
            let bound = bound_of(score, alpha, beta);
            self.update_correction_history(&node, score, bound, best_move);
            let Node { depth, was_pv, .. } = node;
            self.store(slot, ply, Entry { mv: best_move, score, depth, bound: bound as u8, was_pv, ..node.entry });
        }
        score
    }

    /// Fills in the threats, the corrected static eval and the improving heuristic.
    #[inline(always)]
    fn evaluate<C: Cpu>(&mut self, cpu: C, node: &mut Node) {
        let (side, threats) = (self.position().side_to_move(), *self.accumulators.threats(cpu, self.game.position()));
        let hanging = threats.hanging() & PieceMask::of_color(side) & !PieceMask::of_kind(PieceKind::Pawn);
        self.stack(node.ply).hanging = hanging;
        node.is_losing_piece = !(hanging & PieceMask::HEAVY).is_empty();
        [node.has_check, node.fears_check] = [side, !side].map(|color| threats.checks[color as usize] != 0);
        (node.eval, node.correction) = self.corrected_eval(node.entry.eval);
        // A TT score whose bound points the right way is a better estimate than the eval.
        let says_more = node.entry.decides(node.eval) && !is_decisive(node.entry.score);
        node.estimate = if says_more { node.entry.score } else { node.eval };
        let (last, before_last) = (self.earlier(node.ply, 2).eval, self.earlier(node.ply, 4).eval);
        node.improving = node.eval > if last == UNKNOWN { before_last } else { last };
    }

    /// The best score, and the move that raised alpha if one did.
    #[inline(always)]
    fn move_loop<C: Cpu>(&mut self, cpu: C, node: &mut Node) -> (i32, Move) {
        let ply = node.ply;
        let mut picker = MovePicker::all(node.entry.mv, self.stack(ply).killer, self.context(ply));
        if !node.in_check {
            picker.refutations = self.history.parts.refutations(self.position());
            picker.wants_early_quiet = node.depth <= params::early_quiet_depth();
        }
        let (mut best_score, mut best_move, mut anchor) = (-INFINITY, Move::NONE, UNANCHORED);
        let (mut number, mut tried) = (0, Tried::new());
        while let Some(mv) = picker.next(cpu, self.game.position(), self.history, self.accumulators) {
            if mv == node.excluded || !self.position().is_safe(mv) {
                continue;
            }
            number += 1;
            let candidate = self.candidate(node, mv, number, &picker);
            let may_prune = self.pruning == Pruning::Large && !is_loss(best_score) && !is_decisive(node.alpha);
            if may_prune {
                // Late move pruning (LMP): with good ordering, a late quiet move is seldom the best.
                if number >= formulas::lmp(node.depth, node.improving, node.in_check) {
                    picker.skip_quiets();
                }
                // Futility, history and policy pruning.
                if self.is_futile(node, &candidate) {
                    continue;
                }
            }
            // A prefetch costs a TLB miss, so futile moves get none. SEE pruning hides some of the wait.
            self.prefetch(mv);
            if may_prune && self.fails_see(node, &candidate) {
                continue;
            }
            let extension = match self.singular_extension(cpu, node, &candidate) {
                Singularity::Extension(plies) => plies,
                Singularity::MultiCut(score) => return (score, Move::NONE),
            };

            // PVS with late move reductions (LMR).
            self.play(ply, mv);
            self.stack(ply).number = number;
            let score = self.search_move(cpu, node, &candidate, extension, best_score);
            self.take_back();
            if self.aborted {
                return (0, Move::NONE);
            }

            // Graph history interaction: a cutoff rests on its own move alone, and any other score on all the moves.
            anchor = if score >= node.beta { self.anchor } else { anchor.min(self.anchor) };
            best_score = best_score.max(score);
            if score > node.alpha {
                best_move = mv;
                if node.is_pv {
                    self.update_pv(ply, mv);
                }
                if score >= node.beta {
                    self.stack(ply).cutoffs += 1;
                    break;
                }
                node.alpha = score;
            } else {
                tried.push(mv);
            }
        }
        self.anchor = anchor;
        if number == 0 {
            // Stalemate loses in xiangqi, as checkmate does.
            return (if node.excluded == Move::NONE { ply as i32 - MATE } else { node.alpha }, Move::NONE);
        }
        self.update_history_by_search(node, (best_score, best_move), &tried);
        (best_score, best_move)
    }
}
