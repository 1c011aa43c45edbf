//! How the pieces reach: which moves they have, and who attacks a square.

use super::lines::Lines;
use super::square::{RIGHT, UP};
use super::{Cell, Color, Move, PieceKind, PieceSet, Placement, Position, Square};

pub(super) const STRAIGHT: [i8; 4] = [UP, -UP, RIGHT, -RIGHT];
pub(super) const DIAGONAL: [i8; 4] = [UP + RIGHT, UP - RIGHT, -UP + RIGHT, -UP - RIGHT];
/// A horse's eight jumps, each with the step to the leg that blocks it.
pub(super) const JUMPS: [(i8, i8); 8] = [
    (2 * UP + RIGHT, UP),
    (2 * UP - RIGHT, UP),
    (-2 * UP + RIGHT, -UP),
    (-2 * UP - RIGHT, -UP),
    (2 * RIGHT + UP, RIGHT),
    (2 * RIGHT - UP, RIGHT),
    (-2 * RIGHT + UP, -RIGHT),
    (-2 * RIGHT - UP, -RIGHT),
];

pub(super) const JUMP: u8 = 1;
pub(super) const DIAGONAL_STEP: u8 = 2;
const ONE_STEP: u8 = 4;
const ELEPHANT_STEP: u8 = 8;

/// How two squares lie to each other, by the step between them.
static RELATION: [u8; 256] = {
    let mut table = [0; 256];
    let mut n = 0;
    while n < 8 {
        table[JUMPS[n].0 as u8 as usize] = JUMP;
        table[DIAGONAL[n % 4] as u8 as usize] = DIAGONAL_STEP;
        table[STRAIGHT[n % 4] as u8 as usize] = ONE_STEP;
        table[(2 * DIAGONAL[n % 4]) as u8 as usize] = ELEPHANT_STEP;
        n += 1;
    }
    table
};

/// The step to a horse's leg, by the step of its jump. Any other step gives 0: the horse then blocks itself.
static LEGS: [i8; 256] = {
    let mut table = [0; 256];
    let mut n = 0;
    while n < 8 {
        table[JUMPS[n].0 as u8 as usize] = JUMPS[n].1;
        n += 1;
    }
    table
};

#[inline(always)]
pub(super) const fn relation(from: Square, to: Square) -> u8 {
    RELATION[from.step_to(to)]
}

/// The leg of a horse on `from` that jumps to `to`, or `from` itself if that is no jump.
#[inline(always)]
pub(super) fn leg(from: Square, to: Square) -> Square {
    from.offset(LEGS[from.step_to(to)])
}

#[inline(always)]
pub(super) fn eye(from: Square, to: Square) -> Square {
    Square(from.0.midpoint(to.0))
}

impl Position {
    /// Whether the side to move has a piece that moves so, leaving its king's safety aside.
    #[inline(always)]
    pub(crate) fn is_pseudo_legal(&self, mv: Move) -> bool {
        let (from, to, side) = (mv.from(), mv.to(), self.side_to_move());
        let (mover, target) = (self.cell(from), self.cell(to));
        if !mover.belongs_to(side) || target.0 & side.flag() != 0 || Placement::of(mover, to) == Placement::NONE {
            return false;
        }
        let relation = relation(from, to);
        match mover.kind_index() {
            kind if kind == PieceKind::Chariot as usize => self.lines_through(from).pieces_before(to) == 0,
            kind if kind == PieceKind::Cannon as usize => {
                self.lines_through(from).pieces_before(to) == u32::from(!target.is_empty())
            }
            kind if kind == PieceKind::Horse as usize => self.cell(leg(from, to)).is_empty(),
            kind if kind == PieceKind::Pawn as usize => relation & ONE_STEP != 0 && from != to.offset(side.forward()),
            kind if kind == PieceKind::Advisor as usize => relation & DIAGONAL_STEP != 0,
            kind if kind == PieceKind::King as usize => relation & ONE_STEP != 0,
            _ => relation & ELEPHANT_STEP != 0 && self.cell(eye(from, to)).is_empty(),
        }
    }

    /// Whether a move is legal here.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.is_pseudo_legal(mv) && self.is_safe(mv)
    }

    /// The squares of `color`'s pieces that could capture on `target` if an enemy stood there. Pins are ignored.
    #[doc(alias = "attacks_to", alias = "is_attacked_by")]
    pub fn attackers(&self, target: Square, color: Color) -> Vec<Square> {
        let attackers = self.attacker_set(color, self.lines_through(target), &self.alive);
        Cell::each(color, attackers).map(|piece| self.square_of(piece)).collect()
    }

    #[inline(always)]
    pub(super) fn cheapest_attacker(&self, color: Color, lines: Lines, alive: &[PieceSet; 4]) -> Option<Cell> {
        Cell::each(color, self.attacker_set(color, lines, alive)).next()
    }

    /// The attackers of the centre of `lines`, were only the pieces in `alive` on the board.
    #[inline(always)]
    fn attacker_set(&self, color: Color, lines: Lines, alive: &[PieceSet; 4]) -> PieceSet {
        let is_free = |square: Square| alive[self.cell(square).owner()] & self.cell(square).bit() == 0;
        let (target, at) = (lines.centre, self.around(lines.centre));
        let own = |cell: Cell| u64::from(cell.0 & (!color).flag() == 0) << cell.number();
        let beside = if target.is_across_river(color) { own(at(RIGHT)) | own(at(-RIGHT)) } else { 0 };
        let mut attackers = (own(at(-color.forward())) | beside) & PieceKind::Pawn.set();
        let mut note = |attacks: bool, piece: Cell| attackers |= u64::from(attacks) * piece.bit();
        for (kind, screens) in [(PieceKind::Chariot, 0), (PieceKind::Cannon, 1)] {
            for number in 0..2 {
                let slider = Cell::new(color, kind, number);
                note(lines.pieces_before(self.square_of(slider)) == screens, slider);
            }
        }
        for number in 0..2 {
            let horse = Cell::new(color, PieceKind::Horse, number);
            let square = self.square_of(horse);
            note((relation(square, target) & JUMP != 0) & is_free(leg(square, target)), horse);
        }
        let king = Cell::new(color, PieceKind::King, 0);
        if Placement::of(king, target) != Placement::NONE {
            note(relation(self.king(color), target) & ONE_STEP != 0, king);
            for number in 0..2 {
                let advisor = Cell::new(color, PieceKind::Advisor, number);
                note(relation(self.square_of(advisor), target) & DIAGONAL_STEP != 0, advisor);
            }
        }
        if Placement::of(Cell::new(color, PieceKind::Elephant, 0), target) != Placement::NONE {
            for number in 0..2 {
                let elephant = Cell::new(color, PieceKind::Elephant, number);
                let square = self.square_of(elephant);
                note((relation(square, target) & ELEPHANT_STEP != 0) & is_free(eye(square, target)), elephant);
            }
        }
        attackers & alive[color as usize + 1]
    }

    /// Whether the piece on `square` blocks the leg of an enemy horse that would otherwise check its king.
    pub(crate) fn is_pinned_by_horse(&self, color: Color, square: Square) -> bool {
        self.squares_of(!color, PieceKind::Horse).any(|horse| leg(horse, self.king(color)) == square)
    }
}
