//! The search for three or more players, and for a race.
//!
//! It is max-n with the rivals' choices narrowed to one: each takes what gains them most at once. To suppose instead that
//! they all conspire would be wrong, and would leave no time to see one's own second move.

use super::deadline::Deadline;
use super::gain::{self, Candidate, FINISH, PASS};
use super::params::{CROWD_WIDTH, LATER_PERCENT, RIVAL_FINISH, RIVALRY_PERCENT};
use crate::checkers::Position;

/// The score of a move, with `depth` of the mover's own in each line. In a race the rivals stand still.
pub(super) fn score(position: &Position, tried: Candidate, depth: u8, is_race: bool, deadline: &mut Deadline) -> i32 {
    if depth == 1 || tried.gain == FINISH {
        return tried.gain;
    }
    let (mover, mut next) = (position.turn(), position.after(tried.mv));
    let (mut conceded, mut rivals) = (RIVAL_FINISH * i32::from(next.playing().count() < position.playing().count()), 0);
    while next.turn() != mover && next.is_playing(mover) && !next.is_over() {
        let reply = if is_race { PASS } else { gain::best(&next) };
        next.make(reply.mv);
        (conceded, rivals) = (conceded + reply.gain.min(RIVAL_FINISH), rivals + 1);
    }
    let later = if !next.is_playing(mover) {
        FINISH
    } else if next.is_over() || deadline.has_passed() {
        0
    } else if depth == 2 {
        gain::best(&next).gain
    } else {
        let choices = gain::ranked(&next, CROWD_WIDTH).into_iter();
        choices.map(|own| score(&next, own, depth - 1, is_race, deadline)).max().unwrap_or(0)
    };
    tried.gain + (later * LATER_PERCENT - conceded * RIVALRY_PERCENT / rivals.max(1)) / 100
}
