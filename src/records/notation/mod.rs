//! Reading and writing single moves.

mod algebraic;
mod candidates;
mod chinese;
mod move_text;
mod relative;
#[cfg(test)]
mod tests;
mod vietnamese;
mod width;
mod wxf;

pub(super) use candidates::Candidates;
pub(super) use chinese::{glyph_of, is_direction, kind_of_glyph};
pub(super) use move_text::{MoveText, ambiguity};
pub(crate) use width::narrow;

use crate::board::{Move, Position, Ranks};

/// The marks that stand for PGN's annotation glyphs 1 to 6.
pub(super) const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// A way to write moves.
///
/// ```
/// use hanxin::{Notation, Position};
///
/// let position = Position::start();
/// let mv = Notation::read(&position, "炮二平五")?;
/// assert_eq!(mv.to_string(), "h2e2");
/// assert_eq!(Notation::Wxf.write(&position, mv), "C2.5");
/// # Ok::<(), hanxin::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Two squares: `h0g2`.
    #[default]
    Iccs,
    /// Simplified characters: `马二进三`.
    Chinese,
    /// Traditional characters: `馬二進三`.
    Traditional,
    /// The World Xiangqi Federation's letters and signs: `H2+3`.
    Wxf,
    /// The algebraic notation of lixiangqi, pychess and Fairy-Stockfish, with ranks from 1 to 10: `Hg3`.
    San,
}

/// Why a text names no single legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl Notation {
    pub(crate) const ALL: [Notation; 5] =
        [Notation::Iccs, Notation::Chinese, Notation::Traditional, Notation::Wxf, Notation::San];

    /// Writes a move so that it fits no other legal move. An illegal move is written in ICCS.
    pub fn write(self, position: &Position, mv: Move) -> String {
        let mut text = String::new();
        if position.is_legal(mv) { self } else { Notation::Iccs }.write_legal(position, mv, &mut text);
        text
    }

    /// Writes moves that are played one after another, such as a principal variation. It stops at an illegal one.
    pub fn write_line(self, position: &Position, moves: impl IntoIterator<Item = Move>) -> Vec<String> {
        let mut position = position.clone();
        let texts = moves.into_iter().map_while(|mv| {
            let text = self.write(&position, mv);
            position.play(mv).ok().map(|()| text)
        });
        texts.collect()
    }

    /// Finds the legal move that a text names, in any of the notations. Ranks count from 0, also in SAN.
    pub fn read(position: &Position, text: &str) -> Result<Move, NotationError> {
        Notation::Iccs.parse(position, text)
    }

    /// The same, but ranks count as they do in this notation, so it reads back what [`Notation::write`] wrote.
    ///
    /// ```
    /// use hanxin::{Notation, Position};
    ///
    /// assert_eq!(Notation::San.parse(&Position::start(), "Che3")?.to_string(), "h2e2");
    /// # Ok::<(), hanxin::NotationError>(())
    /// ```
    #[doc(alias = "parse_san")]
    pub fn parse(self, position: &Position, text: &str) -> Result<Move, NotationError> {
        let (text, ranks) = (text.trim(), if self == Notation::San { Ranks::FromOne } else { Ranks::FromZero });
        let written = MoveText::scan(text).filter(|&(_, length)| length == text.len());
        let written = written.map_or(MoveText::Unreadable, |(written, _)| written);
        match *written.matches(position, ranks) {
            [mv] => Ok(mv),
            [one, other, ..] => Err(NotationError(ambiguity(text, one, other))),
            [] => Err(NotationError(written.refusal(text, position, ranks))),
        }
    }

    /// Whether a word has the form of a move, and could hardly be anything else.
    #[cfg(feature = "cli")]
    pub(crate) fn is_move(word: &str) -> bool {
        MoveText::scan(word).is_some_and(|(mv, length)| length == word.len() && !mv.may_be_label())
    }

    pub(super) fn write_legal(self, position: &Position, mv: Move, out: &mut String) {
        match (self, position.piece_at(mv.from())) {
            (Notation::Iccs, _) | (_, None) => out.push_str(&mv.to_string()),
            (Notation::Wxf, Some(piece)) => wxf::write(position, piece, mv, out),
            (Notation::San, Some(piece)) => algebraic::write_san(position, piece, mv, out),
            (_, Some(piece)) => chinese::write(position, piece, mv, self == Notation::Traditional, out),
        }
    }
}
