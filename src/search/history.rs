//! The history tables: butterfly, piece-to, capture and continuation history for ordering, and correction history for
//! the static eval.

use bytemuck::{Pod, Zeroable};

use super::params;
use crate::board::{Move, PieceMask, Placement, Position};
use crate::platform::memory::prefetch;

const LARGEST: i32 = 8192;
const CORRECTIONS: usize = 16_384;
/// A correction is kept in this many parts of a score unit.
const CORRECTION_GRAIN: i32 = 32;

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
    /// Correction history, by part of the position, its key, and side.
    corrections: [[[HistoryEntry; 2]; CORRECTIONS]; 4],
    /// The rows of `continuations` that are not all zero.
    touched: [bool; Placement::TABLE],
}

#[derive(Zeroable)]
pub(super) struct HistoryTables {
    small: Small,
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

    /// Starts to fetch what `correction` needs, while the NNUE works.
    #[inline(always)]
    pub(super) fn prefetch_correction(&self, position: &Position) {
        for (table, key) in self.small.corrections.iter().zip(position.part_keys()) {
            prefetch(&table[usize::from(key) % CORRECTIONS]);
        }
    }

    /// What correction history adds to the eval.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Position) -> i32 {
        let (keys, side) = (position.part_keys(), position.side_to_move() as usize);
        let mut sum = 0;
        for (table, key) in self.small.corrections.iter().zip(keys) {
            sum += table[usize::from(key) % CORRECTIONS][side].get();
        }
        sum * params::correction_weight() / (128 * CORRECTION_GRAIN)
    }

    /// Notes that a search to `depth` found the corrected score to be `error` too low.
    #[inline(always)]
    pub(super) fn update_correction(&mut self, position: &Position, depth: i32, error: i32) {
        let bonus = (error * depth * params::correction_rate() / 16).clamp(-LARGEST / 4, LARGEST / 4);
        for (table, key) in self.small.corrections.iter_mut().zip(position.part_keys()) {
            table[usize::from(key) % CORRECTIONS][position.side_to_move() as usize].add(bonus);
        }
    }
}
