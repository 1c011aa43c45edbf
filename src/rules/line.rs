//! Position lines: `startpos` or a FEN, then optionally `moves` and ICCS moves.

use std::fmt;
use std::str::FromStr;

use super::Game;
use crate::board::{FenError, IllegalMove, Move, ParseMoveError, Position, Ranks, excerpt};

/// Why a position line was refused.
///
/// ```
/// let error: hanxin::LineError = "startpos moves h2h8".parse::<hanxin::Game>().unwrap_err();
/// assert!(error.to_string().contains("h2h8"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The FEN is bad.
    #[error("{0}")]
    Fen(#[from] FenError),
    /// Something other than `moves` follows `startpos`.
    #[error("expected 'moves' after 'startpos', not '{0}'")]
    ExpectedMoves(String),
    /// A word among the moves is not a move.
    #[error("ply {ply}: {cause}")]
    #[non_exhaustive]
    NotAMove {
        /// Its place among the line's moves, from 1.
        ply: usize,
        /// What is wrong with it.
        cause: ParseMoveError,
    },
    /// A move is illegal.
    #[error("ply {ply}: {text} is not legal here: {cause}")]
    #[non_exhaustive]
    Illegal {
        /// Its place among the line's moves, from 1.
        ply: usize,
        /// The move as it was written.
        text: String,
        /// Why it is illegal.
        cause: IllegalMove,
    },
}

impl Game {
    /// Reads a position line, which may start with `position` and `fen`.
    pub(crate) fn parse_line(line: &str, ranks: Ranks) -> Result<Game, LineError> {
        let mut words = line.split_whitespace().peekable();
        for keyword in ["position", "fen"] {
            words.next_if(|word| word.eq_ignore_ascii_case(keyword));
        }
        let setup: Vec<&str> = words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
        let mut game = match setup.as_slice() {
            [first, rest @ ..] if first.eq_ignore_ascii_case("startpos") => match rest.first() {
                Some(word) => return Err(LineError::ExpectedMoves(excerpt(word))),
                None => Game::default(),
            },
            fields => Game::new(fields.join(" ").parse::<Position>()?),
        };
        for (word, ply) in words.zip(1..) {
            let mv = Move::parse(word, ranks).map_err(|cause| LineError::NotAMove { ply, cause })?;
            game.play(mv).map_err(|cause| LineError::Illegal { ply, text: word.to_owned(), cause })?;
        }
        Ok(game)
    }
}

impl FromStr for Game {
    type Err = LineError;

    fn from_str(line: &str) -> Result<Game, LineError> {
        Game::parse_line(line, Ranks::FromZero)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.start(), if self.moves().len() > 0 { " moves" } else { "" })?;
        self.moves().try_for_each(|mv| write!(f, " {mv}"))
    }
}
