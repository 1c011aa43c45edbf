//! The prover's part in an ordinary search: between iterations it looks for a mate by checks, which the pruning of the
//! main search is slow to see. In most positions it soon proves that there is none, and then costs nothing more.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::allowance::Allowance;
use super::prover::{LONGEST, Proof, Prover};
use crate::board::Move;
use crate::platform::clock::Instant;
use crate::rules::RuleSet;
use crate::search::root_move::{Line, RootMove};
use crate::search::score::{MATE, mate_plies};
use crate::search::shared::Shared;
use crate::search::worker::Role;
use crate::search::{Bound, Control, Pruning};

/// A search of fewer nodes is left alone.
const LEAST_NODES: u64 = 2_000;
/// The prover gets twice the main search's nodes up to this many, and then a share. Its nodes are much quicker.
const EAGER_NODES: u64 = 100_000;
const LATER_SHARE: u64 = 8;
/// On a clock it stops this often to look at the time, which starts to count only once pondering ends.
const SLICE: Duration = Duration::from_millis(1);
const TABLE_BYTES: usize = 4 << 20;

pub(in crate::search) struct MateHunt<'a> {
    shared: &'a Shared<'a>,
    control: &'a Control,
    prover: Option<Prover<'a>>,
    /// Whether there may be a shorter mate for it to find.
    is_open: bool,
    /// The shortest so far.
    line: Vec<Move>,
}

impl<'a> MateHunt<'a> {
    pub(in crate::search) fn new(shared: &'a Shared<'a>, role: Role<'a>) -> MateHunt<'a> {
        let Shared { limits, settings, .. } = shared;
        let is_ordinary = settings.multipv == 1 && settings.pruning == Pruning::Large;
        // The prover does not know the mainland's limit on checks in a row.
        let is_wanted = limits.mate.is_none() && limits.soft_nodes.is_none() && shared.rules.set != RuleSet::Mainland;
        let (control, is_leader) =
            if let Role::Leader(control, _) = role { (control, true) } else { (shared.control, false) };
        MateHunt { shared, control, prover: None, is_open: is_leader && is_ordinary && is_wanted, line: Vec::new() }
    }

    pub(in crate::search) fn has_mate(&self) -> bool {
        !self.line.is_empty()
    }

    /// Goes on for its share of what this thread has `searched`. Returns whether it has added to the total of nodes.
    pub(in crate::search) fn advance(&mut self, searched: u64, moves: &[RootMove]) -> bool {
        if !self.is_open || searched < LEAST_NODES {
            return false;
        }
        let (&Shared { game, rules, limits, .. }, control) = (self.shared, self.control);
        let prover = self.prover.get_or_insert_with(|| Prover::new(game, rules, control, TABLE_BYTES));
        let (before, total) = (prover.nodes, self.shared.nodes.load(Relaxed));
        let left = limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total + 2 * LEAST_NODES));
        let share = (2 * searched).min(EAGER_NODES + searched / LATER_SHARE).min(before.saturating_add(left));
        while self.is_open && prover.nodes < share && !control.must_stop() && !self.shared.has_ended() {
            let allowance =
                Allowance { nodes: share, deadline: limits.is_timed().then(|| Instant::now() + SLICE), control };
            let found = mate_plies(moves[0].line.score).filter(|_| moves[0].line.score > 0).map(|plies| plies as usize);
            let known = found.into_iter().chain(Some(self.line.len()).filter(|&plies| plies > 0)).min();
            match known.map_or(Some(LONGEST), |plies| plies.checked_sub(2)).map(|plies| prover.decide(plies, allowance))
            {
                Some(Proof::Mate(line)) if moves.iter().any(|root| root.mv == line[0]) => self.line = line,
                Some(Proof::Unknown) if allowance.is_spent(prover.nodes) => {}
                _ => self.is_open = false,
            }
        }
        self.shared.nodes.fetch_add(prover.nodes - before, Relaxed);
        prover.nodes > before
    }

    /// Its mate, if that is better than what the main search has.
    pub(in crate::search) fn better_than(&self, best: &RootMove) -> Option<RootMove> {
        let (&mv, replies) = self.line.split_first()?;
        let (plies, replies) = (self.line.len(), replies.to_vec());
        let line =
            Line { score: MATE - plies as i32, bound: Bound::Exact, selective_depth: plies, replies, ..best.line };
        let is_better =
            line.score > best.line.score || line.score == best.line.score && best.line.bound != Bound::Exact;
        is_better.then(|| RootMove { line, ..RootMove::new(mv) })
    }

    /// Puts that first, at the end of a search for one line.
    pub(in crate::search) fn promote(&self, moves: &mut [RootMove]) {
        if let Some(mate) = self.better_than(&moves[0]) {
            moves[0] = mate;
        }
    }
}
