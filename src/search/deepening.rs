//! Iterative deepening with aspiration windows, and the leading thread's choices of when to report and to stop.

use std::cmp::Reverse;
use std::time::Duration;

use super::mate::MateHunt;
use super::probing::Probing;
use super::reporter::Reporter;
use super::root_move::RootMove;
use super::score::{INFINITY, MAX_DEPTH, is_decisive, mate_plies};
use super::time_management::Difficulty;
use super::worker::{Role, Worker};
use super::{Pruning, params, votes};
use crate::board::Move;
use crate::platform::cpu::{Cpu, with_best_cpu};

/// A score outside its window is worth reporting only when the next exact one may be slow to come.
const SLOW: Duration = Duration::from_secs(3);
/// An iteration is stalling after this many fail-highs, if it has also taken this many nodes.
const STALL: (u32, u64) = (3, 10_000);

/// How the best move and its score have gone over the iterations.
struct Trend {
    mv: Move,
    score: i32,
    /// A running mean of the score.
    mean: i32,
    /// Iterations since the move changed, and since the score did.
    same_move: u32,
    same_score: u32,
}

impl Trend {
    fn update(&mut self, best: &RootMove, depth: i32) {
        let score = best.line.score;
        self.same_move = if best.mv == self.mv { self.same_move + 1 } else { 0 };
        self.same_score = if score == self.score { self.same_score + 1 } else { 0 };
        self.mean = if depth == 1 { score } else { (2 * self.mean + score) / 3 };
        (self.mv, self.score) = (best.mv, score);
    }

    /// Whether there is a mate that deeper searches have long failed to change.
    fn is_settled(&self, depth: i32) -> bool {
        mate_plies(self.score).is_some_and(|plies| depth > plies && self.same_score >= 6)
    }
}

