//! Pieces put on a board at will, and the checks that make a legal position of them.

use super::{Color, Piece, PieceKind, Placement, Position, Square};

/// An arrangement of pieces that need not be legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pieces: [[Option<Piece>; 9]; 10],
    pub(crate) side: Color,
    pub(crate) quiet_plies: u32,
    pub(crate) move_number: u32,
}

/// Why an arrangement of pieces cannot occur in a game.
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
    /// A FEN's counters are cut to this, which leaves them room to grow.
    pub(super) const LARGEST_COUNTER: u32 = 1_000_000;

    pub(crate) fn empty() -> Setup {
        Setup { pieces: [[None; 9]; 10], side: Color::Red, quiet_plies: 0, move_number: 1 }
    }

    pub(crate) fn start() -> Setup {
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

    pub(crate) fn get(&self, square: Square) -> Option<Piece> {
        self.pieces[usize::from(square.rank())][usize::from(square.file())]
    }

    pub(crate) fn set(&mut self, square: Square, piece: Option<Piece>) {
        self.pieces[usize::from(square.rank())][usize::from(square.file())] = piece;
    }

    /// The legal position, or the first reason why there is none.
    pub(crate) fn validate(&self) -> Result<Position, SetupError> {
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
        if position.pieces_between(position.king(Color::Red), position.king(Color::Black)) == Some(0) {
            Err(SetupError::KingsFace)
        } else if position.danger_to(!self.side).is_check() {
            Err(SetupError::WaitingSideInCheck(!self.side))
        } else {
            Ok(position)
        }
    }
}

impl Position {
    pub(crate) fn setup(&self) -> Setup {
        let (side, quiet_plies, move_number) = (self.side_to_move(), self.quiet_plies(), self.move_number());
        let mut setup = Setup { side, quiet_plies, move_number, ..Setup::empty() };
        Square::all().for_each(|square| setup.set(square, self.piece_at(square)));
        setup
    }

    /// The position less a piece other than a king. It may be illegal, so it is fit only to be scored.
    pub(crate) fn without(&self, square: Square) -> Position {
        let mut setup = self.setup();
        setup.set(square, None);
        Position::from_valid(&setup)
    }

    /// The position reflected in the centre file.
    pub(crate) fn mirrored(&self) -> Position {
        let mut setup = self.setup();
        setup.pieces.iter_mut().for_each(|rank| rank.reverse());
        Position::from_valid(&setup)
    }

    /// The position reflected in the river, with the colours and the turn swapped.
    #[cfg(test)]
    pub(crate) fn swapped(&self) -> Position {
        let mut setup = self.setup();
        setup.pieces.reverse();
        setup.pieces.as_flattened_mut().iter_mut().flatten().for_each(|piece| piece.color = !piece.color);
        setup.side = !setup.side;
        Position::from_valid(&setup)
    }
}
