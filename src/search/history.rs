//! The history tables: butterfly, piece-to, capture and continuation history, and those indexed by part keys.

use bytemuck::{Pod, Zeroable};

use super::params;
use super::part_history::PartHistory;
use crate::board::{Move, PieceMask, Placement, Position};
use crate::platform::memory::{CACHE_LINE, prefetch};

const LARGEST: i32 = 8192;

/// It is updated with history gravity: it moves less the nearer it is to `LARGEST`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct HistoryEntry(i16);

impl HistoryEntry {
    #[inline(always)]
    fn get(self) -> i32 {
        i32::from(self.0)
    }

    #[inline(always)]
    fn add(&mut self, bonus: i32) {
        self.0 += (bonus - self.get() * bonus.abs() / LARGEST) as i16;
    }
}

/// What a quiet move is judged in the light of.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// Where the moves one, two and four plies ago put their pieces. `Placement::NONE` stands for no move.
    pub(super) earlier: [Placement; 3],
    /// The mover's pieces that the enemy threatens to win.
    pub(super) hanging: PieceMask,
}

/// A quiet move, as the tables index it.
#[derive(Clone, Copy)]
pub(super) struct Quiet {
    pub(super) mv: Move,
    pub(super) arrival: Placement,
    /// Whether it moves a hanging piece.
    pub(super) escapes: bool,
}

impl Quiet {
    pub(super) const NONE: Quiet = Quiet { mv: Move::NONE, arrival: Placement::NONE, escapes: false };

    #[inline(always)]
    pub(super) fn new(position: &Position, hanging: PieceMask, mv: Move) -> Quiet {
        Quiet { mv, arrival: position.arrival(mv), escapes: hanging.contains(position.cell(mv.from())) }
    }
}

#[derive(Clone, Copy, Zeroable)]
struct Small {
    /// Butterfly history, by side and move.
    quiets: [[HistoryEntry; 1 << 16]; 2],
    /// Piece-to history, by arrival and whether the piece was hanging.
    arrivals: [[HistoryEntry; 2]; Placement::TABLE],
    /// Capture history, by arrival and victim.
    captures: [[HistoryEntry; 8]; Placement::TABLE],
    /// The rows of `continuations` that are not all zero.
    touched: [bool; Placement::TABLE],
}

#[derive(Zeroable)]
pub(super) struct HistoryTables {
    small: Small,
    pub(super) parts: PartHistory,
    /// Continuation history, by an earlier move's arrival and this one's.
    continuations: [[HistoryEntry; Placement::TABLE]; Placement::TABLE],
}

impl HistoryTables {
    /// Quick after a short search, for those who analyse many positions.
    pub(super) fn clear(&mut self) {
        for (row, _) in self.continuations.iter_mut().zip(self.small.touched).filter(|&(_, touched)| touched) {
            bytemuck::write_zeroes(row);
        }
        bytemuck::write_zeroes(&mut self.small);
        bytemuck::write_zeroes(&mut self.parts);
    }

    /// Starts to fetch the continuation history of all replies to the last move. That of the earlier moves is shared
    /// with the node's siblings, and so is mostly in the cache.
    #[inline(always)]
    pub(super) fn prefetch_replies(&self, position: &Position, context: Context) {
        let replies = &self.continuations[context.earlier[0].index()][Placement::indexes(position.side_to_move())];
        for line in replies.chunks(CACHE_LINE / size_of::<HistoryEntry>()) {
            prefetch(&line[0]);
        }
    }

    #[inline(always)]
    pub(super) fn quiet(&self, position: &Position, context: Context, quiet: Quiet) -> i32 {
        let arrival = quiet.arrival.index();
        let after = |plies: usize| self.continuations[context.earlier[plies].index()][arrival].get();
        (params::weight_move()
            * self.small.quiets[position.side_to_move() as usize][usize::from(quiet.mv.bits())].get()
            + params::weight_arrival() * self.small.arrivals[arrival][usize::from(quiet.escapes)].get()
            + params::weight_reply() * after(0)
            + params::weight_follow_up() * after(1)
            + params::weight_distant() * after(2))
            >> 4
    }

    #[inline(always)]
    pub(super) fn capture(&self, position: &Position, mv: Move) -> i32 {
        self.small.captures[position.arrival(mv).index()][position.cell(mv.to()).kind_index()].get()
    }

    /// Gives a bonus, or a malus, to a move that is about to be played.
    #[inline(always)]
    pub(super) fn update(&mut self, position: &Position, context: Context, mv: Move, bonus: i32) {
        if position.is_capture(mv) {
            self.small.captures[position.arrival(mv).index()][position.cell(mv.to()).kind_index()].add(bonus);
        } else {
            self.update_quiet(context, Quiet::new(position, context.hanging, mv), bonus);
        }
    }

    #[inline(always)]
    pub(super) fn update_quiet(&mut self, context: Context, quiet: Quiet, bonus: i32) {
        self.update_butterfly(quiet, bonus);
        self.update_continuations(context, quiet, bonus);
    }

    #[inline(always)]
    pub(super) fn update_continuations(&mut self, context: Context, quiet: Quiet, bonus: i32) {
        for earlier in context.earlier {
            if earlier != Placement::NONE {
                self.small.touched[earlier.index()] = true;
                self.continuations[earlier.index()][quiet.arrival.index()].add(bonus);
            }
        }
    }

    /// Updates the tables that do not depend on earlier moves.
    #[inline(always)]
    pub(super) fn update_butterfly(&mut self, quiet: Quiet, bonus: i32) {
        self.small.quiets[quiet.arrival.color() as usize][usize::from(quiet.mv.bits())].add(bonus);
        self.small.arrivals[quiet.arrival.index()][usize::from(quiet.escapes)].add(bonus);
    }
}
