//! A king's *cross*, on which checks and pins are worked out: the occupancy word of its rank in the low half of a
//! `u32`, and that of its file in the high half. The bits of the wall are free to stand for other things.

use super::attacks::{DIAGONAL_STEP, JUMP, relation};
use super::lines::span;
use super::square::RIGHT;
use super::{Color, PieceKind, Position, Square};

pub(super) const ANYWHERE: u32 = 1;
pub(super) const KING: u32 = 1 << 1;
/// A square one diagonal step from the king, where a checking horse's leg is.
pub(super) const LEG: u32 = 1 << 2;
/// A square from which a horse could check.
pub(super) const HORSE: u32 = 1 << 16;
/// Four bits of wall: more "pieces between" than any check or pin has.
const OFF_THE_LINES: u32 = 0xf000;

/// Every square as a king sees it.
pub(super) struct View {
    /// The square's own bits in the cross.
    pub(super) bits: [u32; 256],
    /// The bits of the squares between it and the king.
    pub(super) between: [u32; 256],
}

#[inline(always)]
pub(super) const fn view_index(king: Square) -> usize {
    // The palace's three columns differ in their two low bits.
    (king.row() * 4 + king.column() % 4) as usize
}

pub(super) static VIEWS: [View; 64] = {
    let mut views = [const { View { bits: [ANYWHERE; 256], between: [OFF_THE_LINES; 256] } }; 64];
    let mut pair = 0;
    while pair < 18 * 90 {
        let (palace, number) = ((pair / 90) as u8, (pair % 90) as u8);
        let king = Square::at(3 + palace % 3, palace / 3 + palace / 9 * 4);
        let square = Square::at(number % 9, number / 9);
        let (bit, between) = match (king.row() == square.row(), king.column() == square.column()) {
            (true, true) => (KING, OFF_THE_LINES),
            (true, false) => (1 << square.column(), span(king.column(), square.column()) as u32),
            (false, true) => (1 << (16 + square.row()), (span(king.row(), square.row()) as u32) << 16),
            _ if relation(king, square) == DIAGONAL_STEP => (LEG, OFF_THE_LINES),
            _ if relation(king, square) == JUMP => (HORSE, OFF_THE_LINES),
            _ => (0, OFF_THE_LINES),
        };
        views[view_index(king)].bits[square.index()] |= bit;
        views[view_index(king)].between[square.index()] = between;
        pair += 1;
    }
    views
};

/// The pieces that attack along a line, each with the number of pieces that it attacks over.
pub(super) const LINE_PIECES: [(PieceKind, u8, u32); 5] = [
    (PieceKind::Chariot, 0, 0),
    (PieceKind::Chariot, 1, 0),
    (PieceKind::Cannon, 0, 1),
    (PieceKind::Cannon, 1, 1),
    (PieceKind::King, 0, 0),
];

#[inline(always)]
pub(super) fn bits_if(condition: bool, bits: u32) -> u32 {
    u32::from(condition).wrapping_neg() & bits
}

/// The squares from which `attacker`'s pawns would check a king.
#[inline(always)]
pub(super) fn pawn_squares(king: Square, attacker: Color) -> [Square; 3] {
    [king.offset(-attacker.forward()), king.offset(RIGHT), king.offset(-RIGHT)]
}

impl Position {
    #[inline(always)]
    pub(super) fn cross(&self, king: Square) -> u32 {
        let (row, column) = self.occupancy(king);
        u32::from(row) | u32::from(column) << 16
    }
}
