//! Which of a row's cells is what, and the entry that they make.

use std::borrow::Cow;

use super::columns::Columns;
use super::lexer::starts_with_move;
use super::{fen, movetext};
use crate::board::{Color, excerpt};
use crate::records::draft::{Draft, Numbering};
use crate::records::{Entry, NodeId, Notation, ReadError, result};

/// The EPD operations that are met with. The first of them ends the FEN.
const OPERATIONS: [&str; 12] = ["bm", "id", "am", "dm", "ce", "pv", "sm", "acd", "acn", "c0", "c1", "c9"];

/// The parts of a row, still as text.
#[derive(Default)]
pub(super) struct Row<'a> {
    /// The FEN, and any moves in the same cell.
    position: Option<&'a str>,
    /// Who is to move in the FEN.
    side: Option<&'a str>,
    moves: Option<&'a str>,
    id: Option<&'a str>,
    best_moves: Option<&'a str>,
    result: Option<&'a str>,
    /// Moves that go on from the position meant.
    solution: Option<&'a str>,
    /// JSON is often written by programs that count from 1.
    has_any_ranks: bool,
}

impl<'a> Row<'a> {
    pub(super) fn by_header(cells: &'a [Cow<str>], columns: &Columns) -> Row<'a> {
        let cell = |column: Option<usize>| cells.get(column?).map(|cell| &**cell).filter(|cell| !cell.is_empty());
        let position = columns.position.or_else(|| cells.iter().position(|cell| fen::find(cell).is_some()));
        let mut row = Row {
            position: cell(position),
            side: cell(columns.side),
            // A count of moves is as often called "moves" as a list of them is.
            moves: cell(columns.moves).filter(|moves| moves.parse::<f64>().is_err()),
            id: cell(columns.id),
            best_moves: cell(columns.best_moves),
            result: cell(columns.result),
            ..Row::default()
        };
        // Without its FEN, such a row is no game from the standard start.
        row.moves.take_if(|_| row.position.is_none() && columns.position.is_some());
        row.take_operations();
        row
    }

    pub(super) fn in_json(self, solution: Option<&'a str>) -> Row<'a> {
        Row { solution: solution.filter(|moves| !moves.is_empty()), has_any_ranks: true, ..self }
    }

    pub(super) fn of_game(id: &'a str, moves: &'a str) -> Row<'a> {
        Row { id: Some(id), moves: Some(moves), ..Row::default() }
    }

    pub(super) fn by_content(cells: &'a [Cow<str>]) -> Result<Row<'a>, String> {
        let mut row = Row::default();
        let has_fen = cells.iter().any(|cell| fen::find(cell).is_some());
        let has_moves = cells.iter().any(|cell| starts_with_move(cell));
        for (index, cell) in cells.iter().enumerate() {
            let is_position = if has_fen { fen::find(cell).is_some() } else { index == 0 && fen::is_attempt(cell) };
            if is_position && row.position.replace(cell).is_some() {
                return Err("this row has two positions: add a header row that names one column fen".to_owned());
            } else if is_position || row.operation(cell) {
            } else if result::announced_with_manner(cell) {
                if has_fen && row.position.is_none() && result::may_be_number(cell) {
                    continue;
                }
                row.result = Some(cell);
            } else if row.moves.is_none()
                && (cell.starts_with("moves ") || !has_fen && has_moves == starts_with_move(cell) && !cell.is_empty())
            {
                row.moves = Some(cell);
            } else if starts_with_move(cell) {
                let cell = excerpt(cell);
                return Err(format!("it is unclear what '{cell}' is for: add a header row that names it moves or bm"));
            }
        }
        row.take_operations();
        Ok(row)
    }

    /// Takes EPD's operations off the end of the position's cell.
    fn take_operations(&mut self) {
        let Some(text) = self.position else { return };
        let starts_operation = |rest: &str| rest.split_once(' ').is_some_and(|(name, _)| OPERATIONS.contains(&name));
        let start = fen::find(text).unwrap_or(0);
        if let Some(at) =
            text.match_indices(' ').map(|(at, _)| at).find(|&at| at > start && starts_operation(&text[at + 1..]))
        {
            self.position = Some(&text[..at]);
            for operation in text[at..].split(';') {
                self.operation(operation.trim());
            }
        }
    }

    /// Takes note of an EPD operation, and says whether `text` is one.
    fn operation(&mut self, text: &'a str) -> bool {
        let Some((name, value)) = text.split_once(' ') else { return false };
        let value = Some(value.trim().trim_matches('"'));
        match name {
            "bm" => self.best_moves = value,
            "id" => self.id = value,
            _ => {}
        }
        OPERATIONS.contains(&name)
    }

    pub(super) fn read(self, line: usize) -> Result<Entry, ReadError> {
        let id = self.id.map(str::to_owned);
        match self.entry(line) {
            Ok(entry) => Ok(Entry { id, ..entry }),
            Err(cause) => {
                let mut error = ReadError::new(line, cause);
                error.id = id;
                Err(error)
            }
        }
    }

    fn entry(mut self, line: usize) -> Result<Entry, String> {
        if self.position.is_none() && self.moves.is_none() {
            return Err("this row has no position".to_owned());
        }
        let mut draft = Draft::new(line);
        let mut moves = self.moves.map(Cow::from);
        if let Some(text) = self.position {
            let (fen, own_moves) = split_at_moves(self.without_label(text)?);
            let states_side;
            (draft.setup, states_side) =
                fen::parse(fen).map_err(|cause| match fen.split_whitespace().collect::<Vec<_>>()[..] {
                    [first, next, ..] if first.eq_ignore_ascii_case("startpos") => {
                        format!("expected 'moves' after 'startpos', not '{}'", excerpt(next))
                    }
                    _ => cause.to_string(),
                })?;
            if let Some(cell) = self.side {
                let side = read_side(cell)?;
                if states_side && side != draft.setup.side_to_move {
                    return Err(format!(
                        "the side to move is '{cell}' in its column, but {} in the FEN",
                        draft.setup.side_to_move
                    ));
                }
                draft.setup.side_to_move = side;
            }
            moves = match (own_moves, moves) {
                (Some(own), Some(more)) => Some(format!("{own} {more}").into()),
                (own, more) => own.map(Cow::from).or(more),
            };
        } else if let Some((first, rest)) = self.moves.and_then(|moves| moves.split_once(' '))
            && result::announced_with_manner(first)
        {
            (self.result, moves) = (Some(first), Some(rest.into()));
        }
        self.result.into_iter().for_each(|result| draft.state_result(result, line));
        let mut draft = movetext::parse_moves(draft, moves.as_deref().unwrap_or_default());
        let before_solution =
            self.solution.and(draft.as_ref().ok()).map(|draft| draft.tree.line(NodeId::ROOT).count() - 1);
        if let Some(solution) = self.solution {
            draft = draft.and_then(|draft| movetext::parse_moves(draft, solution));
        }
        let numbering = if self.has_any_ranks { Numbering::Unknown } else { Numbering::FromZero };
        let entry = draft.and_then(|draft| Draft { numbering, ..draft }.resolve());
        let mut entry = Entry { before_solution, ..entry.map_err(|error| error.cause().to_owned())? };
        if let Some(text) = self.best_moves {
            add_best_moves(&mut entry, text);
        }
        Ok(entry)
    }

    /// Takes off what may stand before a FEN: `position fen`, a result, a number, or a name and a colon.
    fn without_label(&mut self, text: &'a str) -> Result<&'a str, String> {
        let is_keyword = |word: &str| ["position", "fen"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
        let mut words = text.split_whitespace();
        let first_word = || words.find(|word| !is_keyword(word)).and_then(|word| text.find(word));
        let (label, rest) = text.split_at(fen::find(text).or_else(first_word).unwrap_or(text.len()));
        let is_quote = |c: char| "\"'“”‘’`".contains(c);
        for word in label.split_whitespace().map(|word| word.trim_matches(is_quote)) {
            if result::announced(word).is_some() && !result::may_be_number(word) {
                self.result = Some(word);
            } else if !is_keyword(word) && !label.contains([':', '：']) && word.contains(char::is_alphabetic) {
                return Err(format!("'{}' is out of place before the position", excerpt(word)));
            }
        }
        Ok(rest.trim_end_matches(is_quote))
    }
}

fn read_side(cell: &str) -> Result<Color, String> {
    match cell.to_lowercase().trim_end_matches('方') {
        "w" | "r" | "red" | "white" | "红" | "紅" => Ok(Color::Red),
        "b" | "black" | "黑" => Ok(Color::Black),
        _ => Err(format!("'{}' is no side to move: expected w, r, b, red, black, 红 or 黑", excerpt(cell))),
    }
}

fn split_at_moves(text: &str) -> (&str, Option<&str>) {
    let mut at = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        if word.trim_end().eq_ignore_ascii_case("moves") {
            return (&text[..at], Some(&text[at + word.len()..]));
        }
        at += word.len();
    }
    (text, None)
}

/// They are for the position meant, unless they are the first move of a solution that the row goes on with.
fn add_best_moves(entry: &mut Entry, text: &str) {
    let words = || text.split([' ', ',', ';', '/']).filter(|word| !["", "-"].contains(word));
    entry.best_first_moves = words().map_while(|word| Notation::read(entry.record.start(), word).ok()).collect();
    let position = entry.game().position().clone();
    for word in words() {
        match Notation::read(&position, word) {
            Ok(mv) => entry.best_moves.push(mv),
            Err(_) if !position.has_legal_move() && entry.best_first_moves.len() == words().count() => return,
            Err(cause) => return entry.flaws.push(ReadError::new(entry.line, format!("bm: {cause}"))),
        }
    }
}
