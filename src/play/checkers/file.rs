//! A game file with its undone turns. They stand in a comment, so that any other reader has the game as it stands.

use crate::checkers::{Color, Move, Record};
use crate::play::refusal::Refusal;

const UNDONE: &str = "# undone:";

pub(super) fn write(record: &Record, undone: &[(Color, Move)]) -> String {
    let moves = String::from_iter(undone.iter().map(|(_, mv)| format!(" {mv}")));
    if undone.is_empty() { record.to_string() } else { format!("{record}{UNDONE}{moves}\n") }
}

/// The record with its undone turns played again, and how many turns come before those.
pub(super) fn read(file: &[u8]) -> Result<(Record, usize), Refusal> {
    let text = String::from_utf8_lossy(file);
    let refuse = |error: &dyn std::fmt::Display| Refusal::rule("badRecord", format_args!("line {error}"));
    let mut record: Record = text.parse().map_err(|error| refuse(&error))?;
    let ply = record.game.turns().len();
    for (number, line) in (1..).zip(text.lines()) {
        for word in line.trim().strip_prefix(UNDONE).unwrap_or_default().split_whitespace() {
            let played = word.parse().and_then(|route| record.game.play(&route).map_err(|why| why.to_string()));
            played.map_err(|why| refuse(&format_args!("{number}: {why}")))?;
        }
    }
    Ok((record, ply))
}
