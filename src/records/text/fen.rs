//! Finding a FEN in a line of text, and undoing what editors and Chinese programs do to it.

use std::borrow::Cow;

use crate::board::{Color, FenError, Move, Piece, Setup};
use crate::records::notation::{kind_of_glyph, narrow};

/// Where in `text` a FEN's board or the word `startpos` begins.
pub(super) fn find(text: &str) -> Option<usize> {
    const FEWEST_SLASHES: usize = 5;
    let is_board = |word: &str| {
        word.matches(['/', '／']).count() >= FEWEST_SLASHES && !word.starts_with(['/', '／']) && !word.contains('.')
    };
    let mut words = text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '/' | '／' | '.'));
    let word =
        words.find(|word| word.eq_ignore_ascii_case("startpos") || word.len() > FEWEST_SLASHES && is_board(word))?;
    Some(text.substr_range(word)?.start)
}

/// Whether a line with no whole FEN was meant as a position, so that it is no title to be passed over.
pub(super) fn is_attempt(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let first = words.next().unwrap_or_default().trim_matches(['"', '\'']);
    let is_piece = |c: char| Piece::from_letter(c).is_some();
    let is_board = first.chars().all(|c| is_piece(c) || c.is_ascii_digit() || c == '/') && first.contains(is_piece);
    is_board && first.contains('/')
        || ["position", "fen", "moves"].contains(&first) && words.clone().next().is_some()
        || words.skip_while(|&word| word != "moves").nth(1).is_some_and(|word| word.parse::<Move>().is_ok())
}

/// Whether a FEN has a field for the side to move.
pub(super) fn states_side(fen: &str) -> bool {
    fen.split_whitespace().nth(1).is_some_and(|field| field != "-" && !field.eq_ignore_ascii_case("moves"))
}

/// The FEN in ASCII, if it was in full-width forms or in Chinese characters.
pub(super) fn to_ascii(fen: &str) -> Cow<'_, str> {
    if fen.is_ascii() {
        return fen.into();
    }
    // Where 俥 and 傌 are Red's, 車 and 馬 are Black's. Otherwise those are Red's, and 车 and 马 are Black's.
    let red_glyphs = if fen.contains(['俥', '傌']) { "俥傌相仕帅帥炮兵" } else { "車馬相仕帅帥炮兵" };
    let ascii = |c: char| match (kind_of_glyph(c), c) {
        (Some(kind), _) => {
            Piece { color: if red_glyphs.contains(c) { Color::Red } else { Color::Black }, kind }.letter()
        }
        (_, '红' | '紅') => 'w',
        (_, '黑') => 'b',
        _ => narrow(c),
    };
    fen.chars().map(ascii).collect::<String>().into()
}

/// The position that a game's header gives, and whether that says who is to move.
pub(super) fn parse(fen: &str) -> Result<(Setup, bool), FenError> {
    let fen = to_ascii(&fen[find(fen).unwrap_or(0)..]);
    let fen = fen.trim_end().trim_end_matches("moves");
    if fen.trim_end().eq_ignore_ascii_case("startpos") {
        return Ok((Setup::start(), true));
    }
    Ok((fen.parse()?, states_side(fen)))
}
