//! A position as the squares of 32 pieces, as XQF and DhtmlXQ have it.

use crate::board::{Color, Position, Square};
use crate::records::draft::ARMY;

/// Like pieces come from their own side's right to its left, as they do in the standard start.
pub(super) fn squares(position: &Position) -> impl Iterator<Item = Option<Square>> {
    Color::BOTH.into_iter().flat_map(|color| {
        let mut pieces = Vec::from_iter(position.pieces().filter(|(_, piece)| piece.color == color));
        pieces.sort_by_key(|(square, _)| {
            (if color == Color::Red { square.mirrored() } else { *square }.file(), square.rank())
        });
        ARMY.map(|kind| pieces.iter().position(|(_, piece)| piece.kind == kind).map(|index| pieces.remove(index).0))
    })
}
