//! The Asian rules: perpetual check, and the perpetual chase of one piece.

use super::class::Class;
use super::offence::Offence;
use super::window::Window;
use crate::board::{Cell, Color, PieceKind};

pub(super) fn offence(window: &Window, color: Color) -> Offence {
    match () {
        () if window.always_checks(color) => Offence::Check,
        () if window.ever_checks(color) => Offence::None,
        () => chase(window, color),
    }
}

/// The rulebook is silent on a move that both checks and chases, and on a chariot that a horse pins. Other referees
/// count the first as a chase too, and the second as a chase like any other.
pub(super) fn contested_offence(window: &Window, color: Color, ours: Offence) -> Offence {
    match if ours == Offence::None && window.ever_checks(color) { chase(window, color) } else { ours } {
        Offence::Chase { victim, .. } => Offence::Chase { victim, pinned_chariot: false },
        offence => offence,
    }
}

/// The piece that each of a side's moves chases, whether it checks or not.
pub(super) fn chase(window: &Window, color: Color) -> Offence {
    let (mut chased, mut pinned) = (window.end.army(!color), PieceKind::Chariot.set());
    window.all_moves(color, |position, mv| {
        chased &= Class::of(position, mv, window.set).victims;
        for chariot in Cell::each(!color, chased & pinned) {
            let mut after = position.clone();
            after.make(mv);
            if !after.is_pinned_by_horse(!color, after.square_of(chariot)) {
                pinned &= !chariot.bit();
            }
        }
        chased != 0
    });
    let pinned_chariot = chased & pinned != 0;
    let victim = Cell::each(!color, if pinned_chariot { chased & pinned } else { chased }).last();
    victim.map_or(Offence::None, |victim| Offence::Chase { victim, pinned_chariot })
}
