//! The kings' safety: checks, pins, and so whether a move is legal.

use super::attacks::leg;
use super::cross::{ANYWHERE, HORSE, KING, LEG, LINE_PIECES, VIEWS, bits_if, pawn_squares, view_index};
use super::danger::Danger;
use super::{Cell, Color, Move, PieceKind, PieceSet, Position, Square};

impl Position {
    #[inline(always)]
    pub(super) fn danger_to(&self, color: Color) -> Danger {
        let (king, enemy) = (self.king(color), !color);
        let (view, cross) = (&VIEWS[view_index(king)], self.cross(king));
        let (mut checked, mut pinned, mut screens) = (false, KING, 0);
        for (kind, number, over) in LINE_PIECES {
            let between = view.between[self.square_of(Cell::new(enemy, kind, number)).index()];
            let count = (cross & between).count_ones();
            checked |= count == over;
            pinned |= bits_if(count == over + 1, between);
            screens |= bits_if(count + 1 == over, between);
        }
        let horses = [0, 1].map(|number| view.bits[self.square_of(Cell::new(enemy, PieceKind::Horse, number)).index()]);
        let horse_is_near = (horses[0] | horses[1]) & HORSE != 0;
        for square in pawn_squares(king, enemy) {
            checked |= self.cell(square).is(enemy, PieceKind::Pawn);
        }
        if !(checked | horse_is_near) {
            return Danger { answers: 0, pinned, screens };
        }
        let mut answers = 0;
        for checker in Cell::each(enemy, self.checkers_of(color, Move::NONE)) {
            let square = self.square_of(checker).index();
            answers |= KING | LEG | (view.bits[square] | view.between[square]) & !ANYWHERE;
        }
        Danger { answers, pinned: pinned | LEG | bits_if(answers != 0, ANYWHERE), screens }
    }

    /// The squares of the pieces that give check.
    pub fn checkers(&self) -> Vec<Square> {
        Cell::each(!self.side_to_move(), self.checker_set()).map(|piece| self.square_of(piece)).collect()
    }

    pub(crate) fn checker_set(&self) -> PieceSet {
        self.checkers_of(self.side_to_move(), Move::NONE)
    }

    /// The pieces that would attack the mover's king after a pseudo-legal move.
    #[inline(always)]
    pub(crate) fn checkers_after(&self, mv: Move) -> PieceSet {
        self.checkers_of(self.side_to_move(), mv)
    }

    /// The pieces that would attack `color`'s king after its own move, which may be `Move::NONE`.
    #[inline(always)]
    fn checkers_of(&self, color: Color, mv: Move) -> PieceSet {
        let (from, to, enemy) = (mv.from(), mv.to(), !color);
        let king = if self.king(color) == from { to } else { self.king(color) };
        let view = &VIEWS[view_index(king)];
        let cross = self.cross(king) & !view.bits[from.index()] | view.bits[to.index()];
        let mut checkers = 0;
        for (kind, number, over) in LINE_PIECES {
            let piece = Cell::new(enemy, kind, number);
            let count = (cross & view.between[self.square_of(piece).index()]).count_ones();
            checkers |= u64::from(count == over) * piece.bit();
        }
        for number in 0..2 {
            let horse = Cell::new(enemy, PieceKind::Horse, number);
            let leg = leg(self.square_of(horse), king);
            let is_free = (self.cell(leg).is_empty() | (leg == from)) & (leg != to);
            checkers |= u64::from(is_free) * horse.bit();
        }
        for square in pawn_squares(king, enemy) {
            checkers |= u64::from(self.cell(square).is(enemy, PieceKind::Pawn)) * self.cell(square).bit();
        }
        checkers & !self.cell(to).bit()
    }

    /// Whether a pseudo-legal move leaves the mover's king safe.
    #[inline(always)]
    pub(crate) fn is_safe(&self, mv: Move) -> bool {
        let bits = &VIEWS[view_index(self.king(self.side_to_move()))].bits;
        bits[mv.from().index()] & self.danger.pinned | bits[mv.to().index()] & self.danger.screens == 0
            || self.checkers_after(mv) == 0
    }

    /// A quick test that is true of every move that answers a check.
    #[inline(always)]
    pub(super) fn may_evade(&self, mv: Move) -> bool {
        let bits = &VIEWS[view_index(self.king(self.side_to_move()))].bits;
        (bits[mv.from().index()] & !(LEG | HORSE) | bits[mv.to().index()]) & self.danger.answers != 0
    }
}
