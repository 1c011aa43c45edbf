//! Chases as the Asian and the computer rules have them: a new threat to capture at once.

use super::{Class, Kind, Line};
use crate::board::{Cell, Move, MoveList, PieceKind, PieceSet, Position};
use crate::rules::RuleSet;

pub(super) fn class(before: &Position, mut after: Position, set: RuleSet) -> Class {
    let checks = after.in_check();
    after.make_null();
    let captures = threats(&mut after, PieceSet::MAX, set);
    let taken = |position: &Position, captures: &[Move]| {
        captures.iter().fold(0, |victims, capture| victims | position.cell(capture.to()).bit())
    };
    let threatened = taken(&after, &captures);
    let old = if threatened == 0 { 0 } else { taken(before, &threats(&mut before.clone(), threatened, set)) };
    let victims = threatened & !old;
    let best = captures.iter().filter(|capture| after.cell(capture.to()).bit() & victims != 0);
    let best = best.max_by_key(|capture| after.cell(capture.to()).value());
    Class {
        kind: if checks { Kind::Check } else { best.map_or(Kind::Idle, |_| Kind::Chase) },
        victims,
        line: best.map_or(Line::default(), |&capture| Line::default().preceded_by(capture)),
        is_joint: false,
        is_excused: old != 0,
        work: 0,
    }
}

/// The pieces that threaten `victim` once the side to move has passed.
pub(in crate::rules) fn attackers(position: &Position, victim: Cell, set: RuleSet) -> PieceSet {
    let mut passed = position.clone();
    passed.make_null();
    threats(&mut passed, victim.bit(), set).iter().fold(0, |found, capture| found | position.cell(capture.from()).bit())
}

/// The captures of `victims` that the side to move threatens, in the rulebook's sense.
fn threats(position: &mut Position, victims: PieceSet, set: RuleSet) -> MoveList {
    let mut captures = MoveList::new();
    position.generate_despite_check::<true, false>(&mut captures);
    captures.retain_from(0, |capture| {
        position.cell(capture.to()).bit() & victims != 0 && is_threat(position, capture, set)
    });
    captures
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
