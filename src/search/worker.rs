//! One thread's state during a search, and the steps that every kind of node shares.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::pruning::{LOGARITHMS, Pruning};
use super::score::{MATE, MAX_PLY, RULE_WIN, UNKNOWN, delayed, mate_plies};
use super::statistics::{Context, Statistics};
use super::table::{Entry, Slot};
use super::threads::Shared;
use super::{Bound, Table};
use crate::board::{Move, Placement, Position};
use crate::cpu::Cpu;
use crate::eval::{Accumulators, LARGEST_SCORE, Network};
use crate::rules::{History, Outcome, Rules, is_dead, repetition_outcome};

/// Nodes between looks at the clock and at the other threads.
const POLL_INTERVAL: u64 = 512;
/// The `anchor` of a score that holds however its position is reached.
pub(super) const UNANCHORED: i32 = i32::MAX;

/// What the search keeps for each ply of the line that it is in.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The corrected static score, or `UNKNOWN` in check.
    pub(super) eval: i32,
    /// The move being searched, where it puts its piece, and whether it is quiet.
    pub(super) mv: Move,
    pub(super) arrival: Placement,
    pub(super) is_quiet: bool,
    /// By how many plies its search is reduced.
    pub(super) reduction: i32,
    /// A move that is being tested for being the only good one.
    pub(super) excluded: Move,
    pub(super) killer: Move,
    /// Cut-offs at this ply since the node two plies up began.
    pub(super) cutoffs: i32,
}

impl Frame {
    const EMPTY: Frame = Frame {
        eval: UNKNOWN,
        mv: Move::NONE,
        arrival: Placement::NONE,
        is_quiet: false,
        reduction: 0,
        excluded: Move::NONE,
        killer: Move::NONE,
        cutoffs: 0,
    };
}

/// What a thread keeps from one search to the next.
pub(crate) struct Memory {
    pub(super) statistics: Box<Statistics>,
    pub(super) accumulators: Accumulators,
    /// For each ply, the best line from it.
    pub(super) lines: Vec<Vec<Move>>,
}

impl Memory {
    /// Returns `None` if there is no memory to be had.
    pub(crate) fn new(network: Arc<Network>) -> Option<Memory> {
        let statistics = bytemuck::try_zeroed_box().ok()?;
        Some(Memory {
            statistics,
            accumulators: Accumulators::new(network, MAX_PLY),
            lines: vec![Vec::new(); MAX_PLY + 2],
        })
    }

    pub(crate) fn clear(&mut self) {
        self.statistics.clear();
    }

    pub(crate) fn set_network(&mut self, network: Arc<Network>) {
        self.accumulators = Accumulators::new(network, MAX_PLY);
    }
}

