//! Alpha-beta, for two players. A score is how much more the mover gains than the opponent along a line.

use super::deadline::Deadline;
use super::gain::{self, Candidate, FINISH};
use super::params::{DUEL_FULL_MOVES, DUEL_WIDTH, HASTE_PERCENT};
use crate::checkers::{Color, Position};

/// What a finish is worth for each turn sooner: more than any gains on the way.
const SOONER: i32 = 20_000;

/// Whether the two have a clear row between them and their backs to each other, so that no reply is worth a search.
pub(super) fn have_passed(position: &Position, one: Color, other: Color) -> bool {
    let steps = |color| position.marbles(color).iter().map(move |hole| hole.steps_left(one));
    other == one.opposite() && steps(one).max().map(|hindmost| hindmost + 1) < steps(other).min()
}

/// The score of a first move, with `depth` of the mover's own in each line. It is exact only above `floor`.
pub(super) fn score(position: &Position, first: Candidate, depth: u8, floor: i32, deadline: &mut Deadline) -> i32 {
    let haste = first.gain * HASTE_PERCENT / 100;
    haste + score_move(position, first, 2 * depth - 1, floor - haste, 4 * FINISH, deadline)
}

fn score_move(position: &Position, tried: Candidate, plies: u8, alpha: i32, beta: i32, deadline: &mut Deadline) -> i32 {
    let next = position.after(tried.mv);
    if next.is_over() {
        let sign = if next.is_playing(position.turn()) { -1 } else { 1 };
        sign * (FINISH + SOONER * i32::from(plies))
    } else if plies == 1 {
        tried.gain
    } else {
        tried.gain - search(&next, plies - 1, tried.gain - beta, tried.gain - alpha, deadline)
    }
}

fn search(position: &Position, plies: u8, alpha: i32, beta: i32, deadline: &mut Deadline) -> i32 {
    if plies == 1 {
        return gain::best(position).gain;
    }
    let mut best = alpha;
    for (place, tried) in gain::ranked(position, DUEL_WIDTH).into_iter().enumerate() {
        if best >= beta || deadline.has_passed() {
            break;
        }
        let is_late = place >= DUEL_FULL_MOVES && plies > 3;
        if !is_late || score_move(position, tried, plies - 2, best, best + 1, deadline) > best {
            best = best.max(score_move(position, tried, plies, best, beta, deadline));
        }
    }
    best
}
