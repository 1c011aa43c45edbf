//! What a thread learns as it searches: which moves tend to be good, and how the network tends to be wrong.

use bytemuck::{Pod, Zeroable};

use super::params;
use crate::board::{Move, Placement, Position, Roster};

const LARGEST: i32 = 8192;
const CORRECTIONS: usize = 16_384;
/// A correction is kept in this many parts of a score unit.
const CORRECTION_GRAIN: i32 = 32;

/// A running tally that moves less the nearer it is to `LARGEST`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Tally(i16);

impl Tally {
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
    pub(super) hanging: Roster,
}

/// A quiet move, as the statistics know it.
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
    pub(super) fn new(position: &Position, hanging: Roster, mv: Move) -> Quiet {
        Quiet { mv, arrival: position.arrival(mv), escapes: hanging.contains(position.cell(mv.from())) }
    }
}

#[derive(Clone, Copy, Zeroable)]
struct Small {
    /// By side and move.
    quiets: [[Tally; 1 << 16]; 2],
    /// By arrival, and whether the piece was hanging.
    arrivals: [[Tally; 2]; Placement::TABLE],
    /// By arrival and victim.
    captures: [[Tally; 8]; Placement::TABLE],
    /// By part of the position, its key, and side.
    corrections: [[[Tally; 2]; CORRECTIONS]; 4],
    /// The rows of `continuations` that are not all zero.
    touched: [bool; Placement::TABLE],
}

#[derive(Zeroable)]
pub(super) struct Statistics {
    small: Small,
    /// By an earlier move's arrival and this one's.
    continuations: [[Tally; Placement::TABLE]; Placement::TABLE],
}

impl Statistics {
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

    /// Rewards a move that is about to be played, or punishes it if `bonus` is negative.
    #[inline(always)]
    pub(super) fn reward(&mut self, position: &Position, context: Context, mv: Move, bonus: i32) {
        if position.is_capture(mv) {
            self.small.captures[position.arrival(mv).index()][position.cell(mv.to()).kind_index()].add(bonus);
        } else {
            self.reward_quiet(context, Quiet::new(position, context.hanging, mv), bonus);
        }
    }

    #[inline(always)]
    pub(super) fn reward_quiet(&mut self, context: Context, quiet: Quiet, bonus: i32) {
        self.reward_anywhere(quiet, bonus);
        for earlier in context.earlier {
            if earlier != Placement::NONE {
                self.small.touched[earlier.index()] = true;
                self.continuations[earlier.index()][quiet.arrival.index()].add(bonus);
            }
        }
    }

    /// Rewards a quiet move whatever came before it.
    #[inline(always)]
    pub(super) fn reward_anywhere(&mut self, quiet: Quiet, bonus: i32) {
        self.small.quiets[quiet.arrival.color() as usize][usize::from(quiet.mv.bits())].add(bonus);
        self.small.arrivals[quiet.arrival.index()][usize::from(quiet.escapes)].add(bonus);
    }

    /// What to add to the network's score.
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
    pub(super) fn correct(&mut self, position: &Position, depth: i32, error: i32) {
        let bonus = (error * depth * params::correction_rate() / 16).clamp(-LARGEST / 4, LARGEST / 4);
        for (table, key) in self.small.corrections.iter_mut().zip(position.part_keys()) {
            table[usize::from(key) % CORRECTIONS][position.side_to_move() as usize].add(bonus);
        }
    }
}
