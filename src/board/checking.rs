//! Whether a move gives check.

use super::attacks::leg;
use super::cross::{ANYWHERE, HORSE, LEG, LINE_PIECES, VIEWS, bits_if, pawn_squares, view_index};
use super::lines::span;
use super::{Cell, Move, PieceKind, Position};

/// A test of whether a quiet move checks that has no branches, for ordering many moves. It overlooks horses' legs and
/// pawns, and is fooled by some moves along the king's own lines.
pub(crate) struct CheckHints {
    bits: &'static [u32; 256],
    leaving: u32,
    /// By `Cell::kind_index`.
    arriving: [u32; 8],
}

impl CheckHints {
    #[inline(always)]
    pub(crate) fn suggest_check(&self, mover: Cell, mv: Move) -> bool {
        self.bits[mv.from().index()] & self.leaving | self.bits[mv.to().index()] & self.arriving[mover.kind_index()]
            != 0
    }
}

impl Position {
    #[inline(always)]
    pub(crate) fn check_hints(&self) -> CheckHints {
        let (side, king) = (self.side_to_move(), self.king(!self.side_to_move()));
        let (view, cross) = (&VIEWS[view_index(king)], self.cross(king));
        let (mut leaving, mut screens) = (0, 0);
        for &(kind, number, over) in &LINE_PIECES[..4] {
            let between = view.between[self.square_of(Cell::new(side, kind, number)).index()];
            leaving |= bits_if((cross & between).count_ones() == over + 1, between);
            screens |= bits_if((cross & between).count_ones() + 1 == over, between);
        }
        // The squares that the king's rays reach before their first piece, and before their second.
        let mut open = [0; 2];
        for (open, [up, down, right, left]) in open.iter_mut().zip(self.blockers(king)) {
            let ray = |back: u8, on: u8| u32::from(span(back.max(2), on.min(13)));
            *open = ray(left.column(), right.column()) | ray(down.row(), up.row()) << 16;
        }
        let mut arriving = [screens; 8];
        arriving[PieceKind::Horse as usize] |= HORSE;
        arriving[PieceKind::Cannon as usize] |= open[1] & !open[0];
        arriving[PieceKind::Chariot as usize] |= open[0];
        CheckHints { bits: &view.bits, leaving, arriving }
    }

    /// Whether a legal move gives check.
    #[inline(always)]
    pub fn gives_check(&self, mv: Move) -> bool {
        let (from, to, side) = (mv.from(), mv.to(), self.side_to_move());
        let king = self.king(!side);
        let view = &VIEWS[view_index(king)];
        let (left, reached) = (view.bits[from.index()], view.bits[to.index()]);
        if left & !(ANYWHERE | HORSE) | reached & !(ANYWHERE | LEG) == 0 {
            return false;
        }
        let cross = self.cross(king) & !left | reached;
        let square_after = |piece: Cell| if self.square_of(piece) == from { to } else { self.square_of(piece) };
        let mut check = self.cell(from).is_kind(PieceKind::Pawn) & pawn_squares(king, side).contains(&to);
        for &(kind, number, over) in &LINE_PIECES[..4] {
            check |= (cross & view.between[square_after(Cell::new(side, kind, number)).index()]).count_ones() == over;
        }
        for number in 0..2 {
            let horse = square_after(Cell::new(side, PieceKind::Horse, number));
            let leg = leg(horse, king);
            check |= (self.cell(leg).is_empty() | (leg == from)) & (leg != to);
        }
        check
    }
}
