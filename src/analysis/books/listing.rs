//! A position's book moves, for people and for programs.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use crate::analysis::cells::{RowFormat, Value, origin};
use crate::board::Position;
use crate::book::BookMove;
use crate::records::{Entry, Notation, ReadError};

const COLUMNS: &str = "file game id fen move weight chosen games wins draws losses score error";

fn share(entry: &BookMove, moves: &[BookMove]) -> f64 {
    f64::from(entry.weight) / moves.iter().map(|entry| f64::from(entry.weight)).sum::<f64>().max(1.0)
}

pub(crate) fn table(position: &Position, moves: &[BookMove], notation: Notation) -> String {
    if moves.is_empty() {
        return "the position is not in the book\n".to_owned();
    }
    let mut out = String::from("move      chosen   games    wins   draws  losses   score\n");
    for entry in moves {
        let name = notation.write(position, entry.mv);
        let padding = 9_usize.saturating_sub(name.width());
        let ([wins, draws, losses], games, chosen) = (entry.results, entry.games(), 100.0 * share(entry, moves));
        let score = entry.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score));
        let _ = writeln!(out, "{name}{:padding$}{chosen:6.1}% {games:7} {wins:7} {draws:7} {losses:7} {score:>7}", "");
    }
    out
}

/// JSONL with a row for each move, or one for an entry that could not be read.
pub(crate) fn rows(entry: Result<&Entry, &ReadError>, moves: &[BookMove], notation: Notation) -> String {
    let Ok(game) = entry.map(Entry::game) else { return RowFormat::Jsonl.line(COLUMNS, &origin(entry)) };
    let rounded = |share: f64| Value::Real((share * 1e4).round() / 1e4);
    let row = |found: &BookMove| {
        let mut cells = origin(entry);
        cells.extend(["wins", "draws", "losses"].into_iter().zip(found.results.map(Value::count)));
        cells.extend([
            ("fen", Value::text(Some(game.position()))),
            ("move", Value::Text(notation.write(game.position(), found.mv))),
            ("weight", Value::count(found.weight)),
            ("chosen", rounded(share(found, moves))),
            ("games", Value::count(found.games())),
            ("score", found.score().map_or(Value::Null, rounded)),
        ]);
        RowFormat::Jsonl.line(COLUMNS, &cells)
    };
    moves.iter().map(row).collect()
}
