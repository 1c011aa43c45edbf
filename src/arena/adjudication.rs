//! Ending a game early when both engines' scores agree on its result, or the endgame tables know it.

use std::fmt;
use std::str::FromStr;

use super::limits::parse_count;
use super::player::Score;
use crate::board::{Color, excerpt};
use crate::rules::{Game, Outcome, Rules};
use crate::tablebase::Tablebase;

/// `CENTIPAWNS,MOVES[,FROM]`: a score that both engines must keep to for so many moves each, from a move number on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Threshold {
    centipawns: u32,
    moves: u32,
    from: u32,
}

impl FromStr for Threshold {
    type Err = String;

    fn from_str(text: &str) -> Result<Threshold, String> {
        let (score, moves, from) = match text.split(',').collect::<Vec<_>>()[..] {
            [score, moves] => (score, moves, "1"),
            [score, moves, from] => (score, moves, from),
            _ => return Err("expected CP,MOVES or CP,MOVES,FROM".into()),
        };
        let centipawns =
            score.trim().parse().map_err(|_| format!("'{}' is not a score of 0 or more", excerpt(score)))?;
        Ok(Threshold { centipawns, moves: parse_count(moves)?, from: parse_count(from)? })
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.centipawns, self.moves, self.from)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Adjudication {
    pub(crate) win: Option<Threshold>,
    pub(crate) draw: Option<Threshold>,
    pub(crate) tablebase: Option<Tablebase>,
}

impl Adjudication {
    pub(super) fn by_tablebase(&self, game: &Game, rules: Rules) -> Option<(Outcome, String)> {
        let value = self.tablebase.as_ref()?.settled(game, rules)?;
        let result = value.plies().map_or("a draw".to_owned(), |plies| format!("mate in {plies} plies"));
        Some((value.outcome(game.position().side_to_move()), format!("adjudicated: the endgame tables give {result}")))
    }
}

/// Follows one game's scores.
pub(super) struct Adjudicator {
    settings: Adjudication,
    /// The outcome that the latest scores point to, and for how many plies in a row they have.
    streak: Option<(Outcome, u64)>,
}

impl Adjudicator {
    pub(super) fn new(settings: Adjudication) -> Adjudicator {
        Adjudicator { settings, streak: None }
    }

    /// Takes the score that came with a move, and returns the outcome and why, if that settles the game.
    pub(super) fn observe(&mut self, mover: Color, number: u32, score: Option<Score>) -> Option<(Outcome, String)> {
        let Some((outcome, threshold)) = score.and_then(|score| self.forecast(mover, number, score)) else {
            self.streak = None;
            return None;
        };
        let plies = 1 + self.streak.filter(|(earlier, _)| *earlier == outcome).map_or(0, |(_, plies)| plies);
        self.streak = Some((outcome, plies));
        let Threshold { centipawns, moves, .. } = threshold;
        (plies >= 2 * u64::from(moves)).then(|| {
            let view = match outcome {
                Outcome::Win(color) => format!("{color} ahead by {centipawns} cp or more"),
                Outcome::Draw => format!("a score within {centipawns} cp of even"),
            };
            (outcome, format!("adjudicated: both engines saw {view} for {moves} moves"))
        })
    }

    fn forecast(&self, mover: Color, number: u32, score: Score) -> Option<(Outcome, Threshold)> {
        let (ahead, lead) = match score {
            Score::Centipawns(score) => (score > 0, u64::from(score.unsigned_abs())),
            Score::Mate(moves) => (moves > 0, u64::MAX),
        };
        let win = self.settings.win.filter(|win| number >= win.from && lead >= win.centipawns.max(1).into());
        let draw = self.settings.draw.filter(|draw| number >= draw.from && lead <= draw.centipawns.into());
        let winner = if ahead { mover } else { !mover };
        win.map(|win| (Outcome::Win(winner), win)).or(draw.map(|draw| (Outcome::Draw, draw)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply, from 1, at which the scores end the game. 9999 stands for a move with no score.
    fn ruling(scores: &[i32]) -> Option<(usize, Outcome)> {
        let mut adjudicator =
            Adjudicator::new(Adjudication { win: "500,2".parse().ok(), draw: "10,1,3".parse().ok(), tablebase: None });
        scores.iter().enumerate().find_map(|(ply, &score)| {
            let score = (score != 9999).then_some(Score::Centipawns(score));
            Some((ply + 1, adjudicator.observe(Color::BOTH[ply % 2], ply as u32 / 2 + 1, score)?.0))
        })
    }

    #[test]
    fn a_win_needs_both_engines_to_agree_without_a_break() {
        assert_eq!(ruling(&[-500, 500, -600, 700]), Some((4, Outcome::Win(Color::Black))));
        assert_eq!(ruling(&[500, -499, 500, -500, 500, -500]), Some((6, Outcome::Win(Color::Red))));
        assert_eq!(ruling(&[900; 8]), None);
        assert_eq!(ruling(&[900, 9999, 900, 9999, 900, 9999, 900]), None);
    }

    #[test]
    fn a_draw_waits_for_its_move_number() {
        assert_eq!(ruling(&[0, 0, 0, 0, 10, -10]), Some((6, Outcome::Draw)));
        assert_eq!(ruling(&[0, 0, 0, 0, 10, -11]), None);
    }
}
