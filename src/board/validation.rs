//! From a `Setup` to a legal position, and back.

use super::{Color, Piece, PieceKind, Placement, Position, Setup, Square};

/// Why an arrangement of pieces cannot occur in a game. [`Setup`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no king.
    #[error("{0} has no king")]
    MissingKing(Color),
    /// A side has more of a piece than it starts with.
    #[error("{} has {} {}s, and can have at most {}", .0.color, .1, .0.kind, .0.kind.full_count())]
    TooMany(Piece, usize),
    /// A piece stands where its moves can never take it.
    #[error("a {0} can never reach {1}")]
    Unreachable(Piece, Square),
    /// Nothing stands between the kings.
    #[error("the kings face each other")]
    KingsFace,
    /// The side that has just moved is in check.
    #[error("{0} is in check, but it is not {0}'s turn")]
    WaitingSideInCheck(Color),
}

impl Setup {
    /// The legal position, or the first reason why there is none.
    #[doc(alias = "position", alias = "status")]
    pub fn validate(&self) -> Result<Position, SetupError> {
        let pieces = || Square::all().filter_map(|square| Some((self.get(square)?, square)));
        let mut counts = [[0; 8]; 2];
        pieces().for_each(|(piece, _)| counts[piece.color as usize][piece.kind as usize] += 1);
        for color in Color::BOTH {
            for kind in PieceKind::ALL {
                match counts[color as usize][kind as usize] {
                    0 if kind == PieceKind::King => return Err(SetupError::MissingKing(color)),
                    count if count > usize::from(kind.full_count()) => {
                        return Err(SetupError::TooMany(Piece { color, kind }, count));
                    }
                    _ => {}
                }
            }
        }
        if let Some((piece, square)) = pieces().find(|&(piece, square)| Placement::of_piece(piece, square).is_none()) {
            return Err(SetupError::Unreachable(piece, square));
        }
        let position = Position::from_valid(self);
        if position.lines_through(position.king(Color::Red)).pieces_before(position.king(Color::Black)) == 0 {
            Err(SetupError::KingsFace)
        } else if position.danger_to(!self.side_to_move).is_check() {
            Err(SetupError::WaitingSideInCheck(!self.side_to_move))
        } else {
            Ok(position)
        }
    }
}

impl Position {
    /// The position as pieces that can be changed at will.
    #[doc(alias = "to_setup")]
    pub fn setup(&self) -> Setup {
        let (side_to_move, halfmove_clock, move_number) =
            (self.side_to_move(), self.halfmove_clock(), self.move_number());
        let mut setup = Setup { side_to_move, halfmove_clock, move_number, ..Setup::empty() };
        Square::all().for_each(|square| setup.set(square, self.piece_at(square)));
        setup
    }

    /// The position reflected in the centre file.
    #[doc(alias = "flip_horizontal")]
    pub fn mirrored(&self) -> Position {
        let mut setup = self.setup();
        setup.pieces.iter_mut().for_each(|rank| rank.reverse());
        Position::from_valid(&setup)
    }

    /// The position reflected in the river, with the colours and the turn swapped.
    #[doc(alias = "mirror", alias = "flip_vertical")]
    pub fn swapped(&self) -> Position {
        let mut setup = self.setup();
        setup.pieces.reverse();
        setup.pieces.as_flattened_mut().iter_mut().flatten().for_each(|piece| piece.color = !piece.color);
        setup.side_to_move = !setup.side_to_move;
        Position::from_valid(&setup)
    }
}
