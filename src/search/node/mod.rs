//! A node of the principal-variation search.

mod learning;
mod moves;
mod shortcuts;

use super::picker::Picker;
use super::score::{INFINITY, MATE, MAX_PLY, UNKNOWN, is_decisive, is_loss};
use super::table::Entry;
use super::worker::{UNANCHORED, Worker, bound_of};
use super::{Bound, Pruning, params, pruning};
use crate::board::{Move, PieceKind, Roster};
use crate::platform::cpu::Cpu;
use learning::Tried;
use moves::{Candidate, Singularity};

/// What is expected of a node: an exact score, a cut-off, or that all its moves fail.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Pv,
    Cut,
    All,
}

/// What a node knows before it tries its moves.
struct Node {
    ply: usize,
    depth: i32,
    alpha: i32,
    beta: i32,
    is_pv: bool,
    is_cut: bool,
    /// Whether it is on a main line, or has been.
    was_pv: bool,
    in_check: bool,
    entry: Entry,
    excluded: Move,
    /// The corrected static score, or `UNKNOWN` in check.
    eval: i32,
    correction: i32,
    /// The static score, bettered by the table's if that says more.
    estimate: i32,
    /// Whether the static score has risen since this side's last move.
    improving: bool,
    /// Whether the enemy threatens to win a heavy piece, and whether it has a safe check.
    is_losing_piece: bool,
    fears_check: bool,
    /// Whether the side to move has a safe check.
    has_check: bool,
}

