//! Lines that each hold a position or a game: bare, in EPD, or as the rows of a table.

use std::borrow::Cow;

use super::columns::{Columns, SEPARATORS, cells};
use super::fen;
use super::lexer::starts_with_move;
use super::row_parts::Row;
use crate::records::notation::MoveText;
use crate::records::{Entry, Notation, ReadError, result};

/// Whether a line is a whole game from the standard start: ICCS moves, or a result and then moves.
pub(super) fn is_game(text: &str) -> bool {
    let is_gap = |c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c);
    let mut words = text.split(is_gap).filter(|word| !word.is_empty()).peekable();
    let has_result = words.next_if(|word| result::announced_with_manner(word)).is_some();
    let is_iccs = |word: &str| MoveText::scan(word).is_some_and(|(mv, _)| mv.is_iccs());
    // A numbered list has at most two moves in a row.
    let is_move_list =
        |cell: &str| cell.trim_matches('"').split_whitespace().take(3).filter(|word| is_iccs(word)).count() == 3;
    match words.next() {
        Some(word) if has_result && (text.contains('\t') || MoveText::scan(word).is_some()) => true,
        Some(word) if is_iccs(word) => !text.contains(['.', '{', '(']),
        _ => text.split(SEPARATORS).skip(1).any(is_move_list) || labelled_list(text).is_some(),
    }
}

/// The id and the moves of `id;h2e2,h9g7`.
fn labelled_list(text: &str) -> Option<(&str, &str)> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | ';' | ',');
    let (id, moves) =
        text.split_once(';').map(|(id, moves)| (id.trim_matches(is_padding), moves.trim_matches(is_padding)))?;
    let is_label =
        !id.is_empty() && fen::find(id).is_none() && !starts_with_move(id) && !result::announced_with_manner(id);
    let is_iccs = |word: &str| MoveText::scan(word.trim()).is_some_and(|(mv, _)| mv.is_iccs());
    (is_label && !moves.contains([';', '/']) && moves.split(',').next().is_some_and(is_iccs)).then_some((id, moves))
}

/// Whether a line of ICCS moves can be played on from the FEN on the line before it.
pub(super) fn follows(fen: &str, moves: &str) -> bool {
    let position = fen::parse(fen).ok().and_then(|(setup, _)| setup.validate().ok()).filter(|_| fen.contains('/'));
    position.zip(moves.split_whitespace().next()).is_some_and(|(position, mv)| Notation::read(&position, mv).is_ok())
}

pub(super) fn parse(text: &str, line: usize, columns: Option<&Columns>) -> Result<Entry, ReadError> {
    // A line that lacks the table's separator is no row of it.
    let columns = columns.filter(|columns| text.contains(columns.separator));
    let text = if columns.is_some() { text } else { without_comment(text) };
    let separator = columns.map(|columns| columns.separator).or_else(|| text.chars().find(|c| SEPARATORS.contains(c)));
    let mut cells = cells(text, separator.unwrap_or('\t'));
    if columns.is_none() && are_words(&cells) {
        cells = vec![cells.join(" ").trim().to_owned().into()];
    }
    let row = match (columns, labelled_list(text)) {
        (Some(columns), _) => Row::by_header(&cells, columns),
        (None, Some((id, moves))) => Row::of_game(id, moves),
        (None, None) => Row::by_content(&cells).map_err(|cause| ReadError::new(line, cause))?,
    };
    row.read(line)
}

/// Whether the separator merely stands for the spaces of a position line or a list of moves.
fn are_words(cells: &[Cow<str>]) -> bool {
    let is_side = |cell: &str| ["w", "r", "b"].contains(&cell);
    match cells.iter().position(|cell| fen::find(cell).is_some()) {
        Some(at) => {
            cells[at + 1..].first().is_some_and(|next| next == "moves" || is_side(next) && !cells[at].contains(' '))
        }
        None => {
            cells.iter().filter(|cell| starts_with_move(cell)).count() > 1
                && !cells.iter().any(|cell| cell.contains(' '))
        }
    }
}

fn without_comment(text: &str) -> &str {
    let comment = text.find(" # ").or_else(|| text.find(" // ")).or_else(|| text.find(" #"));
    comment.filter(|&at| text[..at].matches('"').count().is_multiple_of(2)).map_or(text, |at| &text[..at])
}
