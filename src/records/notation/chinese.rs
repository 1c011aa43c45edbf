//! Chinese notation: 炮二平五, 前马进７.

use super::narrow;
use super::relative::{Direction, Order, Relative, Stacking, direction_and_number, file_number};
use crate::board::{Color, Move, Piece, PieceKind, Position};

/// Red's numerals and Black's.
const NUMERALS: [[char; 9]; 2] =
    [['一', '二', '三', '四', '五', '六', '七', '八', '九'], ['１', '２', '３', '４', '５', '６', '７', '８', '９']];
/// By script, colour and kind.
const PIECES: [[[char; 7]; 2]; 2] = [
    [['兵', '仕', '相', '马', '炮', '车', '帅'], ['卒', '士', '象', '马', '炮', '车', '将']],
    [['兵', '仕', '相', '馬', '炮', '車', '帥'], ['卒', '士', '象', '馬', '炮', '車', '將']],
];

pub(in crate::records) fn glyph_of(piece: Piece, traditional: bool) -> char {
    PIECES[usize::from(traditional)][piece.color as usize][piece.kind as usize - 1]
}

/// A glyph tells the kind of piece, but not reliably its colour.
pub(in crate::records) fn kind_of_glyph(glyph: char) -> Option<PieceKind> {
    Some(match glyph {
        '兵' | '卒' => PieceKind::Pawn,
        '仕' | '士' => PieceKind::Advisor,
        '相' | '象' => PieceKind::Elephant,
        '马' | '馬' | '傌' | '㐷' => PieceKind::Horse,
        '炮' | '砲' | '包' => PieceKind::Cannon,
        '车' | '車' | '俥' | '伡' => PieceKind::Chariot,
        '帅' | '帥' | '将' | '將' => PieceKind::King,
        _ => return None,
    })
}

pub(in crate::records) fn is_direction(glyph: char) -> bool {
    direction(glyph).is_some()
}

fn direction(glyph: char) -> Option<Direction> {
    match glyph {
        '进' | '進' => Some(Direction::Forward),
        '退' => Some(Direction::Back),
        '平' => Some(Direction::Sideways),
        _ => None,
    }
}

fn numeral(glyph: char) -> Option<u8> {
    match narrow(glyph) {
        digit @ '1'..='9' => Some(digit as u8 - b'0'),
        _ => NUMERALS[0].iter().position(|&numeral| numeral == glyph).map(|index| index as u8 + 1),
    }
}

fn order(glyph: char) -> Option<Order> {
    match glyph {
        '前' => Some(Order::Front),
        '中' => Some(Order::Middle),
        '后' | '後' => Some(Order::Rear),
        _ => None,
    }
}

/// The move at the start of `text`, and its length in bytes. A space may stand between its characters.
pub(super) fn scan(text: &str) -> Option<(Relative, usize)> {
    let mut rest = text.chars();
    let first = rest.next().filter(|first| !first.is_ascii() || first.is_ascii_digit())?;
    let mut next = || rest.next().and_then(|glyph| if glyph == ' ' { rest.next() } else { Some(glyph) });
    let (second, mut third) = (next()?, next()?);
    let (kind, file, order) = match (kind_of_glyph(first), kind_of_glyph(second), order(first)) {
        (Some(kind), ..) => match order(second) {
            Some(order) => (kind, None, order),
            None => (kind, Some(numeral(second)?), Order::Any),
        },
        (None, Some(kind), Some(order)) => {
            let file = numeral(third);
            if file.is_some() {
                third = next()?;
            }
            (kind, file, order)
        }
        (None, Some(PieceKind::Pawn), None) => (PieceKind::Pawn, None, Order::Nth(numeral(first)?)),
        (None, _, order) => (PieceKind::Pawn, Some(numeral(second)?), order.or(numeral(first).map(Order::Nth))?),
    };
    let relative = Relative { kind, file, order, direction: direction(third)?, number: numeral(next()?)? };
    Some((relative, text.len() - rest.as_str().len()))
}

/// Red's moves usually end in a Chinese numeral, and Black's in a digit.
pub(super) fn likely_side(text: &str) -> Option<Color> {
    let last = text.chars().next_back().filter(|_| text.contains(is_direction))?;
    Some(if NUMERALS[0].contains(&last) { Color::Red } else { Color::Black })
}

pub(super) fn write(position: &Position, piece: Piece, mv: Move, traditional: bool, out: &mut String) {
    let numeral = |number: u8| NUMERALS[piece.color as usize][usize::from(number) - 1];
    let glyph = glyph_of(piece, traditional);
    let file = numeral(file_number(piece.color, mv.from()));
    let stacking = Stacking::of(position, piece.kind, mv.from());
    if stacking.needs_no_order(piece.kind) {
        out.extend([glyph, file]);
    } else {
        let order = match (stacking.ahead, stacking.behind()) {
            (ahead, _) if stacking.count > 3 => NUMERALS[0][ahead],
            (0, _) => '前',
            (_, 0) => ['后', '後'][usize::from(traditional)],
            _ => '中',
        };
        out.extend([order, if stacking.has_rival_file { file } else { glyph }]);
    }
    let (direction, number) = direction_and_number(piece.color, mv);
    let direction = match direction {
        Direction::Forward => ['进', '進'][usize::from(traditional)],
        Direction::Back => '退',
        Direction::Sideways => '平',
    };
    out.extend([direction, numeral(number)]);
}
