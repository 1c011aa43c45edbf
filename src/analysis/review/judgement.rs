//! How good one move was, and how good a player's moves were in all.

use std::fmt;

use crate::board::{Color, Move, Position};
use crate::search::{Info, Score};

/// A smaller gain is the search's noise, so the other move is not called better. In thousandths, and in centipawns.
const WORTH_TELLING: (u32, i32) = (30, 200);
/// A move that gives a piece away for a score this much lower is a mistake, however the game stands.
const GIFT: i32 = 50;
/// The least that counts as a piece, by SEE.
const PIECE: i32 = 350;
/// The plies of a line that are shown, unless it ends in mate. The later ones were hardly searched.
pub(super) const LINE_PLIES: usize = 8;
/// It follows a score that rests on an endgame table.
pub(super) const FROM_TABLEBASE: &str = "/TB";

/// How bad a move is, by the share of the game that it gives away. [`Review`](crate::Review) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Mark {
    pub(super) const ALL: [Mark; 3] = [Mark::Inaccuracy, Mark::Mistake, Mark::Blunder];

    /// The least loss that earns the mark, in thousandths of a game.
    fn threshold(self) -> u32 {
        [80, 160, 300][self as usize]
    }

    /// PGN's number for `?!`, `?` or `??`.
    pub(super) fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

/// Shown as `inaccuracy`, `mistake` or `blunder`.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// A move, what should follow it, and what that is worth to the mover.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) moves: Vec<Move>,
    pub(super) score: Score,
    /// The expected result in thousandths, with a draw as half a win.
    pub(super) expected: u32,
    pub(super) is_from_tablebase: bool,
    /// Whether its first move lets the opponent win a piece at once.
    drops_a_piece: bool,
}

impl Line {
    pub(super) fn new(position: &Position, info: Info) -> Line {
        let ([win, draw, _], Info { pv, score, is_from_tablebase, .. }) = (info.wdl(position), info);
        let drops_a_piece = pv.first().is_some_and(|&mv| drops_a_piece(position, mv));
        Line { moves: pv, score, expected: win + draw / 2, is_from_tablebase, drops_a_piece }.shortened()
    }

    /// The same line for the opponent, whose move `mv` led to it from `position`.
    pub(super) fn preceded_by(&self, position: &Position, mv: Move) -> Line {
        let score = match self.score {
            Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
            Score::Mate(moves) => Score::Mate(i32::from(moves <= 0) - moves),
        };
        let (moves, drops_a_piece) = ([&[mv], &self.moves[..]].concat(), drops_a_piece(position, mv));
        Line { moves, score, expected: 1000 - self.expected, drops_a_piece, ..*self }.shortened()
    }

    fn shortened(mut self) -> Line {
        if matches!(self.score, Score::Centipawns(_)) {
            self.moves.truncate(LINE_PLIES);
        }
        self
    }

    pub(super) fn is_clearly_better_than(&self, other: &Line) -> bool {
        let gain = self.score.number() - other.score.number();
        self.expected >= other.expected + WORTH_TELLING.0
            || gain >= WORTH_TELLING.1
            || gain > 0 && matches!(self.score, Score::Mate(1..))
            || self.saves_a_piece_on(other)
    }

    /// A sacrifice that scores as well, or that still mates, gives nothing away.
    fn saves_a_piece_on(&self, other: &Line) -> bool {
        let is_worse = match (self.score, other.score) {
            (_, Score::Mate(1..)) => false,
            (Score::Mate(..=0), Score::Mate(..=0)) => self.score > other.score,
            _ => self.score.number() - other.score.number() >= GIFT,
        };
        other.drops_a_piece && !self.drops_a_piece && is_worse
    }
}

fn drops_a_piece(position: &Position, mv: Move) -> bool {
    let (mut after, taken) =
        (position.clone(), if position.is_capture(mv) { position.cell(mv.to()).value() } else { 0 });
    let wins = |after: &Position, reply: Move| after.is_capture(reply) && after.see_ge(reply, taken + PIECE);
    after.play(mv).is_ok() && after.legal_list().iter().any(|&reply| wins(&after, reply))
}

/// What a review found of one move. [`Review`](crate::Review) has an example.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub(super) mover: Color,
    pub(super) played: Line,
    pub(super) better: Option<Line>,
}

impl Judgement {
    /// The score of the move that was played, for its mover.
    pub fn score(&self) -> Score {
        self.played.score
    }

    /// A clearly better move, if there was one, and the play expected after it.
    pub fn better(&self) -> Option<&[Move]> {
        self.better.as_ref().map(|line| &line.moves[..])
    }

    pub(super) fn best_line(&self) -> &Line {
        self.better.as_ref().unwrap_or(&self.played)
    }

    /// How much less the mover can expect than after the better move, in thousandths of a game.
    pub fn loss(&self) -> u32 {
        self.better.as_ref().map_or(0, |better| better.expected.saturating_sub(self.played.expected))
    }

    /// The mark that its loss earns, if any. Giving a piece away is at least a mistake, even in a game that is decided.
    pub fn mark(&self) -> Option<Mark> {
        let is_gift = self.better.as_ref().is_some_and(|better| better.saves_a_piece_on(&self.played));
        let by_loss = Mark::ALL.into_iter().rfind(|mark| self.loss() >= mark.threshold());
        by_loss.max(is_gift.then_some(Mark::Mistake))
    }

    /// Red's expected result after a line's first move, in thousandths.
    #[cfg(feature = "cli")]
    pub(super) fn red_expects(&self, line: &Line) -> u32 {
        if self.mover == Color::Red { line.expected } else { 1000 - line.expected }
    }