impl Worker<'_> {
    /// The score of the position at `ply`, or a bound on it if that is outside the window. It also finds the line.
    #[inline(always)]
    pub(super) fn search<C: Cpu>(&mut self, cpu: C, ply: usize, depth: i32, window: (i32, i32)) -> i32 {
        self.descend(cpu, ply, depth, window, Kind::Pv)
    }

    /// Searches with the null window just below `beta`.
    #[inline(always)]
    pub(super) fn scout<C: Cpu>(&mut self, cpu: C, ply: usize, depth: i32, beta: i32, is_cut: bool) -> i32 {
        self.descend(cpu, ply, depth, (beta - 1, beta), if is_cut { Kind::Cut } else { Kind::All })
    }

    #[inline(always)]
    fn descend<C: Cpu>(&mut self, cpu: C, ply: usize, depth: i32, window: (i32, i32), kind: Kind) -> i32 {
        if depth <= 0 {
            self.quiesce(cpu, ply, window, kind == Kind::Pv)
        } else {
            self.enter(cpu, ply, depth, window, kind)
        }
    }

    #[inline(never)]
    fn enter<C: Cpu>(&mut self, cpu: C, ply: usize, depth: i32, window: (i32, i32), kind: Kind) -> i32 {
        cpu.run(
            #[inline(always)]
            || self.node(cpu, ply, depth, window, kind),
        )
    }

    #[inline(always)]
    fn node<C: Cpu>(&mut self, cpu: C, ply: usize, depth: i32, window: (i32, i32), kind: Kind) -> i32 {
        let (is_pv, is_cut) = (kind == Kind::Pv, kind == Kind::Cut);
        let has_recurred = match self.arrive(ply, is_pv) {
            Ok(has_recurred) => has_recurred,
            Err(score) => return score,
        };
        // No line from here beats a mate that is nearer the root.
        let (alpha, beta) = (window.0.max(ply as i32 - MATE), window.1.min(MATE - ply as i32));
        if alpha >= beta {
            return alpha;
        }

        let excluded = self.frame(ply).excluded;
        let (mut entry, slot) = self.probe(ply, has_recurred);
        entry.mv = self.usable(entry.mv);
        if !is_pv && excluded == Move::NONE && entry.depth >= depth && entry.decides(beta) {
            self.learn_from_table(ply, depth, entry, beta);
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
        if !node.in_check {
            node.entry.eval = self.raw_eval(cpu, entry.eval);
            if entry.eval == UNKNOWN {
                slot.store(Entry { was_pv: node.was_pv, ..node.entry });
            }
            self.assess(cpu, &mut node);
        }
        self.frame(ply).eval = node.eval;
        self.frame(ply + 1).killer = Move::NONE;
        self.frame(ply + 2).cutoffs = 0;

        if !node.in_check && excluded == Move::NONE {
            self.learn_from_eval(&node);
            self.reconsider_depth(&mut node);
            if !is_pv && let Some(score) = self.shortcut(cpu, &node, slot) {
                return score;
            }
        }
        // With no move from the table, a shallower search finds one for the next iteration.
        if (is_pv || is_cut)
            && node.depth >= params::unguided_depth().max(2)
            && entry.mv == Move::NONE
            && self.pruning >= Pruning::Medium
        {
            node.depth -= 1;
        }

        let (score, best_move) = self.try_moves(cpu, &mut node);
        if !self.aborted && excluded == Move::NONE {
            let bound = bound_of(score, alpha, beta);
            self.learn_error(&node, score, bound, best_move);
            let Node { depth, was_pv, .. } = node;
            self.store(slot, ply, Entry { mv: best_move, score, depth, bound: bound as u8, was_pv, ..node.entry });
        }
        score
    }

    /// Fills in what follows from the network's score.
    #[inline(always)]
    fn assess<C: Cpu>(&mut self, cpu: C, node: &mut Node) {
        let (side, threats) =
            (self.position().side_to_move(), *self.accumulators.threats(cpu, self.history.position()));
        let hanging = threats.hanging() & Roster::of_color(side) & !Roster::of_kind(PieceKind::Pawn);
        self.frame(node.ply).hanging = hanging;
        node.is_losing_piece = !(hanging & Roster::HEAVY).is_empty();
        [node.has_check, node.fears_check] = [side, !side].map(|color| threats.checks[color as usize] != 0);
        (node.eval, node.correction) = self.adjusted(node.entry.eval);
        let says_more = node.entry.decides(node.eval) && !is_decisive(node.entry.score);
        node.estimate = if says_more { node.entry.score } else { node.eval };
        let (last, before_last) = (self.earlier(node.ply, 2).eval, self.earlier(node.ply, 4).eval);
        node.improving = node.eval > if last == UNKNOWN { before_last } else { last };
    }

    /// The best score, and the move that raised alpha if one did.
    #[inline(always)]
    fn try_moves<C: Cpu>(&mut self, cpu: C, node: &mut Node) -> (i32, Move) {
        let ply = node.ply;
        let mut picker = Picker::all(node.entry.mv, self.frame(ply).killer, self.context(ply));
        let (mut best_score, mut best_move, mut anchor) = (-INFINITY, Move::NONE, UNANCHORED);
        let (mut number, mut tried) = (0, Tried::new());
        while let Some(mv) = picker.next(cpu, self.history.position(), self.statistics, self.accumulators) {
            if mv == node.excluded || !self.position().is_safe(mv) {
                continue;
            }
            self.prefetch(mv);
            number += 1;
            let candidate: Candidate = self.candidate(node, mv, number, picker.doubt());
            if self.pruning == Pruning::Large && !is_loss(best_score) && !is_decisive(node.alpha) {
                if number >= pruning::late_move_count(node.depth, node.improving) {
                    picker.skip_quiets();
                }
                if self.is_hopeless(node, &candidate) || self.loses_too_much(node, &candidate) {
                    continue;
                }
            }
            let extension = match self.singularity(cpu, node, &candidate) {
                Singularity::Extension(plies) => plies,
                Singularity::Cutoff(score) => return (score, Move::NONE),
            };

            self.play(ply, mv);
            let score = self.search_move(cpu, node, &candidate, extension, best_score);
            self.take_back();
            if self.aborted {
                return (0, Move::NONE);
            }

            // A cut-off rests on its own move alone, and any other score on all the moves.
            anchor = if score >= node.beta { self.anchor } else { anchor.min(self.anchor) };
            best_score = best_score.max(score);
            if score > node.alpha {
                best_move = mv;
                if node.is_pv {
                    self.extend_line(ply, mv);
                }
                if score >= node.beta {
                    self.frame(ply).cutoffs += 1;
                    break;
                }
                node.alpha = score;
            } else {
                tried.push(mv);
            }
        }
        self.anchor = anchor;
        if number == 0 {
            return (if node.excluded == Move::NONE { ply as i32 - MATE } else { node.alpha }, Move::NONE);
        }
        self.learn_from_moves(node, best_move, &tried);
        (best_score, best_move)
    }
}

impl Node {
    /// Whether the table's score is a lower bound from a search nearly as deep as this one.
    #[inline(always)]
    fn has_solid_floor(&self) -> bool {
        self.entry.has(Bound::Lower) && self.entry.depth >= self.depth - 3 && !is_decisive(self.entry.score)
    }
}
