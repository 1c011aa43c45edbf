//! What can be asked of a game without changing it: analysis, a review, and its PGN.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::state::XiangqiState;
use super::view;
use crate::analysis::EngineConfig;
use crate::analysis::review::{self, Language, Review};
use crate::board::{Color, Position};
use crate::play::game::{QueryResult, Task};
use crate::play::refusal::Refusal;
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
pub(super) enum Query {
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

impl XiangqiState {
    pub(super) fn answer(&self, query: Query) -> Result<Task<QueryResult>, Refusal> {
        match query {
            Query::Pgn { notation } => {
                let record = self.scoresheet.record.clone();
                Ok(Box::new(move |_| Ok(QueryResult::Data(record.to_pgn(notation.into()).into()))))
            }
            // Spectators too, since a player could be one in another window.
            _ if self.is_contest() => Err(Refusal::rule("noHelp", "the engine gives no help until the game is over")),
            Query::Analyse { ply, lines, milliseconds } => {
                self.analyse(ply, lines, Duration::from_millis(milliseconds))
            }
            Query::Review { language, notation } => {
                let language = if language == "zh" { Language::Chinese } else { Language::English };
                self.review(language, notation.into())
            }
        }
    }

    fn analyse(&self, ply: usize, lines: usize, time: Duration) -> Result<Task<QueryResult>, Refusal> {
        self.scoresheet.node(ply)?;
        let (engines, game) = (self.engines.clone(), self.scoresheet.game(ply));
        let limits = Limits { only: self.allowed_moves(&game), ..Limits::move_time(time.min(LONGEST_ANALYSIS)) };
        Ok(Box::new(move |control| {
            let mut reports = Vec::new();
            let last = engines.with_engine(None, |engine| {
                engine.set_multipv(lines.min(MOST_LINES));
                engine.search_with(&game, &limits, control, |info| reports.push(info.clone()))
            })?;
            // Time runs out in the middle of an iteration, and scores from two depths cannot be ranked.
            let is_whole =
                |lines: &&[Info]| lines.iter().all(|line| (line.depth, line.bound) == (lines[0].depth, Bound::Exact));
            let found = reports.chunks(last.len()).rfind(is_whole).unwrap_or(&last);
            Ok(QueryResult::Data(found.iter().map(|info| describe_line(game.position(), info)).collect()))
        }))
    }

    fn review(&self, language: Language, notation: Notation) -> Result<Task<QueryResult>, Refusal> {
        let record = self.scoresheet.record.clone();
        let plies = record.moves().count();
        if !(1..=MOST_PLIES_REVIEWED).contains(&plies) {
            return Err(Refusal::rule("noReview", "a review here takes a game of 1 to 1,000 plies"));
        }
        let limits = Limits::move_time((REVIEW_TIME / (2 * plies as u32)).min(LONGEST_REVIEW_SEARCH));
        let engines = EngineConfig {
            other: None,
            jobs: 1,
            threads: 1,
            hash: 16,
            rules: self.engines.rules,
            tablebase: self.engines.tablebase.clone(),
        };
        Ok(Box::new(move |control| {
            let review = Review::in_parallel(record, engines, &limits, control, |_, _| {}).map_err(Refusal::failure)?;
            Ok(QueryResult::Page(review::to_html(&review, language, notation)))
        }))
    }
}

/// Scores are for Red.
fn describe_line(position: &Position, info: &Info) -> Value {
    let for_red = if position.side_to_move() == Color::Red { 1 } else { -1 };
    let [win, _, loss] = info.wdl(position).map(|chance| chance as i32);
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
        "tablebase": info.is_from_tablebase,
        "redShare": f64::from(1000 + (win - loss) * for_red) / 2000.0,
        "moves": moves.collect::<Vec<_>>(),
    })
}
