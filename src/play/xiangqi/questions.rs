//! What can be asked of a game without changing it: analysis, a review, and its PGN.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::table::XiangqiTable;
use super::view;
use crate::analysis::Crew;
use crate::analysis::review::{self, Review, Style, Words};
use crate::board::{Color, Position};
use crate::play::refusal::Refusal;
use crate::play::table::{Answer, Task};
use crate::records::Notation;
use crate::search::{Bound, Info, Limits, Score};

/// Longer analysis is a series of questions, between which others get their turn.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(5);
const MOST_LINES: usize = 5;
const PLIES_SHOWN: usize = 12;
/// A review shares this among its searches, of which a move takes up to two.
const REVIEW_TIME: Duration = Duration::from_secs(15);
const LONGEST_REVIEW_SEARCH: Duration = Duration::from_millis(120);
const MOST_PLIES_REVIEWED: usize = 1000;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Question {
    Analyse { ply: usize, lines: usize, milliseconds: u64 },
    Review { language: String, notation: NotationName },
    Pgn { notation: NotationName },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum NotationName {
    Chinese,
    Wxf,
    Iccs,
}

impl From<NotationName> for Notation {
    fn from(name: NotationName) -> Notation {
        match name {
            NotationName::Chinese => Notation::Chinese,
            NotationName::Wxf => Notation::Wxf,
            NotationName::Iccs => Notation::Iccs,
        }
    }
}

impl XiangqiTable {
    pub(super) fn answer(&self, question: Question) -> Result<Task<Answer>, Refusal> {
        match question {
            Question::Pgn { notation } => {
                let record = self.sheet.record.clone();
                Ok(Box::new(move |_| Ok(Answer::Data(record.to_pgn(notation.into()).into()))))
            }
            // Spectators too, since a player could be one in another window.
            _ if self.is_contest() => Err(Refusal::rule("noHelp", "the engine gives no help until the game is over")),
            Question::Analyse { ply, lines, milliseconds } => {
                self.analyse(ply, lines, Duration::from_millis(milliseconds))
            }
            Question::Review { language, notation } => {
                let words = if language == "zh" { &Words::CHINESE } else { &Words::ENGLISH };
                self.review(Style { words, notation: notation.into() })
            }
        }
    }

    fn analyse(&self, ply: usize, lines: usize, time: Duration) -> Result<Task<Answer>, Refusal> {
        self.sheet.node(ply)?;
        let (house, game) = (self.house.clone(), self.sheet.game(ply));
        let limits = Limits { only: self.allowed_moves(&game), ..Limits::move_time(time.min(LONGEST_ANALYSIS)) };
        Ok(Box::new(move |control| {
            let mut reports = Vec::new();
            let last = house.with_engine(None, |engine| {
                engine.set_multipv(lines.min(MOST_LINES));
                engine.search_with(&game, &limits, control, |info| reports.push(info.clone()))
            })?;
            // Time runs out in the middle of an iteration, and scores from two depths cannot be ranked.
            let is_whole =
                |lines: &&[Info]| lines.iter().all(|line| (line.depth, line.bound) == (lines[0].depth, Bound::Exact));
            let found = reports.chunks(last.len()).rfind(is_whole).unwrap_or(&last);
            Ok(Answer::Data(found.iter().map(|info| describe_line(game.position(), info)).collect()))
        }))
    }

    fn review(&self, style: Style) -> Result<Task<Answer>, Refusal> {
        let record = self.sheet.record.clone();
        let plies = record.moves().count();
        if !(1..=MOST_PLIES_REVIEWED).contains(&plies) {
            return Err(Refusal::rule("noReview", "a review here takes a game of 1 to 1,000 plies"));
        }
        let limits = Limits::move_time((REVIEW_TIME / (2 * plies as u32)).min(LONGEST_REVIEW_SEARCH));
        let crew = Crew { jobs: 1, threads: 1, hash: 16, rules: self.house.rules };
        Ok(Box::new(move |control| {
            let review = Review::new(record, crew, &limits, control, |_| {}).map_err(Refusal::failure)?;
            Ok(Answer::Page(review::to_html(&[review], style)))
        }))
    }
}

/// Scores are for Red.
fn describe_line(position: &Position, info: &Info) -> Value {
    let for_red = if position.side_to_move() == Color::Red { 1 } else { -1 };
    let [win, _, loss] = info.score.chances(position).map(|chance| chance as i32);
    let (centipawns, mate) = match info.score {
        Score::Centipawns(score) => (Some(score * for_red), None),
        Score::Mate(moves) => (None, Some(moves * for_red)),
    };
    let mut position = position.clone();
    let moves = info.pv.iter().take(PLIES_SHOWN).map_while(|&mv| {
        let written = view::written(&position, mv);
        position.play(mv).ok().map(|()| written)
    });
    json!({
        "depth": info.depth,
        "centipawns": centipawns,
        "mate": mate,
        "redShare": f64::from(1000 + (win - loss) * for_red) / 2000.0,
        "moves": moves.collect::<Vec<_>>(),
    })
}