pub(super) struct Worker<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) table: &'a Table,
    pub(super) statistics: &'a mut Statistics,
    pub(super) accumulators: &'a mut Accumulators,
    pub(super) lines: &'a mut [Vec<Move>],
    pub(super) history: History,
    pub(super) logarithms: &'static [u8; 256],
    pub(super) rules: Rules,
    pub(super) pruning: Pruning,
    /// A ring, so that the plies before the root read as empty frames.
    frames: [Frame; 256],
    /// The earliest ply of the line that the score just returned depends on, through a repetition or the move limit.
    /// Nodes after that ply keep the score out of the table.
    pub(super) anchor: i32,
    pub(super) root_depth: i32,
    pub(super) selective_depth: usize,
    /// No pass is tried before this ply, while one is being verified.
    pub(super) first_null_ply: usize,
    pub(super) nodes: u64,
    /// How many of `nodes` the other threads know of.
    published: u64,
    next_poll: u64,
    pub(super) aborted: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, memory: &'a mut Memory) -> Worker<'a> {
        Worker {
            shared,
            table: shared.table,
            statistics: &mut memory.statistics,
            accumulators: &mut memory.accumulators,
            lines: &mut memory.lines,
            history: shared.game.history().recent(),
            logarithms: &LOGARITHMS,
            rules: shared.rules,
            pruning: shared.settings.pruning,
            frames: [Frame::EMPTY; 256],
            anchor: UNANCHORED,
            root_depth: 0,
            selective_depth: 0,
            first_null_ply: 0,
            nodes: 0,
            published: 0,
            next_poll: 0,
            aborted: false,
        }
    }

    #[inline(always)]
    pub(super) fn position(&self) -> &Position {
        self.history.position()
    }

    #[inline(always)]
    pub(super) fn frame(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[ply % 256]
    }

    /// The frame `plies` before `ply`.
    #[inline(always)]
    pub(super) fn earlier(&self, ply: usize, plies: usize) -> &Frame {
        &self.frames[ply.wrapping_sub(plies) % 256]
    }

    #[inline(always)]
    pub(super) fn context(&self, ply: usize) -> Context {
        [self.earlier(ply, 1).arrival, self.earlier(ply, 2).arrival, self.earlier(ply, 4).arrival]
    }

    /// Plays a legal move.
    #[inline(always)]
    pub(super) fn play(&mut self, ply: usize, mv: Move) {
        let change = self.position().change(mv);
        let frame = self.frame(ply);
        (frame.mv, frame.arrival, frame.is_quiet) = (mv, change.arrived, change.captured == Placement::NONE);
        self.accumulators.push(change);
        self.history.push(mv);
        self.nodes += 1;
    }

    #[inline(always)]
    pub(super) fn take_back(&mut self) {
        self.history.pop();
        self.accumulators.pop();
    }

    /// Whether a piece can be taken where it moves to. An exchange knows nothing of pins, double checks or facing
    /// kings, and those are what mates are made of.
    #[inline(always)]
    pub(super) fn can_be_taken(&mut self, mv: Move) -> bool {
        self.history.push(mv);
        let can_be_taken = self.position().can_capture_on(mv.to());
        self.history.pop();
        can_be_taken
    }

    /// Makes `mv` and the best line after it the best line from `ply`.
    pub(super) fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }

    /// What every node does first. Gives its score if it is not to be searched, or else whether it has stood before.
    #[inline(always)]
    pub(super) fn arrive(&mut self, ply: usize, is_pv: bool) -> Result<bool, i32> {
        if is_pv {
            self.lines[ply].clear();
            self.selective_depth = self.selective_depth.max(ply);
        }
        let has_recurred = self.ruling(ply)?;
        if self.must_abort() || ply >= MAX_PLY { Err(0) } else { Ok(has_recurred) }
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
        // The first iteration is let finish, so that there is a move to play, unless it runs away.
        let has_move = self.root_depth > 1 || self.nodes > 20_000;
        self.aborted |= has_move && (left == 0 || self.shared.is_over());
    }

    /// Adds this thread's new nodes to the total, and returns that.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    /// The score of a position in which the rules end the game. Also says whether the position has stood before.
    #[inline(always)]
    pub(super) fn ruling(&mut self, ply: usize) -> Result<bool, i32> {
        self.anchor = UNANCHORED;
        let recurrence = self.history.recurrence();
        // What was worth repeating once inside the search is worth repeating again.
        if let Some(plies) = recurrence.and_then(|seen| seen.before_last.or((seen.last < ply).then_some(seen.last))) {
            self.anchor = ply as i32 - plies as i32;
            return Err(match repetition_outcome(&self.history, plies, self.rules.set) {
                Outcome::Draw => 0,
                Outcome::Win(color) if color == self.position().side_to_move() => RULE_WIN - ply as i32,
                Outcome::Win(_) => ply as i32 - RULE_WIN,
            });
        }
        if self.history.reached_move_limit(self.rules) {
            self.anchor = ply as i32 - self.position().quiet_plies() as i32 - 1;
        } else if !is_dead(self.position(), self.rules.set) {
            return Ok(recurrence.is_some());
        }
        Err(if self.position().has_legal_move() { 0 } else { ply as i32 - MATE })
    }

    /// How far the game has gone towards the move limit, in sixteenths. The first two count as none.
    #[inline(always)]
    fn staleness(&self, quiet_plies: u32) -> u32 {
        ((quiet_plies.min(1 << 15) * self.shared.staleness_per_ply) >> 12).saturating_sub(1).min(15)
    }

    /// The table's key. Scores fade as the move limit nears, so each stage of that has entries of its own.
    #[inline(always)]
    fn table_key(&self, key: u64, quiet_plies: u32) -> u64 {
        key ^ u64::from(self.staleness(quiet_plies)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        self.table_key(self.position().key(), self.position().quiet_plies())
    }

    /// Starts to fetch the entry of the position after a move. The sooner the better: it is seldom in the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, mv: Move) {
        let position = self.position();
        let quiet_plies = if position.is_capture(mv) { 0 } else { position.quiet_plies() + 1 };
        self.table.prefetch(self.table_key(position.key_after(mv), quiet_plies));
    }

    /// The position's entry, made safe to use at `ply`, and its slot.
    #[inline(always)]
    pub(super) fn probe(&self, ply: usize, has_recurred: bool) -> (Entry, Slot<'a>) {
        let (found, slot) = self.table.probe(self.key());
        let Some(mut entry) = found else {
            let depth = Entry::UNSEARCHED;
            return (Entry { mv: Move::NONE, score: UNKNOWN, eval: UNKNOWN, depth, bound: 0, was_pv: false }, slot);
        };
        let plies_left =
            self.rules.move_limit.map_or(i64::MAX, |limit| i64::from(limit) - i64::from(self.position().quiet_plies()));
        let horizon = mate_plies(entry.score).unwrap_or(entry.depth.min(8));
        // A stored score knows nothing of this line's repetitions, nor of how near the move limit is.
        if has_recurred || i64::from(horizon) > plies_left || self.pruning == Pruning::None {
            entry.bound = 0;
        }
        entry.score = delayed(entry.score, ply as i32);
        (entry, slot)
    }

    /// Stores what a node found. A score that depends on the moves before the node is left out.
    #[inline(always)]
    pub(super) fn store(&self, slot: Slot, ply: usize, entry: Entry) {
        if self.anchor < ply as i32 {
            slot.store(Entry { bound: 0, ..entry });
        } else {
            slot.store(Entry { score: delayed(entry.score, -(ply as i32)), ..entry });
        }
    }

    /// The table's move, if it can be played here.
    #[inline(always)]
    pub(super) fn usable(&self, mv: Move) -> Move {
        if mv != Move::NONE && self.position().is_pseudo_legal(mv) { mv } else { Move::NONE }
    }

    /// The network's score, from the entry if that has it.
    #[inline(always)]
    pub(super) fn raw_eval<C: Cpu>(&mut self, cpu: C, known: i32) -> i32 {
        if known != UNKNOWN && self.pruning != Pruning::None {
            return known;
        }
        self.accumulators.evaluate(cpu, self.history.position())
    }

    /// The network's score as the search uses it, and the correction in that.
    #[inline(always)]
    pub(super) fn adjusted(&self, raw: i32) -> (i32, i32) {
        let correction = if self.pruning == Pruning::None { 0 } else { self.statistics.correction(self.position()) };
        let faded = raw * (24 - self.staleness(self.position().quiet_plies()) as i32) / 24;
        ((faded + correction).clamp(-LARGEST_SCORE, LARGEST_SCORE), correction)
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
