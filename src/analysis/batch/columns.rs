//! The table for people. Rows are written as they come, so the columns have fixed widths.

use unicode_width::UnicodeWidthStr;

use super::row::{Field, Row};
use crate::analysis::cells::Value;
use crate::analysis::score_text::score_text;
use crate::search::Score;

enum Align {
    Left,
    Right,
}

fn column(field: Field) -> (&'static str, usize, Align) {
    match field {
        Field::MultiPv => ("#", 3, Align::Right),
        Field::Id => ("id", 16, Align::Left),
        Field::Fen => ("fen", 80, Align::Left),
        Field::Bm => ("expected", 8, Align::Left),
        Field::Played => ("played", 8, Align::Left),
        Field::Found => ("found", 5, Align::Left),
        Field::BestMove => ("move", 8, Align::Left),
        Field::Cp => ("score", 6, Align::Right),
        Field::Shortest => ("shortest", 9, Align::Left),
        Field::Nodes => ("nodes", 9, Align::Right),
        Field::Pv => ("pv", 0, Align::Left),
        _ => (field.name(), 5, Align::Right),
    }
}

fn text(row: &Row, field: Field) -> String {
    let number = |field| row.number(field).map(|number| number as i32);
    match (field, row.get(field)) {
        (Field::Cp, _) => {
            let score = number(Field::Cp).map(Score::Centipawns).or(number(Field::Mate).map(Score::Mate));
            score.map(score_text).unwrap_or_default()
        }
        (Field::Shortest, Some(Value::Flag(false))) if row.is_set(Field::ShortestByChecks) => "by checks".to_owned(),
        (Field::Shortest, Some(Value::Flag(false))) => "unproved".to_owned(),
        (Field::Shortest, Some(Value::Null)) => text(row, Field::Status),
        (Field::Win | Field::Draw | Field::Loss, Some(Value::Number(share))) => format!("{}%", (share + 5) / 10),
        (_, Some(&Value::Flag(flag))) => if flag { "yes" } else { "no" }.to_owned(),
        (_, Some(Value::Null)) => "-".to_owned(),
        (_, value) => value.map(Value::plain).unwrap_or_default(),
    }
}

fn padded(field: Field, text: &str) -> String {
    let (_, width, align) = column(field);
    let padding = " ".repeat(width.saturating_sub(text.width()));
    match align {
        Align::Left => format!("{text}{padding}"),
        Align::Right => format!("{padding}{text}"),
    }
}

pub(super) fn header(fields: &[Field]) -> String {
    fields.iter().map(|&field| padded(field, column(field).0)).collect::<Vec<_>>().join("  ")
}

pub(super) fn cells(row: &Row, fields: &[Field]) -> String {
    fields.iter().map(|&field| padded(field, &text(row, field))).collect::<Vec<_>>().join("  ")
}

/// Adds what has no column, such as an error, or an id where the input's first position had none.
pub(super) fn finish(mut line: String, row: &Row, fields: &[Field], names_files: bool) -> String {
    use Field::*;
    line.truncate(line.trim_end().len());
    for field in [Id, Found, Error, Tablebase, Remark].into_iter().chain(names_files.then_some(File)) {
        if !fields.contains(&field) && row.get(field).is_some() {
            line.extend(["  ", field.name(), ": ", &text(row, field)]);
        }
    }
    line
}
