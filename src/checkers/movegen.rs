//! Finding every move quickly.
//!
//! A hop goes two holes along a line, so the holes fall into four classes and a chain keeps to one. What it hops over,
//! and where a step ends, lie in the others. So no move is found twice, the marble need not be lifted, and a hole that
//! has been reached can be marked as if it held a marble.

use super::{Hole, Move, Position};

/// More than the 37 holes of the largest class and six steps.
const MOST_ENDS: usize = 64;

impl Position {
    /// Gives each of the mover's marbles with the holes that it can reach.
    #[inline(always)]
    pub(super) fn for_each_reach(&self, mut visit: impl FnMut(Hole, &[Hole])) {
        let (mut obstacles, mut ends) = (self.obstacles(), [Hole::OFF; MOST_ENDS]);
        for &from in self.marbles(self.turn()) {
            // Each candidate is written and only then counted or not, since a branch here is hard to predict.
            let mut count = 0;
            for &[neighbour, _] in from.rays() {
                ends[count % MOST_ENDS] = neighbour;
                count += usize::from(!obstacles[neighbour.index()]);
            }
            let (mut at, mut next, steps) = (from, count, count);
            loop {
                for &[over, beyond] in at.rays() {
                    let can_hop = obstacles[over.index()] & !obstacles[beyond.index()];
                    obstacles[beyond.index()] |= can_hop;
                    ends[count % MOST_ENDS] = beyond;
                    count += usize::from(can_hop);
                }
                if next == count {
                    break;
                }
                (at, next) = (ends[next % MOST_ENDS], next + 1);
            }
            ends[steps..count].iter().for_each(|end| obstacles[end.index()] = false);
            visit(from, &ends[..count]);
        }
    }

    /// In order. There are none once the game is over, and a pass only if there is nothing else.
    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if !self.is_over() {
            self.for_each_reach(|from, ends| moves.extend(ends.iter().map(|&to| Move::Go(from, to))));
            moves.extend(moves.is_empty().then_some(Move::Pass));
            moves.sort_unstable();
        }
        moves
    }

    /// The number of ways to play that many turns.
    pub(crate) fn perft(&self, depth: u8) -> u64 {
        if depth == 0 || self.is_over() {
            return u64::from(depth == 0);
        }
        let (mut lines, mut must_pass) = (0, true);
        self.for_each_reach(|from, ends| {
            must_pass &= ends.is_empty();
            lines += match depth {
                1 => ends.len() as u64,
                _ => ends.iter().map(|&to| self.after(Move::Go(from, to)).perft(depth - 1)).sum(),
            };
        });
        if must_pass { self.after(Move::Pass).perft(depth - 1) } else { lines }
    }
}
