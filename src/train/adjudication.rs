//! When a self-play game has no more to teach.

use crate::board::{Move, Position};
use crate::rules::Outcome;

pub(super) const LONGEST_GAME: usize = 600;
/// A game ends once a side has been this far ahead for that many plies.
const CLEAR_WIN: (i16, usize) = (900, 6);
/// A start at which a side leads by this much is there to teach how to win, so it is played out.
const WON_START: i16 = 600;
/// A game is drawn once the score has been this near zero for that many plies.
const DEAD_DRAW: (i16, usize) = (14, 16);
/// A long search wins nearly every game with such a lead, so what follows it matters little.
const LOPSIDED: (i16, usize) = (350, 4);
/// A game that is left unfinished goes on this many plies past its middlegame, whose targets look ahead to them.
const LAST_PLIES: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Adjudication {
    pub(super) is_played_out: bool,
    /// Whether the game stops when its middlegame does.
    pub(super) is_left_unfinished: bool,
    /// Whether it stops when a side is far ahead.
    pub(super) is_kept_even: bool,
}

/// A move that has been searched and played.
pub(super) struct Ply {
    pub(super) mv: Move,
    /// For the side that moved.
    pub(super) score: i16,
    /// Whether it had a second, longer search.
    pub(super) is_retried: bool,
    /// Whether the position after it is a middlegame.
    pub(super) is_middlegame: bool,
}

impl Adjudication {
    /// `Some` if the game ends in `position` after `plies`, with no outcome if it is left unfinished.
    pub(super) fn ending(self, plies: &[Ply], position: &Position) -> Option<Option<Outcome>> {
        // Scores are for the side to move, latest first.
        let scores = || plies.iter().rev().zip([-1, 1].into_iter().cycle()).map(|(ply, sign)| sign * ply.score);
        let lasts = |count: usize, holds: &dyn Fn(i16) -> bool| plies.len() >= count && scores().take(count).all(holds);
        let leader = |(lead, count): (i16, usize)| {
            let side = position.side_to_move();
            [(side, 1), (!side, -1)].into_iter().find(|&(_, sign)| lasts(count, &|score| sign * score >= lead))
        };
        let may_be_won = !self.is_played_out && plies.first()?.score.abs() < WON_START;
        if let Some((winner, _)) = leader(CLEAR_WIN).filter(|_| may_be_won) {
            return Some(Some(Outcome::Win(winner)));
        }
        let is_dead = lasts(DEAD_DRAW.1, &|score| score.abs() <= DEAD_DRAW.0) && position.halfmove_clock() >= 10;
        if is_dead || plies.len() >= LONGEST_GAME {
            return Some(Some(Outcome::Draw));
        }
        let is_past_middlegame = plies.iter().nth_back(LAST_PLIES).is_some_and(|ply| !ply.is_middlegame);
        let is_lopsided = self.is_kept_even && leader(LOPSIDED).is_some();
        (is_lopsided || (self.is_left_unfinished && is_past_middlegame)).then_some(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Color;

    const WHOLE: Adjudication = Adjudication { is_played_out: false, is_left_unfinished: false, is_kept_even: false };

    /// The ending after plies with these scores for Red, the last of them Black's.
    fn ending(adjudication: Adjudication, scores: &[i16], middlegames: usize) -> Option<Option<Outcome>> {
        let ply = |(number, &score): (usize, &i16)| Ply {
            mv: Move::NONE,
            score: if (scores.len() - number).is_multiple_of(2) { score } else { -score },
            is_retried: false,
            is_middlegame: number < middlegames,
        };
        let position = "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 10 40".parse().unwrap();
        adjudication.ending(&Vec::from_iter(scores.iter().enumerate().map(ply)), &position)
    }

    #[test]
    fn a_clear_lead_wins_unless_the_game_is_played_out_or_began_so() {
        for (lead, winner) in [(900, Color::Red), (-900, Color::Black)] {
            let scores = [0, lead, lead, lead, lead, lead, lead];
            assert_eq!(ending(WHOLE, &scores, 0), Some(Some(Outcome::Win(winner))));
            assert_eq!(ending(WHOLE, &scores[..6], 0), None);
            assert_eq!(ending(WHOLE, &scores[1..], 0), None);
            assert_eq!(ending(Adjudication { is_played_out: true, ..WHOLE }, &scores, 0), None);
        }
        assert_eq!(ending(WHOLE, &[0, 900, -900, 900, -900, 900, -900], 0), None);
    }

    #[test]
    fn a_level_game_is_drawn() {
        assert_eq!(ending(WHOLE, &[14; 16], 0), Some(Some(Outcome::Draw)));
        assert_eq!(ending(WHOLE, &[14; 15], 0), None);
        assert_eq!(ending(WHOLE, &[15; LONGEST_GAME - 1], 0), None);
        assert_eq!(ending(WHOLE, &[15; LONGEST_GAME], 0), Some(Some(Outcome::Draw)));
    }

    #[test]
    fn a_game_is_left_unfinished_only_if_it_was_to_be() {
        let (even, short) =
            (Adjudication { is_kept_even: true, ..WHOLE }, Adjudication { is_left_unfinished: true, ..WHOLE });
        assert_eq!(ending(even, &[0, -350, -350, -400, -350], 9), Some(None));
        assert_eq!(ending(even, &[0, -350, -349, -400, -350], 9), None);
        assert_eq!(ending(short, &[0, -350, -350, -400, -350], 9), None);
        assert_eq!(ending(short, &[50; 9], 2), Some(None));
        assert_eq!(ending(short, &[50; 9], 3), None);
        assert_eq!(ending(even, &[50; 9], 2), None);
    }
}
