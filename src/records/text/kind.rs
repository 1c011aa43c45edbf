//! What a line is, when it is met between games.

use super::columns::{Columns, starts_with_marked_cell};
use super::lexer::{Context, Lexer, Token};
use super::{cbf, che, dhtmlxq, fen, fields, pfc, rows};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// Empty, a `#` comment, a code fence, or a row of bare separators.
    Blank,
    /// The start of a PGN game.
    Tag,
    /// A line of a game's header, such as `红方：胡荣华`.
    Field,
    /// A FEN or `startpos`, or a try at one.
    Position,
    /// A whole game on one line.
    Game,
    /// The start of a move list.
    Moves,
    DhtmlXq,
    Cbf,
    Pfc,
    /// With its count of numbers.
    Che(usize),
    /// The start of a web page or an XML file.
    Markup,
    /// A table's header row.
    Header(Columns),
    /// A title, an advert, or a mistake.
    Text,
}

impl Kind {
    pub(super) fn of(line: &str) -> Kind {
        let text = line.trim();
        let is_filler = |c: char| c.is_whitespace() || c.is_control() || ",;\"|-=".contains(c);
        if starts_with_marked_cell(text) {
            match Columns::of(text) {
                _ if fen::find(text).is_some() => Kind::Position,
                _ if rows::is_game(text) => Kind::Game,
                columns => columns.map_or(Kind::Blank, Kind::Header),
            }
        } else if text.chars().all(is_filler) || ["#", "```", "//"].iter().any(|mark| text.starts_with(mark)) {
            Kind::Blank
        } else if fields::scan_tag(text).is_some() {
            Kind::Tag
        } else if text.contains(dhtmlxq::PREFIX) {
            Kind::DhtmlXq
        } else if text.starts_with(cbf::OPENER) {
            Kind::Cbf
        } else if pfc::opens(text) {
            Kind::Pfc
        } else if let Some(length) = che::length(text) {
            Kind::Che(length)
        } else if is_markup(text) {
            Kind::Markup
        } else if fen::find(text).is_some_and(|at| !is_in_comment(text, at)) {
            Kind::Position
        } else if rows::is_game(text) {
            Kind::Game
        } else if let Some(columns) = Columns::of(text) {
            Kind::Header(columns)
        } else if fen::is_attempt(text) {
            Kind::Position
        } else if fields::field(text).is_some() {
            Kind::Field
        } else if starts_moves(text) {
            Kind::Moves
        } else {
            Kind::Text
        }
    }
}

fn is_in_comment(text: &str, at: usize) -> bool {
    text[..at].contains('{') && !text.starts_with("{\"")
}

fn is_markup(text: &str) -> bool {
    let openers = ["<!doctype", "<?xml", "<html", "<head", "<body", "<meta", "<div"];
    openers.iter().any(|opener| text.get(..opener.len()).is_some_and(|start| start.eq_ignore_ascii_case(opener)))
}

fn starts_moves(text: &str) -> bool {
    let mut tokens = Lexer::new(text, Context::default());
    match tokens.next() {
        // A numbered title has no move, while a list whose first move is damaged has others.
        Some(Token::Number(_)) => tokens.any(|token| matches!(token, Token::Move(..))),
        Some(Token::Move(mv, _)) if mv.is_san() => false,
        Some(Token::Move(mv, _)) => !mv.may_be_label() || matches!(tokens.next(), Some(Token::Move(..))),
        Some(Token::Comment(_)) => text.starts_with(['{', '/']),
        Some(Token::Start) => true,
        _ => false,
    }
}
