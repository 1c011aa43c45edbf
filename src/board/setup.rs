//! Pieces put on a board at will.

use super::{Color, Piece, PieceKind, Square};

/// An arrangement of pieces that need not be legal, as in a position editor. It is read from a FEN.
///
/// ```
/// use hanxin::{Setup, SetupError};
///
/// let mut setup = Setup::start();
/// setup.set("a0".parse()?, None);
/// assert_eq!(setup.validate()?.legal_moves().len(), 42);
/// setup.set("e0".parse()?, None);
/// assert!(matches!(setup.validate(), Err(SetupError::MissingKing(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "BoardBuilder", alias = "BaseBoard")]
pub struct Setup {
    pub(super) pieces: [[Option<Piece>; 9]; 10],
    /// Whose turn it is.
    #[doc(alias = "turn")]
    pub side_to_move: Color,
    /// The plies since the last capture.
    pub halfmove_clock: u32,
    /// The number of the move about to be played, from 1.
    pub move_number: u32,
}

impl Setup {
    /// A FEN's counters are cut to this, which leaves them room to grow.
    pub(super) const LARGEST_COUNTER: u32 = 1_000_000;

    /// No pieces, with Red to make the first move.
    pub fn empty() -> Setup {
        Setup { pieces: [[None; 9]; 10], side_to_move: Color::Red, halfmove_clock: 0, move_number: 1 }
    }

    /// The start of a game.
    pub fn start() -> Setup {
        use PieceKind::{Advisor, Cannon, Chariot, Elephant, Horse, King, Pawn};
        let back_rank =
            [Chariot, Horse, Elephant, Advisor, King].into_iter().zip(0..).map(|(kind, file)| (kind, file, 0));
        let mut setup = Setup::empty();
        for (kind, file, rank) in back_rank.chain([(Cannon, 1, 2), (Pawn, 0, 3), (Pawn, 2, 3), (Pawn, 4, 3)]) {
            for square in [Square::at(file, rank), Square::at(file, rank).mirrored()] {
                setup.set(square, Some(Piece { color: Color::Red, kind }));
                setup.set(square.flipped(), Some(Piece { color: Color::Black, kind }));
            }
        }
        setup
    }

    /// The piece on `square`, if any.
    #[doc(alias = "piece_at")]
    pub fn get(&self, square: Square) -> Option<Piece> {
        self.pieces[usize::from(square.rank())][usize::from(square.file())]
    }

    /// Puts a piece on `square`, or clears it.
    #[doc(alias = "set_piece_at", alias = "remove_piece_at")]
    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        self.pieces[usize::from(square.rank())][usize::from(square.file())] = piece;
    }
}
