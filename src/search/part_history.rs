//! The tables that are indexed by the keys of a position's parts: correction history for the static eval, and refutation
//! tables for move ordering. A node reads both, so they share their cache lines.

use bytemuck::Zeroable;

use super::params;
use crate::board::{Move, PARTS, Position};
use crate::platform::memory::prefetch;

const KEYS: usize = 16_384;

/// What one part adds to the eval, above four bits that count its updates up to `SETTLED`.
#[derive(Clone, Copy, Zeroable)]
struct Correction(i16);

impl Correction {
    const SETTLED: i32 = 15;
    const LARGEST: i32 = 32_700;

    /// It moves with history gravity, and four times as fast when new as when settled, as a running mean would.
    #[inline(always)]
    fn add(&mut self, step: i32) {
        let (value, count) = (i32::from(self.0) & !Self::SETTLED, i32::from(self.0) & Self::SETTLED);
        let bonus = (step * (Self::SETTLED + 5 - count) / 5).clamp(-16_000, 16_000);
        let rounded = value + bonus - value * bonus.abs() / Self::LARGEST + 8;
        self.0 = (rounded & !Self::SETTLED | (count + 1).min(Self::SETTLED)) as i16;
    }
}

#[derive(Clone, Copy, Zeroable)]
#[repr(align(4))]
struct PartEntry {
    correction: Correction,
    /// The bits of the quiet move that was last best.
    refutation: u16,
}

/// By part, its key, and the side to move.
#[derive(Zeroable)]
#[repr(align(8))]
pub(super) struct PartHistory([[[PartEntry; 2]; KEYS]; PARTS]);

impl PartHistory {
    #[inline(always)]
    fn entries(&self, position: &Position) -> [&PartEntry; PARTS] {
        let (keys, side) = (position.part_keys(), position.side_to_move() as usize);
        std::array::from_fn(
            #[inline(always)]
            |part| &self.0[part][usize::from(keys[part]) % KEYS][side],
        )
    }

    #[inline(always)]
    fn entries_mut(&mut self, position: &Position) -> impl Iterator<Item = &mut PartEntry> {
        let (keys, side) = (position.part_keys(), position.side_to_move() as usize);
        self.0.iter_mut().zip(keys).map(move |(table, key)| &mut table[usize::from(key) % KEYS][side])
    }

    /// Starts to fetch the position's entries, while the NNUE works.
    #[inline(always)]
    pub(super) fn prefetch(&self, position: &Position) {
        for entry in self.entries(position) {
            prefetch(entry);
        }
    }

    /// What correction history adds to the eval.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Position) -> i32 {
        let sum: i32 = self.entries(position).iter().map(|entry| i32::from(entry.correction.0)).sum();
        sum * params::correction_weight() / (1 << 15)
    }

    /// Notes that a search to `depth` found the corrected eval to be `error` too low. Depth counts for little, and a
    /// large error no more than a middling one: it is mostly a tactic, which says little of other positions.
    #[inline(always)]
    pub(super) fn update_correction(&mut self, position: &Position, depth: i32, error: i32) {
        let largest = params::correction_largest_error().max(0);
        let step = error.clamp(-largest, largest) * (7 + depth.min(9)) * params::correction_rate() / 32;
        for entry in self.entries_mut(position) {
            entry.correction.add(step);
        }
    }

    #[inline(always)]
    pub(super) fn refutations(&self, position: &Position) -> Refutations {
        let entries = self.entries(position);
        Refutations(std::array::from_fn(|part| entries[part].refutation))
    }

    #[inline(always)]
    pub(super) fn set_refutation(&mut self, position: &Position, mv: Move) {
        for entry in self.entries_mut(position) {
            entry.refutation = mv.bits();
        }
    }
}

/// For each part of a position, the quiet move that was last best where that part was the same. It may not be legal here.
#[derive(Clone, Copy)]
pub(super) struct Refutations([u16; PARTS]);

impl Refutations {
    pub(super) const NONE: Refutations = Refutations([Move::NONE.bits(); PARTS]);

    /// How many parts name the move.
    #[inline(always)]
    pub(super) fn count(self, mv: Move) -> i32 {
        i32::from(self.0.iter().map(|&bits| u16::from(bits == mv.bits())).sum::<u16>())
    }

    /// The move that most parts name, and how many do.
    #[inline(always)]
    pub(super) fn commonest(self) -> (Move, i32) {
        let mut best = 0;
        for bits in self.0 {
            let mv = Move::from_bits(bits);
            best = best.max(if mv == Move::NONE { 0 } else { self.count(mv) << 16 | i32::from(bits) });
        }
        (Move::from_bits(best as u16), best >> 16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> Position {
        let mut position = Position::default();
        for mv in moves.split(' ') {
            position.make(mv.parse().unwrap());
        }
        position
    }

    #[test]
    fn a_correction_never_wraps_round() {
        for (first, second) in [(50_000, -50_000), (-50_000, 50_000), (700, -700), (-700, 700)] {
            let mut correction = Correction(0);
            for step in [first, second] {
                for _ in 0..1000 {
                    let before = i32::from(correction.0);
                    correction.add(step);
                    assert!((i32::from(correction.0) - before) * step.signum() > -32);
                }
                assert!(i32::from(correction.0) * step.signum() > 32_000);
            }
        }
    }

    #[test]
    fn what_is_learnt_carries_over_by_the_parts_that_positions_share() {
        let mut history: Box<PartHistory> = bytemuck::zeroed_box();
        let (seen, similar, other_side) = (after("h2e2 h9g7"), after("h2e2 h9g7 a3a4 a6a5"), after("h2e2 h9g7 a3a4"));
        let best = "h0g2".parse().unwrap();
        history.set_refutation(&seen, best);
        for _ in 0..100 {
            history.update_correction(&seen, 5, 40 - history.correction(&seen));
        }
        assert_eq!((history.correction(&seen), history.refutations(&seen).commonest()), (40, (best, 8)));
        assert_eq!((history.correction(&similar), history.refutations(&similar).commonest()), (30, (best, 6)));
        assert_eq!(
            (history.correction(&other_side), history.refutations(&other_side).commonest()),
            (0, (Move::NONE, 0))
        );
    }
}
