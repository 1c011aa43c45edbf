//! What can be asked of a game without changing it: analysis, a review, and its PGN.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::state::XiangqiState;
use super::view;
use crate::analysis::EngineConfig;
use crate::analysis::review::{self, Judgement, Language, Review};
use crate::analysis::score_text::score_text;
use crate::board::{Color, Move, Position};
use crate::play::game::{QueryResult, Task};
use crate::play::refusal::Refusal;
use crate::records::Notation;
use crate::runs::Thought;
use crate::search::{Bound, Info, Limits, Score};

/// Longer analysis is a series of questions, between which others get their turn.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(5);
const MOST_LINES: usize = 5;
const PLIES_SHOWN: usize = 12;
/// A review shares this among its searches, of which a move takes up to two.
const REVIEW_TIME: Duration = Duration::from_secs(15);
const LONGEST_REVIEW_SEARCH: Duration = Duration::from_millis(120);
/// A review on the board counts nodes, so that it gives the same marks each time.
const REVIEW_NODES: u64 = 25_000;
const MOST_PLIES_REVIEWED: usize = 1000;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Query {
    Analyse {
        ply: usize,
        lines: usize,
        milliseconds: u64,
        /// Whether the other engine is to do it.
        #[serde(default)]
        other: bool,
    },
    /// The judgements of the next few moves of the line on show, after this many plies.
    Judge {
        ply: usize,
    },
    /// A review as a page of its own.
    Review {
        language: String,
        notation: NotationName,
    },
    Pgn {
        notation: NotationName,
    },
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
            Query::Analyse { ply, lines, milliseconds, other } => self.analyse(
                ply,
                lines.clamp(1, MOST_LINES),
                Duration::from_millis(milliseconds).min(LONGEST_ANALYSIS),
                other,
            ),
            Query::Judge { ply } => self.judge(ply),
            Query::Review { language, notation } => {
                let language = if language == "zh" { Language::Chinese } else { Language::English };
                self.review(language, notation.into())
            }
        }
    }

    fn analyse(&self, ply: usize, lines: usize, time: Duration, other: bool) -> Result<Task<QueryResult>, Refusal> {
        self.scoresheet.node(ply)?;
        let (engines, game) = (self.engines.clone(), self.scoresheet.game(ply));
        let limits = Limits { only: self.allowed_moves(&game), ..Limits::move_time(time) };
        Ok(Box::new(move |control| {
            let describe = |lines: &[Info]| lines.iter().map(|info| describe_line(game.position(), info)).collect();
            if other {
                let found = engines.ask_other(&game, &limits, Thought { time, lines: Some(lines), control })?;
                return Ok(QueryResult::Data(describe(&found[..lines.min(found.len())])));
            }
            let mut reports = Vec::new();
            let last = engines.with_engine(None, |engine| {
                engine.set_multipv(lines);
                engine.search_with(&game, &limits, control, |info| reports.push(info.clone()))
            })?;
            // Time runs out in the middle of an iteration, and scores from two depths cannot be ranked.
            let is_whole =
                |lines: &&[Info]| lines.iter().all(|line| (line.depth, line.bound) == (lines[0].depth, Bound::Exact));
            let found = reports.chunks(last.len()).rfind(is_whole).unwrap_or(&last);
            Ok(QueryResult::Data(describe(found)))
        }))
    }

    fn judge(&self, first: usize) -> Result<Task<QueryResult>, Refusal> {
        self.scoresheet.node(first)?;
        let (engines, game) = (self.engines.clone(), self.scoresheet.game(first + review::STRETCH));
        let (mut position, moves) = (self.scoresheet.position(first), Vec::from_iter(game.moves().skip(first)));
        Ok(Box::new(move |control| {
            let limits = Limits::nodes(REVIEW_NODES);
            let judgements =
                engines.with_engine(None, |engine| Review::judge_last(engine, game, moves.len(), &limits, control))?;
            if control.is_stopped() {
                return Err(Refusal::stale());
            }
            let describe = |(&mv, judgement)| {
                let described = describe_judgement(&position, mv, judgement);
                position.make(mv);
                described
            };
            Ok(QueryResult::Data(moves.iter().zip(&judgements).map(describe).collect()))
        }))
    }

    fn review(&self, language: Language, notation: Notation) -> Result<Task<QueryResult>, Refusal> {
        let record = self.scoresheet.record.clone();
        let plies = record.moves().count();
        if !(1..=MOST_PLIES_REVIEWED).contains(&plies) {
            return Err(Refusal::rule("noReview", "a review here takes a game of 1 to 1,000 plies"));
        }
        let limits = Limits::move_time((REVIEW_TIME / (2 * plies as u32)).min(LONGEST_REVIEW_SEARCH));
        let all = self.engines.clone();
        let engines =
            EngineConfig { other: None, jobs: 1, threads: 1, hash: 16, rules: self.engines.rules, tablebase: None };
        Ok(Box::new(move |control| {
            let engines = EngineConfig { tablebase: all.tables(), ..engines };
            let review = Review::in_parallel(record, engines, &limits, control, |_, _| {}).map_err(Refusal::failure)?;
            Ok(QueryResult::Page(review::to_html(&review, language, notation)))
        }))
    }
}

fn describe_judgement(position: &Position, mv: Move, judgement: &Judgement) -> Value {
    let [played, mut better] =
        judgement.worths().map(|worth| worth.map(|(score, expected)| json!({ "score": score, "expected": expected })));
    if let Some((better, line)) = better.as_mut().zip(judgement.better()) {
        better["moves"] = view::written_line(position, line.iter().copied()).into();
    }
    let mark = judgement.mark().map(|mark| mark as usize);
    json!({ "fen": position.to_string(), "move": mv.to_string(), "mark": mark, "played": played, "better": better })
}

/// Scores are for Red.
fn describe_line(position: &Position, info: &Info) -> Value {
    let for_red = if position.side_to_move() == Color::Red { 1 } else { -1 };
    let [win, _, loss] = info.wdl(position).map(|chance| chance as i32);
    let (score, centipawns, mate) = match info.score {
        Score::Centipawns(score) => (Score::Centipawns(score * for_red), Some(score * for_red), None),
        Score::Mate(moves) => (Score::Mate(moves * for_red), None, Some(moves * for_red)),
    };
    json!({
        "depth": info.depth,
        "score": score_text(score),
        "centipawns": centipawns,
        "mate": mate,
        "tablebase": info.is_from_tablebase,
        "redShare": f64::from(1000 + (win - loss) * for_red) / 2000.0,
        "moves": view::written_line(position, info.pv.iter().copied().take(PLIES_SHOWN)),
    })
}
