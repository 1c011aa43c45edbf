//! What each game becomes.

use std::fmt::Write;

use crate::analysis::At;
use crate::analysis::cells::{RowFormat, Value, origin};
use crate::board::Move;
use crate::records::{Diagram, Entry, GameFormat, Notation, ReadError, Style, Written, result_text};

const COLUMNS: &str = "file game id red black event date result plies fen moves error";

pub(crate) enum Target {
    Game(GameFormat),
    /// A position line for each game's main line.
    Lines,
    /// A FEN for every position of each main line.
    Fen,
    Rows(RowFormat),
    Svg(Picture),
}

/// What the diagrams show.
pub(crate) struct Picture {
    pub(crate) at: At,
    /// Moves in any notation, or pairs of squares.
    pub(crate) arrows: Vec<String>,
    pub(crate) is_flipped: bool,
}

impl Target {
    pub(super) fn extension(&self) -> &'static str {
        match self {
            Target::Game(GameFormat::Pgn) => "pgn",
            Target::Game(GameFormat::Xqf) => "xqf",
            Target::Game(GameFormat::DhtmlXq) => "ubb",
            Target::Lines => "txt",
            Target::Fen => "fen",
            Target::Rows(RowFormat::Jsonl) => "jsonl",
            Target::Rows(RowFormat::Csv) => "csv",
            Target::Svg(_) => "svg",
        }
    }

    /// Whether a file is meant for one game.
    pub(super) fn is_single(&self) -> bool {
        matches!(self, Target::Game(GameFormat::Xqf) | Target::Svg(_))
    }

    pub(super) fn preamble(&self, style: Style) -> Vec<u8> {
        let header = if let Target::Rows(format) = self { format.header(COLUMNS) } else { String::new() };
        [style.preamble(), style.text(&header).bytes].concat()
    }

    pub(super) fn error_row(&self, error: &ReadError, style: Style) -> Vec<u8> {
        let Target::Rows(format) = self else { return Vec::new() };
        style.text(&format.line(COLUMNS, &origin(Err(error)))).bytes
    }

    /// Diagrams are not written game by game.
    pub(super) fn write(&self, entry: &Entry, style: Style) -> Written {
        let (record, mut position) = (entry.record(), entry.record().start().clone());
        let moves = || style.notation.write_line(record.start(), record.moves());
        let text = match self {
            Target::Game(format) => match entry.id().filter(|_| record.tag("Title").is_none()) {
                Some(id) if *format != GameFormat::Pgn || entry.plies_meant() < record.moves().count() => {
                    let mut titled = record.clone();
                    titled.set_tag("Title", id);
                    return style.game(&titled, *format);
                }
                _ => return style.game(record, *format),
            },
            Target::Svg(_) => String::new(),
            Target::Lines => match moves().join(" ") {
                moves if moves.is_empty() => format!("{position}\n"),
                moves => format!("{position} moves {moves}\n"),
            },
            Target::Fen => record.moves().fold(format!("{position}\n"), |mut text, mv| {
                position.make(mv);
                let _ = writeln!(text, "{position}");
                text
            }),
            Target::Rows(format) => {
                let mut cells = origin(Ok(entry));
                cells.extend(["red", "black", "event", "date"].map(|name| (name, Value::text(record.tag(name)))));
                cells.extend([
                    ("result", Value::text(Some(result_text(record.result())))),
                    ("plies", Value::count(record.moves().count())),
                    ("fen", Value::text(Some(position))),
                    ("moves", Value::Moves(moves())),
                ]);
                format.line(COLUMNS, &cells)
            }
        };
        style.text(&text)
    }
}

impl Picture {
    /// The move that led to a position gets an arrow, and so do those that the entry expects.
    pub(super) fn diagrams(&self, entry: &Entry) -> impl Iterator<Item = anyhow::Result<Diagram>> {
        let record = entry.record();
        let players = record.tag("Red").zip(record.tag("Black")).map(|(red, black)| format!("{red} – {black}"));
        let title = entry.id().or(record.tag("Title")).map(str::to_owned).or(players).unwrap_or_default();
        self.at.plies(entry).map(move |ply| {
            let game = record.game_to(ply);
            let mut diagram = Diagram::new(game.position().clone());
            (diagram.last_move, diagram.is_flipped) = (game.moves().next_back(), self.is_flipped);
            diagram.caption = if self.at == At::Each { format!("{title} ({ply})") } else { title.clone() };
            let arrow = |text: &String| text.parse::<Move>().or_else(|_| Notation::read(game.position(), text));
            diagram.arrows = self.arrows.iter().map(arrow).collect::<Result<_, _>>()?;
            diagram.arrows.extend(entry.best_moves_at(ply));
            Ok(diagram)
        })
    }
}
