//! Depth-first proof-number search for a mate within a number of plies.
//!
//! A proof is sound under the repetition rules because the distance to mate falls with every ply of it, so it repeats
//! nothing. A failure that rests on a repetition may be wrong for another path, so it is only *likely*; before "no
//! mate" is claimed, such failures are searched again with the limit on plies alone to end their cycles.

mod line;
mod state;

use self::state::{DOUBTFUL, SETTLED, State, UNANCHORED};
use super::allowance::Allowance;
use super::proofs::{NEVER, Proofs};
use crate::board::{Move, Position};
use crate::platform::cpu::{Cpu, with_best_cpu};
use crate::rules::{Game, Rules};
use crate::search::Control;

pub(super) const LONGEST: usize = 239;

pub(super) enum Proof {
    Mate(Vec<Move>),
    NoMate,
    Unknown,
}

#[derive(Clone, Copy)]
struct Child {
    mv: Move,
    state: State,
}

pub(super) struct Prover<'a> {
    position: Position,
    /// The keys of the positions before this one, from the root.
    path: Vec<u64>,
    /// The children of each of those positions in turn.
    children: Vec<Child>,
    /// Positions that the game has had twice, and that would end it.
    spent: Vec<u64>,
    proofs: Proofs,
    move_limit: u32,
    only_checks: bool,
    cuts_cycles: bool,
    allowance: Allowance<'a>,
    pub(super) nodes: u64,
    next_poll: u64,
    aborted: bool,
}

impl<'a> Prover<'a> {
    pub(super) fn new(game: &Game, rules: Rules, control: &'a Control, bytes: usize) -> Prover<'a> {
        Prover {
            position: game.position().clone(),
            path: Vec::new(),
            children: Vec::new(),
            spent: game.history().keys_seen_twice(),
            proofs: Proofs::new(bytes),
            move_limit: rules.move_limit.unwrap_or(u32::MAX),
            only_checks: true,
            cuts_cycles: true,
            allowance: Allowance { nodes: 0, deadline: None, control },
            nodes: 0,
            next_poll: 0,
            aborted: false,
        }
    }

    pub(super) fn allow_quiet_moves(&mut self) {
        if std::mem::take(&mut self.only_checks) {
            self.proofs.forget_failures();
        }
    }

    /// Whether the side to move mates within `plies`.
    pub(super) fn decide(&mut self, plies: usize, allowance: Allowance<'a>) -> Proof {
        let left = plies.min(LONGEST) as u8;
        for cuts_cycles in [true, false] {
            (self.cuts_cycles, self.allowance, self.next_poll, self.aborted) = (cuts_cycles, allowance, 0, false);
            let state = self.settle(left);
            if state.proof == 0 {
                // The line is worth a little more than was allowed, in case parts of the proof were overwritten.
                (self.allowance.nodes, self.allowance.deadline) = (self.nodes + 200_000, None);
                return self
                    .line(state.plies)
                    .map_or(Proof::Unknown, |line| Proof::Mate(line.into_iter().rev().collect()));
            } else if state.disproof == 0 && state.anchor == UNANCHORED {
                return Proof::NoMate;
            }
            // With no bound worth the name, cycles would never end.
            if self.aborted || plies >= LONGEST {
                break;
            }
        }
        Proof::Unknown
    }

    /// Whether the side that is to move now mates within `plies` after these moves.
    #[cfg(feature = "cli")]
    pub(super) fn decide_after(&mut self, moves: &[Move], plies: usize, allowance: Allowance<'a>) -> Proof {
        match moves.split_first() {
            Some((&mv, later)) => self.after(mv, |this| this.decide_after(later, plies, allowance)),
            None if !self.attacks() && !self.position.has_legal_move() => Proof::Mate(Vec::new()),
            None if plies == 0 || self.spent.contains(&self.position.key()) && !self.path.is_empty() => Proof::NoMate,
            None => self.decide(plies, allowance),
        }
    }

    fn settle(&mut self, left: u8) -> State {
        with_best_cpu!(|cpu| self.search(cpu, left, (SETTLED, SETTLED)))
    }

    #[inline(always)]
    fn attacks(&self) -> bool {
        self.path.len().is_multiple_of(2)
    }

    #[inline(always)]
    fn after<R>(&mut self, mv: Move, work: impl FnOnce(&mut Self) -> R) -> R {
        self.path.push(self.position.key());
        let undo = self.position.make(mv);
        let result = work(self);
        self.position.unmake(mv, &undo);
        self.path.pop();
        result
    }

    /// Searches until the position is settled or one of the mover's `numbers` reaches its threshold.
    #[inline(never)]
    fn search<C: Cpu>(&mut self, cpu: C, left: u8, thresholds: (u32, u32)) -> State {
        cpu.run(
            #[inline(always)]
            || {
                let (attacks, first, nodes_before) = (self.attacks(), self.children.len(), self.nodes);
                self.expand(left);
                let state = loop {
                    let (state, best, runner_up) = self.combine(first);
                    let (own, other) = state.numbers(attacks);
                    if own >= thresholds.0 || other >= thresholds.1 || own.min(other) == 0 || self.must_abort() {
                        break state;
                    }
                    // Letting the best child pass the next best by a margin saves much going back and forth.
                    let Child { mv, state: child } = self.children[best];
                    let own_limit = thresholds.0.min(runner_up.saturating_add(runner_up / 2 + 1));
                    let other_limit = (thresholds.1 - other).saturating_add(child.numbers(attacks).1);
                    self.children[best].state =
                        self.after(mv, |this| this.search(cpu, left - 1, (other_limit, own_limit)));
                };
                self.children.truncate(first);
                self.record(state, self.nodes - nodes_before)
            },
        )
    }

    fn must_abort(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.next_poll = self.nodes + 1024;
            self.aborted |= self.nodes > 1024 && self.allowance.is_spent(self.nodes);
        }
        self.aborted
    }

