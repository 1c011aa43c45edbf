//! Endings in which neither side can win.

use super::RuleSet;
use crate::board::{Color, PieceKind, Position};

/// Whether too little is left for either side to win.
#[inline(always)]
pub(crate) fn is_dead(position: &Position, set: RuleSet) -> bool {
    let pieces = position.army(Color::Red) | position.army(Color::Black);
    if pieces & (PieceKind::Chariot.set() | PieceKind::Horse.set() | PieceKind::Pawn.set()) != 0 {
        return false;
    }
    pieces & PieceKind::Cannon.set() == 0 || (set == RuleSet::Computer && cannons_are_harmless(position))
}

/// A cannon mates only over a screen that the king cannot step away from.
fn cannons_are_harmless(position: &Position) -> bool {
    let count = |kind: PieceKind| Color::BOTH.map(|color| position.count(color, kind));
    matches!(
        (count(PieceKind::Cannon), count(PieceKind::Advisor), count(PieceKind::Elephant)),
        ([1, 0] | [0, 1], [0, 0], _) | ([1, 0], [0, 1], [0, _]) | ([0, 1], [1, 0], [_, 0]) | ([1, 1], [0, 0], [0, 0])
    )
}
