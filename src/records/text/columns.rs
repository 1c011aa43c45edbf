//! Tables: their header rows and their cells.

use std::borrow::Cow;

use super::fen;
use super::lexer::starts_with_move;
use crate::records::result;

pub(super) const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

/// What a table's header row says.
#[derive(Clone, Copy, Default)]
pub(super) struct Columns {
    pub(super) separator: char,
    count: usize,
    pub(super) position: Option<usize>,
    pub(super) side: Option<usize>,
    pub(super) moves: Option<usize>,
    pub(super) id: Option<usize>,
    pub(super) best_moves: Option<usize>,
    pub(super) result: Option<usize>,
}

impl Columns {
    /// The columns, if `text` is a row that names any.
    pub(super) fn of(text: &str) -> Option<Columns> {
        let separator = SEPARATORS.into_iter().find(|&separator| text.contains(separator))?;
        let columns = Columns::named(cells(text, separator).iter().map(|name| &**name), separator);
        columns.position.or(columns.moves).or(columns.best_moves).map(|_| columns)
    }

    pub(super) fn named<'a>(names: impl Iterator<Item = &'a str>, separator: char) -> Columns {
        let plain = |name: &str| {
            name.strip_prefix('#')
                .filter(|rest| !rest.is_empty())
                .unwrap_or(name)
                .to_lowercase()
                .replace([' ', '_', '-'], "")
        };
        let names: Vec<String> = names.map(plain).collect();
        let find = |wanted: &[&str]| wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted));
        Columns {
            separator,
            count: names.len(),
            position: find(&["fen", "position", "epd", "startfen", "局面"]),
            side: find(&["sidetomove", "stm", "tomove", "activecolor", "side", "turn", "color", "colour", "走子方"]),
            moves: find(&["moves", "着法", "著法"]),
            id: find(&["id", "name", "编号", "編號", "#"]),
            best_moves: find(&["bm", "bestmove", "bestmoves"]),
            result: find(&["result", "结果", "結果"]),
        }
    }

    /// Whether a line that starts like a comment is a row, whose first cell starts so.
    pub(super) fn has_marked_row(&self, text: &str) -> bool {
        let is_labelled = self.position.or(self.moves).is_some_and(|column| column > 0);
        is_labelled && starts_with_marked_cell(text) && cells(text, self.separator).len() == self.count
    }

    /// Whether a row ends inside a quoted cell.
    pub(super) fn is_unfinished(&self, text: &str) -> bool {
        text.matches('"').count() % 2 == 1 && (text.starts_with('"') || text.contains(&format!("{}\"", self.separator)))
    }
}

/// Whether a line starts with a label such as `#12`. A comment has a space after its mark, or else is a position.
pub(super) fn starts_with_marked_cell(text: &str) -> bool {
    let Some(rest) = ["#", "//"].iter().find_map(|mark| text.trim_start().strip_prefix(mark)) else { return false };
    let label = match (rest.split_once(SEPARATORS), rest.split_once(' ')) {
        (_, Some((number, _))) if !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()) => number,
        (Some((cell, _)), _) => cell,
        _ => return false,
    };
    let is_moves = || {
        label.split(' ').any(|word| result::announced(word).is_some_and(|_| !result::may_be_number(word)))
            || starts_with_move(label)
    };
    (label.trim().is_empty() || !label.starts_with(' ')) && fen::find(label).is_none() && !is_moves()
}

/// Cuts a row into trimmed cells. It is laxer than CSV about spaces and quotes, as people are.
pub(super) fn cells(row: &str, separator: char) -> Vec<Cow<'_, str>> {
    let mut cells = Vec::new();
    let mut rest = Some(row);
    while let Some(text) = rest {
        let text = text.trim_start_matches(' ');
        let mut is_quoted = false;
        let end = text.char_indices().find(|&(_, c)| {
            is_quoted ^= c == '"' && text.starts_with('"');
            c == separator && !is_quoted
        });
        let cell = end.map_or(text, |(at, _)| &text[..at]).trim_matches(|c: char| c.is_whitespace() || c == '\0');
        rest = end.map(|(at, _)| &text[at + 1..]);
        let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('`', '`')];
        let bare = quotes.iter().find_map(|&(open, close)| cell.strip_circumfix(open, close));
        cells.push(bare.map_or(cell.into(), |bare| bare.trim().replace("\"\"", "\"").into()));
    }
    cells
}

/// Whether a line names the columns of a table that has only one, or has only spaces between them.
pub(super) fn is_plain_header(text: &str) -> bool {
    let names = text.trim().trim_matches('"').to_lowercase();
    let mut names_others = names.split_whitespace().skip(1).map(|name| ["moves", "id", "bm", "result"].contains(&name));
    names == "position"
        || matches!(names.split_whitespace().next(), Some("fen" | "局面")) && names_others.all(|known| known)
}