    /// Adds the position's children, up to the first that settles it for the mover.
    #[inline(always)]
    fn expand(&mut self, left: u8) {
        let attacks = self.attacks();
        for &mv in self.position.legal_list().iter() {
            if attacks && self.only_checks && !self.position.gives_check(mv) {
                continue;
            }
            self.nodes += 1;
            let state = self.after(
                mv,
                #[inline(always)]
                |this| this.glance(left - 1),
            );
            self.children.push(Child { mv, state });
            if !attacks && state.disproof == 0 && state.anchor == UNANCHORED
                || attacks && state.proof == 0 && state.plies == 0
            {
                break;
            }
        }
    }

    /// What is known of the position without searching it.
    #[inline(always)]
    fn glance(&mut self, left: u8) -> State {
        let (key, halfmove_clock) = (self.position.key(), self.position.halfmove_clock());
        if self.spent.contains(&key) {
            return State::failure(NEVER, UNANCHORED);
        }
        if halfmove_clock >= self.move_limit && self.position.has_legal_move() {
            return State::failure(NEVER, DOUBTFUL);
        }
        let known = if left == 0 { None } else { self.proofs.get(key) };
        match known {
            Some(known) if known.most <= left && halfmove_clock + u32::from(known.run) <= self.move_limit => {
                return State::mate(known.most, known.run);
            }
            Some(known) if known.least > left => return State::failure(known.least, UNANCHORED),
            _ => {}
        }
        if self.cuts_cycles {
            let mut earlier = self.path.iter().enumerate().rev().take(halfmove_clock as usize);
            if let Some((ply, _)) = earlier.find(|&(_, &earlier)| earlier == key) {
                return State::failure(NEVER, ply as i32);
            }
        }
        match known {
            Some(known) if self.cuts_cycles && known.likely_least > left => {
                State::failure(known.likely_least, DOUBTFUL)
            }
            Some(known) if known.proof > 0 => State::open(known.proof, known.disproof),
            _ if self.attacks() => State::open(1, 1),
            _ => match self.position.legal_list().len() {
                0 => State::mate(0, 0),
                _ if left == 0 => State::failure(2, UNANCHORED),
                defences => State::open(defences as u32, 1),
            },
        }
    }

    /// The state of the position whose children start at `first`, its best child, and the next best's number.
    #[inline(always)]
    fn combine(&self, first: usize) -> (State, usize, u32) {
        let (attacks, children) = (self.attacks(), &self.children[first..]);
        let (mut best, mut least, mut runner_up, mut sum) = (first, SETTLED, SETTLED, 0_u32);
        for (child, index) in children.iter().zip(first..) {
            let (own, other) = child.state.numbers(attacks);
            runner_up = runner_up.min(own.max(least));
            (best, least) = if own < least { (index, own) } else { (best, least) };
            sum = sum.saturating_add(other);
        }
        let (proof, disproof) = if attacks { (least, sum) } else { (sum, least) };
        if proof != 0 && disproof != 0 {
            return (State::open(proof.min(SETTLED - 1), disproof.min(SETTLED - 1)), best, runner_up);
        }
        let state = if proof == 0 {
            let mates = children.iter().filter(|child| child.state.proof == 0).map(|child| {
                (child.state.plies + 1, if self.position.is_capture(child.mv) { 1 } else { child.state.run + 1 })
            });
            let (plies, run) = match attacks {
                true => mates.min().unwrap_or_default(),
                false => mates.fold((0, 0), |(plies, run), mate| (mate.0.max(plies), mate.1.max(run))),
            };
            State::mate(plies, run)
        } else {
            let failures = children.iter().filter(|child| child.state.disproof == 0);
            let failures = failures.map(|child| (child.state.anchor, child.state.plies.saturating_add(1)));
            let (anchor, plies) = match attacks {
                true => {
                    failures.fold((UNANCHORED, NEVER), |(anchor, plies), one| (one.0.min(anchor), one.1.min(plies)))
                }
                false => failures.max().unwrap_or_default(),
            };
            State::failure(plies, if anchor >= self.path.len() as i32 { UNANCHORED } else { anchor })
        };
        (state, best, runner_up)
    }

    #[inline(always)]
    fn record(&mut self, state: State, work: u64) -> State {
        let known = self.proofs.entry(self.position.key());
        known.work = known.work.saturating_add(work.try_into().unwrap_or(u32::MAX));
        (known.proof, known.disproof) = (0, 0);
        match state {
            State { proof: 0, .. } => (known.most, known.run) = (state.plies, state.run),
            State { disproof: 0, anchor: UNANCHORED, .. } => known.least = known.least.max(state.plies),
            State { disproof: 0, .. } => known.likely_least = known.likely_least.max(state.plies),
            _ => (known.proof, known.disproof) = (state.proof, state.disproof),
        }
        state
    }
}
