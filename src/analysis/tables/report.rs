//! What `hanxin tablebase` prints.

use indicatif::HumanBytes;

use crate::board::Position;
use crate::records::Notation;
use crate::rules::Outcome;
use crate::tablebase::{Probe, TableFile, Value};

pub(crate) fn size(bytes: u64) -> String {
    if bytes == u64::MAX { "over 16 EiB".to_owned() } else { HumanBytes(bytes).to_string() }
}

/// A table's row of `list`, or with none the heading.
pub(crate) fn listing(table: Option<&TableFile>) -> String {
    let cells = table.map_or(["material", "entries", "size", "longest mate"].map(str::to_owned), |table| {
        let longest = table.values().filter_map(Value::plies).max();
        let longest = longest.map_or("none".to_owned(), |plies| format!("{plies} plies"));
        [table.material.to_string(), (2 * table.entries()).to_string(), size(table.bytes), longest]
    });
    format!("{:16}{:>12}{:>13}{:>14}\n", cells[0], cells[1], cells[2], cells[3])
}

/// A line of `probe`.
pub(crate) fn answer(position: &Position, probe: Option<Probe>, notation: Notation) -> String {
    let Some(Probe { outcome, line, by_perpetual_check }) = probe else { return "unknown\t".to_owned() };
    let result = match outcome {
        Outcome::Draw => "draw".to_owned(),
        Outcome::Win(winner) if winner == position.side_to_move() => format!("win {}", line.len()),
        Outcome::Win(_) => format!("loss {}", line.len()),
    };
    let caveat = if by_perpetual_check { "\tby the rule of perpetual check" } else { "" };
    format!("{result}\t{}{caveat}", notation.write_line(position, line).join(" "))
}
