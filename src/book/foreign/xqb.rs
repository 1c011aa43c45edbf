//! `.xqb`, whose key is the whole board as the mover sees it.

use super::sqlite::Database;
use crate::board::{Color, Move, PieceKind, Position, Square};
use crate::book::entry::BookMove;

pub(super) const TABLE: &str = "book";

pub(super) fn moves(database: &Database, position: &Position) -> Result<Vec<BookMove>, String> {
    let side = position.side_to_move();
    let square = |row: u8, column: u8, is_mirrored: bool| {
        let square = Square::new(column, 9_u8.checked_sub(row)?)?;
        let square = if side == Color::Black { square.flipped().mirrored() } else { square };
        Some(if is_mirrored { square.mirrored() } else { square })
    };
    let code = |row, column, is_mirrored| {
        use PieceKind::{Advisor, Cannon, Chariot, Elephant, Horse, King, Pawn};
        let piece = position.piece_at(square(row, column, is_mirrored)?)?;
        let kind =
            [Chariot, Horse, Elephant, Advisor, King, Cannon, Pawn].iter().position(|&kind| kind == piece.kind)?;
        Some(1 + kind as u8 + 8 * u8::from(piece.color != side))
    };
    let points = |columns: u8| (0..10).flat_map(move |row| (0..columns).map(move |column| (row, column)));
    let half = |is_mirrored| points(4).map(move |(row, column)| code(row, column, is_mirrored));
    let is_mirrored = half(true).gt(half(false));

    let bits = Vec::from_iter(points(9).flat_map(|(row, column)| {
        let (value, length) = code(row, column, is_mirrored).map_or((0, 1), |code| (16 | code, 5));
        (0..length).rev().map(move |bit| value >> bit & 1)
    }));
    let key =
        Vec::from_iter(bits.chunks(8).map(|bits| bits.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum::<u8>()));
    let read = |mv: u16| {
        let [from, to] = mv.to_be_bytes().map(|byte| square(byte >> 4, byte & 15, is_mirrored));
        Some(Move::new(from?, to?))
    };
    database.moves("SELECT move, score, win, draw, lost FROM book WHERE key = ?1 AND valid = 1 LIMIT 256", [key], read)
}
