//! Sharing the effort for one position among proofs by checks, proofs by any moves, and the main search.

use std::time::Duration;

use super::allowance::Allowance;
use super::prover::{LONGEST, Proof, Prover};
use super::solution::Solution;
use crate::board::Move;
use crate::platform::clock::Instant;
use crate::rules::{Game, RuleSet, Rules, is_dead};
use crate::search::time_management::TimeManager;
use crate::search::{Bound, Control, Info, Limits, Score};

/// The effort that is shared out when neither time nor nodes are limited.
const USUAL_NODES: u64 = 20_000_000;
/// Trying every move, and not only checks, is hopeless for mates of more plies than this.
const LONGEST_BY_ANY_MOVES: usize = 13;

/// One position being solved.
pub(crate) struct Solver<'a> {
    pub(super) game: &'a Game,
    rules: Rules,
    control: &'a Control,
    pub(super) prover: Prover<'a>,
    started: Instant,
    time: Option<Duration>,
    nodes: u64,
    /// The longest mate that is wanted, in plies.
    longest: usize,
    /// No mate by checks has fewer plies than this.
    least_by_checks: usize,
    solution: Solution,
}

impl<'a> Solver<'a> {
    /// The solver's table grows to at most `bytes`.
    pub(crate) fn new(game: &'a Game, limits: &Limits, control: &'a Control, rules: Rules, bytes: usize) -> Solver<'a> {
        let rules = game.rules_from_here(rules);
        let time = TimeManager::new(limits, Duration::ZERO).hard;
        Solver {
            game,
            rules,
            control,
            prover: Prover::new(game, rules, control, bytes),
            started: limits.started.unwrap_or_else(Instant::now),
            time,
            nodes: limits.nodes.unwrap_or(if time.is_some() { u64::MAX } else { USUAL_NODES }),
            longest: limits.mate.map_or(LONGEST, |moves| (2 * moves as usize).saturating_sub(1).min(LONGEST)),
            least_by_checks: 1,
            solution: Solution::default(),
        }
    }

    /// Looks for a mate by checks, and for a short one by any moves. This is what `go mate` tries first.
    pub(crate) fn prove(mut self) -> Solution {
        self.prove_by_checks(0.5, if self.time.is_some() { 0.6 } else { 0.1 });
        if self.wanted() <= 5 {
            self.prove_by_any_moves(0.7);
        }
        self.finish()
    }

    /// Uses all the effort allowed to find the shortest mate. `search` is the main search.
    pub(crate) fn solve(mut self, mut search: impl FnMut(&Game, &Limits) -> Info) -> Solution {
        self.prove_by_checks(0.6, 0.7);
        if self.wanted() <= 5 {
            self.prove_by_any_moves(0.8);
        }
        while !self.solution.is_shortest && self.wanted() > 0 && self.search_for_shorter(&mut search) {
            if self.wanted() <= 5 {
                break;
            }
        }
        if !self.solution.is_shortest && self.wanted() <= LONGEST_BY_ANY_MOVES {
            self.prove_by_any_moves(1.0);
        }
        self.finish()
    }

    /// The most plies that a mate may have to be an improvement.
    fn wanted(&self) -> usize {
        if self.solution.line.is_empty() { self.longest } else { self.solution.line.len().saturating_sub(2) }
    }

    /// Ends once this share of all the effort has been used.
    pub(super) fn allowance(&self, share: f64) -> Allowance<'a> {
        let deadline = self.time.and_then(|time| self.started.checked_add(time.mul_f64(share * 0.98)));
        Allowance { nodes: (self.nodes as f64 * share) as u64, deadline, control: self.control }
    }

    /// Finds a mate within one share of the effort, and shortens it within another.
    fn prove_by_checks(&mut self, finding: f64, shortening: f64) {
        while let Some(least) = self.improve(if self.solution.line.is_empty() { finding } else { shortening }) {
            self.least_by_checks = least;
            if least > self.wanted() {
                break;
            }
        }
    }

    fn prove_by_any_moves(&mut self, share: f64) {
        self.prover.allow_quiet_moves();
        while let Some(least) = self.improve(share) {
            if least > self.wanted() {
                self.solution.is_shortest = !self.solution.line.is_empty();
                self.solution.has_no_mate = self.solution.line.is_empty();
                break;
            }
        }
    }

    /// Tries for a shorter mate. Returns the fewest plies that one can have, or `None` if the effort has run out.
    fn improve(&mut self, share: f64) -> Option<usize> {
        let wanted = self.wanted();
        match if wanted == 0 { Proof::NoMate } else { self.prover.decide(wanted, self.allowance(share)) } {
            Proof::Mate(line) => {
                self.solution.line = line;
                Some(1)
            }
            Proof::NoMate => Some(wanted + 2),
            Proof::Unknown => None,
        }
    }

    /// The limits of a main search for a mate in `plies`, if there is any effort left for one.
    fn limits(&self, plies: usize, share: f64) -> Option<Limits> {
        let allowance = self.allowance(share);
        (!allowance.is_spent(self.prover.nodes)).then(|| Limits {
            move_time: allowance.deadline.map(|end| end.saturating_duration_since(Instant::now())),
            nodes: (self.nodes < u64::MAX).then(|| allowance.nodes - self.prover.nodes),
            mate: Some(plies.div_ceil(2) as u32),
            ..Limits::default()
        })
    }

    /// Whether the main search finds a better mate.
    fn search_for_shorter(&mut self, search: &mut impl FnMut(&Game, &Limits) -> Info) -> bool {
        let wanted = self.wanted();
        let Some(limits) = self.limits(wanted, if wanted <= LONGEST_BY_ANY_MOVES { 0.85 } else { 1.0 }) else {
            return false;
        };
        let found = search(self.game, &limits);
        self.prover.nodes += found.nodes;
        // A side that is mated cannot mate.
        self.solution.has_no_mate |= matches!(found.score, Score::Mate(..=0)) && found.bound != Bound::Lower;
        let Score::Mate(moves @ 1..) = found.score else { return false };
        let plies = 2 * moves as usize - 1;
        if plies > wanted || found.bound == Bound::Upper {
            return false;
        }
        // A search that was cut short has the move and not the line, which the table then gives quickly.
        let mut line = found.pv;
        if !self.is_played_out(&line, plies) {
            let limits = Limits { only: line[..1].to_vec(), mate: Some(moves as u32), ..Limits::nodes(100_000) };
            let again = search(self.game, &limits);
            self.prover.nodes += again.nodes;
            line = again.pv;
            if again.score != Score::Mate(line.len().div_ceil(2) as i32) || !self.is_played_out(&line, line.len()) {
                return false;
            }
        }
        let is_better = line.len() <= wanted;
        if is_better {
            self.solution.line = line;
        }
        is_better
    }

    /// Whether a line has that many plies, and the game ends at its end and no sooner, for want of a move.
    fn is_played_out(&self, line: &[Move], plies: usize) -> bool {
        let mut game = self.game.clone();
        let is_playable =
            |(ply, &mv): (usize, &Move)| (ply == 0 || game.verdict(self.rules).is_none()) && game.play(mv).is_ok();
        line.len() == plies
            && plies % 2 == 1
            && line.iter().enumerate().all(is_playable)
            && !game.position().has_legal_move()
    }

    fn finish(self) -> Solution {
        let Solver { mut solution, prover, .. } = self;
        let plies = solution.line.len();
        solution.is_shortest |= plies == 1;
        solution.is_shortest_by_checks = solution.is_shortest || (1..=self.least_by_checks).contains(&plies);
        solution.has_no_mate = plies == 0 && (solution.has_no_mate || is_dead(self.game.position(), RuleSet::Asian));
        solution.has_no_mate_by_checks = solution.has_no_mate || plies == 0 && self.least_by_checks > self.longest;
        Solution { nodes: prover.nodes, time: self.started.elapsed(), ..solution }
    }
}
