//! The kings' safety: checks, pins, and so whether a move is legal or gives check.
//!
//! All of it is worked out on a king's *cross*: the occupancy word of its rank in the low half of a `u32`, and that
//! of its file in the high half. The bits of the wall are free to stand for other things.

use super::attacks::{DIAGONAL_STEP, JUMP, blockers, leg, relation, span_of};
use super::square::RIGHT;
use super::{Cell, Color, Move, PieceKind, PieceSet, Position, Square};

const ANYWHERE: u32 = 1;
const KING: u32 = 1 << 1;
/// A square one diagonal step from the king, where a checking horse's leg is.
const LEG: u32 = 1 << 2;
/// A square from which a horse could check.
const HORSE: u32 = 1 << 16;
/// Four bits of wall: more "pieces between" than any check or pin has.
const OFF_THE_LINES: u32 = 0xf000;

/// Every square as a king sees it.
struct View {
    /// The square's own bits in the cross.
    bits: [u32; 256],
    /// The bits of the squares between it and the king.
    between: [u32; 256],
}

#[inline(always)]
const fn view_index(king: Square) -> usize {
    // The palace's three columns differ in their two low bits.
    (king.row() * 4 + king.column() % 4) as usize
}

static VIEWS: [View; 64] = {
    let mut views = [const { View { bits: [ANYWHERE; 256], between: [OFF_THE_LINES; 256] } }; 64];
    let mut pair = 0;
    while pair < 18 * 90 {
        let (palace, number) = ((pair / 90) as u8, (pair % 90) as u8);
        let king = Square::at(3 + palace % 3, palace / 3 + palace / 9 * 4);
        let square = Square::at(number % 9, number / 9);
        let (bit, between) = match (king.row() == square.row(), king.column() == square.column()) {
            (true, true) => (KING, OFF_THE_LINES),
            (true, false) => (1 << square.column(), span(king.column(), square.column())),
            (false, true) => (1 << (16 + square.row()), span(king.row(), square.row()) << 16),
            _ if relation(king, square) == DIAGONAL_STEP => (LEG, OFF_THE_LINES),
            _ if relation(king, square) == JUMP => (HORSE, OFF_THE_LINES),
            _ => (0, OFF_THE_LINES),
        };
        views[view_index(king)].bits[square.index()] |= bit;
        views[view_index(king)].between[square.index()] = between;
        pair += 1;
    }
    views
};

/// The bits strictly between two different ones.
#[inline(always)]
pub(super) const fn span(a: u8, b: u8) -> u32 {
    if a < b { (1 << b) - (2 << a) } else { (1 << a) - (2 << b) }
}

/// The pieces that attack along a line, each with the number of pieces that it attacks over.
const LINE_PIECES: [(PieceKind, u8, u32); 5] = [
    (PieceKind::Chariot, 0, 0),
    (PieceKind::Chariot, 1, 0),
    (PieceKind::Cannon, 0, 1),
    (PieceKind::Cannon, 1, 1),
    (PieceKind::King, 0, 0),
];

/// Which squares matter to a king, as bits of its cross. A move that touches none of them is safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Danger {
    /// An answer to a check starts or ends on one of these. None if there is no check.
    answers: u32,
    /// Leaving one of these may expose the king.
    pinned: u32,
    /// Arriving on one of these makes a screen for a cannon.
    screens: u32,
}

impl Danger {
    #[inline(always)]
    pub(super) fn is_check(self) -> bool {
        self.answers != 0
    }
}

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

#[inline(always)]
fn bits_if(condition: bool, bits: u32) -> u32 {
    u32::from(condition).wrapping_neg() & bits
}

/// The squares from which `attacker`'s pawns would check a king.
#[inline(always)]
fn pawn_squares(king: Square, attacker: Color) -> [Square; 3] {
    [king.offset(-attacker.forward()), king.offset(RIGHT), king.offset(-RIGHT)]
}

impl Position {
    #[inline(always)]
    fn cross(&self, king: Square) -> u32 {
        let (row, column) = self.lines(king);
        u32::from(row) | u32::from(column) << 16
    }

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

    /// The pieces that attack the king of the side to move.
    pub(crate) fn checkers(&self) -> PieceSet {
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
        let ((row, column), mut open) = (self.lines(king), [0; 2]);
        let [up, down, right, left] = blockers(king, row, column);
        for (nth, open) in open.iter_mut().enumerate() {
            let ray = |at: u8, back: u8, on: u8| span_of(at.saturating_sub(back).max(2), (at + on).min(13));
            *open = u32::from(ray(king.column(), left[nth], right[nth]))
                | u32::from(ray(king.row(), down[nth], up[nth])) << 16;
        }
        let mut arriving = [screens; 8];
        arriving[PieceKind::Horse as usize] |= HORSE;
        arriving[PieceKind::Cannon as usize] |= open[1] & !open[0];
        arriving[PieceKind::Chariot as usize] |= open[0];
        CheckHints { bits: &view.bits, leaving, arriving }
    }

    /// Whether a legal move gives check.
    #[inline(always)]
    pub(crate) fn gives_check(&self, mv: Move) -> bool {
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
