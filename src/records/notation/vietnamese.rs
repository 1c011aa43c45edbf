//! Vietnamese notation: `P2-5`, `M8.7`, `Xt/1`. It has WXF's structure, with other letters and signs.

use super::relative::{Direction, Order, Relative};
use crate::board::PieceKind;

/// The move at the start of `word`, and what follows it.
pub(super) fn scan(word: &[u8]) -> Option<(Relative, &[u8])> {
    let (kind, rest) = match word {
        [b'T' | b't', b'g' | b'G', rest @ ..] if rest.first().is_some_and(u8::is_ascii_digit) => {
            (PieceKind::King, rest)
        }
        [letter, rest @ ..] => (kind_of(*letter)?, rest),
        [] => return None,
    };
    let (order, rest) = match rest {
        [b't', b't', rest @ ..] => (Order::Front, rest),
        [b's', b's', rest @ ..] => (Order::Rear, rest),
        [b't', rest @ ..] => (Order::Plus, rest),
        [b's', rest @ ..] => (Order::Minus, rest),
        [b'g', rest @ ..] => (Order::Middle, rest),
        _ => (Order::AnyOrMiddle, rest),
    };
    let (file, rest) = match rest {
        [file @ b'1'..=b'9', rest @ ..] => (Some(file - b'0'), rest),
        _ if order == Order::AnyOrMiddle => return None,
        _ => (None, rest),
    };
    let &[sign, number @ b'1'..=b'9', ref rest @ ..] = rest else { return None };
    let direction = match sign {
        b'.' => Direction::Forward,
        b'/' => Direction::Back,
        b'-' => Direction::Sideways,
        _ => return None,
    };
    Some((Relative { kind, file, order, direction, number: number - b'0' }, rest))
}

fn kind_of(letter: u8) -> Option<PieceKind> {
    Some(match letter.to_ascii_uppercase() {
        b'X' => PieceKind::Chariot,
        b'M' => PieceKind::Horse,
        b'P' => PieceKind::Cannon,
        b'B' => PieceKind::Pawn,
        b'S' => PieceKind::Advisor,
        b'T' | b'V' => PieceKind::Elephant,
        _ => return None,
    })
}