impl Worker<'_> {
    /// Searches ever deeper, and leaves the best moves first. The thread with the reporter decides when all stop.
    pub(super) fn run(mut self, moves: &mut [RootMove], reporter: Option<&mut Reporter>) {
        let mut hunt = MateHunt::new(self.shared, self.role);
        let best_first = self.shared.limits.soft_nodes.filter(|_| self.shared.limits.is_best_first);
        if !best_first.is_some_and(|nodes| with_best_cpu!(|cpu| self.best_first(cpu, moves, nodes))) {
            with_best_cpu!(|cpu| self.iterative_deepening(cpu, moves, &mut hunt, reporter));
        }
        hunt.promote(moves);
        self.publish_nodes();
    }

    fn iterative_deepening<C: Cpu>(
        &mut self,
        cpu: C,
        moves: &mut [RootMove],
        hunt: &mut MateHunt,
        mut reporter: Option<&mut Reporter>,
    ) {
        cpu.run(
            #[inline(always)]
            || self.prepare_root(cpu, moves),
        );
        let lines = self.shared.settings.multipv.clamp(1, moves.len());
        let deepest = self.shared.limits.depth.filter(|_| reporter.is_some()).unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let is_solved = |probing: &Probing| probing.scores_all(moves.iter().map(|root| root.mv));
        let deepest = if self.probing.is_some_and(is_solved) { 1 } else { deepest };
        let mut trend = Trend { mv: Move::NONE, score: 0, mean: 0, same_move: 0, same_score: 0 };
        let mut whole_iteration = Vec::new();
        for depth in 1..=deepest as i32 {
            self.root_depth = depth;
            self.best_move_changes /= 2.0;
            for index in 0..lines {
                self.selective_depth = 0;
                let listener = reporter.as_deref_mut().filter(|_| lines == 1 && !hunt.has_mate());
                self.aspiration(cpu, &mut moves[index..], listener);
                if self.aborted {
                    // Lines of different depths cannot be ranked against each other.
                    moves[..whole_iteration.len()].swap_with_slice(&mut whole_iteration);
                    return;
                }
                moves[..=index].sort_by_key(|root| Reverse(root.line.score));
            }
            if lines > 1 {
                whole_iteration = moves[..lines].to_vec();
            }
            let Some(reporter) = reporter.as_deref_mut() else { continue };
            if hunt.advance(self.nodes, moves) {
                self.next_poll = self.nodes;
            }
            let proved = hunt.better_than(&moves[0]);
            let best = if proved.is_some() { proved.as_slice() } else { &moves[..lines] };
            trend.update(&best[0], depth);
            if self.has_searched_enough(moves, &trend) {
                return;
            }
            let is_old_news = best.iter().all(|root| mate_plies(root.line.score).is_some());
            let is_quick_draw = trend.same_score >= 30 && self.shared.time_manager.elapsed() < SLOW;
            if !(is_old_news && trend.is_settled(depth) || is_quick_draw) {
                self.publish_nodes();
                reporter.report(self.shared, best);
            }
        }
    }

    fn vote(&self, best: &RootMove) {
        if let Role::Helper(vote) = self.role
            && let Ok(mut vote) = vote.lock()
        {
            *vote = Some(best.clone());
        }
    }

    /// Finds the best of `moves` at the root's depth, starting with a narrow window around its last score.
    fn aspiration<C: Cpu>(&mut self, cpu: C, moves: &mut [RootMove], mut reporter: Option<&mut Reporter>) {
        let expected = moves[0].line.score;
        let mut step = params::aspiration_start() + expected.abs() / 24;
        let (mut alpha, mut beta) = (-INFINITY, INFINITY);
        if self.root_depth >= 4 && moves[0].line.depth > 0 {
            let reach = if is_decisive(expected) { 1 } else { step };
            (alpha, beta) = ((expected - reach).max(-INFINITY), (expected + reach).min(INFINITY));
        }
        let (mut depth, mut fail_highs, nodes_before) = (self.root_depth, 0, self.nodes);
        loop {
            let score = self.search_root(cpu, moves, depth, (alpha, beta));
            self.vote(&moves[0]);
            if self.aborted || (alpha < score && score < beta) {
                return;
            }
            if let Some(reporter) = reporter.as_deref_mut().filter(|_| self.shared.time_manager.elapsed() > SLOW) {
                reporter.report(self.shared, &moves[..1]);
            }
            if score <= alpha {
                (alpha, beta) = ((score - step).max(-INFINITY), alpha);
                depth = self.root_depth;
            } else {
                // A score that keeps rising may be a mate. Proving each higher bound in turn costs far more than finding it.
                fail_highs += 1;
                let is_stalling = fail_highs >= STALL.0 && self.nodes - nodes_before > STALL.1;
                beta = if is_stalling { INFINITY } else { (score + step).min(INFINITY) };
                // A move that fails high is very likely the best, so the search that confirms it may be shallower.
                let may_shorten = self.pruning >= Pruning::Medium && !is_decisive(score);
                depth = (depth - i32::from(may_shorten)).max(self.root_depth - if is_stalling { 2 } else { 4 }).max(1);
            }
            step += step * params::aspiration_growth_percent() / 100;
        }
    }

    fn has_searched_enough(&self, moves: &[RootMove], trend: &Trend) -> bool {
        let (limits, time_manager, depth) = (self.shared.limits, &self.shared.time_manager, self.root_depth);
        let mate = mate_plies(trend.score).filter(|_| trend.score > 0);
        if let Some(wanted) = limits.mate.map(|moves| 2 * moves.min(MAX_DEPTH) as i32)
            && (mate.is_some_and(|plies| plies < wanted) || depth >= 2 * wanted + 12)
        {
            return true;
        }
        if limits.soft_nodes.is_some_and(|nodes| self.nodes >= nodes) {
            return true;
        }
        if !limits.is_timed() || self.shared.control.is_pondering() {
            return false;
        }
        let difficulty = Difficulty {
            effort: moves[0].nodes as f64 / self.nodes.max(1) as f64,
            stable: trend.same_move,
            changes: self.best_move_changes,
            drop: trend.mean - trend.score,
            dissent: match self.role {
                // With more lines, a vote is for whichever line the helper is on.
                Role::Leader(_, votes) if self.shared.settings.multipv == 1 => votes::dissent(&moves[0], votes),
                _ => 0.0,
            },
        };
        (self.shared.settings.multipv == 1 && trend.is_settled(depth))
            || (mate.is_some() && trend.same_score >= 2 && time_manager.has_used(0.25))
            || (moves.len() == 1 && limits.clock.is_some() && (depth >= 6 || time_manager.has_used(0.1)))
            || time_manager.is_out()
            || time_manager.is_enough(&difficulty)
    }
}
