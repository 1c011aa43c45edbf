//! Squares, pieces, moves and positions: what may be played, and nothing of who wins.
//!
//! The board is a mailbox 16 cells wide with a wall around the 9 by 10 playing area. Beside it are a piece list and
//! an occupancy word for each rank and file.

mod attacks;
mod checking;
mod checks;
mod cross;
mod diagram;
mod exchange;
mod fen;
mod illegal;
mod keys;
mod movegen;
mod moves;
mod perft;
mod piece;
mod placement;
mod position;
mod roster;
mod safe_checks;
mod setup;
mod square;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod threats;

pub use fen::FenError;
pub use illegal::IllegalMove;
pub use moves::{Move, ParseMoveError};
pub use piece::{Color, Piece, PieceKind};
pub use position::Position;
pub use setup::SetupError;
pub use square::Square;

pub(crate) use moves::{MoveList, Ranks};
pub(crate) use piece::{Cell, PieceSet};
pub(crate) use placement::Placement;
pub(crate) use position::Undo;
pub(crate) use roster::Roster;
pub(crate) use setup::Setup;
pub(crate) use threats::Threats;

/// The start of a user's text, short enough to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
