//! The board that ElephantEye's and BingHe's books share: 16 by 16, with Black at the top.

use crate::board::{PieceKind, Position, Square};

pub(super) fn number(square: Square) -> u8 {
    (12 - square.rank()) * 16 + square.file() + 3
}

pub(super) fn square(number: u8) -> Option<Square> {
    Square::new((number % 16).checked_sub(3)?, 12_u8.checked_sub(number / 16)?)
}

/// Each piece's place in a table of 14 pieces by 256 squares.
pub(super) fn places(position: &Position) -> impl Iterator<Item = usize> {
    use PieceKind::{Advisor, Cannon, Chariot, Elephant, Horse, King, Pawn};
    position.pieces().filter_map(|(square, piece)| {
        let kind =
            [King, Advisor, Elephant, Horse, Chariot, Cannon, Pawn].iter().position(|&kind| kind == piece.kind)?;
        Some((7 * piece.color as usize + kind) * 256 + usize::from(number(square)))
    })
}
