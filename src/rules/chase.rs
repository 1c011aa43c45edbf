//! Which pieces a side threatens to win, in the rulebook's sense.

use super::RuleSet;
use crate::board::{Cell, Move, MoveList, PieceKind, PieceSet, Position};

/// The enemy pieces among `victims` that the side to move threatens, and the kinds of piece that threaten them.
pub(super) fn threats(position: &mut Position, victims: PieceSet, set: RuleSet) -> Threats {
    let mut captures = MoveList::new();
    position.generate_despite_check::<true, false>(&mut captures);
    let mut found = Threats::default();
    for &capture in captures.iter() {
        let (attacker, victim) = (position.cell(capture.from()), position.cell(capture.to()));
        if victims & victim.bit() != 0 && is_threat(position, capture, set) {
            found.victims |= victim.bit();
            found.attackers |= attacker.bit();
        }
    }
    found
}

#[derive(Clone, Copy, Default)]
pub(super) struct Threats {
    pub(super) victims: PieceSet,
    pub(super) attackers: PieceSet,
}

fn is_threat(position: &mut Position, capture: Move, set: RuleSet) -> bool {
    let (attacker, victim) = (position.cell(capture.from()), position.cell(capture.to()));
    let pawn_at_home = victim.is_kind(PieceKind::Pawn) && capture.to().is_across_river(position.side_to_move());
    if attacker.is_kind(PieceKind::King) || attacker.is_kind(PieceKind::Pawn) {
        return false;
    }
    if victim.is_kind(PieceKind::King) || pawn_at_home {
        return false;
    }
    // A check that the attacker's side is already in is disregarded.
    if position.checkers_after(capture) & !position.checker_set() != 0 {
        return false;
    }
    if attacker.kind_index() == victim.kind_index() && is_exchange_offer(position, capture) {
        return false;
    }
    wins_despite_protection(attacker, victim, set) || !is_protected(position, capture)
}

fn is_exchange_offer(position: &mut Position, capture: Move) -> bool {
    let undo = position.make_null();
    let accepted = position.is_legal(Move::new(capture.to(), capture.from()));
    position.unmake_null(&undo);
    accepted
}

fn wins_despite_protection(attacker: Cell, victim: Cell, set: RuleSet) -> bool {
    let horse_or_cannon = PieceKind::Horse.set() | PieceKind::Cannon.set();
    let prey = if attacker.bit() & horse_or_cannon != 0 {
        PieceKind::Chariot.set()
    } else if set == RuleSet::Computer && !attacker.is_kind(PieceKind::Chariot) {
        PieceKind::Chariot.set() | horse_or_cannon
    } else {
        0
    };
    victim.bit() & prey != 0
}

fn is_protected(position: &mut Position, capture: Move) -> bool {
    let undo = position.make(capture);
    let protected = position.can_capture_on(capture.to());
    position.unmake(capture, &undo);
    protected
}
