//! Squares, pieces, moves and positions: what may be played, and nothing of who wins.
//!
//! The board is a mailbox 16 cells wide with a wall around the 9 by 10 playing area. Beside it are a piece list and
//! an occupancy word for each rank and file.

mod attacks;
mod checking;
mod checks;
mod cross;
mod danger;
mod diagram;
mod excerpt;
mod fen;
mod illegal;
mod lines;
mod movegen;
mod moves;
mod perft;
mod piece;
mod piece_mask;
mod placement;
mod position;
mod quiet_checks;
mod safe_checks;
mod see;
mod setup;
mod square;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod threats;
mod validation;
mod zobrist;

pub use fen::FenError;
pub use illegal::IllegalMove;
pub use moves::{Move, ParseMoveError};
pub use piece::{Color, Piece, PieceKind};
pub use position::Position;
pub use setup::Setup;
pub use square::{ParseSquareError, Square};
pub use validation::SetupError;

pub(crate) use excerpt::excerpt;
pub(crate) use moves::{MoveList, Ranks};
pub(crate) use piece::{Cell, PieceSet};
pub(crate) use piece_mask::PieceMask;
pub(crate) use placement::Placement;
pub(crate) use position::Undo;
pub(crate) use threats::Threats;
pub(crate) use zobrist::PARTS;
