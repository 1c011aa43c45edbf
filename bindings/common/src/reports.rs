//! The library's results, as JSON.

use hanxin::{Bound, Color, Info, Outcome, Position, Review, Score, Solution};
use serde_json::{Value, json};

pub(crate) fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// As PGN writes it.
pub(crate) fn result(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(Color::Red)) => "1-0",
        Some(Outcome::Win(Color::Black)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}

fn cp_and_mate(score: Score) -> (Option<i32>, Option<i32>) {
    match score {
        Score::Centipawns(centipawns) => (Some(centipawns), None),
        Score::Mate(moves) => (None, Some(moves)),
    }
}

pub(crate) fn line(info: &Info, position: &Position) -> Value {
    let ((cp, mate), time) = (cp_and_mate(info.score), info.time.as_secs_f64());
    json!({
        "pv": texts(&info.pv), "cp": cp, "mate": mate, "wdl": info.wdl(position), "multipv": info.multipv,
        "lowerbound": info.bound == Bound::Lower, "upperbound": info.bound == Bound::Upper,
        "depth": info.depth, "seldepth": info.selective_depth, "nodes": info.nodes, "time": time,
        "nps": (info.nodes as f64 / time.max(0.001)) as u64, "hashfull": info.hash_full,
        "tbhits": info.tablebase_hits, "tablebase": info.is_from_tablebase,
    })
}

pub(crate) fn solution(found: &Solution) -> Value {
    json!({
        "pv": texts(&found.line), "mate": (!found.line.is_empty()).then(|| found.line.len().div_ceil(2)),
        "is_shortest": found.is_shortest, "is_shortest_by_checks": found.is_shortest_by_checks,
        "has_no_mate": found.has_no_mate, "has_no_mate_by_checks": found.has_no_mate_by_checks,
        "nodes": found.nodes, "time": found.time.as_secs_f64(), "tablebase": found.is_from_tablebase,
    })
}

pub(crate) fn judgements(review: &Review) -> Value {
    let (record, mut side) = (review.record(), !review.record().start().side_to_move());
    let rows = record.moves().zip(review.judgements()).enumerate().map(|(ply, (mv, judgement))| {
        let (cp, mate) = cp_and_mate(judgement.score());
        side = !side;
        json!({
            "ply": ply, "color": side.to_string(), "move": mv.to_string(), "cp": cp, "mate": mate,
            "loss": f64::from(judgement.loss()) / 1000.0, "mark": judgement.mark().map(|mark| mark.to_string()),
            "better": texts(judgement.better().unwrap_or_default()),
        })
    });
    rows.collect()
}
