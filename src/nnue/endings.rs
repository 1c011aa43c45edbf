//! The textbook draws (例和): material with which the side that leads cannot break a guard that is well placed.
//!
//! The network sees too few such games to be sure of them. Where the guard is badly placed, the search finds it out.

use crate::board::{Color, PieceKind, Position};

/// A score for the side to move, cut to about an eighth if the side that it favours has too little to win with.
#[inline(always)]
pub(crate) fn discount_draws(position: &Position, score: i32) -> i32 {
    let leader = if score > 0 { position.side_to_move() } else { !position.side_to_move() };
    let attackers = position.army(leader) & (PieceKind::HEAVY | PieceKind::Pawn.set());
    if attackers.count_ones() <= 2 && guard_holds(position, leader) {
        score * (4 + looseness(position, !leader)) / 32
    } else {
        score
    }
}

/// How far a guard is from the shape that holds: each pair linked through the centre, and the king behind them.
#[inline(always)]
fn looseness(position: &Position, color: Color) -> i32 {
    let is_unlinked = |kind: PieceKind| {
        position.count(color, kind) == 2 && position.squares_of(color, kind).all(|square| square.file() != 4)
    };
    let is_king_out = !matches!(position.king(color).rank(), 0 | 9);
    i32::from(is_unlinked(PieceKind::Advisor)) + i32::from(is_unlinked(PieceKind::Elephant)) + i32::from(is_king_out)
}

#[inline(always)]
fn guard_holds(position: &Position, leader: Color) -> bool {
    use PieceKind::{Advisor, Cannon, Chariot, Elephant, Horse, Pawn};
    let (own, enemy) = (|kind| position.count(leader, kind), |kind| position.count(!leader, kind));
    let (advisors, elephants, minors) = (enemy(Advisor), enemy(Elephant), enemy(Horse) + enemy(Cannon));
    let (guards, has_chariot) = (advisors + elephants, enemy(Chariot) > 0);
    let has_piece = has_chariot || minors > 0;
    match (own(Chariot), own(Horse), own(Cannon), own(Pawn)) {
        (0, 0, 0, 0) => true,
        (0, 0, 0, 1) => has_piece || guards > 0,
        (0, 1, 0, 0) => has_piece || advisors == 2 || elephants > 0,
        (0, 0, 1, 0) => has_piece || own(Advisor) == 0 || elephants == 2 || guards >= 3,
        (1, 0, 0, 0) => {
            let shelters_a_minor = guards >= 3 || elephants == 2 || (advisors == 2 && enemy(Cannon) > 0);
            has_chariot || guards == 4 || minors >= 2 || (minors == 1 && shelters_a_minor)
        }
        (0, 0, 0, 2) => has_chariot || (advisors > 0 && elephants > 0) || (minors > 0 && guards > 0),
        (0, 1, 0, 1) => has_chariot || guards == 4 || (minors > 0 && guards == 3),
        (0, 0, 1, 1) => has_chariot || (minors > 0 && guards >= 3),
        (0, ..) => has_chariot,
        (1, 0, 0, 1) => has_chariot && guards >= 3,
        _ => has_chariot && guards == 4,
    }
}
