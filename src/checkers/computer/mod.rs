//! The computer players: levels, the clock, and deepening over one of two searches.

mod crowd;
mod deadline;
mod duel;
mod gain;
mod params;

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use self::deadline::Deadline;
use self::gain::{Candidate, FINISH};
use self::params::{CLOSING_DEPTH, CLOSING_VACANCIES, LEVELS, PATIENT_ROUNDS};
use super::{Game, Move, Position, quoted};
use crate::platform::clock::Instant;

/// From 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Level(usize);

impl Level {
    pub(crate) const TOP: Level = Level(LEVELS.len());

    pub(crate) fn number(self) -> usize {
        self.0
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Level, String> {
        let level = text.parse().ok().filter(|level| (1..=LEVELS.len()).contains(level));
        level.map(Level).ok_or_else(|| format!("the levels are 1 to {}, not {}", Level::TOP, quoted(text)))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Computer {
    pub(crate) level: Level,
    pub(crate) time: Duration,
}

#[derive(Clone, Copy)]
enum Manner {
    Duel,
    Crowd,
    /// With no thought of the others' moves.
    Race,
}

impl Manner {
    fn of(game: &Game) -> Manner {
        // Players who each wait for the other to offer a hop would wait for ever.
        let is_standoff = game.idle_rounds() > 0;
        match game.position().playing().collect::<Vec<_>>()[..] {
            _ if is_standoff => Manner::Race,
            [one, other] if duel::have_passed(game.position(), one, other) => Manner::Race,
            [_, _] => Manner::Duel,
            _ => Manner::Crowd,
        }
    }
}

struct Choice {
    candidate: Candidate,
    /// Its urgency, and what a weak level misjudges it by.
    bias: i32,
    score: i32,
}

impl Computer {
    /// The move, for a game that is not over. `random` decides between equals, and makes the weak levels' errors.
    pub(crate) fn choose(self, game: &Game, random: &mut impl Rng, is_stopped: impl Fn() -> bool) -> Move {
        let (position, started) = (game.position(), Instant::now());
        let is_due = || started.elapsed() >= self.time || is_stopped();
        let mut deadline = Deadline { is_due: &is_due, calls: 0, was_due: false };
        let (mut most_depth, mut most_error) = LEVELS[self.level.0 - 1];
        let candidates = gain::ranked(position, usize::MAX);
        // A shallow search would shuffle about where the way on begins with a step aside.
        if gain::vacancies(position).count() <= CLOSING_VACANCIES || candidates[0].gain <= 0 {
            (most_depth, most_error) = (most_depth.max(CLOSING_DEPTH), 0);
        }
        if candidates.iter().any(|&candidate| gain::urgency(position, candidate) > 0) {
            most_error = 0;
        }
        let misjudge = |candidate: Candidate| {
            let error = if candidate.gain > 0 { random.random_range(0..=most_error) } else { 0 };
            Choice { candidate, bias: error + gain::urgency(position, candidate), score: 0 }
        };
        let mut choices: Vec<_> = candidates.into_iter().map(misjudge).collect();
        choices.shuffle(random);
        choices.sort_by_key(|choice| Reverse(choice.candidate.gain));
        let manner = Manner::of(game);
        for depth in 1..=most_depth {
            rank(position, &mut choices, manner, depth, &mut deadline);
            let sees_finish = choices[0].score > FINISH / 8;
            if deadline.was_due || sees_finish || choices.len() == 1 {
                break;
            }
        }
        let mut moves = choices.iter().map(|choice| choice.candidate.mv);
        let advance = moves.find(|&mv| game.idle_rounds() >= PATIENT_ROUNDS && position.advance(mv) > 0);
        advance.unwrap_or(choices[0].candidate.mv)
    }
}

/// Sorts the choices by a search. If time runs out, those that were searched in full come first.
fn rank(position: &Position, choices: &mut [Choice], manner: Manner, depth: u8, deadline: &mut Deadline) {
    let (mut best, mut searched) = (-4 * FINISH, 0);
    for Choice { candidate, bias, score } in choices.iter_mut() {
        *score = *bias
            + match manner {
                Manner::Duel => duel::score(position, *candidate, depth, best - *bias, deadline),
                Manner::Crowd => crowd::score(position, *candidate, depth, false, deadline),
                Manner::Race => crowd::score(position, *candidate, depth, true, deadline),
            };
        if deadline.was_due {
            break;
        }
        (best, searched) = (best.max(*score), searched + 1);
    }
    choices[..searched].sort_by_key(|choice| Reverse(choice.score));
}
