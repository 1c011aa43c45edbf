//! The World Xiangqi Federation's notation: `C2.5`, `H++7`.

use super::relative::{Direction, Order, Relative, Stacking, direction_and_number, file_number};
use crate::board::{Move, Piece, PieceKind, Position};

/// The move at the start of `word`, and what follows it.
pub(super) fn scan(word: &[u8]) -> Option<(Relative, &[u8])> {
    let &[first, second, direction, number @ b'1'..=b'9', ref rest @ ..] = word else { return None };
    let is_official = direction == b'.';
    let direction = match direction {
        b'+' => Direction::Forward,
        b'-' => Direction::Back,
        b'.' | b'=' => Direction::Sideways,
        _ => return None,
    };
    let kind_of = |letter: u8| Piece::from_letter(letter.into()).map(|piece| piece.kind);
    let sign = |sign: u8| if sign == b'+' { Order::Plus } else { Order::Minus };
    let (kind, file, order) = match (first, second) {
        (b'+', b'+') => (PieceKind::Pawn, None, Order::Front),
        (b'-', b'-') => (PieceKind::Pawn, None, Order::Rear),
        (file @ b'1'..=b'9', mark @ (b'+' | b'-')) | (mark @ (b'+' | b'-'), file @ b'1'..=b'9') => {
            (PieceKind::Pawn, Some(file - b'0'), sign(mark))
        }
        (b'1'..=b'9', _) if first == second && is_official => (PieceKind::Pawn, Some(first - b'0'), Order::Middle),
        (b'1'..=b'9', _) if first == second && direction == Direction::Forward => {
            (PieceKind::Pawn, Some(first - b'0'), Order::MiddleOrNth(first - b'0'))
        }
        (b'6'..=b'9', _) if first == second => (PieceKind::Pawn, Some(first - b'0'), Order::Middle),
        // Fairy-Stockfish gives a pawn's place in its file, and then the file.
        (b'1'..=b'5', b'1'..=b'9') if !is_official && direction != Direction::Back => {
            (PieceKind::Pawn, Some(second - b'0'), Order::Nth(first - b'0'))
        }
        (letter, mark @ (b'+' | b'-')) | (mark @ (b'+' | b'-'), letter) => (kind_of(letter)?, None, sign(mark)),
        (b'P' | b'p', b'a'..=b'e') => (PieceKind::Pawn, None, Order::Nth(second - b'a' + 1)),
        (b'P' | b'p', b'.' | b'=') | (b'.' | b'=', b'P' | b'p') => (PieceKind::Pawn, None, Order::Middle),
        (letter, file @ b'1'..=b'9') => (kind_of(letter)?, Some(file - b'0'), Order::AnyOrMiddle),
        _ => return None,
    };
    Some((Relative { kind, file, order, direction, number: number - b'0' }, rest))
}

pub(super) fn write(position: &Position, piece: Piece, mv: Move, out: &mut String) {
    let letter = b"PAEHCRK"[piece.kind as usize - 1];
    let file = b'0' + file_number(piece.color, mv.from());
    let stacking = Stacking::of(position, piece.kind, mv.from());
    let name = if stacking.has_rival_file { file } else { letter };
    let mover = match (stacking.ahead, stacking.behind()) {
        _ if stacking.needs_no_order(piece.kind) => [letter, file],
        (0, 3..) => *b"++",
        (3.., 0) => *b"--",
        (ahead, behind) if ahead < behind => [name, b'+'],
        (ahead, behind) if ahead > behind => [name, b'-'],
        _ => [name, file],
    };
    let (direction, number) = direction_and_number(piece.color, mv);
    out.extend([mover[0], mover[1], b"+-."[direction as usize], b'0' + number].map(char::from));
}