    /// The score for Red in words, and Red's expected result, after the move played and after the better one.
    #[cfg(feature = "cli")]
    pub(crate) fn worths(&self) -> [Option<(String, u32)>; 2] {
        [Some(&self.played), self.better.as_ref()]
            .map(|line| line.map(|line| (self.score_text(line), self.red_expects(line))))
    }

    /// The score for Red after a line's first move. A mate counts the winner's moves that are still to come.
    pub(super) fn score_text(&self, line: &Line) -> String {
        let sign = if self.mover == Color::Red { 1 } else { -1 };
        let text = crate::analysis::score_text::score_text(match line.score {
            Score::Mate(1) => return "#".to_owned(),
            Score::Mate(moves) => Score::Mate(sign * (moves - i32::from(moves > 0))),
            Score::Centipawns(centipawns) => Score::Centipawns(sign * centipawns),
        });
        text + if line.is_from_tablebase { FROM_TABLEBASE } else { "" }
    }
}

/// One player's moves in all.
pub(super) struct Summary {
    pub(super) moves: usize,
    /// The moves to which nothing was found better.
    pub(super) best: usize,
    /// How many earned each of `Mark::ALL`.
    pub(super) marks: [usize; 3],
    /// In percent of a game.
    pub(super) mean_loss: f64,
}

impl Summary {
    pub(super) fn of(judgements: &[Judgement], player: Color) -> Summary {
        let own = || judgements.iter().filter(|judgement| judgement.mover == player);
        Summary {
            moves: own().count(),
            best: own().filter(|judgement| judgement.better.is_none()).count(),
            marks: Mark::ALL.map(|mark| own().filter(|judgement| judgement.mark() == Some(mark)).count()),
            mean_loss: f64::from(own().map(Judgement::loss).sum::<u32>()) / 10.0 / own().count().max(1) as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line((score, expected): (Score, u32)) -> Line {
        Line { moves: Vec::new(), score, expected, is_from_tablebase: false, drops_a_piece: false }
    }

    fn judge(mover: Color, played: (Score, u32), best: (Score, u32)) -> Judgement {
        let (played, best) = (line(played), line(best));
        Judgement { mover, better: best.is_clearly_better_than(&played).then_some(best), played }
    }

    fn losing(loss: u32) -> Judgement {
        judge(Color::Red, (Score::Centipawns(0), 600 - loss), (Score::Centipawns(50), 600))
    }

    #[test]
    fn marks_start_at_their_thresholds() {
        let marks = [79, 80, 159, 160, 299, 300].map(|loss| losing(loss).mark());
        let [inaccuracy, mistake, blunder] = Mark::ALL.map(Some);
        assert_eq!(marks, [None, inaccuracy, inaccuracy, mistake, mistake, blunder]);
    }

    #[test]
    fn a_slower_win_has_a_better_move_but_no_mark() {
        let judgement = judge(Color::Red, (Score::Mate(4), 1000), (Score::Mate(2), 1000));
        assert!(judgement.better.is_some());
        assert_eq!(judgement.mark(), None);
    }

    #[test]
    fn a_piece_given_away_in_a_lost_game_is_a_mistake() {
        let judge = |mv| {
            let line = format!("rnbakabnr/9/1c5c1/p1p1p1p1p/1C7/9/P1P1P1P1P/9/9/2BAKABN1 w moves {mv}");
            let record = crate::Record::from(&line.parse::<crate::Game>().unwrap());
            let review =
                crate::Review::new(&mut crate::Engine::with_hash(1).unwrap(), record, &crate::Limits::nodes(20_000));
            assert!(review.judgements[0].loss() < Mark::Inaccuracy.threshold());
            review.judgements[0].mark()
        };
        assert_eq!(["b5c5", "b5b2"].map(judge), [Some(Mark::Mistake), None]);
    }

    #[test]
    fn a_move_that_proves_as_good_as_the_best_loses_nothing() {
        let judgement = judge(Color::Red, (Score::Centipawns(90), 700), (Score::Centipawns(20), 550));
        assert_eq!((judgement.better.is_none(), judgement.loss()), (true, 0));
    }

    #[test]
    fn scores_are_for_red_and_after_the_move() {
        let text = |mover, score| {
            let judgement = judge(mover, (score, 0), (score, 0));
            judgement.score_text(&judgement.played)
        };
        let scores = [Score::Centipawns(35), Score::Mate(3), Score::Mate(-2), Score::Mate(1)];
        assert_eq!(scores.map(|score| text(Color::Red, score)), ["+35", "#2", "#-2", "#"]);
        assert_eq!(scores.map(|score| text(Color::Black, score)), ["-35", "#-2", "#2", "#"]);
    }

    #[test]
    fn a_line_turns_round_for_the_move_before_it() {
        let before = |score| line((score, 300)).preceded_by(&Position::start(), "h2e2".parse().unwrap());
        let scores = [Score::Centipawns(35), Score::Mate(2), Score::Mate(-2), Score::Mate(0)];
        let turned = [Score::Centipawns(-35), Score::Mate(-2), Score::Mate(3), Score::Mate(1)];
        assert_eq!((scores.map(|score| before(score).score), before(scores[0]).expected), (turned, 700));
    }

    #[test]
    fn a_summary_counts_one_players_moves() {
        let by_black = Judgement { mover: Color::Black, ..losing(500) };
        let summary = Summary::of(&[losing(0), by_black, losing(100), losing(350)], Color::Red);
        assert_eq!((summary.moves, summary.best, summary.marks, summary.mean_loss), (3, 1, [1, 0, 1], 15.0));
    }
}
