//! One thread's state during a search, and the steps that every kind of node shares.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::best_first::state::BestFirst;
use super::formulas::LOGARITHMS;
use super::history::{Context, HistoryTables, Quiet};
use super::probing::Probing;
use super::score::MAX_PLY;
use super::shared::Shared;
use super::stack::StackEntry;
use super::votes::Vote;
use super::{Bound, Control, Pruning, ThreadData, TranspositionTable};
use crate::board::{Move, PieceMask, Position};
use crate::nnue::Accumulators;
use crate::rules::{History, Referee, Rules};

/// Nodes between looks at the clock and at the other threads.
const POLL_INTERVAL: u64 = 512;
/// The `anchor` of a score that holds however its position is reached.
pub(super) const UNANCHORED: i32 = i32::MAX;

#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// It has the caller's own handle, whose poll it calls, and the helpers' votes.
    Leader(&'a Control, &'a [Arc<Vote>]),
    Helper(&'a Vote),
}

pub(super) struct Worker<'a> {
    pub(super) role: Role<'a>,
    pub(super) shared: &'a Shared<'a>,
    pub(super) tt: &'a TranspositionTable,
    pub(super) history: &'a mut HistoryTables,
    pub(super) accumulators: &'a mut Accumulators,
    pub(super) pvs: &'a mut [Vec<Move>],
    pub(super) best_first: &'a mut BestFirst,
    /// The recent game, and then the line being searched.
    pub(super) game: History,
    pub(super) logarithms: &'static [u8; 256],
    pub(super) rules: Rules,
    pub(super) referee: Referee,
    pub(super) probing: Option<&'a Probing<'a>>,
    pub(super) pruning: Pruning,
    /// A ring, so that the plies before the root read as empty entries.
    stack: [StackEntry; 256],
    /// Graph history interaction: the earliest ply of the line that the score just returned depends on, through a
    /// repetition or the move limit. Nodes after that ply keep the score out of the TT.
    pub(super) anchor: i32,
    pub(super) root_depth: i32,
    pub(super) selective_depth: usize,
    /// How often a root move has taken the lead. Each iteration counts half as much as the next.
    pub(super) best_move_changes: f64,
    /// No null move is tried before this ply, while one is being verified.
    pub(super) first_null_ply: usize,
    pub(super) nodes: u64,
    /// How many of `nodes` the other threads know of.
    published: u64,
    pub(super) next_poll: u64,
    pub(super) aborted: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, data: &'a mut ThreadData, role: Role<'a>) -> Worker<'a> {
        Worker {
            role,
            shared,
            tt: shared.tt,
            history: &mut data.history,
            accumulators: &mut data.accumulators,
            pvs: &mut data.pvs,
            best_first: &mut data.best_first,
            game: shared.game.history().recent(),
            logarithms: &LOGARITHMS,
            rules: shared.rules,
            referee: Referee::new(shared.rules.set),
            probing: shared.probing.as_ref(),
            pruning: shared.settings.pruning,
            stack: [StackEntry::EMPTY; 256],
            anchor: UNANCHORED,
            root_depth: 0,
            selective_depth: 0,
            best_move_changes: 0.0,
            first_null_ply: 0,
            nodes: 0,
            published: 0,
            next_poll: 0,
            aborted: false,
        }
    }

    #[inline(always)]
    pub(super) fn position(&self) -> &Position {
        self.game.position()
    }

    #[inline(always)]
    pub(super) fn stack(&mut self, ply: usize) -> &mut StackEntry {
        &mut self.stack[ply % 256]
    }

    /// The entry `plies` before `ply`.
    #[inline(always)]
    pub(super) fn earlier(&self, ply: usize, plies: usize) -> &StackEntry {
        &self.stack[ply.wrapping_sub(plies) % 256]
    }

    #[inline(always)]
    pub(super) fn context(&self, ply: usize) -> Context {
        let arrival = |plies: usize| self.earlier(ply, plies).played.arrival;
        Context { earlier: [arrival(1), arrival(2), arrival(4)], hanging: self.earlier(ply, 0).hanging }
    }

    /// Plays a legal move.
    #[inline(always)]
    pub(super) fn play(&mut self, ply: usize, mv: Move) {
        let position = self.game.position();
        let stack = &mut self.stack[ply % 256];
        (stack.played, stack.is_quiet) = (Quiet::new(position, stack.hanging, mv), !position.is_capture(mv));
        self.accumulators.push(position, mv);
        self.game.push(mv);
        self.nodes += 1;
    }

    #[inline(always)]
    pub(super) fn take_back(&mut self) {
        self.game.pop();
        self.accumulators.pop();
    }

    /// Whether a piece can be taken where it moves to. SEE knows nothing of pins, double checks or facing
    /// kings, and those are what mates are made of.
    #[inline(always)]
    pub(super) fn can_be_taken(&mut self, mv: Move) -> bool {
        self.game.push(mv);
        let can_be_taken = self.position().can_capture_on(mv.to());
        self.game.pop();
        can_be_taken
    }

    /// Makes `mv` and the best line after it the best line from `ply`.
    pub(super) fn update_pv(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.pvs[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }

    /// Whether at most two chariots, horses and cannons are left.
    #[inline(always)]
    pub(super) fn is_ending(&self) -> bool {
        self.position().heavy_pieces() <= 2
    }

    /// What every node does first. Gives its score if it is not to be searched, or else whether it has stood before.
    #[inline(always)]
    pub(super) fn arrive(&mut self, ply: usize, is_pv: bool) -> Result<bool, i32> {
        if is_pv {
            self.pvs[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        self.stack(ply).hanging = PieceMask::EMPTY;
        let has_recurred = self.ruling(ply)?;
        if self.must_abort() || ply >= MAX_PLY {
            return Err(0);
        }
        if let Some(probing) = self.probing
            && let Some(score) = probing.score(self.position(), ply)
        {
            // A look-up may have to read the disk.
            self.next_poll = self.next_poll.min(self.nodes + 8);
            return Err(score);
        }
        Ok(has_recurred)
    }

    /// Whether the search is over, in which case the scores on the way back mean nothing.
    #[inline(always)]
    fn must_abort(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.aborted
    }

    #[cold]
    fn poll(&mut self) {
        let total = self.publish_nodes();
        let left = self.shared.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + left.clamp(1, POLL_INTERVAL);
        let (may_stop, control) = match self.role {
            // The first iteration is let finish, so that there is a move to play, unless it runs away.
            Role::Leader(control, _) => (self.root_depth > 1 || self.nodes > 20_000, control),
            Role::Helper(_) => (true, self.shared.control),
        };
        self.aborted |= may_stop && (left == 0 || control.must_stop() || self.shared.has_ended());
    }

    /// Adds this thread's new nodes to the total, and returns that.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }
}

/// The bound that a search with this window has put on its score.
#[inline(always)]
pub(super) fn bound_of(score: i32, alpha: i32, beta: i32) -> Bound {
    match score {
        _ if score >= beta => Bound::Lower,
        _ if score > alpha => Bound::Exact,
        _ => Bound::Upper,
    }
}
