//! What a move is worth by itself. Each hole has a cost for each colour, and a move gains the difference.

use std::cmp::Reverse;

use super::params::{LINGERING, OUTSIDE, STEP, STRAGGLING, STRAYING, URGENCY};
use crate::checkers::hole::{CELLS, HOLES};
use crate::checkers::{Color, Hole, Move, Position};

/// The gain of a move that finishes, beyond anything else.
pub(super) const FINISH: i32 = 1_000_000;

static COSTS: [[i32; CELLS]; 6] = {
    let (mut costs, mut entry) = ([[0; CELLS]; 6], 0);
    while entry < 6 * HOLES {
        let (corner, seen_by_red) = (entry / HOLES, Hole::of_index(entry % HOLES));
        let (steps, aside) = (seen_by_red.steps_left(Color::Red), seen_by_red.point().0.abs());
        let outside = if steps > 3 { OUTSIDE + STRAYING * aside } else { 0 };
        let lingering = if steps > 12 { LINGERING * (steps - 12) } else { 0 };
        costs[corner][seen_by_red.turned(corner).index()] =
            STEP * steps + STRAGGLING * steps * steps + outside + lingering;
        entry += 1;
    }
    costs
};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) gain: i32,
}

pub(super) const PASS: Candidate = Candidate { mv: Move::Pass, gain: 0 };

/// The empty holes in the mover's goal.
pub(super) fn vacancies(position: &Position) -> impl Iterator<Item = Hole> {
    position.turn().goal().iter().copied().filter(|&hole| position.get(hole).is_none())
}

/// What a first move earns by bringing a marble on from its own corner as others fill it. In a crowd the ways out are
/// soon shut, and no search is deep enough to see that coming.
pub(super) fn urgency(position: &Position, candidate: Candidate) -> i32 {
    let mover = position.turn();
    let Move::Go(from, _) = candidate.mv else { return 0 };
    if from.corner() != Some(mover) || candidate.gain <= 0 || position.playing().count() == 2 {
        return 0;
    }
    let home = mover.opposite().goal().iter();
    let intruders = home.filter(|&&hole| position.get(hole).is_some_and(|color| color != mover)).count() as i32;
    // The deeper a marble stands, the fewer it takes to shut it in.
    URGENCY * intruders * (from.steps_left(mover) - 12)
}

#[inline(always)]
fn for_each_candidate(position: &Position, mut visit: impl FnMut(Candidate)) {
    let (color, mut empty) = (position.turn(), vacancies(position));
    let (costs, last_vacancy) = (&COSTS[color as usize], empty.next().filter(|_| empty.next().is_none()));
    position.for_each_reach(|from, ends| {
        let winning_end = last_vacancy.filter(|_| from.corner() != Some(color.opposite()));
        for &to in ends {
            let gain = if Some(to) == winning_end { FINISH } else { costs[from.index()] - costs[to.index()] };
            visit(Candidate { mv: Move::Go(from, to), gain });
        }
    });
}

pub(super) fn best(position: &Position) -> Candidate {
    let mut best = Candidate { gain: i32::MIN, ..PASS };
    for_each_candidate(position, |candidate| best = if candidate.gain > best.gain { candidate } else { best });
    if best.mv == Move::Pass { PASS } else { best }
}

/// The `width` best, in order.
pub(super) fn ranked(position: &Position, width: usize) -> Vec<Candidate> {
    let mut candidates = Vec::with_capacity(128);
    for_each_candidate(position, |candidate| candidates.push(candidate));
    candidates.extend(candidates.is_empty().then_some(PASS));
    if candidates.len() > width {
        candidates.select_nth_unstable_by_key(width, |candidate| Reverse(candidate.gain));
        candidates.truncate(width);
    }
    candidates.sort_unstable_by_key(|candidate| Reverse(candidate.gain));
    candidates
}
